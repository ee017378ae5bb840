"""Playing a round of words. Each transition saves it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import OSA

from core.cards.model import Card
from core.cards.store import cards
from core.days import ONE_DAY
from core.db.engine import Tx
from core.errors import Refusal
from core.language.normalise import fold
from core.language.verdicts import Grade, Verdict
from core.learners import preferences
from core.learners.model import Learner
from core.marking import prompts
from core.marking.mark import mark
from core.marking.prompts import Ask
from core.review import log
from core.review.model import StudyCard
from core.review.store import find_card, personalise, study_card, study_cards
from core.words import options, owed
from core.words.store import Round, Stage, Step, rounds

MOST_WORDS = 50
IDLE_SECONDS = 300
MOST_NOTES_BELOW = 2
_MET_TOGETHER = 5
_COMES_BACK_AFTER = 4  # Steps.
_MOST_MISSES = 2
_LONGEST_COUNTED = 30  # Seconds. A longer wait was spent on something else.
_OTHERS = 24


@dataclass(frozen=True)
class Answered:
    studied: StudyCard
    verdict: Verdict
    given: str


def current(tx: Tx, learner: Learner) -> Round | None:
    held = rounds.get(tx, learner.id)
    return held if held and held.steps and held.day == learner.day(tx.now) else None


def under_way(tx: Tx, learner: Learner) -> Round | None:
    held = current(tx, learner)
    return held if held and not held.is_paused and tx.now - held.touched_at <= IDLE_SECONDS else None


def _stage_when_due(studied: StudyCard) -> Stage:
    is_shaky = studied.progress.failed or not studied.progress.attempts
    is_chosen = studied.is_asked_for_meaning and (is_shaky or not studied.is_asked_for_text)
    return Stage.CHOOSE if is_chosen else Stage.SPELL


def _steps_for_new(new: Sequence[StudyCard], chance: random.Random) -> list[Step]:
    steps = []
    for start in range(0, len(new), _MET_TOGETHER):
        group = list(new[start : start + _MET_TOGETHER])
        steps += [Step(studied.id, Stage.MEET) for studied in group]
        # The one that was just on the screen is not asked first.
        asked = [*chance.sample(group[:-1], len(group) - 1), group[-1]]
        steps += [Step(studied.id, _stage_when_due(studied)) for studied in asked]
    return steps


def begin(tx: Tx, learner: Learner, *, spelling: bool = False, extra: int = 0) -> Round | None:
    """Due words and then new ones; or, with none of those left, today's new ones to spell."""
    due = [] if spelling else owed.due(tx, learner, MOST_WORDS)
    room = 0 if spelling else min(MOST_WORDS - len(due), extra or owed.today(tx, learner).new)
    before = rounds.get(tx, learner.id)
    screen = before.screen if before else 0
    steps = [Step(studied.id, _stage_when_due(studied)) for studied in due]
    steps += _steps_for_new(owed.unseen(tx, learner, room), random.Random(screen))
    steps = steps or [Step(studied.id, Stage.SPELL) for studied in owed.unspelt(tx, learner, MOST_WORDS)]
    if not steps:
        return None
    begun = Round(learner.id, learner.day(tx.now), tuple(steps), 0, tx.now, screen)
    return _move_on(tx, replace(begun, size=begun.left), steps)


def _others(tx: Tx, learner_id: int, card: Card, chance: random.Random) -> list[Card]:
    """A stretch of the deck from near a random place."""
    first = cards.first(tx, cards.c.deck_id == card.deck_id, order=[cards.c.id])
    start = chance.randint(first.id if first else 0, card.id)
    alike = (
        cards.c.deck_id == card.deck_id,
        cards.c.id != card.id,
        cards.c.meaning_language == card.meaning_language,
    )
    found = study_cards(tx, learner_id, *alike, cards.c.id >= start, limit=_OTHERS)
    if len(found) < _OTHERS:
        found += study_cards(tx, learner_id, *alike, cards.c.id < start, limit=_OTHERS)
    return [studied.card for studied in found]


def _move_on(tx: Tx, round_: Round, steps: Sequence[Step]) -> Round:
    """To the first of `steps` whose card is still in play."""
    took = min(tx.now - round_.touched_at, _LONGEST_COUNTED)
    round_ = replace(round_, screen=round_.screen + 1, touched_at=tx.now, seconds=round_.seconds + took)
    round_ = replace(round_, options=(), right=(), spelt="", is_paused=False)
    for place, step in enumerate(steps):
        studied = find_card(tx, round_.learner_id, step.card_id)
        if studied is None or studied.progress.suspended:
            continue
        if step.stage != Stage.MEET:
            chance = random.Random(f"{round_.learner_id}:{round_.screen}")
            offer = options.meanings if step.stage == Stage.CHOOSE else options.tiles
            labels, right = offer(studied.card, _others(tx, round_.learner_id, studied.card, chance), chance)
            round_ = replace(round_, options=labels, right=right)
        return rounds.put(tx, replace(round_, steps=tuple(steps[place:])))
    return rounds.put(tx, replace(round_, steps=()))


def set_daily_count(tx: Tx, learner: Learner, count: int | None) -> Learner:
    """An open round was made for the old count, so the next is made afresh. Its answers stay."""
    if held := current(tx, learner):
        rounds.change(tx, held, steps=())
    return preferences.choose(tx, learner, words=count)


