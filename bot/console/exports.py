"""The markbook as CSV. With `worded`, it is in the teacher's language, and otherwise in stored names."""

import asyncio
from collections.abc import Callable
from functools import cache
from typing import Any

from fastapi.responses import Response as HttpResponse

from adapters.decks import export
from bot.console.answers import sought_by
from bot.console.visit import Visit, class_page
from bot.names import concept_name
from bot.wording import Wording
from core.classroom import results
from core.classroom.results import Table

_PUPIL_AND_COHORT = 2


def _worded(t: Wording, table: Table, *, has_concept_columns: bool) -> Table:
    own = table.heading[:_PUPIL_AND_COHORT] if has_concept_columns else table.heading
    heading = [t(f"csv-{name}") for name in own]
    heading += [concept_name(t, concept) for concept in table.heading[len(own) :]]
    wordings: dict[str, Callable[[Any], object]] = {
        "concepts": lambda concepts: tuple(concept_name(t, concept) for concept in concepts),
        "source": lambda origin: t(f"origin-{origin}"),
        "state": lambda progress: t(f"progress-{progress}"),
    }
    for place, name in enumerate(own):
        if name in wordings:
            words = cache(wordings[name])
            for row in table.rows:
                row[place] = words(row[place])
    return Table(heading, table.rows)


def _as_csv(visit: Visit, name: str, table: Table) -> bytes:
    if visit.text("worded"):
        table = _worded(visit.t, table, has_concept_columns=name == "mastery.csv")
    return export.as_table(map(export.guarded, table.heading), table.rows)


@class_page("/export/{what}")
async def export_csv(visit: Visit) -> HttpResponse:
    name = visit.request.path_params["what"]
    if name == "mastery.csv":
        table = await visit.db.read(results.mastery_table, visit.group)
    elif name == "homework.csv":
        table = await visit.db.read(results.homework_table, visit.group)
    else:
        name = "answers.csv"
        table = await visit.db.read(results.answers_table, visit.group, sought_by(visit))
    content = await asyncio.to_thread(_as_csv, visit, name, table)
    await visit.db.run(visit.note, "export", name)
    return HttpResponse(
        content, media_type="text/csv", headers={"Content-Disposition": f"attachment; filename={name}"}
    )
