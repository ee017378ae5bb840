"""What a learner is told afterwards, and what is kept of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rapidfuzz.fuzz import token_sort_ratio

from core.correcting.checker import Checked
from core.db.engine import Tx
from core.errors import Refusal
from core.language.normalise import has_han
from core.language.sentences import holds, sentences_in, words_in
from core.learners.model import Learner
from core.plan import mistakes
from core.review.model import StudyCard
from core.scenes import phrases, play, store
from core.scenes.script import Scene
from core.scenes.store import Exchange, Fix, Part, Rehearsal, Stage
from core.slips import filing
from core.slips.store import Slip, Source
from core.speech.fluency import Fluency, overall, without_fillers

MOST_FIXES = 3
# Below this, a correction is as likely to spoil a sentence as to mend it.
LEAST_SURENESS = 0.6
_SHORTEST_CHECKED = 3
_AS_GOOD_AS_THE_SAME = 85
_MOST_CHECKED = 30

Check = Callable[[str, Sequence[str]], Checked]


@dataclass(frozen=True)
class Debrief:
    fixes: tuple[Fix, ...]
    used: list[tuple[StudyCard, str]]
    smoother: tuple[int, str] | None  # An exchange, and what might have been said in it.
    # Sentences that seem to have an error, for which there is no sure correction.
    doubtful: tuple[str, ...] = ()
    is_their_own: bool = False  # The smoother phrasing keeps their details.
    # For the record of errors, which takes more of them than are shown.
    sound: tuple[str, ...] = ()
    slips: tuple[Slip, ...] = ()


def _examples(exchange: Exchange, scene: Scene | None) -> Sequence[str]:
    beat = scene.turns.get(exchange.beat) if scene else None
    if beat is None:
        return ()
    number = exchange.move or 0
    return beat.moves[number].examples if number < len(beat.moves) else ()


def _smoother(rehearsal: Rehearsal, scene: Scene | None, troubled: set[int]) -> tuple[int, str] | None:
    """The model wording of the move that they made, where it is nearest to what they were trying to say."""
    offers = []
    for number, exchange in enumerate(rehearsal.exchanges):
        models = (exchange.line,) if rehearsal.part == Part.COUNTERPART else _examples(exchange, scene)[:1]
        for model in models:
            nearness = token_sort_ratio(model.lower(), exchange.reply.lower())
            is_theirs_already = (
                holds(words_in(exchange.reply), words_in(model)) or nearness > _AS_GOOD_AS_THE_SAME
            )
            if model not in rehearsal.shown and (number in troubled or not is_theirs_already):
                offers.append((nearness + 20 * (number in troubled), number, model))
    return max(offers)[1:] if offers else None


def build(
    rehearsal: Rehearsal, scene: Scene | None, cards: Sequence[StudyCard], shown: Sequence[str], check: Check
) -> Debrief:
    """Too slow for a transaction."""
    sentences = [
        (number, sentence)
        for number, exchange in enumerate(rehearsal.exchanges)
        if exchange.is_understood
        for sentence in sentences_in(without_fillers(exchange.reply))
        if not has_han(sentence)
    ][:_MOST_CHECKED]
    found: dict[tuple[str, ...], tuple[float, Fix]] = {}
    sound = []
    doubtful = []
    troubled = set()
    for number, sentence in sentences:
        exchange = rehearsal.exchanges[number]
        right = [*_examples(exchange, scene), exchange.line]
        right += [
            text for studied in cards if phrases.is_used_in(studied, sentence) for text in studied.texts
        ]
        words = words_in(sentence)
        is_known = any(words == words_in(part) for text in right for part in sentences_in(text))
        checked = Checked(sentence) if is_known or len(words) < _SHORTEST_CHECKED else check(sentence, right)
        if not checked.findings:
            sound.append(sentence)
            continue
        troubled.add(number)
        if checked.sureness >= LEAST_SURENESS and words_in(checked.corrected) != words:
            mended = tuple(finding for finding in checked.findings if finding.right is not None)
            found[words] = (checked.sureness, Fix(number, sentence, checked.corrected, mended))
        else:
            doubtful.append(sentence)
    surest = sorted(found.values(), key=lambda pair: -pair[0])[:MOST_FIXES]
    fixes = tuple(sorted((fix for _, fix in surest), key=lambda fix: fix.exchange))
    return Debrief(
        fixes,
        phrases.recalled(cards, sound, shown),
        _smoother(rehearsal, scene, troubled),
        tuple(doubtful),
        sound=tuple(sound),
        slips=tuple(Slip(fix.said, fix.corrected, fix.findings) for _, fix in found.values()),
    )


def shown_today(tx: Tx, learner: Learner, rehearsal: Rehearsal) -> list[str]:
    """In this scene and the day's earlier ones, so that a retry after a debrief is no recall either."""
    today = learner.day(rehearsal.began_at)
    same_day = [r for r in store.latest(tx, learner.id, 20) if learner.day(r.touched_at) >= today]
    return [
        text
        for each in (rehearsal, *same_day)
        for text in (*each.shown, each.brief.setting, *(exchange.line for exchange in each.exchanges))
    ]


