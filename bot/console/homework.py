"""Setting homework, and the queue of doubtful marks."""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from fastapi.responses import Response as HttpResponse

from bot.console.visit import Closed, Visit, class_page
from bot.names import concept_name
from bot.routing.turn import compose
from bot.wording import wording
from core.chat import Outgoing, shorten
from core.classroom import items, teaching
from core.classroom.store import Homework, Response, assignments, homeworks, responses
from core.db.engine import Tx
from core.errors import Refusal
from core.groups.store import members
from core.learners.quiet import is_quiet
from core.learners.store import learners
from core.queues import outbox
from core.queues.outbox import Push


@class_page("/homework")
async def list_homework(visit: Visit) -> HttpResponse:
    db, group = visit.db, visit.group
    seats, concepts = await teaching.seats_in(db, group.id), await db.run(teaching.map_of, group)
    given = await db.run(
        homeworks.where, homeworks.c.group_id == group.id, order=[homeworks.c.id.desc()], limit=10
    )
    ids, scores = [homework.id for homework in given], defaultdict[tuple[int, int], float](float)
    for response in await db.run(teaching.class_responses, group.id, responses.c.homework_id.in_(ids)):
        scores[response.homework_id, response.learner_id] += response.score or 0
    assigned = {
        (a.homework_id, a.learner_id): a
        for a in await db.run(assignments.where, assignments.c.homework_id.in_(ids))
    }
    ticked = visit.texts("concept") or [name for name, _ in teaching.gaps_of(seats, concepts)[:2]]
    due = group.day(db.clock.now()) + timedelta(3)
    return visit.show(
        "homework",
        seats=seats,
        concepts=concepts,
        ticked=ticked,
        due=due,
        given=given,
        assigned=assigned,
        scores=scores,
    )


@class_page("/homework", "POST")
async def set_homework(visit: Visit) -> HttpResponse:
    try:
        due = date.fromisoformat(visit.text("due"))
    except ValueError:
        raise Refusal("bad-due-day") from None
    concepts, seats = tuple(visit.texts("concepts")), await teaching.seats_in(visit.db, visit.group.id)
    title = visit.text("title") or visit.t("list-separator").join(
        concept_name(visit.t, name) for name in concepts
    )
    draft, count = (
        Homework(0, visit.group.id, title, concepts, due),
        visit.number("count", 1, teaching.MOST_ITEMS),
    )
    return await visit.change(
        "homework", lambda tx: teaching.set_homework(tx, draft, seats, count).title, "/homework"
    )


@class_page("/homework/{id}/delete", "POST")
async def withdraw(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        homework: Homework = visit.owned(tx, homeworks)
        homeworks.remove(tx, homework.id)
        return homework.title

    return await visit.change("homework-withdrawn", work, "/homework")


@class_page("/marks")
async def doubtful_marks(visit: Visit) -> HttpResponse:
    def read(tx: Tx) -> list[tuple[Response, str, Any]]:
        waiting = teaching.class_responses(
            tx, visit.group.id, responses.c.doubtful, responses.c.teacher_score.is_(None)
        )[:30]
        return [
            (r, members.require(tx, r.group_id, r.learner_id).name, items.item_at(tx, r.item))
            for r in waiting
        ]

    return visit.show("marks", waiting=await visit.db.run(read))


@class_page("/marks/{id}", "POST")
async def mark(visit: Visit) -> HttpResponse:
    score = visit.number("score", 0, 100)

    def work(tx: Tx) -> str:
        for response in teaching.class_responses(tx, visit.group.id, responses.c.id == visit.number("id")):
            responses.change(tx, response, teacher_score=score / 100)
            pupil = learners.require(tx, response.learner_id)
            told = wording(pupil.language)(
                "teacher-marked", question=shorten(response.question, 100), score=score
            )
            if not is_quiet(pupil, tx.now):
                outbox.queue(tx, Outgoing(pupil.home, compose(told)), pupil.id, Push("mark", tx.now + 3600))
            return f"#{pupil.id} {response.item}: {response.auto_score:.0%} → {score}%"
        raise Closed(404, "page-not-found")

    return await visit.change(
        "mark", work, f"/pupils/{visit.number('pupil')}" if visit.text("pupil") else "/marks"
    )
