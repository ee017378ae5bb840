"""The editors: the class's deck, its questions and its teaching skills."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from fastapi.responses import Response as HttpResponse

from bot.console.concepts import typed_concepts
from bot.console.naming import concept_names
from bot.console.visit import Visit, class_page
from bot.names import skill_name
from core.agent.specialists import SPECIALISTS
from core.cards.model import tidy
from core.classroom import access, adopting, class_deck, items, syllabus, teaching
from core.classroom.profile import fits_of
from core.classroom.store import Format, Question
from core.collection import editing, retiring
from core.db.engine import Tx
from core.errors import Refusal
from core.teaching import skills
from core.teaching.builtin import Skill
from core.teaching.skills import Shelf

PAGE = 30


def _last_upload(tx: Tx, visit: Visit) -> str:
    """What became of the file that they have just added."""
    return (
        access.latest_detail(tx, teaching.class_of(tx, visit.group.id), ("deck-uploaded", "bank-uploaded"))
        if visit.text("done")
        else ""
    )


@class_page("/deck")
async def deck_page(visit: Visit) -> HttpResponse:
    def read(tx: Tx) -> dict[str, Any]:
        paging = visit.paging(PAGE, class_deck.count_found(tx, visit.group, visit.text("q")))
        return {
            "cards": class_deck.search(tx, visit.group, visit.text("q"), skip=paging.skip, most=PAGE),
            "paging": paging,
            "is_theirs": class_deck.is_editable(tx, visit.group),
            "concepts": teaching.map_of(tx, visit.group),
            "done": _last_upload(tx, visit),
        }

    return visit.show("deck", concepts_of=items.concepts_of, **await visit.db.read(read))


@class_page("/deck/copy", "POST")
async def copy_deck(visit: Visit) -> HttpResponse:
    deck = await adopting.make_own(visit.db, visit.group, visit.learner)
    return await visit.change("deck-copied", lambda tx: deck.name, "/deck")


@class_page("/deck", "POST")
async def save_card(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        old = class_deck.card_to_edit(tx, visit.group, visit.number("id"))
        if old and visit.text("delete"):
            retiring.remove_card(tx, old.id)
            return old.text
        typed = editing.new_card(
            visit.text("text"),
            visit.text("meaning"),
            alternatives=editing.split_list(visit.text("alternatives")),
            concepts=typed_concepts(visit, concept_names(tx, visit.group)),
        )
        return class_deck.save_card(tx, visit.group, typed, replacing=old).text

    return await visit.change("card-deleted" if visit.text("delete") else "card", work, "/deck")


@class_page("/questions")
async def questions_page(visit: Visit) -> HttpResponse:
    def read(tx: Tx) -> dict[str, Any]:
        listed = syllabus.questions_of(tx, visit.group.id, visit.text("q"))
        return {
            "questions": listed,
            "paging": visit.paging(PAGE, len(listed)),
            "fits": fits_of(tx, [visit.group.id]),
            "concepts": teaching.map_of(tx, visit.group),
            "done": _last_upload(tx, visit),
        }

    return visit.show("questions", formats=list(Format), **await visit.db.read(read))


def _typed_question(tx: Tx, visit: Visit) -> Question:
    if visit.text("format") not in list(Format):
        raise Refusal("bad-choice", value=visit.text("format")[:40], choices=", ".join(Format))
    lines = map(tidy, visit.text("answers").split("\n"))
    return Question(
        id=visit.number("id"),
        group_id=visit.group.id,
        format=Format(visit.text("format")),
        text=visit.text("text"),
        answers=tuple(dict.fromkeys(line for line in lines if line)),
        concepts=typed_concepts(visit, concept_names(tx, visit.group)),
        level=visit.number("level", 1, 3),
        explanation=visit.text("explanation"),
    )


@class_page("/questions", "POST")
async def save_question(visit: Visit) -> HttpResponse:
    question_id = visit.number("id")

    def work(tx: Tx) -> str:
        old = syllabus.question_with_id(tx, visit.group.id, question_id) if question_id else None
        if old and visit.text("delete"):
            syllabus.remove_question(tx, old)
            return old.text
        typed = _typed_question(tx, visit)
        syllabus.save_question(tx, typed)
        return typed.text

    return await visit.change("question-deleted" if visit.text("delete") else "question", work, "/questions")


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
            return old.name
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

    return await visit.change("skill-deleted" if visit.text("delete") else "skill", work, "/skills")


@class_page("/skills/attach", "POST")
async def attach_skills(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        shelf = skills.shelf_of(tx, group_id=visit.group.id)
        for name in SPECIALISTS:
            shelf = skills.attach(
                tx, shelf, name, [_skill(tx, shelf, typed) for typed in visit.texts(name) if typed]
            )
        return ""

    return await visit.change("skills-attached", work, "/skills")