def keep(tx: Tx, learner: Learner, rehearsal: Rehearsal, debrief: Debrief) -> Rehearsal:
    for studied, sentence in debrief.used:
        phrases.count_as_review(tx, learner, studied.id, sentence)
    reviewed = {sentence for _, sentence in debrief.used}
    filing.file(tx, learner, Source.SCENE, [s for s in debrief.sound if s not in reviewed], debrief.slips)
    told = (*(fix.corrected for fix in debrief.fixes), debrief.smoother[1] if debrief.smoother else "")
    return store.save(tx, play.seen(replace(rehearsal, stage=Stage.DEBRIEFED, fixes=debrief.fixes), *told))


def goals_at_stake(rehearsal: Rehearsal, scene: Scene | None) -> list[str]:
    """In a retry, only those that its one turn could meet."""
    if rehearsal.part != Part.RETRY:
        return list(rehearsal.brief.goals)
    beat = play.beat_of(rehearsal, scene)
    offered = {move.goal for move in beat.moves} if beat else set()
    return [goal for goal in rehearsal.brief.goals if goal in offered or goal in rehearsal.met]


def fluency_in(rehearsal: Rehearsal) -> Fluency | None:
    notes = [exchange.fluency for exchange in rehearsal.exchanges if exchange.fluency]
    return overall(notes) if notes else None


def worth_retrying(rehearsal: Rehearsal, scene: Scene | None, debrief: Debrief) -> int | None:
    """The turn that went worst, or else the one with the smoother phrasing. A good retry needs no other."""

    def trouble(number: int) -> tuple[bool, ...]:
        exchange = rehearsal.exchanges[number]
        beat = scene.turns.get(exchange.beat) if scene else None
        offered = {move.goal for move in beat.moves if move.goal} if beat else set()
        return (
            not exchange.is_understood,
            bool(offered - set(rehearsal.own_goals)),
            any(fix.exchange == number for fix in debrief.fixes),
            any(sentence in exchange.reply for sentence in debrief.doubtful),
            exchange.help > 0,
        )

    worst = max(range(rehearsal.step), key=trouble, default=None)
    if worst is None or rehearsal.part == Part.COUNTERPART:
        return None
    if any(trouble(worst)):
        return worst
    if rehearsal.part == Part.RETRY:
        return None
    return debrief.smoother[0] if debrief.smoother else worst


def add_fixes(tx: Tx, learner: Learner, rehearsal: Rehearsal, question_for: Callable[[str], str]) -> int:
    """Each goes in the mistake book, to be mended again tomorrow. Returns how many were new."""
    added = 0
    for fix in rehearsal.fixes:
        try:
            mistakes.add_problem(tx, learner, question_for(fix.said), fix.corrected)
            added += 1
        except Refusal as refusal:
            if refusal.key != "card-exists":
                raise
    return added
