"""Make it yours: a card's sentence, with the learner's own words in it."""

import asyncio

from bot.features.links import FillSlot
from bot.findings import explained
from bot.routing.declarations import Manner
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.agent.replies import styled
from core.cards.model import checked_side
from core.chat import Incoming, bold, italic, lines, paragraphs, shorten
from core.correcting.checker import Checked, check
from core.errors import Refusal
from core.language import chinese_words
from core.language.normalise import has_han
from core.learners.model import Learner
from core.marking import prompts
from core.marking.correction import correction
from core.quiz.phrases import term_asked_about
from core.review.model import StudyCard
from core.review.store import personalise, study_card

routes = Routes()

_COMMENT = (
    "A learner rewrote a model sentence with their own words. In two short sentences, in {language}, say "
    "whether its register and nuance suit the workplace, and give a more natural version only if one is "
    "needed. Give no score."
)


class CommentOnSentence(Payload, name="slot-feedback"):
    card_id: int


class CheckSentence(Payload, name="slot-check"):
    card_id: int
    sentence: str


class KeepDraft(Payload, name="slot.keep"):
    card_id: int


def _question(turn: Turn, form: FillSlot) -> str:
    card = turn.card(form.card_id).card
    slot = prompts.slot_of(card)
    return turn.t("ask-slot", slot=slot) if slot else turn.t("ask-own-sentence", text=shorten(card.text, 200))


def _save(turn: Turn, studied: StudyCard, sentence: str) -> None:
    personalise(turn.tx, studied, own_sentence=sentence, draft_sentence="")
    turn.say(lines(turn.t("slot-saved"), bold(sentence)))
    _ask_for_comment(turn, studied)


def _ask_for_comment(turn: Turn, studied: StudyCard) -> None:
    if not studied.card.private and turn.has_model:
        turn.politely(lambda turn: turn.consult(CommentOnSentence(studied.id)))


def _save_checked(turn: Turn, studied: StudyCard, sentence: str, checked: Checked) -> None:
    """A faulty sentence would be read again every morning, so it is saved only if they insist."""
    if not checked.findings:
        _save(turn, studied, sentence)
        return
    is_mended = all(finding.right is not None for finding in checked.findings)
    saved = checked.corrected if is_mended else studied.progress.own_sentence
    personalise(turn.tx, studied, own_sentence=saved, draft_sentence=sentence)
    turn.say(
        paragraphs(
            lines(
                turn.t("slot-corrected" if is_mended else "slot-not-saved"),
                correction(sentence, checked.corrected) or bold(checked.corrected),
            ),
            explained(turn.t, checked.findings),
        ),
        [turn.button("slot-again", FillSlot(studied.id)), turn.button("keep-mine", KeepDraft(studied.id))],
    )
    if is_mended:
        _ask_for_comment(turn, studied)


def _ask_for_english(turn: Turn, studied: StudyCard, sentence: str, text: str) -> None:
    """It may be a question, or words that they cannot say yet. A name can still be kept."""
    personalise(turn.tx, studied, draft_sentence=sentence)
    if term := term_asked_about(text):
        meant = (
            chinese_words.glosses(term, 3)
            if has_han(term)
            else chinese_words.words_for(term, studied.card.meaning)
        )
        helps = [f"{term}: {', '.join(sorted(meant)) or studied.card.meaning}"]
    else:
        words = [
            word for word in chinese_words.content_of(text) if len(word) > 1 and chinese_words.glosses(word)
        ]
        helps = [f"{word}: {', '.join(sorted(chinese_words.glosses(word, 2)))}" for word in words[:5]]
    keep = None if term else turn.button("keep-mine", KeepDraft(studied.id))
    turn.say(
        lines(turn.t("slot-needs-english"), *helps), [turn.button("slot-again", FillSlot(studied.id)), keep]
    )


@routes.form(FillSlot, _question, manner=Manner(takes_material=True))
def fill_slot(turn: Turn, text: str, form: FillSlot) -> None:
    studied = turn.card(form.card_id)
    sentence = prompts.with_own_words(studied.card, checked_side(text, "no-text"))
    if studied.card.text_language != "en":
        _save(turn, studied, sentence)
    elif has_han(text):
        _ask_for_english(turn, studied, sentence, text)
    elif turn.services.text_models.grammar.name == "off":
        _save_checked(turn, studied, sentence, check(sentence, None, studied.texts))
    else:
        turn.consult(CheckSentence(studied.id, sentence))


@routes.task(CheckSentence)
async def check_sentence(
    services: Services, learner: Learner, event: Incoming, asked: CheckSentence
) -> Handler:
    studied = await services.db.run(study_card, learner.id, asked.card_id)
    checked = await asyncio.to_thread(services.text_models.check, asked.sentence, studied.texts)
    return lambda turn: _save_checked(turn, turn.card(asked.card_id), asked.sentence, checked)


@routes.button(KeepDraft)
def keep_draft(turn: Turn, tap: KeepDraft) -> None:
    studied = turn.card(tap.card_id)
    if not studied.progress.draft_sentence:
        raise Refusal("stale-button")
    _save(turn, studied, studied.progress.draft_sentence)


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
