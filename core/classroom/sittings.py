"""A test or a piece of homework under way, one item at a time."""

from collections import Counter
from dataclasses import dataclass, replace

from core.cards.store import cards, decks
from core.classroom import beliefs, items, markbook, profile
from core.classroom.items import Item
from core.classroom.scoring import Credit
from core.classroom.store import (
    Assignment,
    Question,
    Response,
    assignments,
    homeworks,
    places_of,
    pupils,
    responses,
)
from core.db.archiving import LeftOut
from core.db.engine import Tx
from core.db.records import Records
from core.errors import Refusal
from core.groups.store import groups
from core.learners.model import Learner
from core.plan import day as planning
from core.plan.track import track_of, tracks
from core.queues import outbox
from core.quiz import flow
from core.quiz.store import Phase

LENGTHS = {"placement": 15, "weekly": 8, "check": 3}
HOMEWORK = "homework"
WRITING_SECONDS = 3 * 3600
_TELLS_LITTLE = 0.06


@dataclass(frozen=True)
class Sitting:
    learner_id: int
    purpose: str
    began_at: float
    concept: str = ""
    homework_id: int = 0
    asked: tuple[str, ...] = ()  # The last is the open one.
    step: int = 0
    is_open: bool = True
    outbox_id: int = 0  # The question that waits for a typed answer, if one does.
    is_stopped: bool = False  # Homework, put down to be taken up later.
    shown: Question | None = None  # The open question, as it was when it was asked.


sittings = Records(
    Sitting,
    "sittings",
    key=("learner_id",),
    parents={"learner_id": "learners"},
    archive=LeftOut("Under way; its answers are responses"),
)


def begin_sitting(tx: Tx, learner_id: int, purpose: str, concept: str = "", homework_id: int = 0) -> Sitting:
    earlier = sittings.get(tx, learner_id)
    return Sitting(learner_id, purpose, tx.now, concept, homework_id, step=earlier.step if earlier else 0)


def unfinished(tx: Tx, learner_id: int) -> Sitting | None:
    sitting = sittings.get(tx, learner_id)
    return sitting if sitting and sitting.is_open else None


def at_step(tx: Tx, learner_id: int, step: int) -> Sitting:
    sitting = unfinished(tx, learner_id)
    if sitting is None or sitting.step != step:
        raise Refusal("stale-button")
    return sitting


def open_item(tx: Tx, sitting: Sitting) -> Item | None:
    """As it was asked, whatever has been done to it since."""
    key = sitting.asked[-1]
    item = items.item_at(tx, key)
    if sitting.shown is None:
        return item
    asked = replace(sitting.shown, concepts=item.concepts) if item else sitting.shown
    return item if item and item.question == asked else Item(key, asked)


def was_put_down_today(tx: Tx, learner: Learner) -> bool:
    sitting = unfinished(tx, learner.id)
    return sitting is not None and learner.day(sitting.began_at) == learner.day(tx.now)


def note_asked(tx: Tx, sitting: Sitting, outbox_id: int) -> None:
    sittings.set(tx, sitting.learner_id, outbox_id=outbox_id, is_stopped=False)


def put_down(tx: Tx, sitting: Sitting) -> None:
    """Homework can be taken up again."""
    sittings.change(tx, sitting, outbox_id=0, is_stopped=True)


def end_early(tx: Tx, sitting: Sitting) -> Sitting:
    return sittings.change(tx, sitting, is_open=False)


def place_in_homework(tx: Tx, sitting: Sitting, item: Item) -> tuple[int, int] | None:
    """Its number, and how many there are."""
    assignment = assignments.get(tx, sitting.homework_id, sitting.learner_id)
    if assignment is None or item.key not in assignment.items:
        return None
    return assignment.items.index(item.key) + 1, len(assignment.items)


def concepts_to_explain(tx: Tx, sitting: Sitting, item: Item) -> list[str]:
    """Those that the learner kept missing before this sitting began."""
    track = track_of(tx, sitting.learner_id)
    if sitting.purpose == "placement" and not track.tested_at:
        return []  # In a first placement, an explanation would hand over the very answer being measured.
    earlier = [seen for seen in profile.observations(tx, sitting.learner_id) if seen.at < sitting.began_at]
    before = profile.Profile(earlier, {})
    return [c for c in item.concepts if before.needs_explaining(c, track.explained.get(c, 0))]


def has_anything_to_ask(tx: Tx, learner_id: int) -> bool:
    return bool(items.pool(tx, *profile.studied_by(tx, learner_id)))


def waiting(tx: Tx, learner: Learner) -> Sitting | None:
    """The one whose question is the latest that the learner has still to answer."""
    sitting = sittings.get(tx, learner.id)
    if sitting is None or not (sitting.is_open and sitting.outbox_id):
        return None
    question = outbox.messages.get(tx, sitting.outbox_id)
    if question is None or tx.now - question.queued_at > WRITING_SECONDS:
        return None
    quiz = flow.current(tx, learner, tx.now)
    return None if quiz and quiz.phase != Phase.DONE and quiz.outbox_id > sitting.outbox_id else sitting


def detach(tx: Tx, learner_id: int) -> None:
    """Its buttons still work, but typed text is no longer its answer."""
    sittings.set(tx, learner_id, outbox_id=0)


def reattach(tx: Tx, learner_id: int, step: int, outbox_id: int) -> None:
    """Undo `detach`, unless it has moved on from that step."""
    sitting = sittings.get(tx, learner_id)
    if sitting and sitting.step == step:
        sittings.change(tx, sitting, outbox_id=outbox_id)


