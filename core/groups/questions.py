"""A round's questions as they are put, and the recordings of those that are heard."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import sqlalchemy as sa

from core.cards import starter
from core.cards.model import Card
from core.cards.store import cards, is_on_offer
from core.db.engine import Tx
from core.groups.store import Group, Question, QuestionKind, Recording, Round, recordings, rounds
from core.language import entries
from core.marking.prompts import Ask, Prompt, prompt_for

LETTERS = "ABCD"


@dataclass(frozen=True)
class Drawn:
    card: Card
    question: Question


@dataclass(frozen=True)
class Asked:
    position: int
    card: Card
    question: Question
    prompt: Prompt
    choices: dict[str, Card] = field(default_factory=dict)  # By letter.

    @property
    def kind(self) -> QuestionKind:
        return self.question.kind

    @property
    def right_letter(self) -> str:
        return LETTERS[self.question.choices.index(self.card.id)]


def label_of(card: Card) -> str:
    return entries.brief(card.meaning) if entries.is_an_entry(card.meaning) else card.meaning


def card_on_offer(tx: Tx, card_id: int) -> Card | None:
    card = cards.get(tx, card_id)
    return card if card and is_on_offer(tx, card) else None


def _prompt(card: Card, question: Question) -> Prompt:
    if question.kind == QuestionKind.MEND:
        return Prompt(Ask.MEND, question.faulty, (*question.mended, *card.alternatives), card.text_language)
    asks = {QuestionKind.CHOOSE: Ask.MEANING, QuestionKind.LISTEN: Ask.LISTEN}
    return prompt_for(card, asks.get(question.kind, Ask.RECALL))


def asked_at(tx: Tx, round_: Round, position: int, language: str = "") -> Asked | None:
    """None if its card is no longer on offer. With a language, in the script of those who read that."""

    def as_read(card_id: int) -> Card | None:
        card = card_on_offer(tx, card_id)
        return card and starter.as_read(tx, card, language)

    if position >= len(round_.card_ids) or (card := as_read(round_.card_ids[position])) is None:
        return None
    question = round_.questions[position] if round_.questions else Question()
    offered = zip(LETTERS, question.choices if question.kind == QuestionKind.CHOOSE else (), strict=False)
    choices = {letter: choice for letter, card_id in offered if (choice := as_read(card_id))}
    return Asked(position, card, question, _prompt(card, question), choices)


def sound_of(tx: Tx, round_: Round, position: int) -> bytes | None:
    recording = recordings.get(tx, round_.id, position)
    return recording.sound if recording else None


def _is_heard(round_: Round, position: int) -> bool:
    return bool(round_.questions) and round_.questions[position].kind == QuestionKind.LISTEN


def to_record(tx: Tx, round_: Round) -> dict[int, Card]:
    """By position, the cards that are to be heard and have no recording yet."""
    heard = (position for position in range(len(round_.card_ids)) if _is_heard(round_, position))
    silent = (position for position in heard if not sound_of(tx, round_, position))
    return {position: card for position in silent if (card := card_on_offer(tx, round_.card_ids[position]))}


def keep_recordings(tx: Tx, round_: Round, sounds: Mapping[int, bytes]) -> None:
    for position, sound in sounds.items():
        if _is_heard(round_, position):  # Its turn may have come first.
            recordings.put(tx, Recording(round_.id, position, sound))


def made_ready(tx: Tx, round_: Round, position: int) -> Round:
    """A listening question that has no recording when its turn comes is asked in another way, for all."""
    if not _is_heard(round_, position) or sound_of(tx, round_, position):
        return round_
    asked = list(round_.questions)
    asked[position] = replace(asked[position], kind=asked[position].spare)
    return rounds.change(tx, round_, questions=tuple(asked))


def do_without_sound(tx: Tx, round_: Round) -> None:
    """From the open question on."""
    recordings.remove_where(tx, recordings.c.round_id == round_.id, recordings.c.position >= round_.position)


def forget_recordings(tx: Tx, group: Group) -> None:
    """Those of earlier days, which nobody can play any more."""
    earlier = sa.select(rounds.c.id).where(rounds.c.group_id == group.id, rounds.c.day < group.day(tx.now))
    recordings.remove_where(tx, recordings.c.round_id.in_(earlier))
