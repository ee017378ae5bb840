"""A lesson outline, slides and a practice paper, drawn from the class's gaps for the teacher to approve."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from statistics import mean

from fastapi.responses import Response as HttpResponse

from bot.console.visit import Visit, class_page
from bot.names import concept_name, concept_note
from bot.wording import Wording
from core.cards.model import tidy
from core.cards.store import cards
from core.chat import shorten
from core.classroom import items, path, profile, teaching
from core.classroom.beliefs import UNKNOWN
from core.classroom.store import Material, class_concepts, materials
from core.classroom.teaching import Seat
from core.db.engine import Tx
from core.errors import Refusal
from core.groups.store import Group

_CONCEPTS, _QUESTIONS = 3, 10
_LONGEST_OUTLINE = 10_000


def _draft(tx: Tx, t: Wording, group: Group, seats: Sequence[Seat]) -> Material:
    concepts = teaching.map_of(tx, group)
    if not (gaps := dict(teaching.gaps_of(seats, concepts)[:_CONCEPTS])):
        raise Refusal("no-gaps")
    ordered = path.in_order({name: concepts[name] for name in gaps}, dict.fromkeys(gaps, 0))
    held, sections = (
        cards.where(
            tx, cards.c.deck_id == group.deck_id, cards.c.private.is_(False), order=[cards.c.id], limit=2000
        ),
        [],
    )
    for name in ordered:
        written = class_concepts.get(tx, group.id, name)
        missed = Counter(seen.question for seat in seats for seen in seat.profile.on(name) if seen.score < 1)
        points = [
            t("outline-stuck", count=len(gaps[name]), total=len(seats)),
            (written and written.explanation) or concept_note(t, name),
            *islice((f"{card.text} — {card.meaning}" for card in held if name in items.concepts_of(card)), 2),
            *(t("outline-missed", text=shorten(text, 200)) for text, _ in missed.most_common(1)),
            t("outline-practise"),
        ]
        sections.append("\n".join([concept_name(t, name), *map(tidy, filter(None, points))]))
    average = profile.Profile(
        [], {name: mean(s.profile.mastery.get(name, UNKNOWN) for s in seats) for name in ordered}
    )
    keys = teaching.items_for(
        items.pool(tx, [group.deck_id], [group.id], typed=True), ordered, average, _QUESTIONS
    )
    return materials.add(
        tx, Material(0, group.id, group.day(tx.now), tuple(ordered), "\n\n".join(sections), keys)
    )


@class_page("/lessons")
async def list_lessons(visit: Visit) -> HttpResponse:
    return visit.show(
        "lessons",
        drawn=await visit.db.run(
            materials.where, materials.c.group_id == visit.group.id, order=[materials.c.id.desc()], limit=10
        ),
    )


@class_page("/lessons", "POST")
async def draw(visit: Visit) -> HttpResponse:
    seats = await teaching.seats_in(visit.db, visit.group.id)
    return await visit.change(
        "lesson-drawn", lambda tx: ", ".join(_draft(tx, visit.t, visit.group, seats).concepts), "/lessons"
    )


@class_page("/lessons/{id}", "POST")
async def save(visit: Visit) -> HttpResponse:
    if len(visit.text("outline")) > _LONGEST_OUTLINE:
        raise Refusal("too-long", limit=_LONGEST_OUTLINE)

    def work(tx: Tx) -> str:
        material = materials.change(
            tx,
            visit.owned(tx, materials),
            outline=visit.text("outline"),
            approved=bool(visit.text("approve")),
        )
        return ", ".join(material.concepts)

    return await visit.change(
        "lesson-approved" if visit.text("approve") else "lesson-edited", work, "/lessons"
    )


@class_page("/lessons/{id}/slides")
async def slides(visit: Visit) -> HttpResponse:
    material = await visit.db.run(visit.owned, materials)
    return visit.show(
        "slides",
        material=material,
        slides=[section.split("\n") for section in re.split(r"\n\s*\n", material.outline)],
    )


@class_page("/lessons/{id}/paper")
async def paper(visit: Visit) -> HttpResponse:
    material = await visit.db.run(visit.owned, materials)
    return visit.show(
        "paper",
        material=material,
        items=await visit.db.run(
            lambda tx: [item for key in material.items if (item := items.item_at(tx, key))]
        ),
    )
