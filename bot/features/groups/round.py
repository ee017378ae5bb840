"""Running a round: its prompts, its clock and its reveals."""

from bot.features.groups.channel import START_ROUND, chat_of, place_of, ranking, streak_line, take_part
from bot.features.study import view
from bot.routing.group_chat import GroupChat
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.cards import starter
from core.cards.model import Card
from core.chat import Incoming, Text, bold, lines, paragraphs
from core.db.engine import Tx
from core.groups import membership, rounds, scores
from core.groups.store import Round
from core.language.verdicts import Verdict
from core.marking.correction import correction
from core.marking.prompts import prompt_for

routes = Routes()


class AnswerPrompt(Payload, name="round.answer"):
    round_id: int
    position: int


class MyAnswer(Payload, name="round.mine"):
    round_id: int
    position: int


class RoundClock(Payload, name="round"):
    round_id: int


def _post_prompt(chat: GroupChat, round_: Round, card: Card, lead: Text = "") -> None:
    how = chat.t("round-how-aloud" if chat.group.voice_in_thread else "round-how", seconds=rounds.SECONDS)
    card = starter.as_read(chat.tx, card, chat.t.language)
    question = [f"{round_.position + 1}/{len(round_.card_ids)}  ", view.question(chat.t, prompt_for(card))]
    answer = chat.button("answer", AnswerPrompt(round_.id, round_.position))
    sent = chat.say(paragraphs(lead, question, how), [answer], round_=round_)
    rounds.start_clock(chat.tx, chat.group, round_, sent)


def _standings(chat: GroupChat, round_: Round) -> Text:
    return ranking(chat.t, scores.round_scores(chat.tx, chat.group, round_))


def _go_on(chat: GroupChat, round_: Round, start: int) -> None:
    round_, card = rounds.next_card(chat.tx, round_, start)
    if card:
        _post_prompt(chat, round_, card)
    else:
        result = lines(bold(chat.t("round-over")), _standings(chat, round_))
        chat.say(paragraphs(result, streak_line(chat)), round_=round_)


def _reveal(chat: GroupChat, round_: Round) -> None:
    t = chat.t
    shown = rounds.reveal(chat.tx, chat.group, round_)
    if shown.card:
        counts = [
            f"{view.MARKS[verdict]} {shown.verdicts[verdict]}"
            for verdict in Verdict
            if shown.verdicts[verdict]
        ]
        error = shown.commonest_error
        is_last = round_.position + 1 == len(round_.card_ids)
        chat.say(
            paragraphs(
                lines(
                    [t("round-answer"), " ", bold(shown.card.text)],
                    "  ".join(counts) or t("nobody-answered"),
                    t("commonest-mistake", error=t(f"error-{error}")) if error else "",
                ),
                "" if is_last else _standings(chat, round_),
            ),
            [chat.button("my-answer", MyAnswer(round_.id, round_.position)) if counts else None],
            round_=round_,
        )
    _go_on(chat, round_, round_.position + 1)


def reveal_if_all_answered(tx: Tx, round_id: int) -> None:
    round_ = rounds.with_id(tx, round_id)
    if round_ and not round_.is_over and rounds.can_reveal_early(tx, round_):
        _reveal(GroupChat(tx, membership.with_id(tx, round_.group_id)), round_)


@routes.button(START_ROUND)
def start(turn: Turn) -> None:
    chat = chat_of(turn)
    round_ = rounds.begin(turn.tx, chat.group, place_of(turn).message_id)
    take_part(turn, chat.group)
    _go_on(chat, round_, 0)


@routes.timer(RoundClock)
def ring(tx: Tx, event: Incoming, timer: RoundClock) -> None:
    round_ = rounds.with_id(tx, timer.round_id)
    if round_ is None or round_.is_over:
        return
    chat = GroupChat(tx, membership.with_id(tx, round_.group_id))
    state = rounds.check_clock(tx, chat.group, round_, event.sent_at)
    if state == rounds.Clock.RESTARTED and (card := rounds.card_at(tx, round_, round_.position)):
        _post_prompt(chat, round_, card, chat.t("round-resumed"))
    elif state in (rounds.Clock.UP, rounds.Clock.RESTARTED):
        _reveal(chat, round_)


@routes.button(MyAnswer)
def my_answer(turn: Turn, tap: MyAnswer) -> None:
    """After the reveal, a member's own verdict. Marking it changes their progress, never the score."""
    t = turn.t
    answer, verdict, card = rounds.revealed_answer(turn.tx, tap.round_id, tap.position, turn.learner.id)
    told: list[Text] = [f"{view.MARKS[verdict]} {t('you-said', text=answer.text[:500])}"]
    if verdict != Verdict.CORRECT:
        told.append(correction(answer.text, card.text) or bold(card.text))
    offered = view.own_verdicts(turn, answer.review_id, verdict) if answer.review_id else []
    if offered:
        told.append(t("mark-for-yourself"))
    elif not answer.review_id:
        told.append(t("new-to-you"))
    turn.say(lines(*told), offered)
