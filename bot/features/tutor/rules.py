"""Answering a request with no language model: each part that a pattern knows becomes a tool or a command."""

import json
from dataclasses import dataclass, field

from bot.features.tutor import dictionary
from bot.routing.routes import CATALOGUE
from bot.toolbox.desk import ChatRun
from core.agent import tracing
from core.agent.intents import Intent, intent_of, parts_of
from core.agent.tools import usable_in


@dataclass
class Routed:
    said: list[str] = field(default_factory=list)
    commands: list[Intent] = field(default_factory=list)
    understood: bool = False


async def _card_from_dictionary(run: ChatRun) -> Intent | None:
    entry = await run.db.run(tracing.last_looked_up, run.trace.learner_id)
    if entry is None:
        return None
    return Intent("add_card", {"text": entry["word"], "meaning": entry["senses"][0]["definition"]})


async def _call(run: ChatRun, intent: Intent, part: str) -> str:
    """What to say of it. A write has its receipt."""
    step = await run.call(intent.name, json.dumps(intent.arguments, ensure_ascii=False))
    if step.detail["failed"]:
        return str(step.detail["told"]) or run.t("part-not-done", part=part)
    return dictionary.as_markdown(json.loads(step.detail["result"])) if intent.name == "dictionary" else ""


async def by_rules(run: ChatRun) -> Routed:
    run.offered = usable_in(run.trace, CATALOGUE.tools.values())
    # What a model wrote before it failed is not written again in other words.
    written = {name for name in run.succeeded if CATALOGUE.tools[name].writes}
    intents = [(part, intent_of(part)) for part in parts_of(run.trace.request)]
    routed = Routed(understood=any(intent for _, intent in intents))
    if not routed.understood:
        return routed
    for part, intent in intents:
        if intent is None:
            routed.said.append(run.t("part-not-done", part=part))
            continue
        wanted = await _card_from_dictionary(run) if intent.name == "add_last" else intent
        if wanted is None:
            routed.said.append(run.t("add-what"))
        elif wanted.name.startswith("/"):
            await run.note("command", wanted.name, **wanted.arguments)
            routed.commands.append(wanted)
        elif wanted.name not in written and (said := await _call(run, wanted, part)):
            routed.said.append(said)
    return routed
