"""A tutor's turn, from the request to the reply."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace

from bot.features.tutor import front_door, material, preparing, rules
from bot.features.tutor.drafts import Drafts
from bot.features.tutor.front_door import Work
from bot.routing.payloads import button, command
from bot.routing.routes import CATALOGUE
from bot.services import Services
from bot.toolbox.desk import ChatDesk, ChatRun, resume_run
from core.agent import loop
from core.agent.intents import Intent, intent_of, parts_of
from core.agent.model import ModelFailure
from core.agent.run import TurnModel
from core.agent.store import Trace
from core.chat import Button, Incoming, platform_of
from core.learners.model import Learner
from core.requests.understanding import Understood

LONGEST_TURN = 90
ASKED = "asked"  # They have addressed the tutor itself, so their text may go to its model.
# Of the shared model, these are not the learner's to mend.
_FOR_THE_OPERATOR = ("bad-key", "no-quota", "not-found", "region", "denied", "daily-limit")


@dataclass
class Answer:
    trace: Trace
    text: str = ""  # In a model's Markdown.
    notices: list[str] = field(default_factory=list)
    commands: list[Intent] = field(default_factory=list)
    by_model: bool = False
    edits: str = ""  # The draft that the reply takes the place of.
    buttons: list[Button] = field(default_factory=list)
    understood: Understood = field(default_factory=Understood)
    work: Work | None = None


async def _with_rules(run: ChatRun, answer: Answer) -> bool:
    routed = await rules.by_rules(run, answer.understood)
    answer.buttons = routed.buttons
    answer.text = "\n\n".join(routed.said)
    answer.commands = routed.commands
    return routed.understood


async def _with_model(run: ChatRun, model: TurnModel, answer: Answer, pictures: Sequence[bytes]) -> None:
    if await model.forbids(f"{run.trace.request}\n{run.trace.material}"):
        raise ModelFailure("moderated")
    calls_tools = run.desk.services.settings.agent_runtime == "react" and model.endpoint.abilities.tools
    await run.set(route="react" if calls_tools else "router")
    if not (calls_tools or pictures or run.trace.again_of) and all(
        map(intent_of, parts_of(run.trace.request))
    ):
        await _with_rules(run, answer)
        return
    messages = await preparing.messages_for(run, pictures)
    if calls_tools:
        text, undone = await loop.respond(run, messages)
        answer.notices += [run.t("part-not-done", part=part) for part in undone]
    else:
        text = await loop.respond_with_one_tool(run, messages)
    if await model.forbids(text):
        raise ModelFailure("moderated")
    if not (text or any(CATALOGUE.tools[name].writes for name in run.succeeded)):
        raise ModelFailure("broken")
    if text and any(step.detail.get("cut_off") and step.detail["text"] == text for step in run.steps):
        answer.notices.append(run.t("reply-cut-off"))
    answer.text = text
    answer.by_model = bool(text)


async def _try_model(run: ChatRun, model: TurnModel, answer: Answer, pictures: Sequence[bytes]) -> bool:
    """Whether the turn is over. If not, the rules take it."""
    t = run.t
    try:
        async with asyncio.timeout(max(LONGEST_TURN, 6 * model.endpoint.wait)):
            await _with_model(run, model, answer, pictures)
    except (ModelFailure, TimeoutError) as failure:
        kind = failure.kind if isinstance(failure, ModelFailure) else "too-long"
        await run.note("moderation" if kind == "moderated" else "fallback", "rules", reason=kind)
        is_the_operators = model.endpoint.role == "shared" and kind in _FOR_THE_OPERATOR
        answer.notices = [t("model-shared-down" if is_the_operators else f"model-{kind}")]
        return kind == "moderated"
    if gave_way := model.gave_way:
        await run.note("fallback", "backup", reason=gave_way.kind)
        answer.notices.append(f"{t(f'model-{gave_way.kind}')} {t('used-backup')}")
    return True


async def _fall_back(run: ChatRun, answer: Answer) -> None:
    t = run.t
    await run.set(route=f"{run.trace.route} → rules" if run.model else "rules")
    if await _with_rules(run, answer):
        if run.model:
            answer.notices.append(t("used-rules"))
    elif run.trace.material and run.trace.source == "photo":
        answer.text = t("photo-says", text=run.trace.material[:1500])
    elif choices := rules.choices_for(run, answer.understood):
        answer.notices.append(t(answer.understood.question))
        answer.buttons = choices
    else:
        answer.notices.append(
            t("not-understood") if run.model else t.sentences(t("not-understood"), t("connect-a-model"))
        )
        answer.buttons = [button(t("home"), command("home"))]


async def _read_material(run: ChatRun) -> Sequence[bytes]:
    """Its text goes on the trace, and its pictures are returned."""
    trace = run.trace
    if not trace.source or trace.material or trace.replay_of or trace.again_of:
        return ()
    found = await material.read(run.desk.services, run.desk.event, run.model)
    await run.set(material=found.text, request=found.text if trace.source == "transcript" else trace.request)
    return found.pictures


async def _answer(run: ChatRun, answer: Answer, meant: str) -> None:
    pictures = await _read_material(run)
    trace = run.trace
    is_for_the_model = meant == ASKED and run.model is not None
    answer.understood = await front_door.understand(run, "" if meant == ASKED else meant)
    is_first_asked = not (is_for_the_model or trace.group or trace.replay_of or trace.again_of or pictures)
    if is_first_asked and (work := front_door.work_in(trace, answer.understood, has_model=bool(run.model))):
        answer.work = work
        await run.set(route="work")
    elif meant not in ("", ASKED) or (is_first_asked and front_door.needs_no_model(answer.understood)):
        await run.set(route="rules")
        await _with_rules(run, answer)
    elif not (run.model and await _try_model(run, run.model, answer, pictures)):
        await _fall_back(run, answer)


async def respond(
    services: Services, learner: Learner, event: Incoming, trace: Trace, meant: str = ""
) -> Answer:
    """`meant` is ASKED, or the action that the learner chose when Mynah was unsure."""
    started = time.perf_counter()
    answer = Answer(trace)
    drafts = None
    async with AsyncExitStack() as stack:
        model = await stack.enter_async_context(services.models.open(learner))
        run = await resume_run(ChatDesk(services, learner, event), trace, model)
        platform = services.platforms.get(platform_of(event.chat))
        if model and platform and not event.token:
            drafts = await stack.enter_async_context(
                Drafts(platform, trace.group or event.chat, trace.id, model)
            )
            run.on_text = drafts.update
        await _answer(run, answer, meant)
    trace = replace(run.trace, reply=answer.text, seconds=time.perf_counter() - started)
    return replace(answer, trace=trace, edits=drafts.message_id if drafts else "")
