"""What handlers and tasks may reach beyond their own transaction."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from adapters import cores
from adapters.ecdict import Dictionary
from adapters.language.encoder import Encoder
from adapters.language.tagger import GrammarModel
from adapters.pictures import photos
from adapters.scene_files import SceneFiles
from adapters.speech.listeners import LocalListener, RemoteListener
from adapters.speech.note_cache import NoteCache
from adapters.speech.speaker import Voices
from bot.services.models import Models
from bot.services.recollection import Recollection
from bot.services.screen import Screen
from bot.services.text_models import TextModels
from bot.settings import Settings
from core.chat import Incoming, platform_of
from core.db.engine import Database
from core.errors import Refusal
from core.language.bilingual import Entry, LookUp
from core.language.script import in_script_of
from core.language.verdicts import Grade
from core.learners.model import Learner
from core.marking.mark import Mark, mark
from core.marking.prompts import Prompt
from core.ports import Listener, Platform
from core.speech.model import Hearing
from core.threads import in_thread
from core.vault import Vault

VOICE_FOLDER = "voice"


def make_listener(settings: Settings) -> Listener | None:
    if settings.stt and settings.stt_base_url and not settings.local_only:
        return RemoteListener(
            settings.stt_base_url, settings.stt_api_key, settings.stt_model or "whisper-1", settings.proxy
        )
    # With an endpoint set, the model's name is one of that endpoint's.
    model = None if settings.stt_base_url else settings.stt_model
    if not settings.stt:
        return None
    size = "base" if settings.small_host else "small"
    return LocalListener(
        model or size, settings.sound_base, may_use_gpu=settings.gpu, is_frugal=settings.small_host
    )


def make_speaker(settings: Settings, vault: Vault | None = None, *, encrypted: bool = False) -> Voices:
    online = settings.edge_voices if settings.edge_tts and not settings.local_only else ""
    edge, piper = (
        [name.strip() for name in names.split(",") if name.strip()]
        for names in (online, settings.piper_voices)
    )
    folder = settings.data_dir.expanduser() / VOICE_FOLDER
    return Voices(folder, edge, piper, settings.proxy, NoteCache(folder, vault, encrypted=encrypted))


@dataclass
class Services:
    settings: Settings
    db: Database
    listener: Listener | None
    speaker: Voices
    models: Models
    recollection: Recollection
    entailment: Encoder
    platforms: dict[str, Platform] = field(default_factory=dict)
    # For platforms where a link can carry a code to /start.
    links: dict[str, Callable[[str], str]] = field(default_factory=dict)

    # For platforms that post their updates. Each returns whether the update could be read.
    webhooks: dict[str, Callable[[bytes], Awaitable[bool]]] = field(default_factory=dict)
    http_port: int = 0
    is_demo: bool = False
    uploading: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)
    decoding: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)
    _listener_failed_at: float = field(default=0, init=False)

    @property
    def console_url(self) -> str:
        return (
            self.settings.console_url or f"http://127.0.0.1:{self.http_port or self.settings.http_port}"
        ).rstrip("/")

    @cached_property
    def screen(self) -> Screen:
        return Screen(self.recollection.encoder)

    @cached_property
    def scenes(self) -> SceneFiles:
        return SceneFiles(self.settings.scenes_folder)

    @cached_property
    def dictionary(self) -> Dictionary:
        return Dictionary(self.settings.ecdict_file)

    def look_up_for(self, learner: Learner) -> LookUp:
        def look_up(english: str) -> Entry | None:
            entry = self.dictionary.look_up(english)
            return entry and replace(entry, meaning=in_script_of(learner.language, entry.meaning))

        return look_up

    @cached_property
    def text_models(self) -> TextModels:
        return TextModels(
            self.entailment,
            self.recollection.encoder,
            GrammarModel(self.settings.grammar_base),
            spares_entailment=self.settings.spares_entailment,
        )

    async def hear(self, event: Incoming, language: str = "", wordings: Sequence[str] = ()) -> Hearing:
        """Every voice note is heard through this, so that each is screened as text would be."""
        if self.listener is None:
            raise Refusal("voice-off")
        # Notes that queued behind a failed download share its failure. A later one tries again.
        if event.sent_at < self._listener_failed_at and not self.listener.is_ready:
            raise Refusal("listener-not-fetched")
        try:
            heard = await self.listener.hear(await self.fetch(event), language, wordings)
        except Refusal as refusal:
            if refusal.key == "listener-not-fetched":
                self._listener_failed_at = int(self.db.clock.now())  # Telegram's times are whole seconds.
            raise
        await self.screen.check_spoken(heard.transcript, wordings)
        return heard

    async def final_mark(
        self, prompt: Prompt, answer: str | Hearing | Mark, twins: Iterable[Sequence[str]] = ()
    ) -> Mark:
        return await cores.shared.promptly(
            mark, prompt, answer, twins=lambda: twins, load_readers=self.text_models.at_hand
        )

    async def look_closer(self, prompt: Prompt, answer: str, rough: Grade) -> Grade:
        return (await self.final_mark(prompt, Mark(rough, answer))).grade

    async def pictures_in(self, event: Incoming) -> list[bytes]:
        each = [event, *(replace(event, file=other.file) for other in event.others)]
        return [await in_thread(photos.prepared, await self.fetch(one)) for one in each]

    async def fetch(self, event: Incoming) -> bytes:
        if event.file is None:
            raise Refusal("download-failed")
        return await self.platforms[platform_of(event.chat)].fetch(event.file)
