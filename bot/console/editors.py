"""The editors: the class's deck, its concepts, its questions and its teaching skills."""

import json
import re
from dataclasses import replace
from functools import partial
from typing import Any

import sqlalchemy as sa
from fastapi.responses import Response as HttpResponse

from bot.console.visit import Visit, class_page
from bot.names import concept_name, concept_note, skill_name
from core.cards.model import Deck, checked_side, key_of, tidy
from core.cards.starter_map import PREREQUISITES
from core.cards.store import cards, decks, subscribe
from core.classroom import items, path, teaching
from core.classroom.profile import fits_of
from core.classroom.store import Concept, Format, Question, class_concepts, questions
from core.collection import editing, retiring
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import membership
from core.teaching import skills
from core.teaching.builtin import Skill
from core.teaching.skills import Shelf
from core.teaching.specialists import SPECIALISTS

PAGE = 30


def _concepts(visit: Visit, name: str = "concepts") -> tuple[str, ...]:
    """A built-in concept may be typed by its translated name."""
    known = {concept_name(visit.t, concept).casefold(): concept for concept in PREREQUISITES}
    return tuple(
        known.get(typed.casefold(), typed[:60])
        for typed in editing.split_tags(visit.text(name).replace("、", ","))[:6]
    )


@class_page("/deck")
async def deck_page(visit: Visit) -> HttpResponse:
    def read(tx: Tx) -> dict[str, Any]:
        deck, words = decks.get(tx, visit.group.deck_id), key_of(visit.text("q"))
        found = cards.c.text_key.contains(words, autoescape=True) | cards.c.meaning.contains(
            words, autoescape=True
        )
        query = sa.select(cards.table).where(
            cards.c.deck_id == visit.group.deck_id, cards.c.private.is_(False), found
        )
        listed = cards.load(
            tx, query.order_by(cards.c.id.desc()).offset(visit.number("from")).limit(PAGE + 1)
        )
        return {
            "cards": listed[:PAGE],
            "more": len(listed) > PAGE and visit.number("from") + PAGE,
            "is_theirs": bool(deck and deck.owner_id == visit.learner.id),
        }

    return visit.show("deck", **await visit.db.run(read))


@class_page("/deck/copy", "POST")
async def copy_deck(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        old = decks.get(tx, visit.group.deck_id)
        if old and old.owner_id == visit.learner.id:
            raise Refusal("stale-button")
        deck = decks.add(tx, Deck(0, visit.learner.id, visit.group.title or "class", "import"))
        subscribe(tx, visit.learner.id, deck.id)
        if old and old.kind == "starter":
            teaching.adopt_starter(tx, visit.group, deck)
        membership.set_deck(tx, visit.group, visit.learner, deck.id)
        return deck.name

    return await visit.change("deck-copied", work, "/deck")


@class_page("/deck", "POST")
async def save_card(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        deck, old = decks.get(tx, visit.group.deck_id), cards.get(tx, visit.number("id"))
        if (
            not deck
            or deck.owner_id != visit.learner.id
            or (visit.number("id") and (not old or old.deck_id != deck.id))
        ):
            raise Refusal("not-your-deck")
        if old and visit.text("delete"):
            retiring.remove_card(tx, old.id)
            return f"− {old.text}"
        card = editing.new_card(
            visit.text("text"),
            visit.text("meaning"),
            alternatives=editing.split_list(visit.text("alternatives")),
            concepts=_concepts(visit),
        )
        if cards.count(
            tx,
            cards.c.deck_id == deck.id,
            cards.c.text_key == card.text_key,
            cards.c.id != visit.number("id"),
        ):
            raise Refusal("card-exists")
        edited = {
            name: getattr(card, name) for name in ("text", "text_key", "meaning", "alternatives", "concepts")
        }
        return cards.put(
            tx,
            replace(old, slot=old.slot * (old.text == card.text), **edited)
            if old
            else replace(card, deck_id=deck.id),
        ).text

    return await visit.change("card", work, "/deck")


@class_page("/concepts")
async def concepts_page(visit: Visit) -> HttpResponse:
    written = await visit.db.run(class_concepts.where, class_concepts.c.group_id == visit.group.id)
    concepts = await visit.db.run(teaching.map_of, visit.group)
    notes = {name: concept_note(visit.t, name) for name in concepts} | {
        c.name: c.explanation for c in written if c.explanation
    }
    return visit.show("concepts", concepts=concepts, notes=notes)


@class_page("/concepts", "POST")
async def save_concept(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        name, before = checked_side(visit.text("name"), "no-text")[:60], _concepts(visit, "prerequisites")
        known = teaching.map_of(tx, visit.group)
        if unknown := [other for other in before if other not in known]:
            raise Refusal("unknown-concept", name=unknown[0])
        path.check_no_cycle(known | {name: before})
        note = visit.text("explanation") and checked_side(visit.text("explanation"), "no-text")
        # The built-in note stays in each pupil's own language unless it was changed.
        return class_concepts.put(
            tx, Concept(visit.group.id, name, before, note * (note != concept_note(visit.t, name)))
        ).name

    return await visit.change("concept", work, "/concepts")


@class_page("/questions")
async def questions_page(visit: Visit) -> HttpResponse:
    listed = await visit.db.run(
        questions.where, questions.c.group_id == visit.group.id, order=[questions.c.id.desc()]
    )
    fits = await visit.db.run(fits_of, [visit.group.id])
    return visit.show("questions", questions=listed, fits=fits, formats=list(Format))


@class_page("/questions", "POST")
async def save_question(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        old: Question | None = visit.owned(tx, questions) if visit.number("id") else None
        if old and visit.text("delete"):
            questions.remove(tx, old.id)
            return f"− {old.text}"
        if visit.text("format") not in list(Format):
            raise Refusal("bad-choice", value=visit.text("format")[:40], choices=", ".join(Format))
        answers = tuple(dict.fromkeys(filter(None, map(tidy, visit.text("answers").split("\n")))))
        question = Question(
            visit.number("id"),
            visit.group.id,
            Format(visit.text("format")),
            visit.text("text"),
            answers,
            _concepts(visit),
            visit.number("level", 1, 3),
        )
        return questions.put(tx, items.checked_question(question)).text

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
        **await visit.db.run(read),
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
