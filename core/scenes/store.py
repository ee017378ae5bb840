"""A learner's rehearsals, under way and past."""

from dataclasses import dataclass, field
from enum import StrEnum

from core.db.archiving import Archived, LeftOut
from core.db.engine import Tx
from core.db.records import Records
from core.errors import Refusal
from core.language.patterns import Finding
from core.speech.fluency import Fluency

# A scene that has been left for longer takes no more replies, until /rehearse brings it back.
WAITS_FOR = 12 * 3600


class Stage(StrEnum):
    WAITING = "waiting"  # For the other member, in a duet.
    PLAYING = "playing"
    ENDED = "ended"  # Its debrief is on the way.
    DEBRIEFED = "debriefed"
    DROPPED = "dropped"


class Part(StrEnum):
    SOLO = "solo"
    HOMEWORK = "homework"
    RETRY = "retry"  # One turn of an earlier rehearsal.
    LEAD = "lead"
    COUNTERPART = "counterpart"


@dataclass(frozen=True)
class Brief:
    """What the learner is told beforehand, in their language."""

    title: str
    counterpart: str
    setting: str
    goals: dict[str, str]


@dataclass(frozen=True)
class Exchange:
    beat: str  # Empty if a model wrote the line.
    line: str
    reply: str
    # Which of the beat's moves it made. A model's beats have none, and nor has a reply that missed.
    move: int | None = None
    is_understood: bool = True
    help: int = 0
    fluency: Fluency | None = None
    missed: tuple[str, ...] = ()  # Their earlier tries, which the script did not understand.


@dataclass(frozen=True)
class Met:
    quote: str
    is_copied: bool = False  # The model answer was showing.


@dataclass(frozen=True)
class Fix:
    exchange: int
    said: str
    corrected: str
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class Rehearsal:
    id: int
    learner_id: int
    began_at: float
    touched_at: float
    scene: str  # Empty for a situation of the learner's own.
    brief: Brief
    beat: str
    line: str  # What waits for a reply.
    part: Part = Part.SOLO
    stage: Stage = Stage.PLAYING
    is_harder: bool = False
    hides_text: bool = False
    improvises: bool = False
    help: int = 0  # How much they have had with this line.
    exchanges: tuple[Exchange, ...] = ()
    met: dict[str, Met] = field(default_factory=dict)
    # English that Mynah has put before them. Saying it back is no recall.
    shown: tuple[str, ...] = ()
    fixes: tuple[Fix, ...] = ()
    is_whole: bool = False  # It was played to its end.
    missed: tuple[str, ...] = ()  # Tries at this line.
    last_said: str = ""  # With its reaction, or the question that followed a miss.

    @property
    def step(self) -> int:
        return len(self.exchanges)

    @property
    def is_alone(self) -> bool:
        return self.part not in (Part.LEAD, Part.COUNTERPART)

    @property
    def own_goals(self) -> list[str]:
        return [goal for goal, met in self.met.items() if not met.is_copied]


@dataclass(frozen=True)
class Duet:
    """Two members of a group, each with a rehearsal of their own."""

    id: int
    group_id: int
    lead_id: int
    counterpart_id: int | None = None


rehearsals = Records(
    Rehearsal,
    "rehearsals",
    parents={"learner_id": "learners"},
    indexes=[("learner_id", "began_at"), ("began_at",)],
    locked=True,
    archive=Archived(same_if=("began_at", "scene", "line")),
)
duets = Records(
    Duet,
    "duets",
    parents={"group_id": "groups", "lead_id": "rehearsals", "counterpart_id": "rehearsals"},
    indexes=[("group_id",), ("lead_id",), ("counterpart_id",)],
    locked=True,
    archive=LeftOut("The group's; each part is in its rehearsal"),
)

_IS_OPEN = rehearsals.c.stage.in_([Stage.WAITING, Stage.PLAYING])
_LATEST_FIRST = [rehearsals.c.began_at.desc(), rehearsals.c.id.desc()]


def theirs(tx: Tx, learner_id: int, rehearsal_id: int) -> Rehearsal:
    found = rehearsals.get(tx, rehearsal_id)
    if found is None or found.learner_id != learner_id:
        raise Refusal("stale-button")
    return found


def unfinished(tx: Tx, learner_id: int) -> Rehearsal | None:
    return rehearsals.first(tx, rehearsals.c.learner_id == learner_id, _IS_OPEN, order=_LATEST_FIRST)


def under_way(tx: Tx, learner_id: int, within: float = WAITS_FOR) -> Rehearsal | None:
    found = unfinished(tx, learner_id)
    return found if found and tx.now - found.touched_at <= within else None


def latest(tx: Tx, learner_id: int, most: int) -> list[Rehearsal]:
    return rehearsals.where(tx, rehearsals.c.learner_id == learner_id, order=_LATEST_FIRST, limit=most)


def begin(tx: Tx, rehearsal: Rehearsal) -> Rehearsal:
    """A learner is in one scene at a time."""
    rehearsals.set_where(tx, rehearsals.c.learner_id == rehearsal.learner_id, _IS_OPEN, stage=Stage.DROPPED)
    return rehearsals.add(tx, rehearsal)


def save(tx: Tx, rehearsal: Rehearsal) -> Rehearsal:
    return rehearsals.change(tx, rehearsals.put(tx, rehearsal), touched_at=tx.now)
