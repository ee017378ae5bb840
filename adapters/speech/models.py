"""Where the speech models come from."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from faster_whisper.utils import _MODELS

from adapters.hub import checksums, files, store
from adapters.speech.convert import SOURCE_FILES, convert

T = TypeVar("T")

_COMPANIONS = [
    "config.json",
    "preprocessor_config.json",
    "tokenizer.json",
    "vocabulary.json",
    "vocabulary.txt",
]
_PIPER_VOICES = "rhasspy/piper-voices"


def whisper_recipe(name: str) -> store.Recipe:
    """`name` is a folder, a hub repository in either layout, or a size such as `small`."""
    # Some mirrors carry only the originals.
    repositories = [_MODELS[name], f"openai/whisper-{name}"] if name in _MODELS else [name]
    return store.Recipe(name, repositories, "model.bin", _COMPANIONS, SOURCE_FILES, convert)


def is_fetched(name: str) -> bool:
    return store.is_on_disk(whisper_recipe(name))


def whisper_folder(name: str) -> Path:
    return store.load(whisper_recipe(name), Path)


def load_piper(voice: str, open_file: Callable[[Path], T]) -> T:
    """`voice` is an .onnx file, or a name such as `en_US-ljspeech-medium`."""
    if voice.endswith(".onnx"):
        return open_file(Path(voice).expanduser())
    locale, speaker, quality = voice.split("-")
    model = f"{locale.partition('_')[0]}/{locale}/{speaker}/{quality}/{voice}.onnx"
    if stored := files.cached(_PIPER_VOICES, model):
        with suppress(Exception):
            checksums.check(stored.parent)
            Path(f"{stored}.json").stat()
            return open_file(stored)
    files.fetch(_PIPER_VOICES, f"{model}.json")
    return open_file(files.fetch(_PIPER_VOICES, model))


def piper_model(voice: str) -> Path:
    return load_piper(voice, Path)
