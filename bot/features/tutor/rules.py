"""Answering a request with no language model: each part that is understood becomes a tool or a command."""

import json
from dataclasses import dataclass, field

from bot.features.tutor import dictionary, front_door, small_talk
from bot.features.tutor.payloads import Meant
from bot.routing.payloads import button
from bot.routing.routes import CATALOGUE
from bot.toolbox.desk import ChatRun
from core.agent import tracing
from core.agent.intents import Intent
from core.agent.tools import usable_in
from core.chat import Button
from core.requests.understanding import Understood


@dataclass
class Routed:
    said: list[str] = field(default_factory=list)
    commands: list[Intent] = field(default_factory=list)
    understood: bool = False
    buttons: list[Button] = field(default_factory=list)

    def add(self, said: str, buttons: list[Button]) -> None:
        self.said += [said] if said else []
        self.buttons += buttons


async def _card_from_dictionary(run: ChatRun) -> Intent | None:
    entry = await run.db.run(tracing.last_looked_up, run.trace.learner_id)
    if entry is None:
        return None
    meaning = entry.get("at_work") or entry.get("meaning") or entry["senses"][0]["definition"]
    return Intent("add_card", {"text": entry["word"], "meaning": meaning})


async def _call(run: ChatRun, intent: Intent, part: str) -> tuple[str, list[Button]]:
    """What to say of it. A write has its receipt."""
    step = await run.call(intent.name, json.dumps(intent.arguments, ensure_ascii=False))
    if step.detail["failed"]:
        return str(step.detail["told"]) or run.t("part-not-done", part=part), []
    if intent.name == "log_mood":
        return small_talk.on_a_mood(run.t, intent.arguments["level"])
    return dictionary.as_markdown(
        run.t, json.loads(step.detail["result"])
    ) if intent.name == "dictionary" else "", []


def choices_for(run: ChatRun, understood: Understood) -> list[Button]:
    return [button(run.t(f"meant-{action}"), Meant(run.trace.id, action)) for action in understood.choices]


async def by_rules(run: ChatRun, understood: Understood | None = None) -> Routed:
    understood = understood or await front_door.understand(run)
    run.offered = usable_in(run.trace, CATALOGUE.tools.values())
    # What a model wrote before it failed is not written again in other words.
    written = {name for name in run.succeeded if CATALOGUE.tools[name].writes}
    routed = Routed(understood=understood.is_understood)
    for part in understood.parts if routed.understood else ():
        if part.intent is None:
            routed.said.append(run.t("part-not-done", part=part.text))
            continue
        if part.action:
            await run.note("meaning", part.action)
        wanted = await _card_from_dictionary(run) if part.intent.name == "add_last" else part.intent
        if wanted is None:
            routed.said.append(run.t("add-what"))
        elif wanted.name.startswith("/"):
            await run.note("command", wanted.name, **wanted.arguments)
            routed.commands.append(wanted)
        elif wanted.name not in CATALOGUE.tools:
            routed.add(*small_talk.reply_to(run.t, wanted.name))
        elif wanted.name not in written:
            routed.add(*await _call(run, wanted, part.text))
    return routed
