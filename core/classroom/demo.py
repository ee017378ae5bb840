"""A simulated class, for trying the console out. Nobody in it is real."""

import random
from collections.abc import Sequence
from dataclasses import replace

from core.cards import starter
from core.cards.starter_map import PREREQUISITES
from core.classroom import items, scoring, standings, teaching
from core.classroom.items import Item
from core.classroom.store import Format, Pupil, Question, Response, pupils, questions, responses
from core.db.engine import Tx
from core.groups import membership
from core.groups.store import Group, groups
from core.learners.model import Learner
from core.learners.store import register

_DAY = 86400
_DAYS_SINCE_TESTS = (9, 2)
_ITEMS_IN_A_TEST = 26
_ESSAY = "Write to a client: the delivery will be two days late."
_RUBRIC = ("apologises: sorry / apologise", "gives the delay: two days", "offers help: let me know / contact")
_ESSAYS_HANDED_IN = (
    "Please excuse us, the goods will come two days late.",
    "The delivery is delayed until Friday. Call me any time.",
)


def _cohort_of(number: int) -> str:
    if number <= 8:
        return "A"
    return "B" if number <= 15 else "C"


def _enrol(tx: Tx, group: Group, number: int, name: str) -> Pupil:
    learner = register(tx, f"simulated:{number}", name, group.language)
    membership.join(tx, group, learner, learner.name)
    return pupils.add(tx, Pupil(group.id, learner.id, tx.now - 30 * _DAY, _cohort_of(number)))


def _response(pupil: Pupil, item: Item, at: float, answer: str, score: float, guess: float) -> Response:
    return Response(
        0,
        pupil.learner_id,
        pupil.group_id,
        item.key,
        item.concepts,
        at,
        item.question.text,
        answer,
        score,
        guess,
        right_answer=item.right_answer,
    )


def _sit_tests(tx: Tx, pupil: Pupil, difficulty: dict[str, float], chance: random.Random) -> None:
    ability = chance.uniform(0.3, 0.9)
    knows = {concept: ability + chance.gauss(0, 0.2) > hardness for concept, hardness in difficulty.items()}
    for days_ago in _DAYS_SINCE_TESTS:
        at = tx.now - days_ago * _DAY
        for item in chance.sample(list(items.starter_items().values()), _ITEMS_IN_A_TEST):
            right, *wrong = item.question.answers
            odds = 0.92 if knows[item.concepts[0]] else 0.25
            if chance.random() < odds:
                responses.add(tx, _response(pupil, item, at, right, score=1, guess=0.25))
            else:
                responses.add(tx, _response(pupil, item, at, chance.choice(wrong), score=0, guess=0.25))
        knows = {concept: known or chance.random() < 0.2 for concept, known in knows.items()}


def _hand_in(tx: Tx, pupil: Pupil, essay: Question, written: str) -> None:
    item = Item(f"q{essay.id}", essay)
    mark = scoring.by_rules(item, written)
    response = _response(pupil, item, tx.now, written, mark.score, guess=0.15)
    responses.add(tx, replace(response, doubtful=mark.doubtful))


def invent_class(tx: Tx, teacher: Learner, title: str, pupil_names: Sequence[str]) -> Group:
    """Its answers are the same every time."""
    chance = random.Random(9)
    deck = starter.install(tx)
    group = groups.add(
        tx,
        Group(
            0, "terminal:#demo", title, teacher.language, "UTC", deck.id, teacher.home, tx.now, is_open=True
        ),
    )
    teaching.open_class(tx, group, teacher)
    essay = questions.add(tx, Question(0, group.id, Format.OPEN, _ESSAY, _RUBRIC, ("status update",), 3))
    difficulty = {concept: chance.uniform(0.05, 0.6) for concept in PREREQUISITES}
    essays = iter(_ESSAYS_HANDED_IN)
    for number, name in enumerate(pupil_names, 1):
        pupil = _enrol(tx, group, number, name)
        _sit_tests(tx, pupil, difficulty, chance)
        if written := next(essays, None):
            _hand_in(tx, pupil, essay, written)
        standings.recount(tx, group.id, pupil.learner_id)
    return group
