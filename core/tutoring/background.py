"""What the tutor knows as a turn begins."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.agent.store import Trace
from core.classroom.profile import profile_of
from core.classroom.store import places_of
from core.db.engine import Tx
from core.groups.membership import group_at
from core.learners.model import Learner
from core.marking import prompts
from core.memory import history, procedures
from core.memory.procedures import Procedure
from core.memory.store import Memory
from core.quiz import afterwards, flow
from core.quiz.store import Phase
from core.review.model import StudyCard
from core.review.store import find_card
from core.teaching import depth, skills
from core.teaching.builtin import Skill
from core.teaching.skills import Shelf

EXPLAINING = ("questions", "marking")


@dataclass
class Background:
    skills: list[Skill] = field(default_factory=list)
    earlier: list[history.Exchange] = field(default_factory=list)
    summaries: list[Memory] = field(default_factory=list)
    procedures: list[Procedure] = field(default_factory=list)
    card: StudyCard | None = None
    mastery: float | None = None
    in_quiz: str = ""  # The prompt that is open, or the answer just marked.


def _style(tx: Tx, trace: Trace, shelf: Shelf, tried: Sequence[Procedure]) -> list[Skill]:
    """The one asked for again, else those attached, else the one that has worked best."""
    if not (trace.style and trace.again_of) and (attached := skills.attached_to(tx, shelf, trace.specialist)):
        return attached
    wanted = trace.style
    proven = procedures.best(tried, procedures.STYLE)
    if not wanted and proven and int(proven.way) not in shelf.hidden:
        wanted = int(proven.way)
    if not wanted:
        return []
    return [skill for skill in skills.on_shelf(tx, shelf) if skills.place_of_skill(skill) == wanted]


def _shelf(tx: Tx, learner: Learner, trace: Trace) -> Shelf:
    """A class's choice stands in where the learner has made none."""
    own = skills.shelf_of(tx, learner_id=learner.id)
    if own.attached.get(trace.specialist) or trace.again_of:
        return own
    taught = (skills.shelf_of(tx, group_id=pupil.group_id) for pupil in places_of(tx, learner.id))
    return next((shelf for shelf in taught if shelf.attached.get(trace.specialist)), own)


def _in_quiz(tx: Tx, learner: Learner, at: float) -> str:
    quiz = flow.current(tx, learner, at)
    told = []
    if (answered := afterwards.latest(tx, learner, at)) and not answered.studied.card.private:
        review = answered.review
        told.append(
            f"They were asked {answered.prompt.cue!r}, where the card has {answered.prompt.accepted[0]!r}. "
            f"They answered {review.answer[:300]!r}, which was marked {review.verdict}."
        )
    is_asking = quiz is not None and quiz.phase == Phase.ASKING and flow.is_under_way(tx, quiz)
    studied = find_card(tx, learner.id, quiz.item.card_id) if quiz and is_asking else None
    if quiz and studied and not studied.card.private:
        cue = prompts.build(studied, quiz.item.ask).cue
        told.append(f"They have yet to answer the prompt {cue!r}: help, but do not give the whole answer.")
    return " ".join(told)


def background_of(tx: Tx, learner: Learner, trace: Trace) -> Background:
    if trace.group:
        group = group_at(tx, trace.group)
        return Background(_style(tx, trace, skills.shelf_of(tx, group_id=group.id), ()) if group else [])
    tried = procedures.of(tx, learner.id, trace.specialist)
    card = depth.card_in(tx, learner, trace.request)
    mastery = profile_of(tx, learner.id).mastery if trace.specialist in EXPLAINING else {}
    return Background(
        skills=_style(tx, trace, _shelf(tx, learner, trace), tried),
        earlier=[
            e for e in history.working(tx, learner.id) if not trace.again_of or e.trace_id < trace.again_of
        ],
        summaries=history.recent_summaries(tx, learner.id),
        procedures=tried,
        card=card,
        mastery=depth.mastery_for(trace.request, card, mastery),
        in_quiz=_in_quiz(tx, learner, trace.at),
    )
