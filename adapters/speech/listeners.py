"""The two ways to recognise speech. Neither writes a recording to disk."""

import asyncio
import logging
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

import httpx

from adapters.proxy.for_httpx import client_options
from core.errors import Refusal
from core.speech.model import Hearing
from core.threads import in_thread

if TYPE_CHECKING:
    from adapters.speech.whisper import Whisper

log = logging.getLogger(__name__)


def check_note(content: bytes) -> None:
    """Refuse what is broken or too long."""
    from adapters.speech.audio import decode

    decode(content)


class LocalListener:
    is_online = False

    def __init__(self, model: str) -> None:
        self._model = model
        self._whisper: Whisper | None = None
        self._one_at_a_time = asyncio.Lock()

    @property
    def is_ready(self) -> bool:
        return self._whisper is not None

    def load(self) -> "Whisper":
        if self._whisper is None:
            from adapters.speech.models import whisper_folder
            from adapters.speech.whisper import Whisper

            try:
                self._whisper = Whisper(str(whisper_folder(self._model)), min(4, os.cpu_count() or 1))
            except Exception as failure:
                reason = str(failure).strip().partition("\n")[0]
                log.error(
                    "MYNAH_STT_MODEL=%s is no Whisper folder or hub name that loads: %s", self._model, reason
                )
                raise Refusal("cannot-listen") from None
        return self._whisper

    def _hear(self, content: bytes, language: str, wordings: Sequence[str]) -> Hearing:
        from adapters.speech.audio import decode

        samples = decode(content)
        return self.load().hear(samples, language, wordings)

    async def hear(self, content: bytes, language: str, wordings: Sequence[str]) -> Hearing:
        async with self._one_at_a_time:
            return await in_thread(self._hear, content, language, wordings)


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
