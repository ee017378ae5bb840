"""A Whisper size means the repository that it means to faster-whisper, whose cache Mynah shares."""

from pathlib import Path

import pytest
from faster_whisper import available_models, download_model

from adapters.speech.models import is_fetched, whisper_folder, whisper_recipe

REVISION = "0" * 40


@pytest.fixture
def hub_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path / "assets"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    return tmp_path / "hub"


def put_in_cache(hub_cache, repository):
    folder = hub_cache / f"models--{repository.replace('/', '--')}"
    (folder / "refs").mkdir(parents=True)
    (folder / "refs" / "main").write_text(REVISION)
    snapshot = folder / "snapshots" / REVISION
    snapshot.mkdir(parents=True)
    for name in ("model.bin", "tokenizer.json"):
        (snapshot / name).write_text("{}")


@pytest.mark.parametrize("size", available_models())
def test_a_size_finds_the_cached_model_that_faster_whisper_finds(hub_cache, size):
    converted, original = whisper_recipe(size).repositories
    assert original == f"openai/whisper-{size}"
    assert not is_fetched(size)
    put_in_cache(hub_cache, converted)
    assert is_fetched(size)
    assert whisper_folder(size) == Path(download_model(size, local_files_only=True))


@pytest.mark.parametrize("name", ["openai/whisper-base", "maker/small", "distil-tiny", "large.en", "~/model"])
def test_any_other_name_is_taken_as_it_stands(name):
    assert whisper_recipe(name).repositories == [name]
