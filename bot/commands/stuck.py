"""A card that keeps failing gets an explanation or a rewrite."""

from collections import Counter
from datetime import timedelta

from bot.commands.learn import tapped_card
from bot.names import when
from bot.registry import button, task
from bot.services import Services
from bot.turn import Handler, Turn
from core.agent.replies import styled
from core.chat import Incoming, Text, bold, lines
from core.collection import editing
from core.learners.model import Learner
from core.review.model import StudyCard
from core.review.store import card_log, study_card

REST_DAYS = 7
_EXPLAIN = (
    "A learner keeps missing this card. From their attempts, explain in {language}, in under 70 words, the "
    "one thing "
    "that trips them up, and give a way to remember it. If the card is badly written, suggest a better "
    "wording."
)


def _explain(turn: Turn, studied: StudyCard, by_model: str = "") -> None:
    errors = Counter(studied.progress.recent_errors).most_common(1)
    by_rules: Text = turn.t(f"tip-{errors[0][0]}" if errors and not studied.card.kind else "tip-general")
    turn.say(
        lines(turn.t("card-is-stuck"), bold(studied.card.text), styled(by_model) or by_rules),
        [
            turn.button("rewrite-it", "card.fields", studied.id),
            turn.button("make-it-yours", "slot", studied.id) if not studied.card.kind else None,
            turn.button("rest-it", "card.rest", studied.id),
        ],
    )


def offer_help(turn: Turn, studied: StudyCard) -> None:
    if not studied.card.private and turn.services.models.serves(turn.tx, turn.learner):
        turn.consult("explain-card", studied.id)
    else:
        _explain(turn, studied)


@task("explain-card")
async def explain(services: Services, learner: Learner, event: Incoming) -> Handler:
    studied = await services.db.run(study_card, learner.id, int(event.action))
    tried = [review.answer[:200] for review in await services.db.run(card_log, learner.id, studied.id)][-4:]
    asked = f"Card: {studied.card.text}\nMeaning: {studied.card.meaning}\nAttempts: {tried}"
    said = await services.models.ask(learner, _EXPLAIN.format(language=learner.language_name), asked, 30)
    return lambda turn: _explain(turn, studied, said)


@button("card.rest")
def rest(turn: Turn) -> None:
    day = turn.today + timedelta(REST_DAYS)
    studied = editing.reschedule(turn.tx, turn.learner, tapped_card(turn), day)
    turn.show(turn.t("review-scheduled", text=studied.card.text, when=when(turn.t, day, turn.today)))
