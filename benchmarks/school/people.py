"""Learners who answer in their own words, or aloud."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from adapters.language.encoder import Encoder
from benchmarks.daily_loop import respond_rightly
from benchmarks.harness import Chats
from benchmarks.hearings import Clip, clips_in
from bot.settings import Settings
from core.care.meaning import Reader, Weights
from core.language.normalise import has_han

SIGNS = {"✅": "correct", "🟡": "partial", "❌": "wrong", "🤔": "unsure"}
# The rule for a clear note was chosen on the speakers of the folds below this.
FIRST_UNSEEN_FOLD = 2
_OPENERS = ("I think", "Well,", "Actually", "So", "To be honest,", "As far as I know", "Just to say,", "OK,")
_CLOSERS = ("", "for now", "I guess", "at the moment", "as we said", "if that's OK", "on my side", "you know")
_CHINESE_OPENERS = ("我觉得", "其实", "就是说", "嗯，", "大概是", "意思是", "简单说，", "我想")
_CHINESE_CLOSERS = ("吧", "啊", "的意思", "呢", "哦", "对吧", "之类的", "")


@cache
def unseen_clips(data: Path) -> list[Clip]:
    """Less the few whose words, such as a last wish, would be answered with care and not with a card."""
    (encoder := Encoder(Settings().embedding_model)).load()
    danger = Reader(encoder.embed, Weights.shipped())
    clips = [c for c in clips_in(data) if c.fold >= FIRST_UNSEEN_FOLD and not danger.is_alarming(c.text)]
    return Random(1).sample(clips, len(clips))


def in_own_words(card: str, chance: Random) -> str:
    """Far enough from the card to need the models, and seldom the same twice, so that no cache helps."""
    if has_han(card):
        return f"{chance.choice(_CHINESE_OPENERS)}{card.rstrip('。？')}{chance.choice(_CHINESE_CLOSERS)}"
    words = card.rstrip(".?").split()
    if len(words) > 4 and chance.random() < 0.3:
        del words[chance.randrange(1, len(words))]
    return " ".join([chance.choice(_OPENERS), words[0].lower(), *words[1:], chance.choice(_CLOSERS)]).strip()


def verdict_in(text: str) -> str | None:
    if "nothing was counted" in text:
        return "say it again"
    return next((SIGNS[line[0]] for line in text.splitlines() if line[:1] in SIGNS), None)


@dataclass
class Outcome:
    verdict: str
    seconds: float
    promised: float | None  # The wait that they were told of.


class Learner:
    def __init__(self, chats: Chats, user: int) -> None:
        self.chats, self.user = chats, user

    def further_verdicts(self) -> int:
        unread = self.chats.replies[self.user]
        return sum(bool(verdict_in(unread.get_nowait().get("text", ""))) for _ in range(unread.qsize()))

    async def _send(self, **content) -> Outcome:
        started, promised = time.perf_counter(), None
        self.chats.api.write(self.user, **content)
        while True:
            text = await self.chats.reply(self.user)
            if text.startswith("⏳"):
                number, unit = text.partition("in about ")[2].split()[:2]
                promised = int(number) * (60 if unit.startswith("minutes") else 1)
            elif verdict := verdict_in(text):
                return Outcome(verdict, time.perf_counter() - started, promised)
            elif not text.startswith(("I heard", "Getting my ears")):
                return Outcome(f"refused: {text[:40]}", time.perf_counter() - started, promised)


class Typist(Learner):
    async def get_ready(self) -> None:
        self.further_verdicts()
        self._card = "/more"
        while self._card == "/more":
            self._card = respond_rightly(await self.chats.say(self.user, "/more"))

    async def answer(self) -> Outcome:
        return await self._send(
            text=in_own_words(self._card, Random(f"{self.user}{time.time_ns() // 10**10}"))
        )


class Speaker(Learner):
    """Answers one card with a real learner's recording of it."""

    def __init__(self, chats: Chats, user: int, clip: Clip, card: str = "") -> None:
        super().__init__(chats, user)
        self.clip, self.card = clip, card or clip.text

    async def get_ready(self) -> None:
        await self.chats.say(self.user, f"/add {self.card} | 请读出这句话", "Added")
        await self.chats.say(self.user, "/learn", self.card)
        await self.chats.say(self.user, "/quiz", "请读出这句话")

    async def answer(self) -> Outcome:
        return await self._send(voice=self.chats.api.upload(self.clip.path.read_bytes()) | {"duration": 4})


async def made_ready(learners: Sequence[Typist | Speaker]) -> Sequence[Typist | Speaker]:
    await asyncio.gather(*(learner.get_ready() for learner in learners))
    return learners


async def all_at_once(learners: Sequence[Typist | Speaker]) -> list[Outcome]:
    return await asyncio.gather(*(learner.answer() for learner in learners))
