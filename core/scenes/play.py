"""The steps of a scripted scene. Each returns the rehearsal as it then stands, and saves nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from core.learners.model import Learner
from core.scenes.script import MOST_TURNS, Beat, Scene
from core.scenes.store import Brief, Exchange, Met, Part, Rehearsal, Stage
from core.speech.fluency import Fluency

CLARIFIED = 1
HINTED = 2
ANSWERED = 3
LONGEST_REPLY = 1000
# For a line that no script has, and so no question of its own.
_NOT_FOLLOWED = "Sorry, I didn't quite follow. Could you say that another way?"


@dataclass(frozen=True)
class Said:
    text: str
    fluency: Fluency | None = None


@dataclass(frozen=True)
class Step:
    rehearsal: Rehearsal
    says: str = ""
    hint: str = ""
    model_answer: str = ""


def brief_of(scene: Scene, language: str) -> Brief:
    return Brief(
        scene.title.read_in(language),
        scene.counterpart.read_in(language),
        scene.setting.read_in(language),
        {name: goal.read_in(language) for name, goal in scene.goals.items()},
    )


def _line_of(beat: Beat, is_harder: bool) -> str:
    return beat.harder if is_harder and beat.harder else beat.says


def opening(learner: Learner, now: float, scene: Scene, part: Part, *, is_harder: bool = False) -> Rehearsal:
    line = _line_of(scene.turns[scene.opening], is_harder)
    brief = brief_of(scene, learner.language)
    return Rehearsal(
        0, learner.id, now, now, scene.key, brief, scene.opening, line, part, is_harder=is_harder
    )


def once_more(earlier: Rehearsal, now: float, exchange: int) -> Rehearsal:
    """The same line again, by itself."""
    again = earlier.exchanges[exchange]
    fresh = Rehearsal(0, earlier.learner_id, now, now, earlier.scene, earlier.brief, again.beat, again.line)
    return replace(
        fresh,
        part=Part.RETRY,
        is_harder=earlier.is_harder,
        hides_text=earlier.hides_text,
        improvises=not again.beat,
    )


def harder(earlier: Rehearsal, now: float, scene: Scene | None) -> Rehearsal:
    """First the lines get tougher, and after that their text is hidden too."""
    first = earlier.exchanges[0]
    beat = scene.opening if scene else ""
    line = _line_of(scene.turns[beat], is_harder=True) if scene else first.line
    fresh = Rehearsal(0, earlier.learner_id, now, now, earlier.scene, earlier.brief, beat, line)
    return replace(fresh, is_harder=True, hides_text=earlier.hides_text or earlier.is_harder)


def beat_of(rehearsal: Rehearsal, scene: Scene | None) -> Beat | None:
    """None for a model's line, or if the scene's file has lost the turn."""
    return scene.turns.get(rehearsal.beat) if scene else None


def seen(rehearsal: Rehearsal, *texts: str) -> Rehearsal:
    return replace(rehearsal, shown=tuple(dict.fromkeys(filter(None, (*rehearsal.shown, *texts)))))


def on_screen(rehearsal: Rehearsal, beat: Beat | None) -> tuple[list[str], list[str]]:
    """What they could paste and call a reply, and the replies that are fair all the same."""
    brief = rehearsal.brief
    texts = [rehearsal.line, rehearsal.last_said, brief.title, brief.setting, *brief.goals.values()]
    texts += [exchange.line for exchange in rehearsal.exchanges]
    if beat is None:
        return texts, []
    texts += [beat.says, beat.clarify, beat.hint.en]
    return texts, [example for move in beat.moves for example in move.examples]


def without_a_model(rehearsal: Rehearsal) -> Rehearsal:
    return replace(rehearsal, improvises=False)


def as_told(step: Step) -> Rehearsal:
    return seen(replace(step.rehearsal, last_said=step.says or step.rehearsal.last_said), step.says)


def answered(
    rehearsal: Rehearsal,
    said: Said,
    quotes: Mapping[str, str],
    move: int | None = None,
    *,
    is_understood: bool = True,
) -> Rehearsal:
    """`quotes` has the words that met each goal. Their own words outrank any that were copied."""
    exchange = Exchange(
        rehearsal.beat,
        rehearsal.line,
        said.text,
        move,
        is_understood,
        rehearsal.help,
        said.fluency,
        rehearsal.missed,
    )
    met = {
        goal: Met(quote, is_copied=rehearsal.help >= ANSWERED)
        for goal, quote in quotes.items()
        if goal in rehearsal.brief.goals and goal not in rehearsal.own_goals
    }
    return replace(
        rehearsal, exchanges=(*rehearsal.exchanges, exchange), met=rehearsal.met | met, help=0, missed=()
    )


def ended(rehearsal: Rehearsal, says: str = "", *, is_whole: bool = True) -> Step:
    return Step(replace(rehearsal, stage=Stage.ENDED, is_whole=is_whole), says)


def is_at_its_limit(rehearsal: Rehearsal) -> bool:
    return rehearsal.step >= (1 if rehearsal.part == Part.RETRY else MOST_TURNS)


def go_to(rehearsal: Rehearsal, scene: Scene, name: str | None, reaction: str) -> Step:
    if name is None or is_at_its_limit(rehearsal):
        return ended(rehearsal, reaction)
    line = _line_of(scene.turns[name], rehearsal.is_harder)
    return Step(replace(rehearsal, beat=name, line=line), f"{reaction} {line}".strip())


def after_move(rehearsal: Rehearsal, scene: Scene, said: Said, number: int) -> Step:
    move = scene.turns[rehearsal.beat].moves[number]
    quotes = {move.goal: said.text} if move.goal else {}
    return go_to(answered(rehearsal, said, quotes, number), scene, move.next, move.reaction)


def with_help(rehearsal: Rehearsal, beat: Beat, language: str) -> Step:
    """A hint, and after it the model answer."""
    if rehearsal.help < HINTED:
        hint = beat.hint.read_in(language)
        return Step(seen(replace(rehearsal, help=HINTED), hint), hint=hint)
    answer = beat.moves[0].examples[0]
    return Step(seen(replace(rehearsal, help=ANSWERED), answer), model_answer=answer)


def after_miss(rehearsal: Rehearsal, scene: Scene, said: Said, language: str) -> Step:
    """They are asked, then helped, and at last the scene goes on as if the model answer had been given.

    In a duet someone is waiting, and may well have understood, so it goes on sooner.
    """
    beat = scene.turns[rehearsal.beat]
    if said.text:
        rehearsal = replace(rehearsal, missed=(*rehearsal.missed, said.text))
    if rehearsal.help == 0:
        return Step(seen(replace(rehearsal, help=CLARIFIED), beat.clarify), beat.clarify)
    if rehearsal.help < ANSWERED and rehearsal.part != Part.LEAD:
        return with_help(rehearsal, beat, language)
    passed = answered(rehearsal, said, {}, is_understood=False)
    following = beat.moves[0].next
    return go_to(
        passed, scene, following, "Okay, let's move on." if following else "Okay, let's leave it there."
    )


def not_followed(rehearsal: Rehearsal) -> Step:
    return Step(replace(rehearsal, help=max(rehearsal.help, CLARIFIED)), _NOT_FOLLOWED)


def repeated(rehearsal: Rehearsal, beat: Beat | None) -> Step:
    """In the plainer wording, if there is one. Asking for that is good practice, and costs nothing."""
    return Step(rehearsal, f"Of course. {beat.says if beat else rehearsal.line}")


def handed_over(rehearsal: Rehearsal, scene: Scene | None) -> Step:
    """From a model that has failed: to the turn for the first goal that is left, or else to the debrief."""
    rehearsal = without_a_model(rehearsal)
    if scene:
        names = [scene.opening, *(move.next for move in scene.model_path())]
        asked = {exchange.beat for exchange in rehearsal.exchanges}
        for name, move in zip(names, scene.model_path(), strict=False):
            if move.goal and move.goal not in rehearsal.met and name not in asked:
                return go_to(rehearsal, scene, name, "Okay.")
    return ended(rehearsal, is_whole=False)


def with_afterthought(rehearsal: Rehearsal, said: Said) -> Rehearsal:
    """A second message, sent before the counterpart had answered the first, belongs with that one."""
    *earlier, last = rehearsal.exchanges
    return replace(
        rehearsal, exchanges=(*earlier, replace(last, reply=f"{last.reply} {said.text}"[:LONGEST_REPLY]))
    )
