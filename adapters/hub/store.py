"""Opening a model: from the operator's folder, from the disk, or else fetched and converted afresh."""

import logging
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from adapters.hub import checksums, files
from adapters.hub.route import NotFetched
from adapters.model_cache import converted_folder

log = logging.getLogger(__name__)
T = TypeVar("T")

_SECONDS_FOR_ANOTHER_PROCESS = 3600


@dataclass(frozen=True)
class Recipe:
    name: str
    # Tried in order, unless the name is a folder.
    repositories: Sequence[str]
    # What marks a folder as ready to open, and what else such a folder may hold.
    weights: str
    companions: Sequence[str]
    source_files: Sequence[str]
    convert: Callable[[Path, Path], None]
    variant: str = ""
    vocabulary: str = "tokenizer.json"

    @property
    def own_folder(self) -> Path | None:
        folder = Path(self.name).expanduser()
        return folder if folder.is_dir() else None


def _snapshots(recipe: Recipe, holding: str) -> Iterator[Path]:
    for repository in () if recipe.own_folder else recipe.repositories:
        if path := files.cached(repository, holding):
            yield path.parent


def _stored_folders(recipe: Recipe) -> list[Path]:
    folders = [*_snapshots(recipe, recipe.weights), converted_folder(recipe.name + recipe.variant)]
    return [folder for folder in folders if folder.exists()]


def is_on_disk(recipe: Recipe) -> bool:
    return bool(recipe.own_folder or _stored_folders(recipe))


def _open_stored(recipe: Recipe, open_folder: Callable[[Path], T]) -> T | None:
    for folder in _stored_folders(recipe):
        try:
            checksums.check(folder)
            for needed in (recipe.weights, recipe.vocabulary):  # Whisper would go online for a tokenizer.
                (folder / needed).stat()
            return open_folder(folder)
        except Exception as failure:
            log.info("The stored copy of %s does not load: %s", recipe.name, str(failure)[:200])
    return None


def _whole_source(recipe: Recipe) -> Path | None:
    for folder in _snapshots(recipe, recipe.source_files[0]):
        if all(checksums.matches_hub(folder / name) for name in recipe.source_files):
            return folder
    return None


def _fetch_from(repository: str, recipe: Recipe) -> Path:
    offered = files.listed(repository)
    if recipe.weights in offered:
        wanted = [name for name in (*recipe.companions, recipe.weights) if name in offered]
    elif lacking := [name for name in recipe.source_files if name not in offered]:
        raise files.NotOffered(f"{repository} has no {lacking[0]}")
    else:
        wanted = list(recipe.source_files)
    log.info("Fetching the model %s. This happens once.", repository)
    paths = [files.fetch(repository, name) for name in wanted]
    return paths[-1].parent


def _fetch(recipe: Recipe) -> Path:
    for repository in recipe.repositories[:-1]:
        with suppress(files.NotOffered):
            return _fetch_from(repository, recipe)
    return _fetch_from(recipe.repositories[-1], recipe)


def _convert(recipe: Recipe, source: Path, target: Path) -> None:
    """The old copy goes only when there is a new one: it may have failed for want of memory."""
    fresh = target.with_name(f"{target.name}.fresh")
    shutil.rmtree(fresh, ignore_errors=True)
    recipe.convert(source, fresh)
    checksums.record(fresh)
    shutil.rmtree(target, ignore_errors=True)
    fresh.rename(target)


def _make(recipe: Recipe, target: Path, may_fetch: bool) -> Path:
    source = recipe.own_folder or _whole_source(recipe)
    if source is None:
        if not may_fetch:
            raise NotFetched("it is damaged" if is_on_disk(recipe) else "it is not fetched yet")
        source = _fetch(recipe)
        if (source / recipe.weights).exists():
            return source
    _convert(recipe, source, target)
    return target


def load(recipe: Recipe, open_folder: Callable[[Path], T], *, may_fetch: bool = True) -> T:
    """The operator's own folder is only ever read."""
    if recipe.own_folder and (recipe.own_folder / recipe.weights).exists():
        return open_folder(recipe.own_folder)
    if (model := _open_stored(recipe, open_folder)) is not None:
        return model
    target = converted_folder(recipe.name + recipe.variant)
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(f"{target}.lock", timeout=_SECONDS_FOR_ANOTHER_PROCESS if may_fetch else 0):
            if (model := _open_stored(recipe, open_folder)) is not None:
                return model  # Another process has just made it.
            return open_folder(_make(recipe, target, may_fetch))
    except Timeout:
        raise NotFetched("another process is still fetching it") from None
