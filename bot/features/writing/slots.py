"""Make it yours: a card's sentence, with the learner's own words in it."""

from bot.features.links import FillSlot
from bot.routing.declarations import Manner
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.agent.replies import styled
from core.cards.model import checked_side
from core.chat import Incoming, bold, italic, lines
from core.learners.model import Learner
from core.marking import prompts
from core.review.store import personalise, study_card

routes = Routes()

_COMMENT = (
    "A learner rewrote a model sentence with their own words. In two short sentences, in {language}, say "
    "whether its register and nuance suit the workplace, and give a more natural version only if one is "
    "needed. Give no score."
)


class CommentOnSentence(Payload, name="slot-feedback"):
    card_id: int


def _question(turn: Turn, form: FillSlot) -> str:
    return turn.t("ask-slot", slot=prompts.slot_of(turn.card(form.card_id).card))


@routes.form(FillSlot, _question, manner=Manner(takes_material=True))
def fill_slot(turn: Turn, text: str, form: FillSlot) -> None:
    studied = turn.card(form.card_id)
    sentence = prompts.with_own_words(studied.card, checked_side(text, "no-text"))
    personalise(turn.tx, studied, own_sentence=sentence)
    turn.say(lines(turn.t("slot-saved"), bold(sentence)))
    if not studied.card.private and turn.has_model:
        turn.politely(lambda turn: turn.consult(CommentOnSentence(studied.id)))


@routes.task(CommentOnSentence)
async def comment(services: Services, learner: Learner, event: Incoming, asked: CommentOnSentence) -> Handler:
    studied = await services.db.run(study_card, learner.id, asked.card_id)
    feedback = ""
    if not studied.card.private:
        question = f"Model: {studied.card.text}\nTheirs: {studied.progress.own_sentence}"
        feedback = await services.models.ask(
            learner, _COMMENT.format(language=learner.language_name), question, 30
        )
    return lambda turn: turn.say(["💬 ", styled(feedback)] if feedback else italic(turn.t("no-feedback")))
