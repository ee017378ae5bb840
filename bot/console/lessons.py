"""A lesson outline, slides and a practice paper, drawn from the class's gaps for the teacher to approve."""

import re
from functools import partial

from fastapi.responses import Response as HttpResponse

from bot.console.visit import Visit, class_page
from bot.names import concept_name, concept_note
from bot.wording import Wording
from core.cards.model import tidy
from core.chat import shorten
from core.classroom import lesson_plans, teaching
from core.classroom.lesson_plans import Topic
from core.db.engine import Tx


def _section(t: Wording, topic: Topic) -> str:
    points = [
        t("outline-stuck", count=topic.pupils_stuck, total=topic.class_size),
        topic.teachers_explanation or concept_note(t, topic.concept),
        *(f"{card.text} — {card.meaning}" for card in topic.examples),
    ]
    if topic.most_missed_question is not None:
        points.append(t("outline-missed", text=shorten(topic.most_missed_question, 200)))
    points.append(t("outline-practise"))
    return "\n".join([concept_name(t, topic.concept), *(tidy(point) for point in points if point)])


@class_page("/lessons")
async def list_lessons(visit: Visit) -> HttpResponse:
    return visit.show("lessons", drawn=await visit.db.read(lesson_plans.latest_plans, visit.group.id))


@class_page("/lessons", "POST")
async def draw(visit: Visit) -> HttpResponse:
    seats = await teaching.seats_in(visit.db, visit.group.id)

    def work(tx: Tx) -> str:
        material = lesson_plans.draw_up(tx, visit.group, seats, partial(_section, visit.t))
        return ", ".join(material.concepts)

    return await visit.change("lesson-drawn", work, "/lessons")


@class_page("/lessons/{id}", "POST")
async def save(visit: Visit) -> HttpResponse:
    approved = bool(visit.text("approve"))

    def work(tx: Tx) -> str:
        material = lesson_plans.revise(
            tx, visit.group.id, visit.number("id"), visit.text("outline"), approved=approved
        )
        return ", ".join(material.concepts)

    return await visit.change("lesson-approved" if approved else "lesson-edited", work, "/lessons")


@class_page("/lessons/{id}/slides")
async def slides(visit: Visit) -> HttpResponse:
    material = await visit.db.read(lesson_plans.plan_with_id, visit.group.id, visit.number("id"))
    sections = re.split(r"\n\s*\n", material.outline)
    return visit.show("slides", material=material, slides=[section.split("\n") for section in sections])


@class_page("/lessons/{id}/paper")
async def paper(visit: Visit) -> HttpResponse:
    material = await visit.db.read(lesson_plans.plan_with_id, visit.group.id, visit.number("id"))
    return visit.show("paper", material=material, items=await visit.db.read(lesson_plans.paper_of, material))
