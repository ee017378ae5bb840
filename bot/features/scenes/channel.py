"""What a channel sees of a duet."""

from functools import partial

from bot.features.scenes.payloads import (
    DuetDebrief,
    DuetHint,
    EndDuet,
    JoinDuet,
    SpeakLine,
    TypeLine,
    WriteDebrief,
)
from bot.features.scenes.view import briefing
from bot.routing.group_chat import GroupChat
from bot.routing.turn import Turn
from core.chat import Incoming, Kind, Text, bold, italic, lines, paragraphs, shorten
from core.learners.store import learner_with_id
from core.scenes import duets, play, store
from core.scenes.duets import Pair
from core.scenes.play import Step
from core.scenes.script import Scene
from core.scenes.store import Part, Rehearsal, Stage


def _name(turn: Turn, pair: Pair, part: Rehearsal) -> str:
    return shorten(duets.name_of(turn.tx, pair, part), 32)


def post_invitation(turn: Turn, pair: Pair, scene: Scene) -> None:
    chat = GroupChat(turn.tx, pair.group)
    brief = play.brief_of(scene, pair.group.language)
    wanted = chat.t("duet-invitation", name=_name(turn, pair, pair.lead), counterpart=brief.counterpart)
    chat.say(paragraphs(briefing(chat.t, brief), wanted), [chat.button("duet-join", JoinDuet(pair.id))])


def post_turn(turn: Turn, pair: Pair, said: Text = "") -> None:
    chat = GroupChat(turn.tx, pair.group)
    [part] = [part for part in pair.parts if part.stage == Stage.PLAYING]
    name = _name(turn, pair, part)
    is_lead = part.part == Part.LEAD
    call = (
        chat.t("duet-your-reply", name=name)
        if is_lead
        else lines(chat.t("duet-your-cue", name=name), italic(part.line))
    )
    chat.say(
        paragraphs(said, call),
        [chat.button("duet-type", TypeLine(pair.id)), chat.button("duet-speak", SpeakLine(pair.id))],
        [
            chat.button("scene-hint", DuetHint(pair.id)) if is_lead else None,
            chat.button("scene-finish", EndDuet(pair.id)),
        ],
    )


def end(turn: Turn, pair: Pair, said: Text = "") -> None:
    """Each debrief goes to its player's own chat. The button is for one who has none yet."""
    chat = GroupChat(turn.tx, pair.group)
    played = duets.end(turn.tx, pair)
    for part in played:
        player = learner_with_id(turn.tx, part.learner_id)
        event = Incoming(f"duet:{part.id}", Kind.TEXT, player.home, player.home, turn.tx.now)
        Turn(turn.tx, player, event, turn.services).if_possible(
            partial(Turn.consult, kind=WriteDebrief(part.id))
        )
    if pair.group.is_open:
        chat.say(
            paragraphs(said, chat.t("duet-ended" if played else "duet-called-off")),
            [chat.button("duet-debrief", DuetDebrief(pair.id)) if played else None],
        )


def post_line(turn: Turn, pair: Pair, step: Step, words: str) -> None:
    said: Text = [bold(_name(turn, pair, step.rehearsal)), f": {words}"]
    if step.rehearsal.stage == Stage.ENDED:
        store.save(turn.tx, step.rehearsal)
        end(turn, duets.with_id(turn.tx, pair.id), lines(said, f"🗣 {step.says}" if step.says else ""))
    else:
        post_turn(turn, duets.pass_turn(turn.tx, pair, step), said)
