"""/report, and the weekly push."""

import threading
from dataclasses import asdict
from datetime import date, timedelta
from typing import Any, Literal

from bot.figures import error_rates
from bot.routing.payloads import Payload, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from bot.wording import Wording, wording
from core.agent.tools import Role
from core.chat import Attachment, Incoming, Text, bold, lines, paragraphs
from core.learners.model import Learner
from core.plan.report import Report, report_of
from core.slips.rates import trend_of
from core.threads import in_thread
from scheduler import pushes

routes = Routes()

_one_at_a_time = threading.Lock()  # matplotlib's fonts are shared.
UNITS = {"minutes": "", "plan_completion": "%", "recall": "%", "thinking": "", "pronunciation": ""}


class DrawReport(Payload, name="report"):
    last_day: date
    occasion: Literal["", "weekly"] = ""


@routes.command("report")
def ask_for_report(turn: Turn) -> None:
    turn.later(DrawReport(turn.today))


@routes.job("noon", backs_off=True)
def weekly_push(turn: Turn) -> None:
    if pushes.weekly_report_is_due(turn.tx, turn.learner):
        turn.later(DrawReport(turn.today - timedelta(1), "weekly"), lane="weekly-report")


def _draw(report: Report, t: Wording) -> tuple[bytes, bytes]:
    from adapters.pictures.charts import draw

    with _one_at_a_time:
        return draw(report, t, t.language)


def _summary(t: Wording, report: Report, last_day: date) -> Text:
    figures = {name: getattr(report.weeks[-1], name) for name in UNITS}
    return lines(
        bold(t("report-title", first=t.day(last_day - timedelta(6)), last=t.day(last_day))),
        *(
            t.labelled(f"report-{name}", f"{value}{UNITS[name]}")
            for name, value in figures.items()
            if value is not None
        ),
    )


@routes.task(DrawReport)
async def make_report(services: Services, learner: Learner, event: Incoming, asked: DrawReport) -> Handler:
    t = wording(learner.language)
    report = await services.db.read(report_of, learner, asked.last_day)
    errors = await services.db.read(trend_of, learner.id, asked.last_day)
    week, trends = await in_thread(_draw, report, t)

    def send(turn: Turn) -> None:
        turn.push = pushes.report_push(event) if asked.occasion == "weekly" else None
        turn.say(
            _summary(t, report, asked.last_day), attachment=Attachment("week.png", week, is_picture=True)
        )
        turn.say(
            paragraphs(error_rates(t, errors), t("report-trends")),
            [turn.button("patterns", command("patterns")), turn.button("home", command("home"))],
            attachment=Attachment("trends.png", trends, is_picture=True),
        )

    return send


@routes.tool(specialists=(Role.PATH, Role.ASSESSMENT))
def weekly_report(turn: Turn) -> Any:
    """This week against earlier ones: minutes, plan completion, recall, thinking time, errors and the
    coming load.
    """
    report = report_of(turn.tx, turn.learner, turn.today)
    return {
        "weeks": [asdict(week) for week in report.weeks[-3:]],
        "errors": report.errors,
        "due_each_day": list(report.load.values()),
    }
