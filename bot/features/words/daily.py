"""Words in the morning and evening pushes, and for the tutor."""

from dataclasses import asdict
from typing import Annotated, Any

from pydantic import Field

from bot.features.links import ASK_WORDS_A_DAY
from bot.features.study import moments
from bot.features.study.evening import SkipToday, Snooze
from bot.features.words import playing
from bot.routing.payloads import command
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.agent.tools import Done, Role
from core.chat import Button
from core.learners.model import WORDS_RANGE
from core.lesson import selection
from core.lesson.store import today
from core.words import owed, rounds
from core.words.owed import Owed
from scheduler import pushes

routes = Routes()


def _line(turn: Turn, left: Owed) -> str:
    t = turn.t
    counts = (
        t(f"words-{kind}", count=count)
        for kind, count in (("due", left.due), ("new", left.new), ("spelt", left.to_spell))
        if count
    )
    return t("words-today", counts=t.listed(counts), minutes=left.minutes)


@routes.on(moments.EVENING)
def join_the_quiz(turn: Turn) -> tuple[str, Button] | None:
    left = owed.today(turn.tx, turn.learner)
    return (_line(turn, left), turn.button("study-words", command("words"))) if left.total else None


@routes.job("morning", backs_off=True)
def morning_push(turn: Turn) -> None:
    left = owed.today(turn.tx, turn.learner)
    if not (left.due or left.new) or rounds.under_way(turn.tx, turn.learner):
        return
    if turn.push and selection.has_cards(turn.tx, turn.learner.id):
        turn.push = pushes.uncounted(turn.push, "words")
    turn.say(_line(turn, left), [turn.button("study-words", command("words"))])


@routes.job("evening", backs_off=True)
def evening_push(turn: Turn) -> None:
    """With a quiz to offer, its push carries the words."""
    tx, learner = turn.tx, turn.learner
    if today(tx, learner).evening_off or rounds.under_way(tx, learner) or pushes.quiz_is_wanted(tx, learner):
        return
    if offer := join_the_quiz(turn):
        text, start = offer
        turn.say(
            text,
            [
                start,
                turn.button("in-an-hour", Snooze(turn.today)),
                turn.button("skip-today", SkipToday(turn.today)),
            ],
        )


@routes.form(ASK_WORDS_A_DAY, "ask-words-a-day")
def choose_count(turn: Turn, text: str) -> None:
    playing.set_count(turn, text.strip().removesuffix("个"))


@routes.tool(specialists=(Role.PATH, Role.ASSESSMENT))
def word_study(turn: Turn) -> Any:
    """How many words of the learner's word lists are left today and in all. They study them with /words."""
    in_all = {
        "not_met_yet": owed.count_unseen(turn.tx, turn.learner.id),
        "new_a_day": turn.learner.preferences.words_a_day,
    }
    return asdict(owed.today(turn.tx, turn.learner)) | in_all


@routes.tool(writes=True, specialists=(Role.PATH,))
def set_words_a_day(turn: Turn, words: Annotated[int, Field(ge=WORDS_RANGE[0], le=WORDS_RANGE[1])]) -> Done:
    """Set how many new words of their word lists the learner meets each day."""
    old = turn.learner.preferences.words
    turn.learner = rounds.set_daily_count(turn.tx, turn.learner, words)
    return Done(turn.t("words-a-day", count=words), {"old": old})


@routes.undoes(set_words_a_day)
def restore_words_a_day(turn: Turn, old: int | None) -> None:
    turn.learner = rounds.set_daily_count(turn.tx, turn.learner, old)
