"""A card that keeps failing gets an explanation or a rewrite."""

from collections import Counter
from datetime import timedelta

from bot.features.links import ChooseField, FillSlot
from bot.names import when
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.agent.replies import styled
from core.chat import Incoming, bold, lines
from core.collection import editing
from core.learners.model import Learner
from core.review.model import StudyCard
from core.review.store import card_log, study_card

routes = Routes()

REST_DAYS = 7
_EXPLAIN = (
    "A learner keeps missing this card. From their attempts, explain in {language}, in under 70 words, the "
    "one thing that trips them up, and give a way to remember it. If the card is badly written, suggest a "
    "better wording."
)


class ExplainCard(Payload, name="explain-card"):
    card_id: int


class RestCard(Payload, name="card.rest"):
    card_id: int


def _tip(turn: Turn, studied: StudyCard) -> str:
    if studied.card.kind or not studied.progress.recent_errors:
        return turn.t("tip-general")
    [(commonest, _)] = Counter(studied.progress.recent_errors).most_common(1)
    return turn.t(f"tip-{commonest}")


def _explain(turn: Turn, studied: StudyCard, by_model: str = "") -> None:
    turn.say(
        lines(turn.t("card-is-stuck"), bold(studied.card.text), styled(by_model) or _tip(turn, studied)),
        [
            turn.button("rewrite-it", ChooseField(studied.id)),
            None if studied.card.kind else turn.button("make-it-yours", FillSlot(studied.id)),
            turn.button("rest-it", RestCard(studied.id)),
        ],
    )


def offer_help(turn: Turn, studied: StudyCard) -> None:
    if not studied.card.private and turn.has_model:
        turn.consult(ExplainCard(studied.id))
    else:
        _explain(turn, studied)


@routes.task(ExplainCard)
async def explain(services: Services, learner: Learner, event: Incoming, asked: ExplainCard) -> Handler:
    studied = await services.db.run(study_card, learner.id, asked.card_id)
    answered = await services.db.run(card_log, learner.id, studied.id)
    tried = [review.answer[:200] for review in answered[-4:]]
    question = f"Card: {studied.card.text}\nMeaning: {studied.card.meaning}\nAttempts: {tried}"
    said = await services.models.ask(learner, _EXPLAIN.format(language=learner.language_name), question, 30)
    return lambda turn: _explain(turn, studied, said)


@routes.button(RestCard)
def rest(turn: Turn, tap: RestCard) -> None:
    day = turn.today + timedelta(REST_DAYS)
    studied = editing.reschedule(turn.tx, turn.learner, turn.card(tap.card_id), day)
    turn.show(turn.t("review-scheduled", text=studied.card.text, when=when(turn.t, day, turn.today)))
