"""An essay or a recording as homework. It comes in pieces, and is handed in whole."""

import re
from collections.abc import Sequence
from dataclasses import replace

import sqlalchemy as sa

from core.cards.model import checked_side, tidy_lines
from core.chat import shorten
from core.classroom import assigning, markbook, rubrics, standings, teaching
from core.classroom.items import OWN_WORK
from core.classroom.store import (
    Homework,
    Medium,
    Piece,
    Point,
    Response,
    assignments,
    homeworks,
    pieces,
    pupils,
    responses,
)
from core.db.engine import Tx
from core.errors import Refusal
from core.language.normalise import fold, has_han
from core.learners.model import Learner
from core.slips.store import Slip
from core.speech import fluency
from core.speech.model import Hearing
from core.work import drafts

MOST_NOTES = 5
_FEWEST_WORDS = 2
_FINISHED = re.compile(
    r"(?a:\b(?:done|finish(?:ed)?|submit|(?:hand|turn) (?:it )?in|that(?:'?s| is) (?:all|it))\b)"
    r"|[写说录做弄][完好]|就这(?:些|样|么多)|搞定|完成|提?交(?:上去|卷)?|好了"
)
_SAID_WITH_IT = re.compile(
    r"(?a:\b(?:ok(?:ay)?|yes|so|now|please|thanks|thank you|teacher|all|writing"
    r"|i(?:'?m|'?ve| am| have)?|(?:my )?(?:essay|homework))\b)"
    r"|老师|谢谢|作[业文]|已经|帮我|好的?|[我了啦吧啊哈嗯都那就请]|\W"
)


def set_task(tx: Tx, draft: Homework) -> Homework:
    task = checked_side(draft.task, "homework-needs-task")
    title = draft.title or shorten(task, 40)
    return assigning.hand_out(tx, replace(draft, title=title, task=tidy_lines(draft.task), items=(OWN_WORK,)))


def awaited(tx: Tx, learner_id: int, homework_id: int) -> Homework:
    for _, homework in assigning.open_homework(tx, learner_id):
        if homework.id == homework_id and homework.medium != Medium.ITEMS:
            return homework
    raise Refusal("homework-not-open")


def _theirs(homework_id: int, learner_id: int) -> tuple[sa.ColumnElement[bool], ...]:
    return pieces.c.homework_id == homework_id, pieces.c.learner_id == learner_id


def pieces_of(tx: Tx, homework_id: int, learner_id: int) -> list[Piece]:
    return pieces.where(tx, *_theirs(homework_id, learner_id), order=[pieces.c.id])


def text_of(given: Sequence[Piece]) -> str:
    return "\n".join(piece.text for piece in given)


def is_english(text: str) -> bool:
    """A name or a term in it may be in Chinese."""
    words = len(re.findall("[A-Za-z']+", text))
    return words >= _FEWEST_WORDS and words > len(re.findall(r"[\u3400-\u9fff]", text)) / 2


def could_be_part(text: str) -> bool:
    """One word may be a signature, and a number a date."""
    return is_english(text) if has_han(text) else any(map(str.isalnum, text))


def says_finished(text: str) -> bool:
    """And says nothing else, which might be part of the work. A question hands nothing in."""
    rest, times = _FINISHED.subn(" ", fold(text))
    return times > 0 and "?" not in rest and not _SAID_WITH_IT.sub("", rest)


def spoken_piece(homework_id: int, learner_id: int, heard: Hearing, audio: bytes, media_type: str) -> Piece:
    sounding = heard.sounding_of(heard.transcript)
    text = fluency.without_fillers(heard.transcript)
    seconds = fluency.speaking_seconds(heard)
    return Piece(
        0, homework_id, learner_id, text, seconds, sounding.score if sounding else None, audio, media_type
    )


def add_piece(tx: Tx, piece: Piece) -> list[Piece]:
    """Returns all that they have sent. The same words twice count once."""
    awaited(tx, piece.learner_id, piece.homework_id)
    held = pieces_of(tx, piece.homework_id, piece.learner_id)
    drafts.check_size(text_of([*held, piece]))
    piece = replace(piece, text=tidy_lines(piece.text))
    if not held and not is_english(piece.text):
        raise Refusal("work-not-english")
    if piece.audio and len(held) >= MOST_NOTES:
        raise Refusal("too-many-notes", limit=MOST_NOTES)
    return held if any(each.text == piece.text for each in held) else [*held, pieces.add(tx, piece)]