def answers_in(tx: Tx, sitting: Sitting) -> list[Response]:
    mine = (
        responses.c.learner_id == sitting.learner_id,
        responses.c.homework_id == sitting.homework_id,
        ~responses.c.is_copy,
    )
    since = (
        ()
        if sitting.homework_id
        else (responses.c.at >= sitting.began_at, responses.c.item.in_(sitting.asked))
    )
    return responses.where(tx, *mine, *since, order=[responses.c.id])


def still_on(tx: Tx, asked: Sitting) -> Sitting | None:
    """The learner's sitting, if they are still at the question that `asked` was at."""
    current = sittings.get(tx, asked.learner_id)
    if current is None or not current.is_open or current.is_stopped:
        return None
    is_same = (current.homework_id, current.asked[-1:]) == (asked.homework_id, asked.asked[-1:])
    return current if is_same else None


def is_handed_in(tx: Tx, sitting: Sitting) -> bool:
    assignment = assignments.get(tx, sitting.homework_id, sitting.learner_id)
    answered = {response.item for response in answers_in(tx, sitting)}
    return assignment is not None and answered.issuperset(assignment.items)


def _most_telling(tx: Tx, sitting: Sitting) -> Item | None:
    scope = profile.studied_by(tx, sitting.learner_id)
    known = profile.profile_of(tx, sitting.learner_id)
    mastery = profile.estimates(known.mastery, profile.concept_map(tx, *scope))
    fits = profile.fits_of(tx, scope[1])
    met = Counter(seen.item for seen in known.observations)
    covered = Counter(concept for response in answers_in(tx, sitting) for concept in response.concepts)

    def worth(item: Item) -> float:
        """An item that was seen before, or a concept that was just asked about, tells less."""
        telling = beliefs.information(
            beliefs.readiness(mastery, item.concepts), fits.get(item.key, item.noise)
        )
        return telling / (1 + met[item.key] + 0.3 * sum(covered[concept] for concept in item.concepts))

    offered = [
        i
        for i in items.pool(tx, *scope)
        if i.key not in sitting.asked and sitting.concept in ("", *i.concepts)
    ]
    best = max(offered, key=worth, default=None)
    return (
        None
        if best is None or (len(sitting.asked) >= 8 and worth(best) < _TELLS_LITTLE)
        else items.item_at(tx, best.key)
    )


def assignment_of(tx: Tx, sitting: Sitting) -> Assignment | None:
    """None once it has been withdrawn, or they have left its class."""
    homework = homeworks.get(tx, sitting.homework_id)
    if homework is None or not pupils.get(tx, homework.group_id, sitting.learner_id):
        return None
    return assignments.get(tx, homework.id, sitting.learner_id)


def _next_in_homework(tx: Tx, sitting: Sitting) -> Item | None:
    """A question that was deleted before they reached it is no longer part of their homework."""
    assignment = assignment_of(tx, sitting)
    if assignment is None:
        return None
    done = {response.item for response in answers_in(tx, sitting)}
    left = {key: item for key in assignment.items if key not in done and (item := items.item_at(tx, key))}
    assignments.change(
        tx, assignment, items=tuple(key for key in assignment.items if key in done or key in left)
    )
    return next(iter(left.values()), None)


def next_item(tx: Tx, sitting: Sitting) -> tuple[Sitting, Item | None]:
    item = None
    if sitting.homework_id:
        item = _next_in_homework(tx, sitting)
    elif len(sitting.asked) < LENGTHS[sitting.purpose]:
        item = _most_telling(tx, sitting)
    if item:
        sitting = replace(sitting, asked=(*sitting.asked, item.key), shown=item.question)
    return sittings.put(tx, replace(sitting, step=sitting.step + 1, is_open=bool(item))), item


def _classes_of(tx: Tx, sitting: Sitting, item: Item) -> list[int]:
    """Those whose teachers may see the answer."""
    theirs = [pupil.group_id for pupil in places_of(tx, sitting.learner_id)]
    homework = homeworks.get(tx, sitting.homework_id)
    if asked_by := homework.group_id if homework else item.question.group_id:
        return [asked_by] if asked_by in theirs else []
    if item.is_a_card:
        card = cards.get(tx, int(item.key[1:]))
        deck = card and decks.get(tx, card.deck_id)
    else:
        deck = decks.first(tx, decks.c.kind == "starter")
    return [group_id for group_id in theirs if deck and groups.glance(tx, group_id).deck_id == deck.id]


def record_response(tx: Tx, sitting: Sitting, item: Item, answer: str, mark: Credit) -> Response:
    first, *others = _classes_of(tx, sitting, item) or [0]
    response = Response(
        0,
        sitting.learner_id,
        first,
        item.key,
        item.concepts,
        tx.now,
        item.question.text,
        answer,
        mark.score,
        item.noise.guess,
        mark.doubtful,
        homework_id=sitting.homework_id,
        right_answer=item.right_answer,
        slips=mark.slips,
    )
    for group_id in others:
        markbook.enter(tx, replace(response, group_id=group_id, is_copy=True))
    return markbook.enter(tx, response)


def conclude(tx: Tx, learner: Learner, sitting: Sitting) -> None:
    today = learner.day(tx.now)
    if sitting.homework_id:
        if assignment := assignment_of(tx, sitting):
            assignments.change(tx, assignment, done_day=assignment.done_day or today)
        return
    track = track_of(tx, learner.id)
    mastery = profile.profile_of(tx, learner.id).mastery
    mastered = {name for name, belief in mastery.items() if belief >= beliefs.MASTERED}
    tracks.put(
        tx,
        replace(
            track,
            tested=mastery,
            tested_at=tx.now,
            choices=tuple(c for c in track.choices if c != sitting.concept or c not in mastered),
        ),
    )
    planning.plan_afresh(tx, learner)
