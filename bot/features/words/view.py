"""The screens of a round."""

import re

from bot.names import headword, word_entry
from bot.routing.payloads import Payload, Signal, button, command
from bot.routing.turn import Row, Turn, grid
from core.chat import Button, Span, Style, Text, bold, italic, lines, paragraphs, shorten
from core.language.normalise import UNSPACED
from core.language.verdicts import Verdict
from core.review.model import StudyCard
from core.review.store import cards_with_ids
from core.words import options, owed, rounds
from core.words.rounds import Answered
from core.words.store import Round, Stage

Screen = tuple[Text, list[Row]]

SPELL = Signal("words.spell")
MORE = Signal("words.more")
_MOST_MISSED_LISTED = 10


class Act(Payload, name="word"):
    screen: int
    act: str  # next, know, unsure, hear, stop, or an option's place.


class NotKnown(Payload, name="word.unknown"):
    card_id: int


def result(turn: Turn, answered: Answered) -> Text:
    card = answered.studied.card
    if answered.verdict == Verdict.CORRECT:
        return f"✅ {card.text}  {options.label_of(card)}"
    sign = "🟡 " if answered.verdict == Verdict.PARTIAL else "❌ "
    given: Text = [Span(shorten(answered.given, 40), Style.STRIKE), " → "] if answered.given else ""
    return lines([sign, given, headword(card)], shorten(card.meaning, 120))


def _blanks(studied: StudyCard, spelt: str) -> str:
    card = studied.card
    shown = len(spelt) or (0 if card.text_language in UNSPACED or len(card.text) < 3 else 1)
    return " ".join(card.text[:shown] + re.sub(r"\w", "_", card.text[shown:]))


def step(turn: Turn, round_: Round) -> Screen:
    t = turn.t
    studied = rounds.card_of(turn.tx, round_)
    card, stage = studied.card, round_.steps[0].stage
    title = italic(f"{round_.size - round_.left}/{round_.size} · {t(f'stage-{stage}')}")

    def control(act: str) -> Button:
        return turn.button(f"word-{act}", Act(round_.screen, act))

    offered = [button(label, Act(round_.screen, str(place))) for place, label in enumerate(round_.options)]
    if stage == Stage.MEET:
        return lines(title, word_entry(card)), [
            [control("next")],
            [control("hear"), control("know"), control("stop")],
        ]
    if stage == Stage.CHOOSE:
        controls = [control("hear"), control("unsure"), control("know"), control("stop")]
        return lines(title, headword(card)), [*grid(offered, 1), controls]
    asked = lines(
        title,
        bold(shorten(" / ".join(card.meanings[:3]), 160)),
        Span(_blanks(studied, round_.spelt), Style.CODE),
    )
    return asked, [*grid(offered, 3), [control("unsure"), control("know"), control("stop")]]


def what_is_left(turn: Turn) -> Screen:
    t = turn.t
    left = owed.today(turn.tx, turn.learner)
    if left.due or left.new:
        told = t("words-left", due=left.due, new=left.new)
        return told, [[turn.button("words-go-on", command("words"))]]
    if left.to_spell:
        return t("words-to-spell", count=left.to_spell), [
            [turn.button("words-spell", SPELL), turn.button("home", command("home"))]
        ]
    unseen = owed.count_unseen(turn.tx, turn.learner.id)
    more = turn.button("words-more", MORE) if unseen else None
    return t("words-all-done", unseen=unseen), [[more, turn.button("home", command("home"))]]


def summary(turn: Turn, round_: Round) -> Screen:
    t = turn.t
    missed = cards_with_ids(turn.tx, turn.learner.id, round_.missed[:_MOST_MISSED_LISTED])
    beyond = len(round_.missed) - _MOST_MISSED_LISTED
    right = round_.size - len({*round_.missed, *round_.known})
    left, rows = what_is_left(turn)
    counts = {"right": right, "missed": len(round_.missed), "known": len(round_.known)}
    return paragraphs(
        bold(t("round-of-words-done", minutes=max(1, round(round_.seconds / 60)), **counts)),
        lines(
            *(f"• {each.card.text}  {options.label_of(each.card)}" for each in missed),
            t("and-more", count=beyond) if beyond > 0 else "",
        ),
        left,
    ), rows
