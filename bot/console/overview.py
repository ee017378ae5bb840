"""A teacher's view of their class: the heat map, a pupil's page, fairness, settings and the export."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from statistics import mean
from typing import Any

import sqlalchemy as sa
from fastapi.responses import RedirectResponse
from fastapi.responses import Response as HttpResponse

from adapters.decks import export
from bot.console.visit import Closed, Visit, class_page, page
from bot.features.classes.path import why
from core.cards.model import tidy
from core.classroom import access, fairness, next_step, profile, teaching
from core.classroom.steps import Move
from core.classroom.store import Pupil, choices_made, classes, pupils, responses
from core.classroom.teaching import Seat
from core.db.engine import Tx
from core.errors import Refusal
from core.groups.store import groups
from core.learners import agenda
from core.learners.quiet import waking_time
from core.learners.store import learners


@page("")
async def home(visit: Visit) -> HttpResponse:
    theirs = sa.select(classes.c.group_id).where(classes.c.teacher_id == visit.learner.id)
    return visit.show(
        "home", taught=await visit.db.run(groups.where, groups.c.id.in_(theirs), order=[groups.c.title])
    )


@page("/language", "POST")
async def switch_language(visit: Visit) -> HttpResponse:
    return await visit.change(
        "language",
        lambda tx: (
            learners.change(tx, visit.learner, language="en" if visit.t.language == "zh" else "zh").language
        ),
    )


@page("/leave", "POST")
async def sign_out(visit: Visit) -> HttpResponse:
    return await visit.change(
        "sign-out",
        lambda tx: str(access.sign_ins.remove_where(tx, access.sign_ins.c.learner_id == visit.learner.id)),
    )


@class_page()
async def heat_map(visit: Visit) -> HttpResponse:
    seats, concepts = (
        await teaching.seats_in(visit.db, visit.group.id),
        await visit.db.run(teaching.map_of, visit.group),
    )
    waiting = await visit.db.run(
        teaching.class_responses, visit.group.id, responses.c.doubtful, responses.c.teacher_score.is_(None)
    )
    means = {
        name: mean(known)
        if (known := [s.profile.mastery[name] for s in seats if name in s.profile.mastery])
        else None
        for name in concepts
    }
    columns = sorted(concepts, key=lambda name: means[name] or 2)[:60]
    return visit.show(
        "class",
        seats=seats,
        columns=columns,
        means=means,
        gaps=teaching.gaps_of(seats, concepts)[:3],
        waiting=len(waiting),
    )


def _pupil(tx: Tx, visit: Visit) -> Pupil:
    if pupil := pupils.get(tx, visit.group.id, visit.number("learner_id")):
        return pupil
    raise Closed(404, "page-not-found")


@class_page("/pupils/{learner_id}")
async def pupil_page(visit: Visit) -> HttpResponse:
    def read(tx: Tx) -> dict[str, Any]:
        pupil, concepts = _pupil(tx, visit), teaching.map_of(tx, visit.group)
        chosen = (
            choices_made.c.learner_id == pupil.learner_id,
            choices_made.c.at >= pupil.joined_at,
            choices_made.c.concept.in_(concepts),
        )
        return {
            "seat": teaching.seat_of(tx, pupil),
            "concepts": concepts,
            "answers": teaching.class_responses(
                tx, visit.group.id, responses.c.learner_id == pupil.learner_id
            )[::-1][:20],
            "choices": choices_made.where(tx, *chosen, order=[choices_made.c.id.desc()], limit=5),
        }

    found = await visit.db.run(read)
    errors = Counter(
        error for seen in found["seat"].profile.observations for error in seen.errors
    ).most_common(3)
    return visit.show("pupil", moves=list(Move), errors=errors, why=partial(why, visit.t), **found)


@class_page("/pupils/{learner_id}", "POST")
async def steer(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        pupil, step = _pupil(tx, visit), visit.text("step") * (visit.text("step") in list(Move))
        concept = visit.text("concept") * (visit.text("concept") in teaching.map_of(tx, visit.group))
        pupils.change(
            tx, pupil, cohort=tidy(visit.text("cohort"))[:40], ordered_step=step, ordered_concept=concept
        )
        if step and (step, concept) != (pupil.ordered_step, pupil.ordered_concept):
            agenda.once(
                tx,
                learner := learners.require(tx, pupil.learner_id),
                "ordered-step",
                waking_time(learner, tx.now),
            )
        return f"#{pupil.learner_id} {step} {concept} {visit.text('cohort')}"

    return await visit.change("pupil", work, f"/pupils/{visit.number('learner_id')}")


@class_page("/fairness")
async def fairness_page(visit: Visit) -> HttpResponse:
    db, group_id, t = visit.db, visit.group.id, visit.t
    seats, class_ = await teaching.seats_in(db, group_id), await db.run(classes.require, group_id)
    marked, fits = await db.run(teaching.class_responses, group_id), await db.run(profile.fits_of, [group_id])
    labels: dict[str, Callable[[Seat], str]] = {
        "by-cohort": lambda seat: seat.pupil.cohort or t("not-set"),
        "by-chooser": lambda seat: t(
            "chooser-policy" if next_step.is_on_policy(class_, seat.pupil.learner_id) else "chooser-rules"
        ),
    }
    tables = {title: fairness.compare_cohorts(seats, marked, fits, label) for title, label in labels.items()}
    return visit.show("fairness", tables=tables, smallest=fairness.SMALLEST_SHOWN)


@class_page("/settings")
async def settings_page(visit: Visit) -> HttpResponse:
    entries = await visit.db.run(
        access.audit.where,
        access.audit.c.group_id == visit.group.id,
        order=[access.audit.c.id.desc()],
        limit=100,
    )
    return visit.show("settings", class_=await visit.db.run(classes.require, visit.group.id), entries=entries)


@class_page("/settings", "POST")
async def save_settings(visit: Visit) -> HttpResponse:
    chosen = {
        "policy_share": visit.number("share", 0, 100),
        "model_minutes": visit.number("minutes", 0, 1440) if visit.text("minutes") else None,
    }

    def work(tx: Tx) -> str:
        classes.set(tx, visit.group.id, **chosen)
        return json.dumps(chosen)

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
    seats = await teaching.seats_in(visit.db, visit.group.id)
    rows: Iterable[Iterable[Any]]
    if is_mastery := visit.request.path_params["what"] == "mastery.csv":
        concepts = list(await visit.db.run(teaching.map_of, visit.group))
        heading = ["pupil", "cohort", *map(export.guarded, concepts)]
        rows = (
            [
                s.name,
                s.pupil.cohort,
                *(round(s.profile.mastery[c], 2) if c in s.profile.mastery else None for c in concepts),
            ]
            for s in seats
        )
    else:
        names, heading = (
            {seat.pupil.learner_id: seat.name for seat in seats},
            ["pupil", "day", "concepts", "question", "answer", "automatic_mark", "mark"],
        )
        marked = await visit.db.run(teaching.class_responses, visit.group.id)
        rows = (
            [
                names.get(r.learner_id),
                visit.group.day(r.at),
                r.concepts,
                r.question,
                r.answer,
                r.auto_score,
                r.score,
            ]
            for r in marked
        )
    name = "mastery.csv" if is_mastery else "answers.csv"
    await visit.db.run(visit.note, "export", name)
    return HttpResponse(
        export.as_table(heading, rows),
        media_type="text/csv",
        headers={"Content-Disposition": f"attachment; filename={name}"},
    )
