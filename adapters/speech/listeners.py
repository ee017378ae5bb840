"""The two ways to recognise speech. Neither writes a recording to disk."""

import logging
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import httpx

from adapters import cores
from adapters.hub.loading import Loading, StillLoading
from adapters.hub.route import NotFetched
from adapters.proxy.for_httpx import client_options
from adapters.speech.rota import Rota
from adapters.speech.wav2vec import USUAL_MODEL, SoundModel
from core.errors import Refusal
from core.idle import Unloadable, give_memory_back
from core.speech.model import Hearing
from core.threads import in_thread

if TYPE_CHECKING:
    from adapters.speech.audio import Samples
    from adapters.speech.batch import Note
    from adapters.speech.whisper import Whisper

log = logging.getLogger(__name__)

# How long a note waits for the model. A download goes on without it.
NOTE_PATIENCE = 120
SOUNDS_PATIENCE = 45
# Each note of a batch holds about 40 MB.
_TOGETHER, _TOGETHER_ON_A_GPU = 3, 8


def _decode(content: bytes) -> "Samples":
    from adapters.speech.audio import decode

    return decode(content)


def check_note(content: bytes) -> None:
    """Refuse what is broken or too long."""
    _decode(content)


def _hear_together(notes: Sequence["Note"]) -> Iterator[tuple[int, Hearing | Refusal]]:
    from adapters.speech.batch import hear_together

    return hear_together(notes)


class LocalListener(Unloadable):
    is_online = False

    def __init__(
        self, model: str, sound_model: str = USUAL_MODEL, *, may_use_gpu: bool = True, is_frugal: bool = False
    ) -> None:
        """A frugal one hears a note at a time, which takes least memory."""
        self.model = model
        self.sounds = SoundModel(sound_model)
        self._is_on_disk = False
        self._may_use_gpu = may_use_gpu
        self._is_frugal = is_frugal
        self._hands = 1 if is_frugal else cores.LISTENERS
        self._rota: Rota[Note, Hearing] = Rota(_hear_together, self._hands)
        self._loading_sounds = Loading(self._load_sounds)
        self._whisper: Whisper | None = None
        self._opening = threading.Lock()
        self._loading = Loading(self.load)

    @property
    def is_ready(self) -> bool:
        """Whether the model is known to be on the disk, from where it loads in a moment."""
        return self._is_on_disk

    def look_on_disk(self) -> None:
        from adapters.speech.models import is_fetched

        if is_fetched(self.model):
            self._is_on_disk = True

    @property
    def pace(self) -> float:
        return self._rota.pace

    def _open_folder(self, folder: Path) -> "Whisper":
        import ctranslate2

        from adapters.speech.whisper import Whisper

        if self._may_use_gpu and ctranslate2.get_cuda_device_count():
            try:
                return Whisper(str(folder), on_gpu=True)
            except (RuntimeError, ValueError) as failure:
                log.warning("The GPU cannot be used, so notes are heard on the processor: %s", failure)
        return Whisper(str(folder), cores.THREADS_A_NOTE, listeners=self._hands)

    def open_or_raise(self, *, may_fetch: bool = True) -> "Whisper":
        from adapters.hub import store
        from adapters.speech.models import whisper_recipe

        with self._opening:
            if self._whisper is None:
                self._whisper = store.load(whisper_recipe(self.model), self._open_folder, may_fetch=may_fetch)
                together = _TOGETHER_ON_A_GPU if self._whisper.is_on_gpu else _TOGETHER
                self._rota.most_together = 1 if self._is_frugal else together
                self._is_on_disk = True
                give_memory_back()
            self.note_use()
            return self._whisper

    def unload(self) -> None:
        if self._whisper is not None:  # A first download goes on.
            with self._opening:
                self._whisper = None
                self._loading = Loading(self.load)

    def load(self) -> "Whisper":
        try:
            return self.open_or_raise()
        except NotFetched as failure:
            self._is_on_disk = False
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
        return await in_thread(self.sounds.is_ready_soon)

    async def hear(self, content: bytes, language: str, wordings: Sequence[str]) -> Hearing:
        self.note_use()
        samples = await in_thread(_decode, content)
        try:
            whisper = await self._loading.result(NOTE_PATIENCE)
        except StillLoading:
            raise Refusal("listener-still-fetching") from None
        from adapters.speech.batch import Note  # Its libraries have been imported off the loop by now.

        sounds = self.sounds if language in ("en", "") and await self._has_sounds() else None
        return await self._rota.result_of(Note(samples, language, wordings, whisper, sounds))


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
