"""Tools for what the learner knows."""

from typing import Any

from bot.turn import Turn
from bot.tutor.toolbox import tool
from core.classroom import next_step, teaching


@tool()
def learner_profile(turn: Turn) -> Any:
    """The learner's level: mastery of each concept from 0 to 1, with the number of answers behind it."""
    known = next_step.outlook_of(turn.tx, turn.learner.id).profile
    weakest = sorted(known.mastery.items(), key=lambda pair: pair[1])[:30]
    return {name: {"mastery": round(belief, 2), "answers": len(known.on(name))} for name, belief in weakest}


@tool()
def learning_path(turn: Turn) -> Any:
    """Which concepts to study next, in order, and the homework that is still to do."""
    stops = next_step.outlook_of(turn.tx, turn.learner.id).stops
    return {
        "path": [stop.concept or "(their own choice)" for stop in stops],
        "homework": [
            {"title": h.title, "due": h.due_day} for _, h in teaching.open_homework(turn.tx, turn.learner.id)
        ],
    }
