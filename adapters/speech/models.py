"""Where the speech models come from."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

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

_SIZES = ("tiny", "base", "small", "medium")
_WHISPERS = (*_SIZES, *(f"{size}.en" for size in _SIZES), "large-v1", "large-v2", "large-v3")
_DISTILLED = ("small.en", "medium.en", "large-v2", "large-v3")
# The same as faster-whisper's own choices, so that a model it has cached is found.
_REPOSITORIES = {
    **{size: f"Systran/faster-whisper-{size}" for size in _WHISPERS},
    **{f"distil-{size}": f"Systran/faster-distil-whisper-{size}" for size in _DISTILLED},
    **dict.fromkeys(("turbo", "large-v3-turbo"), "mobiuslabsgmbh/faster-whisper-large-v3-turbo"),
    "large": "Systran/faster-whisper-large-v3",
    "distil-large-v3.5": "distil-whisper/distil-large-v3.5-ct2",
}


def whisper_recipe(name: str) -> store.Recipe:
    """`name` is a folder, a hub repository in either layout, or a size such as `small`."""
    # Some mirrors carry only the originals.
    repositories = [_REPOSITORIES[name], f"openai/whisper-{name}"] if name in _REPOSITORIES else [name]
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
