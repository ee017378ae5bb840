"""A tutor's turn, from the request to the reply."""

import asyncio
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace

from bot.services import Services
from bot.tutor import context, material, react, router
from bot.tutor.drafts import Drafts
from bot.tutor.run import Run
from bot.tutor.toolbox import TOOLS
from bot.wording import wording
from core.agent.intents import Intent, intent_of, parts_of
from core.agent.model import ModelFailure
from core.agent.store import Trace, steps_of
from core.chat import Incoming, platform_of
from core.learners.model import Learner

LONGEST_TURN = 90
# Of the shared model, these are not the learner's to mend.
_FOR_THE_OPERATOR = ("bad-key", "no-quota", "not-found", "region", "denied", "daily-limit")


@dataclass
class Answer:
    trace: Trace
    # In a model's Markdown.
    text: str = ""
    notices: list[str] = field(default_factory=list)
    commands: list[Intent] = field(default_factory=list)
    by_model: bool = False
    # The draft that the reply takes the place of.
    edits: str = ""


async def _with_rules(run: Run, answer: Answer) -> bool:
    run.offered = [
        t
        for t in TOOLS.values()
        if (t.public or not run.trace.group) and not (t.writes and run.trace.again_of)
    ]
    routed = await router.by_rules(run)
    answer.text, answer.commands = "\n\n".join(routed.said), routed.commands
    return routed.understood


async def _with_model(run: Run, answer: Answer, picture: bytes | None) -> None:
    assert run.line
    t, line = wording(run.learner.language), run.line
    if await line.forbids(f"{run.trace.request}\n{run.trace.material}"):
        raise ModelFailure("moderated")
    reacts = run.services.settings.agent_runtime == "react" and line.endpoint.abilities.tools
    await run.set(route="react" if reacts else "router")
    if not (reacts or picture or run.trace.again_of) and all(map(intent_of, parts_of(run.trace.request))):
        await _with_rules(run, answer)
        return
    messages = await context.prepare(run, picture)
    if reacts:
        text, undone = await react.respond(run, messages)
        answer.notices += [t("part-not-done", part=part) for part in undone]
    else:
        text = await router.by_model(run, messages)
    if await line.forbids(text):
        raise ModelFailure("moderated")
    wrote = any(s.kind == "tool" and not s.detail["failed"] and TOOLS[s.name].writes for s in run.steps)
    if not (text or wrote):
        raise ModelFailure("broken")
    if text and any(s.detail.get("cut_off") and s.detail["text"] == text for s in run.steps):
        answer.notices.append(t("reply-cut-off"))
    answer.text, answer.by_model = text, bool(text)


async def _respond(run: Run, answer: Answer, picture: bytes | None) -> None:
    t = wording(run.learner.language)
    if run.line:
        try:
            async with asyncio.timeout(max(LONGEST_TURN, 6 * run.line.endpoint.wait)):
                await _with_model(run, answer, picture)
            if failure := run.line.gave_way:
                await run.note("fallback", "backup", reason=failure.kind)
                answer.notices.append(f"{t(f'model-{failure.kind}')} {t('used-backup')}")
            return
        except (ModelFailure, TimeoutError) as failure:
            kind = failure.kind if isinstance(failure, ModelFailure) else "too-long"
            await run.note("moderation" if kind == "moderated" else "fallback", "rules", reason=kind)
            is_shared_key = run.line.endpoint.role == "shared" and kind in _FOR_THE_OPERATOR
            answer.notices = [t("model-shared-down" if is_shared_key else f"model-{kind}")]
            if kind == "moderated":
                return
    await run.set(route=f"{run.trace.route} → rules" if run.line else "rules")
    if await _with_rules(run, answer):
        answer.notices += [t("used-rules")] * bool(run.line)
    elif run.trace.material and run.trace.source == "photo":
        answer.text = t("photo-says", text=run.trace.material[:1500])
    else:
        answer.notices.append(
            t("not-understood") if run.line else f"{t('not-understood')} {t('connect-a-model')}"
        )


async def respond(services: Services, learner: Learner, event: Incoming, trace: Trace) -> Answer:
    started, answer = time.perf_counter(), Answer(trace)
    async with AsyncExitStack() as stack:
        line = await stack.enter_async_context(services.models.open(learner))
        run = Run(services, learner, event, trace, await services.db.run(steps_of, trace.id), line)
        drafts, platform = None, services.platforms.get(platform_of(event.chat))
        if line and platform and not event.token:
            drafts = await stack.enter_async_context(
                Drafts(platform, trace.group or event.chat, trace.id, line)
            )
            run.on_text = drafts.update
        picture = None
        if trace.source and not (trace.material or trace.replay_of or trace.again_of):
            found = await material.read(services, event, line)
            picture = found.picture
            run.more_pictures = found.more_pictures
            await run.set(
                material=found.text, request=found.text if trace.source == "transcript" else trace.request
            )
        await _respond(run, answer, picture)
    trace = replace(run.trace, reply=answer.text, seconds=time.perf_counter() - started)
    return replace(answer, trace=trace, edits=drafts.message_id if drafts else "")