def start_again(tx: Tx, learner_id: int, homework_id: int) -> Homework:
    homework = awaited(tx, learner_id, homework_id)
    pieces.remove_where(tx, *_theirs(homework.id, learner_id))
    return homework


def drop_piece(tx: Tx, learner_id: int, homework_id: int, piece_id: int) -> Homework:
    homework = awaited(tx, learner_id, homework_id)
    pieces.remove_where(tx, *_theirs(homework.id, learner_id), pieces.c.id == piece_id)
    return homework


def essay_under_way(tx: Tx, learner_id: int) -> Homework | None:
    """The one that they added to last. For nearly everyone it costs one look-up."""
    typed = (pieces.c.learner_id == learner_id, pieces.c.audio.is_(None))
    latest = pieces.first(tx, *typed, order=[pieces.c.id.desc()])
    still_open = (homework for _, homework in assigning.open_homework(tx, learner_id)) if latest else ()
    return next((each for each in still_open if latest and each.id == latest.homework_id), None)


def take_back(tx: Tx, learner: Learner, response_id: int) -> Homework:
    """To change it, until it is marked or due."""
    response = responses.first(tx, responses.c.id == response_id, responses.c.learner_id == learner.id)
    homework = homeworks.get(tx, response.homework_id) if response and response.points else None
    if response is None or homework is None or not pupils.get(tx, homework.group_id, learner.id):
        raise Refusal("stale-button")
    if response.score is not None or homework.is_withdrawn or homework.due_day < learner.day(tx.now):
        raise Refusal("too-late-to-take-back")
    responses.remove(tx, response.id)
    standings.recount(tx, homework.group_id, learner.id)
    assignments.set(tx, homework.id, learner.id, done_day=None)
    if homework.medium == Medium.ESSAY:
        pieces.add(tx, Piece(0, homework.id, learner.id, response.answer))
    return homework


def ready_to_hand_in(tx: Tx, learner_id: int, homework_id: int) -> tuple[Homework, list[Piece]]:
    homework = awaited(tx, learner_id, homework_id)
    if not (given := pieces_of(tx, homework.id, learner_id)):
        raise Refusal("nothing-to-hand-in")
    return homework, given


def hand_in(
    tx: Tx, learner: Learner, homework_id: int, text: str, slips: Sequence[Slip], points: Sequence[Point]
) -> Response:
    """It counts for nothing until the teacher has marked it."""
    homework = awaited(tx, learner.id, homework_id)
    assignments.set(tx, homework.id, learner.id, done_day=learner.day(tx.now))
    pieces.remove_where(tx, *_theirs(homework.id, learner.id), pieces.c.audio.is_(None))
    response = Response(
        0,
        learner.id,
        homework.group_id,
        item=f"{OWN_WORK}{homework.id}",
        concepts=(),
        at=tx.now,
        question=homework.task,
        answer=text,
        auto_score=rubrics.mark_of(points),
        guess=0.0,
        doubtful=True,
        homework_id=homework.id,
        right_answer="\n".join(homework.rubric),
        slips=tuple(slips),
        points=tuple(points),
    )
    return markbook.enter(tx, response)


def notes_in(tx: Tx, answers: Sequence[Response]) -> dict[int, list[int]]:
    """By response, the ids of its recordings."""
    query = sa.select(pieces.c.id).order_by(pieces.c.id)
    return {
        answer.id: list(tx.execute(query.where(*_theirs(answer.homework_id, answer.learner_id))).scalars())
        for answer in answers
        if answer.points
    }


def recording(tx: Tx, group_id: int, piece_id: int) -> Piece:
    """Only once it has been handed in."""
    piece = pieces.get(tx, piece_id)
    if piece is None or piece.audio is None:
        raise teaching.NotInClass
    teaching.belonging_to(group_id, homeworks.get(tx, piece.homework_id))
    teaching.pupil_of(tx, group_id, piece.learner_id)
    assignment = assignments.get(tx, piece.homework_id, piece.learner_id)
    if not (assignment and assignment.done_day):
        raise teaching.NotInClass
    return piece
