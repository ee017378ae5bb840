"""Running a live round in one message: its prompts, its clock and its reveals."""

from bot.features.groups import preparing, view
from bot.features.groups.channel import (
    PLAY_ALONE,
    START_ROUND,
    chat_of,
    place_of,
    ranking,
    streak_line,
    take_part,
)
from bot.features.groups.payloads import MyAnswers
from bot.features.study.view import MARKS
from bot.routing.group_chat import GroupChat
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Row, Turn
from bot.services import Services
from core.chat import Attachment, Incoming, Text, bold, italic, lines, paragraphs
from core.db.engine import Tx
from core.groups import delivery, membership, questions, rounds, scores
from core.groups.questions import Asked
from core.groups.store import Group, Round
from core.language.verdicts import Verdict
from core.learners.model import Learner

routes = Routes()


class BeginRound(Payload, name="round-begin"):
    group_id: int


class RoundClock(Payload, name="round"):
    round_id: int


def _show(chat: GroupChat, round_: Round, text: Text, row: Row, note: Attachment | None = None) -> int:
    edits = delivery.message_of(chat.tx, chat.group, round_)
    spent = delivery.note_apart(chat.tx, chat.group, round_)
    return chat.say(text, row, round_=round_, edits=edits, deletes=spent, attachment=note)


def _how(chat: GroupChat, round_: Round, asked: Asked) -> str:
    if asked.choices:
        return chat.t("round-how-tap", seconds=round_.seconds)
    return chat.t("round-how-aloud" if chat.group.voice_in_thread else "round-how", seconds=round_.seconds)


def _ask(chat: GroupChat, round_: Round, lead: Text) -> bool:
    """Whether the open question still has its card."""
    round_ = questions.made_ready(chat.tx, round_, round_.position)
    asked = questions.asked_at(chat.tx, round_, round_.position, chat.t.language)
    if asked is None:
        return False
    place = view.place(round_, asked.position)
    text = paragraphs(lead, [place, view.question(chat.t, asked)], _how(chat, round_, asked))
    row = view.buttons(chat.t, round_, asked)
    note = view.note(questions.sound_of(chat.tx, round_, asked.position))
    if note and not chat.tx.limits_in(chat.group.chat).edits_files:
        shown = _show(chat, round_, text, row)
        heard = chat.say(f"{place}🎧", row, round_=round_, attachment=note)
    else:
        shown = _show(chat, round_, text, row, note)
        heard = shown if note else 0
    rounds.start_clock(chat.tx, chat.group, round_, shown, heard)
    return True


def _go_on(chat: GroupChat, round_: Round, start: int, revealed: Text = "") -> None:
    t = chat.t
    round_, card = rounds.next_card(chat.tx, round_, start)
    ranked = scores.round_scores(chat.tx, chat.group, round_)
    if card:
        _ask(chat, round_, lines(revealed, view.leaders(ranked)))
        return
    result = lines(bold(t("round-over")), ranking(t, ranked))
    buttons = [chat.button("my-answer", MyAnswers(round_.id)), chat.button("play-alone", PLAY_ALONE)]
    _show(chat, round_, paragraphs(revealed, result, streak_line(chat), t("round-missed-it")), buttons)


def _revealed(chat: GroupChat, round_: Round, position: int, shown: rounds.Reveal) -> Text:
    t = chat.t
    asked = questions.asked_at(chat.tx, round_, position, t.language)
    if asked is None:
        return ""
    counts = [f"{MARKS[verdict]} {shown.verdicts[verdict]}" for verdict in Verdict if shown.verdicts[verdict]]
    error = shown.commonest_error
    return lines(
        t("round-answer", number=position + 1),
        view.solution(t, asked),
        "  ".join(counts) or t("nobody-answered"),
        t("commonest-mistake", error=t(f"error-{error}")) if error else "",
    )


def _reveal(chat: GroupChat, round_: Round) -> None:
    shown = rounds.reveal(chat.tx, chat.group, round_)
    _go_on(chat, round_, round_.position + 1, _revealed(chat, round_, round_.position, shown))


def reveal_if_all_answered(tx: Tx, round_id: int) -> None:
    round_ = rounds.with_id(tx, round_id)
    if round_ and not round_.is_over and rounds.can_reveal_early(tx, round_):
        _reveal(GroupChat(tx, membership.with_id(tx, round_.group_id)), round_)


def go_on_without_sound(tx: Tx, group: Group) -> bool:
    """Whether what the chat refused was a recording, which the round can do without."""
    round_ = rounds.open_round(tx, group)
    if round_ is None or not delivery.sound_was_refused(tx, round_):
        return False
    questions.do_without_sound(tx, round_)
    chat = GroupChat(tx, group)
    last = round_.position - 1  # Its reveal may have been refused along with the sound.
    revealed = _revealed(chat, round_, last, rounds.tally(tx, round_, last)) if last >= 0 else ""
    return _ask(chat, round_, paragraphs(revealed, italic(chat.t("round-sound-refused"))))


@routes.button(START_ROUND)
def start(turn: Turn) -> None:
    group = chat_of(turn).group
    rounds.check_none_is_open(turn.tx, group)
    take_part(turn, group)
    turn.later(BeginRound(group.id), lane=f"round-begin:{group.id}")


@routes.task(BeginRound)
async def begin(services: Services, learner: Learner, event: Incoming, asked: BeginRound) -> Handler:
    prepared = await preparing.prepare(services, asked.group_id)

    def report(turn: Turn) -> None:
        chat = chat_of(turn)
        round_ = rounds.begin(turn.tx, chat.group, place_of(turn).message_id, prepared.drawn)
        preparing.add_sound(turn, round_, prepared)
        _go_on(chat, round_, 0)

    return report


@routes.timer(RoundClock)
def ring(tx: Tx, event: Incoming, timer: RoundClock) -> None:
    round_ = rounds.with_id(tx, timer.round_id)
    if round_ is None or round_.is_over:
        return
    chat = GroupChat(tx, membership.with_id(tx, round_.group_id))
    state = rounds.check_clock(tx, chat.group, round_, event.sent_at)
    if state == rounds.Clock.RESTARTED and _ask(chat, round_, chat.t("round-resumed")):
        return
    if state in (rounds.Clock.UP, rounds.Clock.RESTARTED):
        _reveal(chat, round_)
