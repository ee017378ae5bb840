"""The two ways to recognise speech. Neither writes a recording to disk."""

import asyncio
import logging
import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import httpx

from adapters.hub.loading import Loading, StillLoading
from adapters.hub.route import NotFetched
from adapters.proxy.for_httpx import client_options
from adapters.speech.wav2vec import USUAL_MODEL, SoundModel
from core.errors import Refusal
from core.language.normalise import language_of
from core.speech.model import Hearing
from core.threads import in_thread

if TYPE_CHECKING:
    from adapters.speech.audio import Samples
    from adapters.speech.whisper import Whisper

log = logging.getLogger(__name__)

# How long a note waits for the model. A download goes on without it.
NOTE_PATIENCE = 120
SOUNDS_PATIENCE = 45


def _decode(content: bytes) -> "Samples":
    from adapters.speech.audio import decode

    return decode(content)


def check_note(content: bytes) -> None:
    """Refuse what is broken or too long."""
    _decode(content)


class LocalListener:
    is_online = False

    def __init__(self, model: str, sound_model: str = USUAL_MODEL) -> None:
        self.model = model
        self.sounds = SoundModel(sound_model)
        self._loading_sounds = Loading(self._load_sounds)
        self._whisper: Whisper | None = None
        self._one_at_a_time = asyncio.Lock()
        self._opening = threading.Lock()
        self._loading = Loading(self.load)

    @property
    def is_ready(self) -> bool:
        return self._whisper is not None

    def open_or_raise(self, *, may_fetch: bool = True) -> "Whisper":
        from adapters.hub import store
        from adapters.speech.models import whisper_recipe
        from adapters.speech.whisper import Whisper

        def open_folder(folder: Path) -> Whisper:
            return Whisper(str(folder), min(4, os.cpu_count() or 1))

        with self._opening:
            if self._whisper is None:
                self._whisper = store.load(whisper_recipe(self.model), open_folder, may_fetch=may_fetch)
            return self._whisper

    def load(self) -> "Whisper":
        try:
            return self.open_or_raise()
        except NotFetched as failure:
            log.error(
                "MYNAH_STT_MODEL=%s could not be fetched: %s. Check it, MYNAH_PROXY and MYNAH_HUB_MIRROR.",
                self.model,
                failure,
            )
            raise Refusal("listener-not-fetched") from None
        except Exception as failure:
            reason = str(failure).strip().partition("\n")[0]
            log.error(
                "MYNAH_STT_MODEL=%s is no Whisper folder or hub name that loads: %s", self.model, reason
            )
            raise Refusal("cannot-listen") from None

    def _load_sounds(self) -> None:
        if not self.sounds.load():
            raise NotFetched("see the log")

    async def _has_sounds(self) -> bool:
        """A note is marked without that model rather than refused."""
        try:
            await self._loading_sounds.result(SOUNDS_PATIENCE)
        except (StillLoading, NotFetched):
            return False
        return True

    async def hear(self, content: bytes, language: str, wordings: Sequence[str]) -> Hearing:
        async with self._one_at_a_time:
            samples = await in_thread(_decode, content)
            try:
                whisper = await self._loading.result(NOTE_PATIENCE)
            except StillLoading:
                raise Refusal("listener-still-fetching") from None
            heard, rescore = await in_thread(whisper.listen, samples, language, wordings)
            is_english = (language or language_of(heard.transcript)) == "en"
            if rescore and is_english and await self._has_sounds():
                return await in_thread(self.sounds.sound_out, samples, heard, wordings, rescore)
            return heard


class RemoteListener:
    """An OpenAI-compatible transcription endpoint. It gives a transcript and no scores."""

    is_online = True
    is_ready = True

    def __init__(self, base_url: str, key: str | None, model: str, proxy: str | None = None) -> None:
        self._proxy = proxy
        self._url, self._model = f"{base_url.rstrip('/')}/audio/transcriptions", model
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}

    @staticmethod
    def _prepare(content: bytes) -> tuple[Hearing, bytes]:
        from adapters.speech.audio import RATE, as_voice_note, decode
        from adapters.speech.whisper import find_speech

        samples = decode(content)
        return Hearing("", len(samples) / RATE, find_speech(samples)), as_voice_note(content)

    async def hear(self, content: bytes, language: str, wordings: Sequence[str]) -> Hearing:
        heard, note = await in_thread(self._prepare, content)
        if not heard.speech:
            return heard  # Given silence, Whisper makes words up.
        try:
            route = client_options(self._url, self._proxy)
            async with httpx.AsyncClient(timeout=30, headers=self._headers, **route) as client:
                fields = {"model": self._model} | ({"language": language} if language else {})
                response = await client.post(
                    self._url, data=fields, files={"file": ("note.ogg", note, "audio/ogg")}
                )
            return Hearing(response.raise_for_status().json()["text"].strip(), heard.seconds, heard.speech)
        except (httpx.HTTPError, ValueError, LookupError, TypeError, AttributeError) as failure:
            log.error(
                "Transcription failed; check MYNAH_STT_BASE_URL, MYNAH_STT_API_KEY and MYNAH_PROXY: %r",
                failure,
            )
            raise Refusal("cannot-listen") from None
