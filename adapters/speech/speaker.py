"""Speaking a card: edge-tts, then Piper, with every note cached."""

import asyncio
import hashlib
import io
import logging
import time
import wave
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from core.threads import in_thread

log = logging.getLogger(__name__)

KEEP_UNUSED_FOR = 30 * 86400
# A voice that has failed is left alone for a while: edge-tts can be down for days.
REST_SECONDS = 300
_EDGE_TIMEOUT = 12

Engine = Callable[[str, str, bool], Awaitable[bytes]]


async def _edge(text: str, voice: str, slow: bool, proxy: str | None = None) -> bytes:
    import edge_tts

    from adapters.proxy.for_aiohttp import connector

    async with asyncio.timeout(_EDGE_TIMEOUT):
        stream = edge_tts.Communicate(
            text, voice, rate="-30%" if slow else "+0%", connector=connector(proxy)
        ).stream()
        return b"".join([chunk["data"] async for chunk in stream if chunk["type"] == "audio"])


@cache
def _piper_voice(voice: str) -> Any:
    from piper import PiperVoice

    from adapters.speech.models import piper_model

    return PiperVoice.load(piper_model(voice))


def piper_wav(text: str, voice: str, slow: bool = False, **options: float) -> bytes:
    from piper import SynthesisConfig

    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        config = SynthesisConfig(length_scale=1.45 if slow else 1.0, **options)  # type: ignore[arg-type, unused-ignore]
        _piper_voice(voice).synthesize_wav(text, file, config)
    return sound.getvalue()


async def _piper(text: str, voice: str, slow: bool) -> bytes:
    return await in_thread(piper_wav, text, voice, slow)


def _encode(sound: bytes) -> bytes:
    from adapters.speech.audio import as_voice_note

    return as_voice_note(sound)


class Voices:
    def __init__(
        self, folder: Path, edge_voices: Sequence[str], piper_voices: Sequence[str], proxy: str | None = None
    ) -> None:
        """A voice's name starts with its language."""
        self._folder, self._edge_voices = folder, edge_voices
        self._piper_voices = piper_voices if find_spec("piper") else ()
        self._edge: Engine = partial(_edge, proxy=proxy)
        self._resting: dict[str, float] = {}

    @property
    def is_online(self) -> bool:
        return bool(self._edge_voices)

    def _choices(self, language: str, private: bool) -> Iterator[tuple[Engine, str]]:
        for engine, voices in (
            (self._edge, () if private else self._edge_voices),
            (_piper, self._piper_voices),
        ):
            yield from ((engine, voice) for voice in voices if Path(voice).name.startswith(language))

    async def speak(self, text: str, language: str, *, slow: bool, private: bool) -> bytes | None:
        for engine, voice in self._choices(language, private):
            cached = self._folder / f"{hashlib.sha256(f'{voice}|{slow}|{text}'.encode()).hexdigest()}.ogg"
            if cached.exists():
                cached.touch()
                return cached.read_bytes()
            if self._resting.get(voice, 0) > time.monotonic():
                continue
            try:
                note = await in_thread(_encode, await engine(text, voice, slow))
            except Exception as failure:
                log.warning("The voice %s failed: %s", voice, type(failure).__name__)
                self._resting[voice] = time.monotonic() + REST_SECONDS
                continue
            if not private:
                await asyncio.to_thread(self._keep, cached, note)
            return note
        return None

    def _keep(self, path: Path, note: bytes) -> None:
        self._folder.mkdir(exist_ok=True)
        path.with_suffix(".new").write_bytes(note)
        path.with_suffix(".new").replace(path)

    def tidy(self) -> None:
        for path in self._folder.glob("*.*"):
            if path.stat().st_mtime < time.time() - KEEP_UNUSED_FOR:
                path.unlink(missing_ok=True)
