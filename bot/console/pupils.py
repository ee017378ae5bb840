"""One pupil: their page, their printable report, and what the teacher chooses for them."""

from functools import partial

from fastapi.responses import Response as HttpResponse

from bot.console.visit import Visit, class_page
from bot.features.classes.path import why
from bot.names import concept_name
from core.classroom import belonging, overview, teaching
from core.classroom.steps import Move
from core.db.engine import Tx
from core.learners.store import learner_with_id


@class_page("/pupils/{learner_id}")
async def pupil_page(visit: Visit) -> HttpResponse:
    report = await visit.db.read(overview.report_on_pupil, visit.group, visit.number("learner_id"))
    return visit.show("pupil", moves=list(Move), why=partial(why, visit.t), **report._asdict())


@class_page("/pupils/{learner_id}/report")
async def progress_report(visit: Visit) -> HttpResponse:
    report = await visit.db.read(overview.report_on_pupil, visit.group, visit.number("learner_id"))
    return visit.show("report", **report._asdict())


@class_page("/pupils/{learner_id}", "POST")
async def steer(visit: Visit) -> HttpResponse:
    learner_id = visit.number("learner_id")
    chosen = {name: visit.text(name) for name in ("cohort", "step", "concept")}
    t = visit.t

    def work(tx: Tx) -> str:
        pupil = teaching.steer_pupil(tx, visit.group, learner_id, **chosen)
        step = t(f"move-{pupil.ordered_step}") if pupil.ordered_step else t("leave-it-to-mynah")
        cohort = t.labelled("column-cohort", pupil.cohort) if pupil.cohort else ""
        return " · ".join(
            filter(None, (f"#{learner_id}", step, concept_name(t, pupil.ordered_concept), cohort))
        )

    return await visit.change("pupil", work, f"/pupils/{learner_id}")


@class_page("/pupils/{learner_id}/name", "POST")
async def rename(visit: Visit) -> HttpResponse:
    learner_id = visit.number("learner_id")

    def work(tx: Tx) -> str:
        before = teaching.pupil_of(tx, visit.group.id, learner_id)
        after = teaching.rename_pupil(tx, visit.group.id, learner_id, visit.text("name"))
        own = learner_with_id(tx, learner_id).name
        return f"#{learner_id} · {before.given_name or own} → {after.given_name or own}"

    return await visit.change("pupil-renamed", work, f"/pupils/{learner_id}")


@class_page("/pupils/{learner_id}/delete", "POST")
async def remove(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        pupil = teaching.pupil_of(tx, visit.group.id, visit.number("learner_id"))
        learner = learner_with_id(tx, pupil.learner_id)
        belonging.unenrol(tx, visit.group.id, learner.id)
        return f"#{learner.id} {pupil.given_name or learner.name}"

    return await visit.change("pupil-removed", work)
