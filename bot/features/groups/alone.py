"""Playing the day's round alone: privately, a question at a time, and with no clock."""

from bot.features.groups import preparing, view
from bot.features.groups.channel import chat_of, streak_line, take_part
from bot.features.groups.payloads import AnswerAlone
from bot.routing.group_chat import GroupChat
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.chat import Incoming, Text, bold, lines, paragraphs
from core.groups import membership, questions, scores, solo
from core.groups.store import Round
from core.learners.model import Learner

routes = Routes()


class BeginAlone(Payload, name="alone-begin"):
    group_id: int


def _sum_up(turn: Turn, round_: Round) -> None:
    t = turn.t
    group = membership.with_id(turn.tx, round_.group_id)
    points = scores.round_points(turn.tx, round_).get(turn.learner.id)
    if points is None:
        turn.say(t("alone-not-counted"))
        return
    done = t("alone-done", points=f"{points:g}", count=len(round_.card_ids))
    turn.say(lines(bold(done), t("alone-counted"), streak_line(GroupChat(turn.tx, group), t)))


def go_on(turn: Turn, round_: Round, lead: Text = "") -> None:
    asked = solo.next_question(turn.tx, round_, turn.learner.id, turn.learner.language)
    if asked is None:
        _sum_up(turn, round_)
        return
    # Where replies show privately in the channel, what is typed there would not be private.
    is_in_a_dm = not (turn.event.place and turn.event.token)
    if is_in_a_dm:
        turn.expect(AnswerAlone(round_.id, asked.position))
    turn.say(
        paragraphs(lead, [view.place(round_, asked.position), view.question(turn.t, asked)]),
        view.buttons(turn.t, round_, asked, is_alone=True),
        expects_text=is_in_a_dm,
        attachment=view.note(questions.sound_of(turn.tx, round_, asked.position)),
    )


@routes.command("group solo", for_groups=True)
def play(turn: Turn) -> None:
    group = chat_of(turn).group
    round_ = solo.begin(turn.tx, group, turn.learner.id)
    take_part(turn, group)
    if round_:
        go_on(turn, round_, turn.t("alone-intro"))
    else:
        turn.later(BeginAlone(group.id), lane=f"alone-begin:{group.id}")


@routes.task(BeginAlone)
async def begin(services: Services, learner: Learner, event: Incoming, asked: BeginAlone) -> Handler:
    prepared = await preparing.prepare(services, asked.group_id)

    def report(turn: Turn) -> None:
        group = chat_of(turn).group
        round_ = solo.begin(turn.tx, group, turn.learner.id)  # Someone else may have been quicker.
        if round_ is None:
            round_ = solo.add_round(turn.tx, group, prepared.drawn)
            preparing.add_sound(turn, round_, prepared)
        go_on(turn, round_, turn.t("alone-intro"))

    return report
