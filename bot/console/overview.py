"""A teacher's classes, and the pages on a class as a whole."""

from fastapi.responses import RedirectResponse
from fastapi.responses import Response as HttpResponse

from bot.console.visit import LANGUAGE_COOKIE, Visit, class_page, page
from bot.wording import other_language
from core.classroom import access, fairness, inviting, overview, teaching
from core.db.engine import Tx
from core.groups.store import Group

_PUPILS_ON_A_PAGE = 50
_MOST_COLUMNS = 60
_A_YEAR = 365 * 86400


@page("")
async def home(visit: Visit) -> HttpResponse:
    return visit.show("home", taught=await visit.db.read(teaching.groups_taught_by, visit.learner.id))


@page("/classes", "POST")
async def found_class(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> Group:
        group = inviting.found_class(tx, visit.learner, visit.text("title"))
        access.record_change(tx, visit.learner.id, group.id, "class-opened", group.title)
        return group

    group = await visit.db.run(work)
    return RedirectResponse(f"/admin/classes/{group.id}/people", 303)


@page("/language", "POST")
async def switch_language(visit: Visit) -> HttpResponse:
    """Of this browser alone. Their chat keeps its own."""
    theirs = visit.learner.language
    other = theirs if visit.t.language == "en" and theirs != "en" else other_language(visit.t.language)
    response = RedirectResponse(visit.way_back("/admin"), 303)
    response.set_cookie(LANGUAGE_COOKIE, other, _A_YEAR, httponly=True, samesite="lax")
    return response


@page("/leave", "POST")
async def sign_out(visit: Visit) -> HttpResponse:
    def work(tx: Tx) -> str:
        access.sign_out_everywhere(tx, visit.learner.id)
        return ""

    return await visit.change("sign-out", work)


@class_page()
async def heat_map(visit: Visit) -> HttpResponse:
    order = visit.text("sort")
    found = await visit.db.read(
        overview.heat_map_of, visit.group, order.removeprefix("-"), is_reversed=order.startswith("-")
    )
    return visit.show(
        "class",
        pupils=visit.paging(_PUPILS_ON_A_PAGE, len(found.seats)),
        concepts=visit.paging(_MOST_COLUMNS, len(found.columns), "column"),
        **found._asdict(),
    )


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
