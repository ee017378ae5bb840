"""Setting homework, following it and withdrawing it."""

from datetime import date
from typing import Any

from fastapi.responses import Response as HttpResponse

from bot.console.visit import Visit, class_page
from bot.names import concept_name
from core.classroom import assigning, homework, own_work, roster, rubrics, scene_homework
from core.classroom.store import Homework, Medium
from core.db.engine import Tx
from core.errors import Refusal

_ON_A_PAGE = 10


@class_page("/homework")
async def list_homework(visit: Visit) -> HttpResponse:
    book = await visit.db.read(
        homework.homework_book, visit.group, skip=visit.number("from"), most=_ON_A_PAGE
    )
    return visit.show(
        "homework",
        ticked=visit.texts("concept") or book.suggested_concepts,
        scenes=visit.services.scenes.all(),
        paging=visit.paging(_ON_A_PAGE, book.total),
        **book._asdict(),
    )


@class_page("/homework/{id}")
async def homework_page(visit: Visit) -> HttpResponse:
    def read(tx: Tx) -> dict[str, Any]:
        given = homework.with_id(tx, visit.group.id, visit.number("id"))
        works = homework.work_on(tx, visit.group, [given])
        return {
            "summary": homework.summary_of(given, works),
            "works": {work.learner_id: work for work in works},
            "names": roster.names_in(tx, visit.group.id),
            "points": rubrics.blank_points(given.rubric, is_spoken=given.medium == Medium.RECORDING),
        }

    return visit.show("one_homework", **await visit.db.read(read))


def _due_day(visit: Visit) -> date:
    if due := visit.day("due"):
        return due
    raise Refusal("bad-due-day")


@class_page("/homework/scene", "POST")
async def set_scene(visit: Visit) -> HttpResponse:
    scene = visit.services.scenes.require(visit.text("scene"))
    draft = Homework(0, visit.group.id, scene.title.read_in(visit.t.language), (), _due_day(visit))
    return await visit.change(
        "homework", lambda tx: scene_homework.set_scene(tx, draft, scene).title, "/homework"
    )


@class_page("/homework/task", "POST")
async def set_task(visit: Visit) -> HttpResponse:
    draft = Homework(
        id=0,
        group_id=visit.group.id,
        title=visit.text("title"),
        concepts=(),
        due_day=_due_day(visit),
        medium=Medium.RECORDING if visit.text("medium") == Medium.RECORDING else Medium.ESSAY,
        task=visit.text("task"),
        rubric=rubrics.checked(visit.text("rubric")),
    )
    if draft.medium == Medium.RECORDING and visit.services.listener is None:
        raise Refusal("no-listener-for-homework")
    return await visit.change("homework", lambda tx: own_work.set_task(tx, draft).title, "/homework")


@class_page("/homework", "POST")
async def set_homework(visit: Visit) -> HttpResponse:
    concepts = tuple(visit.texts("concepts"))
    title = visit.text("title") or visit.t.listed(concept_name(visit.t, concept) for concept in concepts)
    count = visit.number("count", 1, assigning.MOST_ITEMS)
    draft = Homework(0, visit.group.id, title, concepts, _due_day(visit), count=count)
    picked = await visit.db.read(assigning.pick_items, draft)
    return await visit.change("homework", lambda tx: assigning.hand_out(tx, draft, picked).title, "/homework")


@class_page("/homework/{id}/delete", "POST")
async def withdraw(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        return homework.withdraw_homework(tx, visit.group.id, visit.number("id")).title

    return await visit.change("homework-withdrawn", work, "/homework")
