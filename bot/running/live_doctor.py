"""`mynah doctor --live`: real requests to each real service.

It reads no update and opens no gateway, so a running bot loses nothing to it.
"""

import asyncio
import io
import json
import math
import struct
import tempfile
import time
import wave
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path

from rapidfuzz import fuzz

from adapters.speech.listeners import LocalListener
from bot.routing.turn import compose
from bot.running.doctor import NOTE, OK, PROBLEM, Finding, Result
from bot.running.serving import telegram_for
from bot.running.wiring import open_services
from bot.services import Services, make_speaker
from bot.services.models import import_client
from bot.settings import Settings
from bot.wording import wording
from core.agent import connections
from core.agent.keys import has_model_key
from core.agent.model import Endpoint, Message, ModelFailure
from core.cards import starter
from core.cards.model import Card
from core.chat import Attachment, Button, Outgoing, Reply, bold, platform_of
from core.db.engine import Tx
from core.errors import Refusal, SetupError
from core.language.normalise import fold
from core.language.verdicts import Verdict
from core.learners.model import Learner
from core.learners.store import addresses, find_owner
from core.marking.mark import mark
from core.marking.prompts import Ask, Prompt
from core.ports import Platform, Rejected, RetryLater, Unreachable
from core.threads import in_thread

SECONDS = 50
_SPEAKING_SECONDS = 30
_MODEL_WAIT = 30
_SUSPECTS = {
    "telegram": "the network, MYNAH_PROXY and MYNAH_TELEGRAM_API_URL",
    "discord": "the network and MYNAH_PROXY",
}
_TOKENS = {"telegram": "TELEGRAM_BOT_TOKEN", "discord": "DISCORD_BOT_TOKEN"}
_VOICE_SUSPECTS = "MYNAH_EDGE_TTS, MYNAH_PIPER_VOICES, MYNAH_PROXY and the network"
_NEARLY_THE_CARD = 80  # One misheard word of a synthetic voice is no fault in the set-up.
_HEARING_SUSPECTS = "MYNAH_STT_MODEL, MYNAH_STT_BASE_URL and MYNAH_STT_API_KEY"
_TOOL = {
    "type": "function",
    "function": {
        "name": "count_due_cards",
        "description": "Count the cards that are due today.",
        "parameters": {"type": "object", "properties": {}},
    },
}


def _failure(failure: Exception, suspects: str) -> Result:
    if isinstance(failure, SetupError):
        return PROBLEM, str(failure)
    if isinstance(failure, Unreachable):
        return PROBLEM, f"The owner's chat is closed ({failure}): unblock the bot, and send it a message."
    if isinstance(failure, Rejected):
        return PROBLEM, f"It was refused: {failure}"
    if isinstance(failure, TimeoutError):
        return PROBLEM, f"There was no answer in time: check {suspects}."
    if isinstance(failure, ModelFailure | Refusal):
        return PROBLEM, f"It failed ({failure}): check {suspects}."
    return PROBLEM, f"It failed ({type(failure).__name__}): check {suspects}."  # Its words may hold a token.


def _tone() -> bytes:
    from adapters.speech.audio import as_voice_note

    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, 16_000, 0, "NONE", ""))
        file.writeframes(b"".join(struct.pack("<h", int(4000 * math.sin(n / 6))) for n in range(16_000)))
    return as_voice_note(sound.getvalue())


def _owner(tx: Tx) -> tuple[Learner | None, list[str]]:
    owner = find_owner(tx)
    return owner, addresses(tx, owner.id) if owner else []


async def _spoken(settings: Settings, card: Card) -> bytes | None:
    """With an empty cache, since a note from yesterday proves nothing."""
    with tempfile.TemporaryDirectory() as folder:
        speaker = make_speaker(settings.model_copy(update={"data_dir": Path(folder)}))
        speaking = speaker.speak(card.text, card.text_language, slow=False, private=False)
        try:
            return await asyncio.wait_for(speaking, _SPEAKING_SECONDS)
        except TimeoutError:
            return None


@asynccontextmanager
async def _connected(services: Services, name: str) -> AsyncIterator[Platform]:
    if name == "discord":
        from adapters.discord.platform import Discord, signed_in

        async with signed_in(services.settings.discord_bot_token or "", services.settings.proxy) as client:
            yield Discord(client, services.db.clock)
        return
    telegram = telegram_for(services)
    try:
        await telegram.examine()
        yield telegram
    finally:
        await telegram.close()


async def _send(platform: Platform, chat: str, reply: Reply) -> Result:
    message = Outgoing(chat, reply)
    number = time.time_ns() // 1000  # Discord drops a message whose number it has just seen.
    try:
        await platform.send(message, number)
    except RetryLater as busy:  # A running bot shares the chat's allowance.
        await asyncio.sleep(busy.seconds)
        await platform.send(message, number)
    if reply.buttons:
        return OK, "Sent to the owner. Tap it: mynah run answers."
    return OK, "Sent to the owner"


