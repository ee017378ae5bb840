"""Speaking a card: edge-tts, then Piper, with every note cached."""

import asyncio
import io
import json
import logging
import time
import wave
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from adapters.hub.loading import Loading, StillLoading
from adapters.hub.route import NotFetched
from adapters.onnx_session import open_session
from adapters.speech.note_cache import NoteCache
from core.idle import WhileInUse
from core.threads import in_thread

log = logging.getLogger(__name__)

# A voice that has failed is left alone for a while: edge-tts can be down for days.
REST_SECONDS = 300
_EDGE_TIMEOUT = 12
# How long a card waits for a voice. A download goes on without it.
VOICE_PATIENCE = 45

# For a deck in a language that the operator has named no voice for.
_FURTHER_VOICES = (
    "es-ES-ElviraNeural", "fr-FR-DeniseNeural", "de-DE-KatjaNeural", "it-IT-ElsaNeural",
    "pt-BR-FranciscaNeural", "nl-NL-ColetteNeural", "ru-RU-SvetlanaNeural", "ja-JP-NanamiNeural",
    "ko-KR-SunHiNeural", "ar-SA-ZariyahNeural", "th-TH-PremwadeeNeural", "vi-VN-HoaiMyNeural",
)  # fmt: skip

Engine = Callable[[str, str, bool], Awaitable[bytes]]


async def _edge(text: str, voice: str, slow: bool, proxy: str | None = None) -> bytes:
    import edge_tts

    from adapters.proxy.for_aiohttp import connector

    async with asyncio.timeout(_EDGE_TIMEOUT):
        stream = edge_tts.Communicate(
            text, voice, rate="-30%" if slow else "+0%", connector=connector(proxy)
        ).stream()
        return b"".join([chunk["data"] async for chunk in stream if chunk["type"] == "audio"])


def _open_piper(model: Path) -> Any:
    """Piper's own loader lets idle threads spin."""
    from piper import PiperConfig, PiperVoice

    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    return PiperVoice(session=open_session(model), config=config)


@WhileInUse
def _piper_voice(voice: str) -> Any:
    from adapters.speech.models import load_piper

    return load_piper(voice, _open_piper)


def _load(voice: str) -> None:
    """Returns nothing, since whoever held the voice would keep it from being unloaded."""
    _piper_voice(voice)


def piper_wav(text: str, voice: str, slow: bool = False, **options: float) -> bytes:
    from piper import SynthesisConfig

    speaker = _piper_voice(voice)
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        config = SynthesisConfig(length_scale=1.45 if slow else 1.0, **options)  # type: ignore[arg-type, unused-ignore]
        speaker.synthesize_wav(text, file, config)
    return sound.getvalue()


def _encode(sound: bytes) -> bytes:
    from adapters.speech.audio import as_voice_note

    return as_voice_note(sound)


def _log_failure(voice: str, failure: Exception) -> None:
    reason = (
        failure if isinstance(failure, NotFetched) else type(failure).__name__
    )  # Others may quote a card.
    log.warning("The voice %s failed: %s", voice, reason)


class Voices:
    def __init__(
        self,
        folder: Path,
        edge_voices: Sequence[str],
        piper_voices: Sequence[str],
        proxy: str | None = None,
        notes: NoteCache | None = None,
    ) -> None:
        """A voice's name starts with its language."""
        self._notes, self._edge_voices = notes or NoteCache(folder), edge_voices
        self._piper_voices = piper_voices if find_spec("piper") else ()
        self._edge: Engine = partial(_edge, proxy=proxy)
        self._loading = {voice: Loading(partial(_load, voice)) for voice in self._piper_voices}
        self._resting: dict[str, float] = {}

    @property
    def is_online(self) -> bool:
        return bool(self._edge_voices)

    def fetch(self) -> None:
        """A voice that cannot be had is only logged: cards go out without it."""
        for voice in self._piper_voices:
            try:
                _piper_voice(voice)
            except Exception as failure:
                _log_failure(voice, failure)

    async def _piper(self, text: str, voice: str, slow: bool) -> bytes:
        await self._loading[voice].result(VOICE_PATIENCE)
        return await in_thread(piper_wav, text, voice, slow)

    def _choices(self, language: str, private: bool) -> Iterator[tuple[Engine, str]]:
        is_named = any(voice.startswith(language) for voice in self._edge_voices)
        online = self._edge_voices if is_named or not self.is_online else _FURTHER_VOICES
        for engine, voices in (
            (self._edge, () if private else online),
            (self._piper, self._piper_voices),
        ):
            yield from ((engine, voice) for voice in voices if Path(voice).name.startswith(language))

    async def speak(self, text: str, language: str, *, slow: bool, private: bool) -> bytes | None:
        for engine, voice in self._choices(language, private):
            if cached := self._notes.get(key := f"{voice}|{slow}|{text}"):
                return cached
            if self._resting.get(voice, 0) > time.monotonic():
                continue
            try:
                note = await in_thread(_encode, await engine(text, voice, slow))
            except StillLoading:
                continue
            except Exception as failure:
                _log_failure(voice, failure)
                self._resting[voice] = time.monotonic() + REST_SECONDS
                continue
            if not private:
                await asyncio.to_thread(self._notes.keep, key, note)
            return note
        return None

    def tidy(self) -> None:
        self._notes.tidy()
