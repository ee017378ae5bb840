"""Ready-made decks of an exam's words."""

import asyncio
from functools import partial

from adapters.ecdict import EXAMS
from bot.features.cards.importing import publish
from bot.features.links import OFFER_EXAMS
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn, grid
from bot.services import Services
from bot.wording import wording
from core.cards.model import LONGEST_SIDE
from core.chat import Incoming, shorten
from core.collection import importing
from core.collection.editing import new_card
from core.collection.importing import Row
from core.errors import Refusal
from core.learners.model import Learner

routes = Routes()


class AddExam(Payload, name="exam"):
    exam: str


@routes.button(OFFER_EXAMS)
def offer_exams(turn: Turn) -> None:
    if not turn.services.dictionary.has_exams:
        raise Refusal("no-ecdict")
    turn.say(turn.t("ask-exam"), *grid((turn.button(f"exam-{exam}", AddExam(exam)) for exam in EXAMS), 2))


@routes.button(AddExam)
def add_exam(turn: Turn, tap: AddExam) -> None:
    if tap.exam not in EXAMS:
        raise Refusal("stale-button")
    turn.later(tap, lane="import")


@routes.task(AddExam)
async def make_deck(services: Services, learner: Learner, event: Incoming, asked: AddExam) -> Handler:
    t = wording(learner.language)

    def rows() -> list[Row]:
        return [
            Row(
                line,
                new_card(
                    entry.word,
                    shorten(t.own(entry.meaning), LONGEST_SIDE),
                    reading=entry.reading,
                    meaning_language="zh",
                ),
            )
            for line, entry in enumerate(services.dictionary.for_exam(asked.exam), 1)
        ]

    staged = await importing.stage(
        services.db, learner, t(f"exam-{asked.exam}"), await asyncio.to_thread(rows)
    )
    return partial(publish, staged=staged)
