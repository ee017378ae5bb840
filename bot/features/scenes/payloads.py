"""What the scenes' buttons and forms carry. The number is a rehearsal's, or a duet's."""

from bot.routing.payloads import Payload, Signal
from core.scenes.script import SceneKind

BROWSE = Signal("scene.kinds")
DESCRIBE = Signal("scene.describe")


class ListScenes(Payload, name="scene.list"):
    kind: SceneKind


class AwaitReply(Payload, name="scene.reply"):
    rehearsal_id: int


class AskForHelp(Payload, name="scene.hint"):
    rehearsal_id: int
    step: int


class HideText(Payload, name="scene.hide"):
    rehearsal_id: int
    hides: bool


class RevealLine(Payload, name="scene.reveal"):
    rehearsal_id: int


class Finish(Payload, name="scene.finish"):
    rehearsal_id: int


class WriteDebrief(Payload, name="scene-debrief"):
    rehearsal_id: int


class Retry(Payload, name="scene.retry"):
    rehearsal_id: int
    exchange: int


class MakeHarder(Payload, name="scene.harder"):
    rehearsal_id: int


class AddFixes(Payload, name="scene.fixes"):
    rehearsal_id: int


class JoinDuet(Payload, name="duet.join"):
    duet_id: int


class TypeLine(Payload, name="duet.type"):
    duet_id: int


class SpeakLine(Payload, name="duet.speak"):
    duet_id: int


class DuetHint(Payload, name="duet.hint"):
    duet_id: int


class EndDuet(Payload, name="duet.end"):
    duet_id: int


class DuetDebrief(Payload, name="duet.debrief"):
    duet_id: int
