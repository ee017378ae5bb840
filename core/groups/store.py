"""Study groups, their members and their rounds."""

from dataclasses import dataclass
from datetime import date, time
from enum import StrEnum

from core.days import study_day
from core.db.archiving import LeftOut
from core.db.records import Records
from core.language.patterns import Pattern
from core.language.verdicts import Error, Verdict

TOPIC_GONE = "topic-gone"
USUAL_LENGTH = 6
USUAL_SECONDS = 45


class QuestionKind(StrEnum):
    """In the order in which a round takes them up."""

    TRANSLATE = "translate"
    MEND = "mend"
    CHOOSE = "choose"
    LISTEN = "listen"


class Effort(StrEnum):
    """What an answer shows of having tried, whatever its verdict."""

    RELATED = "related"
    ASTRAY = "astray"  # Real language, with little of the card's in it.
    TAPPED = "tapped"
    NONSENSE = "nonsense"


@dataclass(frozen=True)
class Server:
    """A Discord server or Telegram group whose members may use the bot."""

    address: str


@dataclass(frozen=True)
class Group:
    id: int
    chat: str
    title: str
    language: str
    zone: str
    # Not a foreign key: a group and its record outlive a deck whose owner leaves.
    deck_id: int
    # Who last proved that they manage the channel, and when.
    manager: str
    managed_at: float
    morning: time | None = time(8)
    evening: time | None = time(20, 30)
    voice_in_thread: bool = False
    is_open: bool = False
    morning_day: date | None = None
    evening_day: date | None = None
    former_chat: str = ""  # Events and buttons from before a move still name it.
    # Why its chat last refused a post, and when its manager was told.
    refusal: str = ""
    refused_at: float = 0.0
    kinds_off: tuple[QuestionKind, ...] = ()
    round_length: int = USUAL_LENGTH
    round_seconds: int = USUAL_SECONDS
    reminder_day: date | None = None

    @property
    def kinds(self) -> list[QuestionKind]:
        return [kind for kind in QuestionKind if kind not in self.kinds_off]

    def day(self, instant: float) -> date:
        return study_day(instant, self.zone)


@dataclass(frozen=True)
class Member:
    group_id: int
    learner_id: int
    name: str
    on_board: bool = True


@dataclass(frozen=True)
class GroupCard:
    group_id: int
    card_id: int
    shown_day: date | None = None
    asked_at: float | None = None
    # The share of answers that missed it, the last time it was asked.
    missed: float = 0.0


@dataclass(frozen=True)
class Question:
    """How a round asks about one of its cards."""

    kind: QuestionKind = QuestionKind.TRANSLATE
    spare: QuestionKind = QuestionKind.TRANSLATE  # Asked instead of listening, if there is no sound.
    choices: tuple[int, ...] = ()  # The cards whose meanings are offered, its own among them.
    faulty: str = ""
    mended: tuple[str, ...] = ()
    pattern: Pattern | None = None


@dataclass(frozen=True)
class Round:
    id: int
    group_id: int
    day: date
    card_ids: tuple[int, ...]
    invitation_id: str  # The message that its thread hangs from.
    position: int = 0
    outbox_id: int = 0
    deadline: float = 0.0
    is_over: bool = False
    questions: tuple[Question, ...] = ()  # A round from before there were kinds has none.
    seconds: int = USUAL_SECONDS
    is_live: bool = True  # Otherwise it was drawn to be played alone, and is over from the start.
    message_id: str = ""  # The one that it edits.
    sound_outbox_id: int = 0  # The message that carries the open question's recording.


@dataclass(frozen=True)
class Recording:
    round_id: int
    position: int
    sound: bytes


@dataclass(frozen=True)
class Answer:
    round_id: int
    position: int
    learner_id: int
    verdict: Verdict | None = None  # None while a voice note is being heard.
    errors: tuple[Error, ...] = ()
    text: str = ""
    review_id: str = ""
    effort: Effort = Effort.RELATED
    counts: bool = True  # For points and as taking part. The member's other answers bear on it.
    is_alone: bool = False


_OF_GROUP = {"group_id": "groups"}
servers = Records(Server, "servers", key=("address",))
groups = Records(Group, "groups", indexes=[("chat",)], locked=True)
members = Records(
    Member,
    "members",
    key=("group_id", "learner_id"),
    parents=_OF_GROUP | {"learner_id": "learners"},
    indexes=[("learner_id",)],
    archive=LeftOut("The group's"),
)
group_cards = Records(
    GroupCard,
    "group_cards",
    key=("group_id", "card_id"),
    parents=_OF_GROUP | {"card_id": "cards"},
    indexes=[("card_id",)],
    archive=LeftOut("The group's"),
)
rounds = Records(Round, "rounds", parents=_OF_GROUP, indexes=[("group_id", "day"), ("is_over",)], locked=True)
recordings = Records(
    Recording, "round_recordings", key=("round_id", "position"), parents={"round_id": "rounds"}
)
answers = Records(
    Answer,
    "round_answers",
    key=("round_id", "position", "learner_id"),
    parents={"round_id": "rounds", "learner_id": "learners"},
    indexes=[("learner_id",)],
    archive=LeftOut("The group's; the review log has the answer"),
)
