"""Finding a speech model: in a folder, already fetched, or on the hub, which shows its progress."""

import logging
from contextlib import suppress
from pathlib import Path

from faster_whisper.utils import _MODELS, available_models, download_model
from filelock import FileLock
from huggingface_hub import hf_hub_download, snapshot_download
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError

from adapters.model_cache import converted_folder
from adapters.speech.convert import SOURCE_FILES, convert

log = logging.getLogger(__name__)

_READY_FILES = ["config.json", "preprocessor_config.json", "model.bin", "tokenizer.json", "vocabulary.*"]


def _fetch(repository: str) -> Path:
    log.info("Fetching the speech model %s. This happens once.", repository)
    return Path(snapshot_download(repository, allow_patterns=[*_READY_FILES, *SOURCE_FILES]))


def is_fetched(name: str) -> bool:
    if Path(name).expanduser().is_dir() or converted_folder(name).exists():
        return True
    with suppress(LocalEntryNotFoundError):
        return Path(download_model(name, local_files_only=True), "model.bin").exists()
    return False


def whisper_folder(name: str) -> Path:
    """`name` is a folder, a hub repository in either layout, or a size such as `small`."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        with suppress(LocalEntryNotFoundError):
            folder = Path(download_model(name, local_files_only=True))
    if (folder / "model.bin").exists():
        return folder
    target = converted_folder(name)
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"):
        if target.exists():
            return target
        if not Path(name).expanduser().is_dir():
            try:
                folder = _fetch(_MODELS.get(name, name))
            except (HfHubHTTPError, LocalEntryNotFoundError):
                if name not in available_models():
                    raise
                folder = _fetch(f"openai/whisper-{name}")  # Some mirrors carry only the originals.
        if (folder / "model.bin").exists():
            return folder
        convert(folder, target)
        return target


def piper_model(voice: str) -> Path:
    """`voice` is an .onnx file, or a name such as `en_US-ljspeech-medium`."""
    if voice.endswith(".onnx"):
        return Path(voice).expanduser()
    locale, speaker, quality = voice.split("-")
    stem = f"{locale[:2]}/{locale}/{speaker}/{quality}/{voice}.onnx"
    for name in (f"{stem}.json", stem):
        try:
            path = hf_hub_download("rhasspy/piper-voices", name, local_files_only=True)
        except LocalEntryNotFoundError:
            path = hf_hub_download("rhasspy/piper-voices", name)
    return Path(path)
