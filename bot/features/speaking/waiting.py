"""What a learner says while their spoken answer waits to be heard."""

from dataclasses import replace

from bot.features.speaking import notes
from bot.features.speaking.answering import HearAnswer, meanwhile_buttons
from bot.features.study import moments
from bot.features.study import quiz as controls
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.marking import prompts
from core.marking.prompts import Prompt
from core.queues import inbox, tasks
from core.queues.jobs import HEARING
from core.quiz import asides, phrases, steps
from core.quiz.asides import Aside
from core.quiz.store import Phase, Quiz
from core.requests.understanding import is_a_request
from core.review.store import find_card

routes = Routes()


def _tell_still_waiting(turn: Turn, quiz: Quiz) -> None:
    seconds = notes.seconds_behind(turn, tasks.count_before(turn.tx, HEARING, turn.learner.id))
    told = turn.t("note-still-waits", seconds=notes.rounded_up(seconds))
    if steps.last_if_being_heard(quiz) is not None:
        told += "\n" + turn.t("note-can-be-withdrawn")
    turn.say(told, meanwhile_buttons(turn, quiz), expects_text=True)


def _is_small_talk(prompt: Prompt, text: str) -> bool:
    """Marked, it would take the place of the note."""
    if asides.may_be_an_answer(prompt, text) or asides.may_solve(prompt, text):
        return False
    is_understood = asides.aside_in(prompt, text) in (Aside.STOP, Aside.UNDO, Aside.WAIT)
    return not (is_understood or phrases.term_asked_about(text) or is_a_request(text))


@routes.on(moments.NOTE_WAITS)
def take_text(turn: Turn, quiz: Quiz) -> bool:
    text = turn.event.text
    studied = find_card(turn.tx, turn.learner.id, quiz.item.card_id) if quiz.phase == Phase.ASKING else None
    prompt = prompts.build(studied, quiz.item.ask) if studied else None
    if prompt and asides.resembles_an_answer(prompt, text):
        return False
    spoken_to = prompt if quiz.item.is_being_heard else None
    if spoken_to and phrases.would_go_on(text):
        controls.go_on(turn, quiz)
    elif phrases.asks_how_long(text) or (spoken_to and _is_small_talk(spoken_to, text)):
        _tell_still_waiting(turn, quiz)
    else:
        return False
    return True


@routes.on(moments.UNDO)
def withdraw_note(turn: Turn, quiz: Quiz) -> bool:
    position = steps.last_if_being_heard(quiz)
    if position is None:
        return False
    card_id = quiz.items[position].card_id
    for task in tasks.waiting_for(turn.tx, turn.learner.id, HearAnswer.name):
        if HearAnswer.read(inbox.unseal(turn.tx, task.payload).action).card_id == card_id:
            tasks.withdraw(turn.tx, task)
    quiz = replace(steps.with_item(quiz, position, is_being_heard=False), position=position)
    controls.go_on(turn, quiz, turn.t("note-withdrawn"))
    return True
