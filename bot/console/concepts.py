"""The editor of a class's concepts."""

from fastapi.responses import Response as HttpResponse

from bot.console.naming import concept_names, names_among
from bot.console.visit import Visit, class_page
from bot.names import concept_name, concept_note
from core.classroom import concepts
from core.classroom.concepts import Names
from core.classroom.store import Concept
from core.collection import editing
from core.db.engine import Tx
from core.errors import Refusal

_ON_A_PAGE = 50


def typed_concepts(visit: Visit, names: Names, field: str = "concept") -> tuple[str, ...]:
    """Each has a field of its own. The first release's form had one for all, with commas between."""
    listed = visit.text(f"{field}s")
    together = [listed] if names.find(listed) else editing.split_tags(listed.replace("、", ","))
    return names.of_all([*visit.texts(field), *together])


@class_page("/concepts")
async def concepts_page(visit: Visit) -> HttpResponse:
    known = await visit.db.read(concepts.with_answered, visit.group)
    written = await visit.db.read(concepts.teachers_explanations, visit.group.id)
    built_in = {name: concept_note(visit.t, name) for name in known}
    return visit.show(
        "concepts", concepts=known, notes=built_in | written, paging=visit.paging(_ON_A_PAGE, len(known))
    )


@class_page("/concepts", "POST")
async def save_concept(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        names = concept_names(tx, visit.group)
        if visit.text("is_new") and (known := names.find(visit.text("name"))):
            raise Refusal("concept-exists", name=concept_name(visit.t, known))
        name = names.of(visit.text("name"))
        typed = Concept(
            visit.group.id, name, typed_concepts(visit, names, "prerequisite"), visit.text("explanation")
        )
        return concept_name(visit.t, concepts.save(tx, visit.group, typed, concept_note(visit.t, name)).name)

    return await visit.change("concept", work, "/concepts")


async def _named(visit: Visit) -> tuple[str, Names]:
    """The concept that the form is about, and all the others."""
    known = await visit.db.read(concepts.with_answered, visit.group)
    name = visit.text("name")
    if name not in known:
        raise Refusal("unknown-concept", name=name[: concepts.LONGEST_NAME])
    return name, names_among(known.keys() - {name})


async def _swap(visit: Visit, action: str, old: str, new: str) -> HttpResponse:
    def work(tx: Tx) -> str:
        concepts.swap(tx, visit.group, old, new, concept_note(visit.t, old))
        return " → ".join(concept_name(visit.t, name) for name in (old, new) if name)

    response = await visit.change(action, work, "/concepts")
    await concepts.swap_in_answers(visit.db, visit.group.id, old, new)
    return response


@class_page("/concepts/rename", "POST")
async def rename(visit: Visit) -> HttpResponse:
    old, others = await _named(visit)
    if known := others.find(visit.text("to")):
        raise Refusal("concept-exists", name=concept_name(visit.t, known))
    new = others.of(visit.text("to"))
    if new in (old, concept_name(visit.t, old)):
        return visit.go_on("/concepts")
    return await _swap(visit, "concept-renamed", old, new)


@class_page("/concepts/merge", "POST")
async def merge(visit: Visit) -> HttpResponse:
    old, others = await _named(visit)
    if not (new := others.find(visit.text("to"))):
        raise Refusal("merge-needs-another")
    return await _swap(visit, "concept-merged", old, new)


@class_page("/concepts/delete", "POST")
async def delete(visit: Visit) -> HttpResponse:
    old, _ = await _named(visit)
    return await _swap(visit, "concept-deleted", old, "")
