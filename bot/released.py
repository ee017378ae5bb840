"""Released functions and classes whose arguments have changed since, in terms of today's.

Only `core/old_names.txt` leads here.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from bot import names
from bot.features.care.nudges import decision_on
from bot.features.groups import channel
from bot.features.memory.tools import as_listed
from bot.features.skills.shelf import skill_at
from bot.features.speaking import answering, listening, notes
from bot.features.study import typed, verdicts
from bot.features.tutor import drafts, material, preparing
from bot.features.tutor.dictionary import entry_for
from bot.routing import forms
from bot.routing.group_chat import GroupChat
from bot.routing.payloads import Signal
from bot.routing.routes import CATALOGUE
from bot.routing.turn import Turn
from bot.services import Services
from bot.toolbox.desk import ChatDesk, ChatRun
from core.accounts.archive.model import archived_tables
from core.agent import specialists
from core.agent.model import Message
from core.agent.run import TurnModel, check_running
from core.agent.store import Step, Trace, traces
from core.agent.tools import EVERY_ROLE
from core.cards.model import Card
from core.care.deciding import Decision
from core.care.nudges import Nudge
from core.chat import Button, Incoming, Kind, Text
from core.classroom import assigning, fairness
from core.classroom.roster import Seat
from core.classroom.standings import Marking
from core.classroom.store import Homework, Response
from core.collection import editing
from core.db.engine import Tx
from core.groups import answering as round_answers
from core.groups.questions import Asked
from core.groups.store import Answer, Question
from core.language.verdicts import Grade
from core.learners.model import Learner
from core.marking import meaning, prompts
from core.marking.mark import Mark
from core.marking.prompts import Ask, Prompt
from core.marking.readers import Judge, Readers
from core.memory import recall
from core.memory.procedures import Procedure
from core.ports import Platform
from core.quiz import answers, flow, steps
from core.quiz.answers import Arrival, Marked
from core.quiz.store import Phase, Quiz
from core.review import log
from core.review.model import Progress, Review, StudyCard
from core.speech.model import Hearing
from core.teaching.builtin import Skill
from core.teaching.skills import Shelf

T = TypeVar("T")

PLAIN = archived_tables()
_SOFTENERS = (
    "please just really quite rather very still already perhaps maybe probably possibly actually only "
    "almost slightly roughly briefly kindly also even yet"
)
SOFTENERS = frozenset(_SOFTENERS.split())
SAME_MEANING = 0.9
SAME_FOR_A_SWAP = 0.98
OTHER_MEANING = 0.2


def look_closer(
    accepted: Sequence[str],
    answer: str,
    rough: Grade,
    language: str,
    judge: Judge | None,
    *,
    loose: bool = False,
    cue: str = "",
) -> Grade:
    return meaning.look_closer(accepted, answer, rough, language, Readers(judge), cue=cue)


def look_closer_at_prompt(prompt: Prompt, answer: str, rough: Grade, judge: Judge | None) -> Grade:
    return prompts.look_closer(prompt, answer, rough, lambda language: Readers(judge))


@dataclass(frozen=True)
class Answered:
    quiz: Quiz
    grade: Grade
    review: Review
    progress: Progress


def _as_answered(quiz: Quiz, marked: Marked) -> Answered:
    return Answered(quiz, marked.mark.grade, marked.review, marked.studied.progress)


def _as_marked(studied: StudyCard, answered: Answered) -> Marked:
    review = answered.review
    prompt = prompts.build(studied, answered.quiz.item.ask)
    is_provisional = prompts.deserves_a_look(prompt, answered.grade, review.answer, spoken=review.spoken)
    given = Mark(answered.grade, review.answer, review.spoken, is_provisional)
    return Marked(replace(studied, progress=answered.progress), prompt, given, review)


def judge(tx: Tx, studied: StudyCard, prompt: Prompt, text: str) -> tuple[Grade, str]:
    given = answers.mark_theirs(tx, studied, prompt, text)
    return given.grade, given.sentence


def answer(
    tx: Tx, learner: Learner, quiz: Quiz, studied: StudyCard, text: str, at: float, latency: float | None
) -> Answered:
    arrival = Arrival(at, latency, quiz.item.typed_in)
    return _as_answered(*answers.take_typed(tx, learner, quiz, studied, text, arrival))


def spoken_answer(
    tx: Tx,
    learner: Learner,
    quiz: Quiz,
    studied: StudyCard,
    judged: tuple[Grade, str],
    at: float,
    latency: float | None,
    note_seconds: float,
) -> Answered:
    prompt = prompts.build(studied, quiz.item.ask)
    given = Mark(*judged, spoken=True)
    arrival = Arrival(at, latency)
    return _as_answered(
        *answers.take_spoken(tx, learner, quiz, studied, prompt, given, arrival, note_seconds)
    )


def settle(tx: Tx, quiz: Quiz, studied: StudyCard, result: Grade, review: Review) -> Answered:
    prompt = prompts.build(studied, quiz.item.ask)
    marked = Marked(studied, prompt, Mark(result, review.answer), replace(review, hinted=quiz.item.hinted))
    return _as_answered(*answers.settle(tx, quiz, marked))


def regrade(tx: Tx, quiz: Quiz, old: Review, result: Grade) -> Answered:
    review, progress = log.regrade(tx, old, result)
    return Answered(steps.with_verdict(quiz, quiz.position, review), result, review, progress)


def report(turn: Turn, studied: StudyCard, answered: Answered, lead: Text = "") -> None:
    verdicts.report_answer(turn, answered.quiz, _as_marked(studied, answered), lead)


def show_verdict(turn: Turn, studied: StudyCard, answered: Answered, lead: Text) -> None:
    verdicts.tell_in_quiz(turn, answered.quiz, _as_marked(studied, answered), lead)


def is_for_the_tutor(turn: Turn, quiz: Quiz) -> bool:
    is_being_asked = quiz.phase == Phase.ASKING and flow.is_under_way(turn.tx, quiz)
    return not is_being_asked and typed.is_a_request(turn, quiz)


def record(
    tx: Tx, learner: Learner, answer: Answer, card: Card, judged: tuple[Grade, str], *, spoken: bool
) -> None:
    asked = Asked(answer.position, card, Question(), prompts.prompt_for(card))
    round_answers.score(tx, learner, answer, asked, Mark(*judged, spoken=spoken))


def streak_line(stage: GroupChat) -> str:
    return channel.streak_line(stage)


def tapped_card(turn: Turn) -> StudyCard:
    return turn.card(turn.number())


def tapped_skill(turn: Turn) -> tuple[Shelf, Skill]:
    return skill_at(turn, turn.number(), turn.number(1, signed=True))


def next_card_button(turn: Turn, studied: StudyCard, action: str) -> Button | None:
    return listening.button_to_next(turn, studied, lambda card_id: Signal(f"{action}:{card_id}"))


def way_name(turn: Turn, sort: str, way: str) -> str:
    return names.way_name(turn.tx, turn.t, Procedure(0, turn.learner.id, "", sort, way), way)


async def hear(services: Services, learner: Learner, event: Incoming, ask: Ask) -> Hearing:
    return await notes.hear_card(services, learner, event, int(event.action.partition(":")[0]), ask)


def queue_note(turn: Turn, studied: StudyCard, purpose: str, *details: object) -> None:
    notes.check_then_hear(turn, studied, Signal(":".join(map(str, (purpose, studied.id, *details)))))


def take_note(turn: Turn) -> bool:
    form = forms.accepting(turn, Kind.VOICE)
    if form is None:
        return answering.take_note(turn)
    turn.argument = turn.learner.awaiting.partition(":")[2]
    form.accepts[Kind.VOICE](turn)
    return True


class Run(ChatRun):
    def __init__(
        self,
        services: Services,
        learner: Learner,
        event: Incoming,
        trace: Trace,
        earlier: Sequence[Step],
        line: TurnModel | None,
    ) -> None:
        super().__init__(ChatDesk(services, learner, event), trace, earlier, line)
        self.services = services
        self.learner = learner
        self.event = event
        self.line = line

    async def in_turn(self, work: Callable[[Turn], T]) -> T:
        def transact(tx: Tx) -> T:
            check_running(tx, self.trace)
            return work(self.desk.turn_in(tx))

        return await self.db.run(transact)


class Drafts(drafts.Drafts):
    def __init__(self, platform: Platform, chat: str, number: int, line: TurnModel) -> None:
        super().__init__(platform, chat, number, line)


async def prepare(run: ChatRun, picture: bytes | None) -> list[Message]:
    return await preparing.messages_for(run, [picture] if picture else [])


async def read(services: Services, event: Incoming, line: TurnModel | None) -> material.Material:
    return await material.read(services, event, line)


async def decide(services: Services, learner: Learner, event: Incoming, nudge: Nudge) -> Decision | None:
    trace = await services.db.run(traces.require, nudge.trace_id)
    return await decision_on(ChatDesk(services, learner, event), nudge, trace)


def named(turn: Turn, words: str) -> StudyCard:
    return editing.only_match(turn.tx, turn.learner.id, words)


def dictionary(turn: Turn, word: str) -> Any:
    return entry_for(word)


def recall_memories(turn: Turn, about: str) -> Any:
    recollection = turn.services.recollection
    found = recollection.search(recollection.index(turn.tx, turn.learner.id), about, turn.tx.now).found
    recall.note_use(turn.tx, found)
    return as_listed(found)


@dataclass(frozen=True)
class Specialist(specialists.Specialist):
    own_tools: str = ""  # With none, it has them all.

    def may_use(self, tool: str) -> bool:
        shared = [name for name, each in CATALOGUE.tools.items() if each.specialists == EVERY_ROLE]
        return not self.own_tools or tool in (*self.own_tools.split(), *shared)


def _with_tools(specialist: specialists.Specialist) -> Specialist:
    own = [
        name
        for name, tool in CATALOGUE.tools.items()
        if specialist.name in tool.specialists and tool.specialists != EVERY_ROLE
    ]
    return Specialist(specialist.name, specialist.prompt, specialist.cue, " ".join(own))


SPECIALISTS = {name: _with_tools(specialist) for name, specialist in specialists.SPECIALISTS.items()}


def choose(request: str, source: str = "") -> Specialist:
    return SPECIALISTS[specialists.choose(request, source).name]


def set_homework(tx: Tx, draft: Homework, seats: Sequence[Seat], count: int) -> Homework:
    draft = replace(draft, count=count)
    return assigning.hand_out(tx, draft, assigning.items_of_each(tx, draft, seats))


def compare_cohorts(
    seats: Sequence[Seat], marked: Sequence[Response], fits: object, label: Callable[[Seat], str]
) -> list[fairness.Cohort]:
    """A seat's gain now comes with it, so the fits are not needed."""
    markings = {seat.pupil.learner_id: Marking() for seat in seats}
    for response in marked:
        markings[response.learner_id] = markings.get(response.learner_id, Marking()).with_answer(response)
    seats = [replace(s, standing=replace(s.standing, marking=markings[s.pupil.learner_id])) for s in seats]
    return fairness.cohorts_by(seats, label)