def resume(tx: Tx, round_: Round) -> Round:
    return _move_on(tx, replace(round_, touched_at=tx.now), round_.steps)


def pause(tx: Tx, round_: Round) -> Round:
    return rounds.put(tx, replace(round_, is_paused=True, screen=round_.screen + 1))


def note_shown(tx: Tx, round_: Round, outbox_id: int, *, is_new_message: bool) -> None:
    rounds.change(tx, round_, outbox_id=outbox_id, notes_below=0 if is_new_message else round_.notes_below)


def note_heard(tx: Tx, round_: Round) -> None:
    rounds.change(tx, round_, notes_below=round_.notes_below + 1)


def note_pushed_up(tx: Tx, round_: Round) -> None:
    """By talk of something else, so its next screen is a new message."""
    rounds.change(tx, round_, notes_below=MOST_NOTES_BELOW + 1)


def card_of(tx: Tx, round_: Round) -> StudyCard:
    return study_card(tx, round_.learner_id, round_.steps[0].card_id)


def meet(tx: Tx, round_: Round) -> Round:
    if (studied := card_of(tx, round_)).progress.introduced_day is None:
        personalise(tx, studied, introduced_day=round_.day, due_day=round_.day + ONE_DAY)
    return _move_on(tx, round_, round_.steps[1:])


def know(tx: Tx, round_: Round) -> Round:
    """It is suspended, so it takes none of the day's places and does not come back."""
    studied = personalise(tx, card_of(tx, round_), suspended=True)
    rest = [step for step in round_.steps if step.card_id != studied.id]
    return _move_on(tx, replace(round_, known=(*round_.known, studied.id)), rest)


def take_back_known(tx: Tx, learner: Learner, card_id: int) -> Round:
    round_ = rounds.get(tx, learner.id)
    if round_ is None or round_.day != learner.day(tx.now) or card_id not in round_.known:
        raise Refusal("stale-button")
    studied = personalise(tx, study_card(tx, learner.id, card_id), suspended=False)
    steps = _with_later(round_.steps, Step(card_id, _stage_when_due(studied)))
    known = tuple(each for each in round_.known if each != card_id)
    return _move_on(tx, replace(round_, known=known), [Step(card_id, Stage.MEET), *steps])


def _with_later(steps: Sequence[Step], step: Step) -> list[Step]:
    return [*steps[:_COMES_BACK_AFTER], step, *steps[_COMES_BACK_AFTER:]]


def _answer(
    tx: Tx, learner: Learner, round_: Round, verdict: Verdict, given: str, *, was_offered: bool
) -> tuple[Round, Answered]:
    step, *rest = round_.steps
    studied = card_of(tx, round_)
    ask = Ask.MEANING if step.stage == Stage.CHOOSE else Ask.RECALL
    review = log.new_review(learner, studied.id, tx.now, ask, given, Grade(verdict, ""))
    # Picking out a word that was met or missed a moment ago proves little, so it returns tomorrow.
    is_easy = was_offered and (studied.progress.failed or not studied.progress.attempts)
    took = min(tx.now - round_.touched_at, _LONGEST_COUNTED)
    _, state = log.record(tx, studied.progress, replace(review, hinted=is_easy, latency=took))
    if verdict != Verdict.CORRECT:
        round_ = replace(round_, missed=tuple(dict.fromkeys((*round_.missed, studied.id))))
        if step.misses < _MOST_MISSES:
            rest = _with_later(rest, replace(step, misses=step.misses + 1))
    return _move_on(tx, round_, rest), Answered(replace(studied, progress=state), verdict, given)


def give_up(tx: Tx, learner: Learner, round_: Round) -> tuple[Round, Answered]:
    return _answer(tx, learner, round_, Verdict.WRONG, "", was_offered=False)


def pick(tx: Tx, learner: Learner, round_: Round, option: int) -> tuple[Round, Answered | None]:
    """There is no answer yet while a word has more pieces to come."""
    if option >= len(round_.options):
        raise Refusal("stale-button")
    given = round_.spelt + round_.options[option]
    if option != round_.right[0]:
        return _answer(tx, learner, round_, Verdict.WRONG, given, was_offered=True)
    if len(round_.right) == 1:
        return _answer(tx, learner, round_, Verdict.CORRECT, given, was_offered=True)
    card = card_of(tx, round_).card
    spelt = "".join(options.pieces_of(card.text, card.text_language)[: 1 - len(round_.right)])
    return rounds.put(
        tx, replace(round_, right=round_.right[1:], spelt=spelt, screen=round_.screen + 1)
    ), None


def verdict_on(studied: StudyCard, stage: Stage, text: str) -> Verdict:
    """This is a test of spelling, so a slip of one letter is not right."""
    prompt = prompts.build(studied, Ask.MEANING if stage == Stage.CHOOSE else Ask.RECALL)
    grade = mark(prompt, text).grade
    if grade.verdict == Verdict.CORRECT and not (grade.typo and stage == Stage.SPELL):
        return Verdict.CORRECT
    is_near = (
        stage == Stage.SPELL
        and OSA.distance(fold(text), fold(studied.card.text)) <= len(studied.card.text) // 4
    )
    return Verdict.PARTIAL if is_near else Verdict.WRONG


def take_typed(tx: Tx, learner: Learner, round_: Round, text: str) -> tuple[Round, Answered]:
    verdict = verdict_on(card_of(tx, round_), round_.steps[0].stage, text)
    return _answer(tx, learner, round_, verdict, text, was_offered=False)
