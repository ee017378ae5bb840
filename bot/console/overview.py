"""A teacher's view of their class: the heat map, a pupil's page, fairness, settings and the export."""

import asyncio
import json
from functools import partial

from fastapi.responses import RedirectResponse
from fastapi.responses import Response as HttpResponse

from adapters.decks import export
from bot.console.visit import Visit, class_page, page
from bot.features.classes.path import why
from bot.wording import other_language
from core.classroom import access, fairness, overview, results, teaching
from core.classroom.steps import Move
from core.db.engine import Tx
from core.errors import Refusal
from core.learners.store import update


@page("")
async def home(visit: Visit) -> HttpResponse:
    return visit.show("home", taught=await visit.db.read(teaching.groups_taught_by, visit.learner.id))


@page("/language", "POST")
async def switch_language(visit: Visit) -> HttpResponse:
    other = other_language(visit.t.language)
    return await visit.change("language", lambda tx: update(tx, visit.learner, language=other).language)


@page("/leave", "POST")
async def sign_out(visit: Visit) -> HttpResponse:
    return await visit.change("sign-out", lambda tx: str(access.sign_out_everywhere(tx, visit.learner.id)))


@class_page()
async def heat_map(visit: Visit) -> HttpResponse:
    found = await visit.db.read(overview.heat_map_of, visit.group)
    return visit.show("class", **found._asdict())


@class_page("/pupils/{learner_id}")
async def pupil_page(visit: Visit) -> HttpResponse:
    report = await visit.db.read(overview.report_on_pupil, visit.group, visit.number("learner_id"))
    return visit.show("pupil", moves=list(Move), why=partial(why, visit.t), **report._asdict())


@class_page("/pupils/{learner_id}", "POST")
async def steer(visit: Visit) -> HttpResponse:
    learner_id = visit.number("learner_id")
    cohort = visit.text("cohort")

    def work(tx: Tx) -> str:
        pupil = teaching.steer_pupil(
            tx, visit.group, learner_id, cohort=cohort, step=visit.text("step"), concept=visit.text("concept")
        )
        return f"#{learner_id} {pupil.ordered_step} {pupil.ordered_concept} {cohort}"

    return await visit.change("pupil", work, f"/pupils/{learner_id}")


@class_page("/fairness")
async def fairness_page(visit: Visit) -> HttpResponse:
    compared = await visit.db.read(
        fairness.compare_class,
        visit.group.id,
        no_cohort=visit.t("not-set"),
        on_policy=visit.t("chooser-policy"),
        on_rules=visit.t("chooser-rules"),
    )
    tables = {"by-cohort": compared.by_cohort, "by-chooser": compared.by_chooser}
    return visit.show("fairness", tables=tables, smallest=fairness.SMALLEST_SHOWN)


@class_page("/settings")
async def settings_page(visit: Visit) -> HttpResponse:
    class_ = await visit.db.read(teaching.class_of, visit.group.id)
    entries = await visit.db.read(access.latest_changes_in, visit.group.id, most=100)
    return visit.show("settings", class_=class_, entries=entries)


@class_page("/settings", "POST")
async def save_settings(visit: Visit) -> HttpResponse:
    share = visit.number("share", 0, 100)
    minutes = visit.number("minutes", 0, 1440) if visit.text("minutes") else None

    def work(tx: Tx) -> str:
        teaching.configure_class(tx, visit.group.id, policy_share=share, model_minutes=minutes)
        return json.dumps({"policy_share": share, "model_minutes": minutes})

    return await visit.change("settings", work, "/settings")


@class_page("/close", "POST")
async def close(visit: Visit) -> HttpResponse:
    if not visit.text("sure"):
        raise Refusal("tick-to-confirm")

    def work(tx: Tx) -> str:
        teaching.close_class(tx, visit.group.id)
        return visit.group.title

    await visit.change("close", work)
    return RedirectResponse("/admin", 303)


@class_page("/export/{what}")
async def export_csv(visit: Visit) -> HttpResponse:
    if visit.request.path_params["what"] == "mastery.csv":
        name = "mastery.csv"
        table = await visit.db.read(results.mastery_table, visit.group)
    else:
        name = "answers.csv"
        table = await visit.db.read(results.answers_table, visit.group)
    heading = [export.guarded(title) for title in table.heading]
    content = await asyncio.to_thread(export.as_table, heading, table.rows)
    await visit.db.run(visit.note, "export", name)
    return HttpResponse(
        content,
        media_type="text/csv",
        headers={"Content-Disposition": f"attachment; filename={name}"},
    )
