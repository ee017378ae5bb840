"""The markbook: every answer, those that wait for a mark, and the exports."""

import asyncio
from typing import Any

from fastapi.responses import Response as HttpResponse

from adapters.decks import export
from bot.console.visit import Visit, class_page
from bot.features.classes.marks import tell
from core.chat import shorten
from core.classroom import concepts, homework, markbook, marks, own_work, results, roster
from core.classroom.markbook import Origin, Result, Sought
from core.classroom.store import Response
from core.db.engine import Tx
from core.language.patterns import Pattern

_ANSWERS_ON_A_PAGE = 50
_WAITING_ON_A_PAGE = 20


def _sought(visit: Visit) -> Sought:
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
    sought = _sought(visit)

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


def _percent(score: float | None) -> str:
    return "–" if score is None else f"{score:.0%}"


@class_page("/marks/{id}", "POST")
async def mark(visit: Visit) -> HttpResponse:
    score = visit.number("score", 0, 100) / 100 if visit.text("score") else None
    comment = visit.text("comment") if visit.texts("comment") else None
    came_from = f"/pupils/{visit.number('pupil')}" if visit.text("pupil") else "/marks"

    def work(tx: Tx) -> str:
        before, after = marks.give_mark(tx, visit.group.id, visit.number("id"), score, comment)
        tell(tx, after.learner_id)
        change = f"{_percent(before.score)} → {_percent(after.score)}"
        return f"#{after.learner_id} · “{shorten(after.question, 60)}” · {change}"

    return await visit.change("mark", work, came_from)


@class_page("/recordings/{id}")
async def recording(visit: Visit) -> HttpResponse:
    piece = await visit.db.read(own_work.recording, visit.group.id, visit.number("id"))
    return HttpResponse(piece.audio, media_type=piece.media_type)


@class_page("/export/{what}")
async def export_csv(visit: Visit) -> HttpResponse:
    name = visit.request.path_params["what"]
    if name == "mastery.csv":
        table = await visit.db.read(results.mastery_table, visit.group)
    elif name == "homework.csv":
        table = await visit.db.read(results.homework_table, visit.group)
    else:
        name = "answers.csv"
        table = await visit.db.read(results.answers_table, visit.group, _sought(visit))
    heading = [export.guarded(title) for title in table.heading]
    content = await asyncio.to_thread(export.as_table, heading, table.rows)
    await visit.db.run(visit.note, "export", name)
    return HttpResponse(
        content, media_type="text/csv", headers={"Content-Disposition": f"attachment; filename={name}"}
    )
