"""Telling a pupil their marks."""

from bot.routing.routes import Routes
from bot.routing.turn import Turn, compose
from bot.wording import Wording, wording
from core.chat import Outgoing, Text, bold, italic, lines, paragraphs, shorten
from core.classroom import marks
from core.classroom.homework import Marks, with_id
from core.classroom.store import Medium, Response
from core.db.engine import Tx
from core.learners.store import learner_with_id
from core.queues import outbox
from scheduler import pushes

routes = Routes()


def total(t: Wording, key: str, earned: Marks, **details: str) -> Text:
    """What waits for the teacher is in neither figure."""
    share = earned.share
    return lines(
        bold(
            t(key, score=f"{share.right:g}", count=share.count, **details) if share.count else t("handed-in")
        ),
        t("marks-waiting", count=earned.waiting) if earned.waiting else "",
    )


def in_marks(response: Response) -> str:
    return f"{response.in_marks(response.score or 0):g}/{response.out_of:g}"


def _mark(tx: Tx, t: Wording, response: Response) -> Text:
    comment = italic(f"💬 {response.comment}") if response.comment else ""
    if response.points:
        title = with_id(tx, response.group_id, response.homework_id).title
        by_point = (f"• {p.text} → {p.given:g}" for p in response.points if p.given is not None)
        return lines(t("work-marked", title=title, marks=in_marks(response)), *by_point, comment)
    question = shorten(response.question, 100)
    return lines(
        t("teacher-marked", question=question, score=round(100 * (response.score or 0))),
        t("you-said", text=shorten(response.answer, 100)) if response.answer else "",
        comment,
    )


def take_news(tx: Tx, t: Wording, learner_id: int) -> Text:
    news = marks.take_news(tx, learner_id)
    totals = (
        total(t, "homework-stands-at", earned, title=homework.title)
        for homework, earned in news.totals
        if homework.medium == Medium.ITEMS
    )
    return paragraphs(*(_mark(tx, t, response) for response in news.marked), *totals)


def tell(tx: Tx, learner_id: int) -> None:
    """Not as a push, which could be dropped on its way."""
    learner = learner_with_id(tx, learner_id)
    if marks.has_news(tx, learner.id) and pushes.is_time_for_marks(tx, learner):
        news = take_news(tx, wording(learner.language), learner.id)
        outbox.queue(tx, Outgoing(learner.home, compose(news)), learner.id)


@routes.job("marks")
@routes.job("noon")
def tell_what_has_waited(turn: Turn) -> None:
    tell(turn.tx, turn.learner.id)
