"""What the counterpart does next: by the learner's model if the scene has one, or by the script."""

import asyncio
from dataclasses import dataclass
from typing import Any

from bot.services import Services
from core.agent.replies import json_in
from core.db.engine import Tx
from core.language.normalise import language_of
from core.learners.model import Learner
from core.marking.grader import gives_up
from core.scenes import choosing, duets, improvising, matching, phrases, play
from core.scenes.play import Said, Step
from core.scenes.script import Scene
from core.scenes.store import Part, Rehearsal
from core.scenes.words import is_gibberish, own_words

_MODEL_SECONDS = 20
_MOST_PHRASES = 6


@dataclass(frozen=True)
class Outcome:
    step: Step
    notice: str = ""  # The key of a wording.


async def ask_model(services: Services, learner: Learner, instructions: str, question: str) -> dict[str, Any]:
    return json_in(await services.models.ask(learner, instructions, question, _MODEL_SECONDS, as_json=True))


def _about(tx: Tx, learner: Learner, rehearsal: Rehearsal, scene: Scene | None) -> tuple[str, list[str]]:
    """Their level, and the phrases to draw out of them."""
    wanted = [studied for studied in phrases.due_and_weak(tx, learner) if not studied.card.private]
    fitting = choosing.called_for(scene, wanted) if scene else []
    wanted.sort(key=lambda studied: studied not in fitting)
    level = choosing.level_of(tx, learner.id, is_harder=rehearsal.is_harder)
    return level, [studied.card.text for studied in wanted[:_MOST_PHRASES]]


async def help_for(services: Services, learner: Learner, rehearsal: Rehearsal) -> Outcome:
    scene = services.scenes.get(rehearsal.scene)
    if beat := play.beat_of(rehearsal, scene):
        return Outcome(play.with_help(rehearsal, beat, learner.language))
    level, wanted = await services.db.run(_about, learner, rehearsal, scene)
    instructions = improvising.HELPING.format(language=learner.language_name, level=level)
    said = await ask_model(services, learner, instructions, improvising.question_about(rehearsal, wanted))
    step = improvising.help_in(said, rehearsal, level)
    return Outcome(step) if step else Outcome(Step(rehearsal), "scene-no-hint")


def _by_script(services: Services, learner: Learner, rehearsal: Rehearsal, scene: Scene, said: Said) -> Step:
    beat = scene.turns[rehearsal.beat]
    found = matching.move_made(said.text, beat, services.text_models.likeness_at_hand())
    if found == matching.ASKS_AGAIN:
        return play.repeated(rehearsal, beat)
    if found is None:
        return play.after_miss(rehearsal, scene, said, learner.language)
    return play.after_move(rehearsal, scene, said, found)


async def _by_model(
    services: Services, learner: Learner, rehearsal: Rehearsal, scene: Scene | None, said: Said
) -> Step | None:
    level, wanted = await services.db.run(_about, learner, rehearsal, scene)
    question = improvising.question_about(rehearsal, wanted, said.text)
    written = await ask_model(services, learner, improvising.playing(level, rehearsal.is_harder), question)
    return improvising.step_in(written, rehearsal, said, level)


async def _to_nonsense(services: Services, learner: Learner, rehearsal: Rehearsal) -> Outcome:
    scene = services.scenes.get(rehearsal.scene)
    if scene and play.beat_of(rehearsal, scene):
        return Outcome(play.after_miss(rehearsal, scene, Said(""), learner.language))
    if rehearsal.help in (play.CLARIFIED, play.HINTED):
        return await help_for(services, learner, rehearsal)
    return Outcome(play.not_followed(rehearsal))


async def respond(services: Services, learner: Learner, rehearsal: Rehearsal, said: Said) -> Outcome:
    is_english = language_of(said.text) == "en"
    if rehearsal.part == Part.COUNTERPART:
        is_usable = is_english and not is_gibberish(said.text)
        return (
            Outcome(duets.after_cue(rehearsal, said))
            if is_usable
            else Outcome(Step(rehearsal), "scene-in-english")
        )
    if not is_english:
        # The model answer costs the goal, so it is shown only to someone who is stuck.
        if rehearsal.help >= play.HINTED and not gives_up(said.text):
            return Outcome(Step(rehearsal), "scene-in-english")
        return Outcome((await help_for(services, learner, rehearsal)).step, "scene-in-english")
    scene = services.scenes.get(rehearsal.scene)
    beat = play.beat_of(rehearsal, scene)
    own = Said(own_words(said.text, *play.on_screen(rehearsal, beat)), said.fluency)
    if is_gibberish(own.text):
        return await _to_nonsense(services, learner, rehearsal)
    if rehearsal.improvises and (step := await _by_model(services, learner, rehearsal, scene, own)):
        return Outcome(step)
    if scene and beat:
        by_script = play.without_a_model(rehearsal)
        step = await asyncio.to_thread(_by_script, services, learner, by_script, scene, own)
        return Outcome(step, "scene-script-takes-over" if rehearsal.improvises else "")
    likeness = await asyncio.to_thread(services.text_models.likeness_at_hand)
    quotes = await asyncio.to_thread(matching.goals_met, own.text, scene, likeness) if scene else {}
    step = play.handed_over(play.answered(rehearsal, own, quotes), scene)
    return Outcome(
        step, "scene-script-takes-over" if step.rehearsal.beat and step.says else "scene-cut-short"
    )
