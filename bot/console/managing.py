"""A class's settings, its links and teachers, its audit log, and closing it."""

from functools import partial
from typing import Any

from fastapi.responses import RedirectResponse
from fastapi.responses import Response as HttpResponse

from bot.console.naming import audit_line
from bot.console.visit import Visit, class_page
from bot.features.classes.teacher import way_in
from core.classroom import access, inviting, roster, steps, teaching
from core.db.engine import Tx
from core.db.steps import in_steps
from core.errors import Refusal

_ENTRIES_ON_A_PAGE = 50


@class_page("/settings")
async def settings_page(visit: Visit) -> HttpResponse:
    def read(tx: Tx) -> dict[str, Any]:
        class_ = teaching.class_of(tx, visit.group.id)
        entries, total = access.changes_in(tx, class_, skip=visit.number("from"), most=_ENTRIES_ON_A_PAGE)
        return {
            "class_": class_,
            "entries": entries,
            "paging": visit.paging(_ENTRIES_ON_A_PAGE, total),
            "authors": access.names_of(tx, (entry.learner_id for entry in entries)),
            "audit_line": partial(audit_line, visit.t, pupil_names=roster.names_in(tx, visit.group.id)),
        }

    return visit.show(
        "settings",
        has_policy=steps.policy_is_offered(),
        has_chat=inviting.has_chat(visit.group),
        **await visit.db.read(read),
    )


@class_page("/settings", "POST")
async def save_settings(visit: Visit) -> HttpResponse:
    t = visit.t
    share = visit.number("share", 0, 100)
    minutes = visit.number("minutes", 0, 1440) if visit.text("minutes") else None

    def work(tx: Tx) -> str:
        has_digest = visit.text("digest") != "off"
        teaching.configure_class(
            tx, visit.group.id, policy_share=share, model_minutes=minutes, has_digest=has_digest
        )
        if visit.text("title"):
            inviting.rename_class(tx, visit.group, visit.text("title"))
        chosen = (
            t.labelled("weekly-digest", t.on_or_off(has_digest)),
            t.labelled("model-cap", t("not-set") if minutes is None else t("minutes", count=minutes)),
            t.labelled("chooser-policy", f"{share}%") if share else "",
        )
        return " · ".join(filter(None, chosen))

    return await visit.change("settings", work, "/settings")


@class_page("/close", "POST")
async def close(visit: Visit) -> HttpResponse:
    if not visit.text("sure"):
        raise Refusal("tick-to-confirm")

    def work(tx: Tx) -> str:
        teaching.close_class(tx, teaching.led_by(tx, visit.learner.id, visit.group.id).group_id)
        return visit.group.title

    await visit.db.run(teaching.led_by, visit.learner.id, visit.group.id)
    await in_steps(visit.db, teaching.clear_some_answers, visit.group.id)
    await visit.change("close", work)
    return RedirectResponse("/admin", 303)


def _ways_in(visit: Visit, code: str) -> dict[str, str]:
    settings = visit.services.settings
    served = {"telegram": settings.telegram_bot_token, "discord": settings.discord_bot_token}
    platforms = [platform for platform, token in served.items() if token] or ["terminal"]
    return {platform: way_in(visit.services, platform, code) for platform in platforms} if code else {}


@class_page("/people")
async def people_page(visit: Visit) -> HttpResponse:
    def read(tx: Tx) -> dict[str, Any]:
        class_ = teaching.class_of(tx, visit.group.id)
        teachers = teaching.teacher_ids(tx, visit.group.id)
        return {
            "class_": class_,
            "pupil_ways": _ways_in(visit, class_.pupil_code),
            "teacher_ways": _ways_in(
                visit, class_.teacher_code if class_.teacher_code_until >= tx.now else ""
            ),
            "teachers": teachers,
            "teacher_names": access.names_of(tx, teachers),
            "names": roster.names_in(tx, visit.group.id),
            "former": roster.names_of_former(tx, visit.group.id),
        }

    return visit.show("people", **await visit.db.read(read))


@class_page("/people/link", "POST")
async def renew_link(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        inviting.renew_link(tx, visit.group.id, visit.learner)
        return ""

    return await visit.change("link-made", work, "/people")


@class_page("/people/teachers", "POST")
async def invite_co_teacher(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        inviting.invite_co_teacher(tx, visit.group.id, visit.learner)
        return ""

    return await visit.change("co-teacher-invited", work, "/people")


@class_page("/people/teachers/{learner_id}/delete", "POST")
async def dismiss_co_teacher(visit: Visit) -> HttpResponse:
    learner_id = visit.number("learner_id")

    def work(tx: Tx) -> str:
        inviting.dismiss_co_teacher(tx, visit.group.id, visit.learner, learner_id)
        return ""

    response = await visit.change("co-teacher-removed", work, "/people")
    return RedirectResponse("/admin", 303) if learner_id == visit.learner.id else response
