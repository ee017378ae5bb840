"""/report, and the weekly push."""

import threading
from datetime import date, timedelta

from bot.registry import command, job, task
from bot.services import Services
from bot.turn import Handler, Turn
from bot.wording import Wording, wording
from core.chat import Attachment, Incoming, bold, lines
from core.learners.model import Learner
from core.plan.report import Report, report_of
from core.queues.outbox import Push
from core.review.store import reviews
from core.threads import in_thread

_one_at_a_time = threading.Lock()  # matplotlib's fonts are shared.


@command("report")
def ask_for_report(turn: Turn) -> None:
    turn.later("report", str(turn.today))


@job("noon", backs_off=True)
def weekly_push(turn: Turn) -> None:
    last_week = (reviews.c.learner_id == turn.learner.id, reviews.c.day >= turn.today - timedelta(7))
    if (
        turn.today.weekday() == 0
        and turn.learner.preferences.weekly_report
        and reviews.count(turn.tx, *last_week)
    ):
        turn.later("report", f"{turn.today - timedelta(1)}:weekly", lane="weekly-report")


def _draw(report: Report, t: Wording) -> tuple[bytes, bytes]:
    from adapters.pictures.charts import draw

    with _one_at_a_time:
        return draw(report, t, t.language)


@task("report")
async def make_report(services: Services, learner: Learner, event: Incoming) -> Handler:
    t, last_day = wording(learner.language), date.fromisoformat(event.action.partition(":")[0])
    report = await services.db.run(report_of, learner, last_day)
    week, trends = await in_thread(_draw, report, t)

    def send(turn: Turn) -> None:
        turn.push = Push("report", event.sent_at + 8 * 3600) if turn.part(1) else None
        names = ("minutes", "plan_completion", "recall", "thinking", "pronunciation")
        figures = ((name, getattr(report.weeks[-1], name)) for name in names)
        told = [
            t("labelled", label=t(f"report-{name}"), value=f"{value}{'%' * (name in names[1:3])}")
            for name, value in figures
            if value is not None
        ]
        title = bold(t("report-title", first=t.day(last_day - timedelta(6)), last=t.day(last_day)))
        turn.say(lines(title, *told), attachment=Attachment("week.png", week, is_picture=True))
        turn.say(t("report-trends"), attachment=Attachment("trends.png", trends, is_picture=True))

    return send
