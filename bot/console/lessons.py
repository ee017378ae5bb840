"""Lessons drawn from the class's gaps or errors: an outline to approve, slides and a practice paper."""

import re
from functools import partial

from fastapi.responses import Response as HttpResponse

from bot.console.visit import Visit, class_page
from bot.names import concept_name, concept_note
from bot.wording import Wording
from core.cards.model import tidy
from core.chat import shorten
from core.classroom import class_errors, lesson_plans, roster
from core.classroom.class_errors import Common
from core.classroom.lesson_plans import Topic
from core.classroom.store import Material
from core.db.engine import Tx
from core.errors import Refusal
from core.slips.drills import drills

_ON_A_PAGE = 10


def _section(t: Wording, topic: Topic) -> str:
    points = [
        t("outline-stuck", count=topic.pupils_stuck, total=topic.class_size),
        *(topic.teachers_explanation or concept_note(t, topic.concept)).splitlines(),
        *(f"{card.text} — {card.meaning}" for card in topic.examples),
    ]
    if topic.most_missed_question is not None:
        points.append(t("outline-missed", text=shorten(topic.most_missed_question, 200)))
    points.append(t("outline-practise"))
    return "\n".join([concept_name(t, topic.concept), *(tidy(point) for point in points if point)])


def _error_section(t: Wording, common: Common) -> str:
    pattern = common.pattern
    has_lesson = pattern in drills()
    points = [
        t(f"name-of-{pattern}"),
        t("error-rests-on", answers=common.answers, pupils=common.pupils),
        t(f"pattern-{pattern}"),
        t(f"lesson-on-{pattern}") if has_lesson else "",
        *(f"✗ {slip.sentence} → ✓ {slip.corrected}" for slip in common.examples),
        t(f"example-{pattern}"),
        t("outline-practise"),
    ]
    return "\n".join(filter(None, points))


def _name_of(t: Wording, material: Material) -> str:
    return material.title or t.listed(concept_name(t, concept) for concept in material.concepts)


@class_page("/lessons")
async def list_lessons(visit: Visit) -> HttpResponse:
    drawn = await visit.db.read(lesson_plans.plans_of, visit.group.id)
    return visit.show("lessons", drawn=drawn, paging=visit.paging(_ON_A_PAGE, len(drawn)))


async def _keep(visit: Visit, drawn: Material) -> HttpResponse:
    return await visit.change(
        "lesson-drawn", lambda tx: _name_of(visit.t, lesson_plans.keep(tx, drawn)), "/lessons"
    )


@class_page("/lessons", "POST")
async def draw(visit: Visit) -> HttpResponse:
    drawn = await visit.db.read(lesson_plans.from_gaps, visit.group, partial(_section, visit.t))
    return await _keep(visit, drawn)


@class_page("/lessons/errors", "POST")
async def draw_from_errors(visit: Visit) -> HttpResponse:
    t = visit.t

    def read(tx: Tx) -> Material:
        errors = class_errors.commonest(tx, visit.group, roster.seats(tx, visit.group.id))
        if not errors:
            raise Refusal("no-common-errors")
        title = t.listed(t(f"name-of-{common.pattern}") for common in errors)
        outline = "\n\n".join(_error_section(t, common) for common in errors)
        return lesson_plans.from_errors(tx, visit.group, errors, title, outline)

    return await _keep(visit, await visit.db.read(read))


@class_page("/lessons/{id}/delete", "POST")
async def delete(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        return _name_of(visit.t, lesson_plans.remove(tx, visit.group.id, visit.number("id")))

    return await visit.change("lesson-deleted", work, "/lessons")


@class_page("/lessons/{id}", "POST")
async def save(visit: Visit) -> HttpResponse:
    approved = bool(visit.text("approve"))

    def work(tx: Tx) -> str:
        material = lesson_plans.revise(
            tx, visit.group.id, visit.number("id"), visit.text("outline"), approved=approved
        )
        return _name_of(visit.t, material)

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
