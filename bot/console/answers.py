"""The markbook: every answer, and those that wait for a mark."""

import re
from typing import Any

from fastapi.responses import Response as HttpResponse

from bot.console.visit import Visit, class_page
from bot.features.classes.marks import in_marks, tell
from core.chat import shorten
from core.classroom import concepts, homework, markbook, marks, own_work, roster
from core.classroom.markbook import Origin, Result, Sought
from core.classroom.marks import Marked
from core.classroom.store import Response
from core.db.engine import Tx
from core.errors import Refusal
from core.language.patterns import Pattern

_ANSWERS_ON_A_PAGE = 50
_WAITING_ON_A_PAGE = 20


def sought_by(visit: Visit) -> Sought:
    return Sought(
        pupil=visit.number("pupil"),
        concept=visit.text("concept"),
        homework=visit.number("homework"),
        origin=visit.text("origin"),
        result=visit.text("result"),
        pattern=visit.text("pattern") if visit.text("pattern") in list(Pattern) else "",
        since=visit.day("since"),
        until=visit.day("until"),
    )


def _around(tx: Tx, visit: Visit, answers: list[Response]) -> dict[str, Any]:
    return {
        "answers": answers,
        "names": roster.names_in(tx, visit.group.id),
        "titles": {given.id: given.title for given in homework.given_in(tx, visit.group.id)},
        "notes": own_work.notes_in(tx, answers),
    }


@class_page("/answers")
async def list_answers(visit: Visit) -> HttpResponse:
    sought = sought_by(visit)

    def read(tx: Tx) -> dict[str, Any]:
        found = markbook.page_of(tx, visit.group, sought, skip=visit.number("from"), most=_ANSWERS_ON_A_PAGE)
        return _around(tx, visit, found.answers) | {
            "counted": found.counted,
            "paging": visit.paging(_ANSWERS_ON_A_PAGE, found.total),
            "concepts": concepts.with_answered(tx, visit.group),
        }

    return visit.show(
        "answers", sought=sought, origins=list(Origin), results=list(Result), **await visit.db.read(read)
    )


@class_page("/marks")
async def doubtful_marks(visit: Visit) -> HttpResponse:
    def read(tx: Tx) -> dict[str, Any]:
        paging = visit.paging(_WAITING_ON_A_PAGE, markbook.count_waiting(tx, visit.group.id))
        waiting = marks.oldest_waiting(tx, visit.group.id, skip=paging.skip, most=paging.size)
        return _around(tx, visit, waiting) | {"paging": paging}

    return visit.show("marks", **await visit.db.read(read))


def _as_marked(response: Response) -> str:
    if response.score is None:
        return "–"
    return in_marks(response) if response.points else f"{response.score:.0%}"


def _marks_in(typed: str) -> float | None:
    if typed and not re.fullmatch(r"[0-9]{0,4}\.?[0-9]{1,4}", typed):
        raise Refusal("bad-mark", value=typed[:40])
    return float(typed) if typed else None


def _give(tx: Tx, visit: Visit) -> Marked:
    which = (visit.group.id, visit.number("id"))
    if by_point := list(map(_marks_in, visit.texts("point"))):
        return marks.mark_by_rubric(
            tx, *which, by_point, _marks_in(visit.text("total")), visit.text("comment")
        )
    score = visit.number("score", 0, 100) / 100 if visit.text("score") else None
    return marks.give_mark(tx, *which, score, visit.text("comment") if visit.texts("comment") else None)


@class_page("/marks/{id}", "POST")
async def mark(visit: Visit) -> HttpResponse:
    came_from = f"/pupils/{visit.number('pupil')}" if visit.text("pupil") else "/marks"

    def work(tx: Tx) -> str:
        before, after = _give(tx, visit)
        tell(tx, after.learner_id)
        change = f"{_as_marked(before)} → {_as_marked(after)}"
        return f"#{after.learner_id} · “{shorten(after.question, 60)}” · {change}"

    return await visit.change("mark", work, came_from)


@class_page("/recordings/{id}")
async def recording(visit: Visit) -> HttpResponse:
    piece = await visit.db.read(own_work.recording, visit.group.id, visit.number("id"))
    return HttpResponse(piece.audio, media_type=piece.media_type)
