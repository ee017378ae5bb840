"""What is said at a prompt and is not its answer: a question, a plea for time, a "?"."""

from bot.features.study import explaining
from bot.features.study import quiz as controls
from bot.routing.turn import Turn
from core.agent.intents import is_a_known_request
from core.chat import Text, bold, lines, paragraphs
from core.collection import editing
from core.language import chinese_words
from core.language.chinese_words import glosses
from core.language.normalise import fold, has_han
from core.marking.prompts import Prompt
from core.quiz import afterwards, asides, flow, phrases
from core.quiz.asides import Aside
from core.quiz.store import Quiz
from core.requests.understanding import is_a_request
from core.review.model import StudyCard


def _from_their_cards(turn: Turn, term: str, asked: StudyCard) -> Text:
    """A card shows the term at work, in their own language, which the dictionary does not."""
    if has_han(term):
        return lines(bold(term), ", ".join(sorted(glosses(fold(term), 3)))) if glosses(fold(term)) else ""
    if " " not in term and (words := chinese_words.words_for(term, asked.card.meaning)):
        return lines(bold(term), turn.t.own("、".join(words)))
    showing = [asked, *editing.matches(turn.tx, turn.learner.id, term, 3)]
    card = next((s.card for s in showing if f" {fold(term)}" in f" {fold(s.card.text)}"), None)
    return lines(turn.t("term-in-card", term=term), bold(card.text), card.meaning) if card else ""


def _answer_question(turn: Turn, quiz: Quiz, studied: StudyCard) -> bool:
    """False if it is the tutor's to answer."""
    text = turn.event.text
    term = phrases.term_asked_about(text)
    card = studied.card
    if term and fold(term) in fold(f"{card.text} {card.meaning}"):
        flow.give_hint(turn.tx, quiz)
    flow.interrupt(turn.tx, turn.learner)
    if turn.has_model and not card.private:
        return False
    if told := term and _from_their_cards(turn, term, studied):
        turn.say(paragraphs(told, turn.t("prompt-still-open")), expects_text=True)
    elif is_a_request(text):
        return False
    else:
        turn.say(turn.t("cannot-answer-that"), controls.controls_of(turn, quiz), expects_text=True)
    return True


def _let_them_talk(turn: Turn, quiz: Quiz) -> bool:
    flow.interrupt(turn.tx, turn.learner)
    if is_a_request(turn.event.text):
        return False
    turn.say(turn.t("answer-in-english"), controls.controls_of(turn, quiz), expects_text=True)
    return True


def take(turn: Turn, quiz: Quiz, studied: StudyCard, aside: Aside) -> bool:
    """Whether it has been dealt with."""
    if aside == Aside.QUESTION:
        return _answer_question(turn, quiz, studied)
    if aside == Aside.TALK:
        return _let_them_talk(turn, quiz)
    if aside == Aside.STOP:
        controls.stop(turn)
    elif aside == Aside.UNDO:
        controls.undo(turn)
    elif aside == Aside.WAIT:
        turn.say(turn.t("take-your-time"), [controls.next_button(turn, flow.hold(turn.tx, quiz))])
    elif aside == Aside.WHY and (answered := afterwards.latest(turn.tx, turn.learner, turn.event.sent_at)):
        explaining.explain(turn, answered)
    else:
        controls.hint(turn)
    return True


def is_request(prompt: Prompt, text: str) -> bool:
    """In the language of the answer, `remember that…` may be an answer."""
    return not asides.is_in_its_language(prompt, text) and is_a_known_request(text)
