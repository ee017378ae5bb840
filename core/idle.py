"""Large things that are let go when nobody has used them for a while, and loaded again when needed."""

import ctypes
import gc
import platform
import time
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_glibc: Any = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
# M_ARENA_MAX, M_MMAP_THRESHOLD and M_TRIM_THRESHOLD.
_HEAP_OPTIONS = ((-8, 1), (-3, 32 * 2**20), (-1, 256 * 2**20))

_in_use: "weakref.WeakKeyDictionary[Unloadable, float]" = weakref.WeakKeyDictionary()


class Unloadable(ABC):
    def note_use(self) -> None:
        _in_use[self] = time.monotonic()

    @abstractmethod
    def unload(self) -> None:
        """Work that is under way must be able to finish with what it holds."""


class WhileInUse(Unloadable, Generic[T]):
    """As `functools.cache`, until it lies idle."""

    def __init__(self, load: Callable[..., T]) -> None:
        self._load = cache(load)

    def __call__(self, *arguments: str) -> T:
        self.note_use()
        return self._load(*arguments)

    def unload(self) -> None:
        self._load.cache_clear()


def share_one_heap() -> None:
    """What one model's thread has freed then serves the next, and is kept until `give_memory_back`."""
    for option, value in _HEAP_OPTIONS if _glibc else ():
        _glibc.mallopt(option, value)


def give_memory_back() -> None:
    if _glibc:
        _glibc.malloc_trim(0)


def unload_unused_for(seconds: float) -> None:
    idle = [thing for thing, at in _in_use.copy().items() if time.monotonic() - at >= seconds]
    for thing in idle:
        _in_use.pop(thing, None)
        thing.unload()
    if idle:
        gc.collect()
    give_memory_back()
