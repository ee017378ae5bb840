"""/words: a round in one message, which each tap edits."""

from dataclasses import replace

from bot.features.links import OFFER_EXAMS
from bot.features.speaking.listening import Speak
from bot.features.study import moments
from bot.features.words import view
from bot.features.words.view import Act, NotKnown
from bot.routing.payloads import button, command
from bot.routing.routes import Routes
from bot.routing.turn import Row, Turn, compose
from core.care import after_quiz
from core.chat import Kind, Outgoing, Text, paragraphs, platform_of, shorten
from core.errors import Refusal
from core.learners import preferences
from core.learners.model import WORDS_RANGE
from core.queues import outbox
from core.review.store import find_card
from core.words import owed, rounds
from core.words.store import Round

routes = Routes()

_EXTRA = 10


def _in_place(turn: Turn, round_: Round, text: Text, rows: list[Row]) -> Outgoing:
    """A typed answer is taken down where the platform allows. Elsewhere the round moves below it."""
    event = turn.event
    message = Outgoing(event.chat, compose(text, rows))
    if round_.notes_below > rounds.MOST_NOTES_BELOW:
        return message
    if event.kind == Kind.TAP:
        return replace(message, edits=event.message_id)
    if platform_of(event.chat) == "telegram" and (
        shown := outbox.place_of(turn.tx, round_.outbox_id, event.chat)
    ):
        return replace(message, edits=shown, deletes=event.message_id)
    return message


def show(turn: Turn, round_: Round, lead: Text = "", extra: Row = (), *, afresh: bool = False) -> None:
    if not round_.steps:
        after_quiz.note_words_finished(turn.tx, turn.learner)
    text, rows = (view.step if round_.steps else view.summary)(turn, round_)
    text, rows = paragraphs(lead, text), [*rows, extra]
    message = (
        Outgoing(turn.event.chat, compose(text, rows)) if afresh else _in_place(turn, round_, text, rows)
    )
    rounds.note_shown(turn.tx, round_, turn.send(message), is_new_message=not message.edits)


def start(turn: Turn, lead: Text = "", *, spelling: bool = False, extra: int = 0) -> None:
    held = None if spelling or extra else rounds.current(turn.tx, turn.learner)
    round_ = (
        rounds.resume(turn.tx, held)
        if held
        else rounds.begin(turn.tx, turn.learner, spelling=spelling, extra=extra)
    )
    if round_:
        show(turn, round_, lead, afresh=True)
    else:
        text, rows = view.what_is_left(turn)
        turn.say(paragraphs(lead, text), *rows)


def set_count(turn: Turn, typed: str) -> None:
    count = preferences.whole_number(typed, *WORDS_RANGE)
    turn.learner = rounds.set_daily_count(turn.tx, turn.learner, count)
    turn.say(turn.t("words-a-day", count=count), [turn.button("study-words", command("words"))])


@routes.command("words", option="count")
def words(turn: Turn) -> None:
    t = turn.t
    if turn.argument:
        set_count(turn, turn.argument)
    elif owed.word_decks(turn.tx, turn.learner.id):
        start(turn)
    elif owed.take_up_word_lists(turn.tx, turn.learner.id):
        start(turn, t("words-from-now-on"))
    elif turn.services.dictionary.has_exams:
        turn.say(t("no-word-list"), [turn.button("exam-decks", OFFER_EXAMS)])
    else:
        raise Refusal("no-ecdict")


@routes.button(view.SPELL)
def spell(turn: Turn) -> None:
    start(turn, spelling=True)


@routes.button(view.MORE)
def more(turn: Turn) -> None:
    start(turn, extra=_EXTRA)


@routes.on(moments.ONLY_WORDS)
def in_place_of_cards(turn: Turn) -> bool:
    if has_words := bool(owed.word_decks(turn.tx, turn.learner.id)):
        start(turn)
    return has_words


def stop(turn: Turn, round_: Round) -> None:
    told = turn.t("words-paused", done=round_.size - round_.left, size=round_.size)
    turn.send(
        _in_place(turn, rounds.pause(turn.tx, round_), told, [[turn.button("words-go-on", command("words"))]])
    )


def do(turn: Turn, round_: Round, act: str) -> None:
    tx = turn.tx
    card = rounds.card_of(tx, round_).card
    if act == "hear":
        rounds.note_heard(tx, round_)
        turn.later(Speak(card.id, "normal"))
    elif act == "stop":
        stop(turn, round_)
    elif act == "next":
        show(turn, rounds.meet(tx, round_))
    elif act == "know":
        back = button(turn.t("word-not-known", word=shorten(card.text, 25)), NotKnown(card.id))
        show(turn, rounds.know(tx, round_), turn.t("word-skipped", word=card.text), [back])
    elif act == "unsure":
        round_, missed = rounds.give_up(tx, turn.learner, round_)
        show(turn, round_, view.result(turn, missed))
    elif act.isdecimal():
        round_, answered = rounds.pick(tx, turn.learner, round_, int(act))
        show(turn, round_, view.result(turn, answered) if answered else "")
    else:
        raise Refusal("stale-button")


@routes.button(Act)
def tap(turn: Turn, tapped: Act) -> None:
    """A second tap on a screen that has gone only shows the one that has come."""
    round_ = rounds.current(turn.tx, turn.learner)
    if round_ is None:
        text, rows = view.what_is_left(turn)
        turn.say(text, *rows)
    elif round_.is_paused or not find_card(turn.tx, turn.learner.id, round_.steps[0].card_id):
        show(turn, rounds.resume(turn.tx, round_))
    elif round_.screen != tapped.screen:
        show(turn, round_)
    else:
        do(turn, round_, tapped.act)


@routes.button(NotKnown)
def not_known(turn: Turn, tapped: NotKnown) -> None:
    show(turn, rounds.take_back_known(turn.tx, turn.learner, tapped.card_id))