class _Trial:
    def __init__(self, services: Services, owner: Learner | None, chats: list[str]) -> None:
        self._services = services
        self._owner = owner
        self._chats = chats
        self._deadline = asyncio.get_running_loop().time() + SECONDS
        self._card = next(starter.read())
        self._note = asyncio.create_task(_spoken(services.settings, self._card))

    async def run(self) -> list[Finding]:
        parts = await asyncio.gather(*map(self._platform, _TOKENS), self._speech(), self._models())
        return [finding for part in parts for finding in part]

    async def _attempt(self, name: str, work: Awaitable[Result], suspects: str) -> Finding:
        try:
            async with asyncio.timeout_at(self._deadline):
                return Finding(name, *await work)
        except Exception as failure:
            return Finding(name, *_failure(failure, suspects))

    async def _platform(self, name: str) -> list[Finding]:
        if not getattr(self._services.settings, f"{name}_bot_token"):
            return [Finding(name, NOTE, f"Not tried, since {_TOKENS[name]} is not set.")]
        if self._owner is None:
            remedy = "start mynah run, use the link or code that it prints, and run this again."
            return [Finding(name, PROBLEM, f"There is no owner to write to yet: {remedy}")]
        if not (chat := next((chat for chat in self._chats if platform_of(chat) == name), "")):
            remedy = "send the bot /link where you are the owner, use its code here, and run this again."
            return [Finding(name, PROBLEM, f"The owner has no account on it: {remedy}")]
        async with AsyncExitStack() as stack:
            try:
                async with asyncio.timeout_at(self._deadline):
                    platform = await stack.enter_async_context(_connected(self._services, name))
            except Exception as failure:
                return [Finding(name, *_failure(failure, _SUSPECTS[name]))]
            return [
                await self._attempt(f"{name} {what}", _send(platform, chat, reply), _SUSPECTS[name])
                async for what, reply in self._samples(self._owner)
            ]

    async def _samples(self, owner: Learner) -> AsyncIterator[tuple[str, Reply]]:
        t = wording(owner.language)
        yield "message", compose(t("live-message"))
        yield "button", compose(t("live-button"), [[Button(t("live-tap"), "doctor.tap")]])
        yield "file", compose(t("live-file"), attachment=Attachment("mynah.txt", t("live-file").encode()))
        spoken = await self._note
        note = Attachment("mynah.ogg", spoken or await in_thread(_tone), is_voice=True)
        yield "voice note", compose(bold(self._card.text) if spoken else t("live-tone"), attachment=note)

    async def _speech(self) -> list[Finding]:
        if (note := await self._note) is None:
            has_voice = self._services.speaker.is_online
            remedy = f"No voice answers: check {_VOICE_SUSPECTS}, or install the piper extra."
            return [Finding("spoken card", PROBLEM if has_voice else NOTE, remedy)]
        return [
            Finding("spoken card", OK, f"Spoke “{self._card.text}”"),
            await self._attempt("heard card", self._hear(note), _HEARING_SUSPECTS),
        ]

    async def _hear(self, note: bytes) -> Result:
        from adapters.speech.models import is_fetched

        listener = self._services.listener
        card = self._card
        if listener is None:
            return NOTE, "Not tried: MYNAH_STT=on takes voice notes."
        if isinstance(listener, LocalListener) and not is_fetched(listener.model):
            return NOTE, f"Not tried, since the model {listener.model} is not fetched yet: run mynah fetch."
        heard = await listener.hear(note, card.text_language, [card.text])
        if mark(Prompt(Ask.LISTEN, "", (card.text,), card.text_language), heard).verdict == Verdict.CORRECT:
            return OK, f"Heard “{heard.transcript}”, and marked it right"
        if fuzz.ratio(fold(heard.transcript), fold(card.text)) >= _NEARLY_THE_CARD:
            return OK, f"Heard “{heard.transcript}”, which is nearly the card"
        return PROBLEM, f"Heard “{heard.transcript}”, which is not the card: check {_HEARING_SUSPECTS}."

    async def _models(self) -> list[Finding]:
        trials = []
        if shared := self._services.models.shared(Learner(0, "", "en", "", 0)):
            suspects = "MYNAH_LLM_BASE_URL, MYNAH_LLM_API_KEY and MYNAH_LLM_MODEL"
            trials.append(self._attempt("tool call", self._call_tool(shared), suspects))
        has_own = self._owner is not None and await self._services.db.read(has_model_key, self._owner.id)
        if self._owner and has_own:
            name = "owner's tool call" if shared else "tool call"
            trials.append(self._attempt(name, self._call_owners_model(self._owner), "the owner's /model"))
        remedy = "set MYNAH_LLM_BASE_URL and MYNAH_LLM_MODEL, or connect one as the owner with /model."
        return list(await asyncio.gather(*trials)) or [
            Finding("tool call", NOTE, f"Not tried, since there is no model: {remedy}")
        ]

    async def _call_owners_model(self, owner: Learner) -> Result:
        main, *_ = await self._services.db.read(connections.own_endpoints, owner)
        return await self._call_tool(main)

    async def _call_tool(self, endpoint: Endpoint) -> Result:
        """There and back: providers differ most in what they want returned with a tool's result."""
        await import_client()
        from adapters.llm.client import opened

        settings = self._services.settings
        patient = replace(endpoint, wait=max(endpoint.wait, _MODEL_WAIT))
        messages: list[Message] = [
            {"role": "system", "content": "Use the tool, then answer in one sentence."},
            {"role": "user", "content": "How many of my cards are due today?"},
        ]
        async with opened(patient, settings.allowed_hosts, settings.proxy) as model:
            asked = await model.complete(messages, [_TOOL], most_tokens=1500)
            if not asked.calls:
                return PROBLEM, f"{endpoint.model} answered without calling the tool: choose one that can."
            messages.append(asked.message)
            for call in asked.calls:
                messages.append({"role": "tool", "tool_call_id": call.id, "content": json.dumps({"due": 17})})
            answer = await model.complete(messages, [_TOOL], most_tokens=1500)
        if not answer.text:
            return PROBLEM, f"{endpoint.model} called the tool, but then gave no answer: choose another."
        return OK, f"{endpoint.model} called the tool, took its result, and answered"


async def try_out(services: Services) -> list[Finding]:
    return await _Trial(services, *await services.db.read(_owner)).run()


async def examine(settings: Settings) -> list[Finding]:
    try:
        with open_services(settings) as services:
            return await try_out(services)
    except SetupError as fault:
        return [Finding("database", PROBLEM, str(fault))]
