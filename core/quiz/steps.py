"""A quiz's list of items, changed without touching the database."""

from dataclasses import replace
from typing import Any

from core.language.verdicts import Verdict
from core.marking.prompts import Ask
from core.quiz.store import Item, Phase, Purpose, Quiz
from core.review.model import Review


def with_item(quiz: Quiz, position: int, **changes: Any) -> Quiz:
    items = list(quiz.items)
    items[position] = replace(items[position], **changes)
    return replace(quiz, items=tuple(items))


def skip(quiz: Quiz) -> Quiz:
    return replace(quiz, position=quiz.position + 1)


def without_listening(quiz: Quiz) -> Quiz:
    """For a dictation that no voice can read out."""
    return with_item(quiz, quiz.position, ask=Ask.RECALL, seen=False)


def with_verdict(quiz: Quiz, position: int, review: Review | None) -> Quiz:
    """Note a verdict, or its undoing. In a review, a miss is asked once more at the end."""
    if review:
        quiz = with_item(quiz, position, verdict=review.verdict, review_id=review.id)
    else:
        quiz = with_item(quiz, position, verdict=None, review_id="", typed_in="", is_being_heard=False)
    item = quiz.items[position]
    if quiz.purpose == Purpose.QUIZ or item.is_retry:
        return quiz
    retries = [other for other in quiz.items if other.is_retry and other.card_id == item.card_id]
    if item.verdict in (Verdict.WRONG, Verdict.PARTIAL):
        if retries or item.stuck:
            return quiz
        return replace(quiz, items=(*quiz.items, Item(item.card_id, item.ask, is_retry=True)))
    unasked = [other for other in retries if other.verdict is None and (not other.seen or review is None)]
    items = tuple(other for other in quiz.items if other not in unasked)
    return replace(quiz, items=items, position=min(quiz.position, len(items) - 1))


def latest_answered(quiz: Quiz) -> Item | None:
    return next((item for item in reversed(quiz.items) if item.review_id), None)


def has_more_to_ask(quiz: Quiz) -> bool:
    return any(not (item.verdict or item.is_being_heard) for item in quiz.items[quiz.position + 1 :])


def waits_on(quiz: Quiz, review: Review) -> bool:
    return quiz.phase == Phase.WAITING and quiz.item.review_id == review.id


def is_asking(quiz: Quiz, card_id: int, ask: Ask) -> bool:
    return quiz.phase == Phase.ASKING and quiz.item.card_id == card_id and quiz.item.ask == ask


def last_if_being_heard(quiz: Quiz) -> int | None:
    """The place of the furthest answer, if that is a note which has yet to be heard."""
    given = [place for place, item in enumerate(quiz.items) if item.review_id or item.is_being_heard]
    return given[-1] if given and not quiz.items[given[-1]].review_id else None
