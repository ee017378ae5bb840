"""The editors: the class's deck, its concepts, its questions and its teaching skills."""

import json
import re
from dataclasses import replace
from functools import partial
from typing import Any

from fastapi.responses import Response as HttpResponse

from bot.console.visit import Visit, class_page
from bot.names import concept_name, concept_note, skill_name
from core.agent.specialists import SPECIALISTS
from core.cards.model import tidy
from core.cards.starter_map import PREREQUISITES
from core.classroom import class_deck, syllabus, teaching
from core.classroom.profile import fits_of
from core.classroom.store import Concept, Format, Question
from core.collection import editing, retiring
from core.db.engine import Tx
from core.errors import Refusal
from core.teaching import skills
from core.teaching.builtin import Skill
from core.teaching.skills import Shelf

PAGE = 30


def _concepts(visit: Visit, name: str = "concepts") -> tuple[str, ...]:
    """A built-in concept may be typed by its translated name."""
    known = {concept_name(visit.t, concept).casefold(): concept for concept in PREREQUISITES}
    return tuple(
        known.get(typed.casefold(), typed[: syllabus.LONGEST_CONCEPT])
        for typed in editing.split_tags(visit.text(name).replace("、", ","))[:6]
    )


@class_page("/deck")
async def deck_page(visit: Visit) -> HttpResponse:
    skip = visit.number("from")
    found = await visit.db.read(class_deck.search, visit.group, visit.text("q"), skip=skip, most=PAGE + 1)
    return visit.show(
        "deck",
        cards=found[:PAGE],
        more=skip + PAGE if len(found) > PAGE else None,
        is_theirs=await visit.db.read(class_deck.is_owned_by, visit.group, visit.learner.id),
    )


@class_page("/deck/copy", "POST")
async def copy_deck(visit: Visit) -> HttpResponse:
    return await visit.change(
        "deck-copied", lambda tx: class_deck.make_own(tx, visit.group, visit.learner).name, "/deck"
    )


@class_page("/deck", "POST")
async def save_card(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        old = class_deck.card_to_edit(tx, visit.group, visit.learner.id, visit.number("id"))
        if old and visit.text("delete"):
            retiring.remove_card(tx, old.id)
            return f"− {old.text}"
        typed = editing.new_card(
            visit.text("text"),
            visit.text("meaning"),
            alternatives=editing.split_list(visit.text("alternatives")),
            concepts=_concepts(visit),
        )
        return class_deck.save_card(tx, visit.group, typed, replacing=old).text

    return await visit.change("card", work, "/deck")


@class_page("/concepts")
async def concepts_page(visit: Visit) -> HttpResponse:
    concepts = await visit.db.read(teaching.map_of, visit.group)
    written = await visit.db.read(syllabus.teachers_explanations, visit.group.id)
    built_in = {name: concept_note(visit.t, name) for name in concepts}
    return visit.show("concepts", concepts=concepts, notes=built_in | written)


@class_page("/concepts", "POST")
async def save_concept(visit: Visit) -> HttpResponse:
    prerequisites = _concepts(visit, "prerequisites")
    typed = Concept(visit.group.id, visit.text("name"), prerequisites, visit.text("explanation"))

    def work(tx: Tx) -> str:
        return syllabus.save_concept(tx, visit.group, typed, partial(concept_note, visit.t)).name

    return await visit.change("concept", work, "/concepts")


@class_page("/questions")
async def questions_page(visit: Visit) -> HttpResponse:
    listed = await visit.db.read(syllabus.questions_of, visit.group.id)
    fits = await visit.db.read(fits_of, [visit.group.id])
    return visit.show("questions", questions=listed, fits=fits, formats=list(Format))


def _typed_question(visit: Visit) -> Question:
    if visit.text("format") not in list(Format):
        raise Refusal("bad-choice", value=visit.text("format")[:40], choices=", ".join(Format))
    lines = map(tidy, visit.text("answers").split("\n"))
    return Question(
        id=visit.number("id"),
        group_id=visit.group.id,
        format=Format(visit.text("format")),
        text=visit.text("text"),
        answers=tuple(dict.fromkeys(line for line in lines if line)),
        concepts=_concepts(visit),
        level=visit.number("level", 1, 3),
    )


@class_page("/questions", "POST")
async def save_question(visit: Visit) -> HttpResponse:
    question_id = visit.number("id")

    def work(tx: Tx) -> str:
        old = syllabus.question_with_id(tx, visit.group.id, question_id) if question_id else None
        if old and visit.text("delete"):
            syllabus.remove_question(tx, old)
            return f"− {old.text}"
        return syllabus.save_question(tx, _typed_question(visit)).text

    return await visit.change("question", work, "/questions")


@class_page("/skills")
async def skills_page(visit: Visit) -> HttpResponse:
    def read(tx: Tx) -> dict[str, Any]:
        shelf = skills.shelf_of(tx, group_id=visit.group.id)
        return {
            "held": skills.on_shelf(tx, shelf),
            "attached": {name: skills.attached_to(tx, shelf, name) for name in reversed(SPECIALISTS)},
        }

    return visit.show(
        "skills",
        name_of=partial(skill_name, visit.t),
        cost=skills.cost,
        conflict=skills.conflict,
        **await visit.db.read(read),
    )


def _skill(tx: Tx, shelf: Shelf, typed: str) -> Skill:
    return skills.skill_on(tx, shelf, int(typed) if re.fullmatch(r"-?\d{1,9}", typed) else 0)


@class_page("/skills", "POST")
async def save_skill(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        shelf = skills.shelf_of(tx, group_id=visit.group.id)
        old = _skill(tx, shelf, visit.text("id")) if visit.text("id") else Skill(0, "", "", "", "")
        if visit.text("delete"):
            skills.remove_skill(tx, old)
            return f"− {old.name}"
        return skills.save(
            tx,
            shelf,
            replace(
                old,
                name=visit.text("name"),
                description=visit.text("description"),
                prompt=visit.text("prompt"),
            ),
        ).name

    return await visit.change("skill", work, "/skills")


@class_page("/skills/attach", "POST")
async def attach_skills(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        shelf = skills.shelf_of(tx, group_id=visit.group.id)
        for name in SPECIALISTS:
            shelf = skills.attach(
                tx, shelf, name, [_skill(tx, shelf, typed) for typed in visit.texts(name) if typed]
            )
        return json.dumps(shelf.attached)

    return await visit.change("skills-attached", work, "/skills")
