"""Setting homework, and the queue of doubtful marks."""

from datetime import date

from fastapi.responses import Response as HttpResponse

from bot.console.visit import Visit, class_page
from bot.names import concept_name
from bot.routing.turn import compose
from bot.wording import wording
from core.chat import Reply, shorten
from core.classroom import marks, scene_homework, teaching
from core.classroom.homework import homework_book, withdraw_homework
from core.classroom.store import Homework, Response
from core.db.engine import Tx
from core.errors import Refusal
from core.learners.model import Learner


@class_page("/homework")
async def list_homework(visit: Visit) -> HttpResponse:
    book = await visit.db.read(homework_book, visit.group)
    ticked = visit.texts("concept") or book.suggested_concepts
    return visit.show("homework", ticked=ticked, scenes=visit.services.scenes.all(), **book._asdict())


def _due_day(visit: Visit) -> date:
    try:
        return date.fromisoformat(visit.text("due"))
    except ValueError:
        raise Refusal("bad-due-day") from None


@class_page("/homework/scene", "POST")
async def set_scene(visit: Visit) -> HttpResponse:
    scene = visit.services.scenes.require(visit.text("scene"))
    draft = Homework(0, visit.group.id, scene.title.read_in(visit.t.language), (), _due_day(visit))
    return await visit.change(
        "homework", lambda tx: scene_homework.set_scene(tx, draft, scene).title, "/homework"
    )


@class_page("/homework", "POST")
async def set_homework(visit: Visit) -> HttpResponse:
    due = _due_day(visit)
    concepts = tuple(visit.texts("concepts"))
    names = (concept_name(visit.t, concept) for concept in concepts)
    title = visit.text("title") or visit.t("list-separator").join(names)
    draft = Homework(0, visit.group.id, title, concepts, due)
    count = visit.number("count", 1, teaching.MOST_ITEMS)
    seats = await teaching.seats_in(visit.db, visit.group.id)
    return await visit.change(
        "homework", lambda tx: teaching.set_homework(tx, draft, seats, count).title, "/homework"
    )


@class_page("/homework/{id}/delete", "POST")
async def withdraw(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        return withdraw_homework(tx, visit.group.id, visit.number("id")).title

    return await visit.change("homework-withdrawn", work, "/homework")


@class_page("/marks")
async def doubtful_marks(visit: Visit) -> HttpResponse:
    return visit.show("marks", waiting=await visit.db.read(marks.oldest_doubts, visit.group.id, most=30))


@class_page("/marks/{id}", "POST")
async def mark(visit: Visit) -> HttpResponse:
    percent = visit.number("score", 0, 100)
    came_from = f"/pupils/{visit.number('pupil')}" if visit.text("pupil") else "/marks"

    def notice(pupil: Learner, response: Response) -> Reply:
        t = wording(pupil.language)
        return compose(t("teacher-marked", question=shorten(response.question, 100), score=percent))

    def work(tx: Tx) -> str:
        marked = marks.give_mark(tx, visit.group.id, visit.number("id"), percent / 100, notice)
        return f"#{marked.learner_id} {marked.item}: {marked.auto_score:.0%} → {percent}%"

    return await visit.change("mark", work, came_from)
