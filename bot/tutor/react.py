"""The reason–act loop."""

from bot.tutor.run import MOST_MODEL_CALLS, Run
from bot.tutor.toolbox import TOOLS
from core.agent.intents import intent_of, parts_of
from core.agent.model import Message, ModelFailure
from core.agent.replies import json_in

_CHECK = (
    "Check your answer against the numbered steps. Reply only with JSON that lists the numbers of the steps "
    'that were not done or answered, such as {"missing": [2]}, or {"missing": []}.'
)


async def act(run: Run, messages: list[Message], calls_left: int = MOST_MODEL_CALLS - 3) -> str:
    """Until the model answers. The last call has no tools, so a model that loops must still say something."""
    for left in reversed(range(calls_left)):
        done = await run.think(messages, (run.shortlist or run.offered) if left else ())
        if not done.calls:
            reasoning = {name: done.message[name] for name in done.message.keys() & {"reasoning_content"}}
            messages.append({"role": "assistant", "content": done.text} | reasoning)
            return done.text
        if not left:
            break
        messages.append(done.message)
        for call in done.calls[:8]:
            step = await run.call(call.name, call.arguments)
            if step.detail["failed"] or TOOLS[step.name] not in run.shortlist:
                run.shortlist = []
            messages.append({"role": "tool", "tool_call_id": call.id, "content": step.detail["result"]})
        for call in done.calls[8:]:
            messages.append(
                {"role": "tool", "tool_call_id": call.id, "content": '{"error": "Too many calls."}'}
            )
    raise ModelFailure("too-long")


def not_attempted(run: Run, parts: list[str]) -> list[str]:
    """The parts that plainly ask for a change which no tool was called to make."""
    called = {step.name for step in run.steps if step.kind == "tool" and not step.detail["failed"]}
    wanted = (
        (part, intent.name.replace("add_last", "add_card")) for part in parts if (intent := intent_of(part))
    )
    return [
        part
        for part, name in wanted
        if TOOLS.get(name) in run.offered and TOOLS[name].writes and name not in called
    ]


async def _short_of(run: Run, messages: list[Message], parts: list[str]) -> list[str]:
    missing = not_attempted(run, parts)
    if len(parts) > 1 and not missing:
        judged = await run.think([*messages, {"role": "user", "content": _CHECK}], as_json=True)
        listed = json_in(judged.text).get("missing")
        missing = [
            part for number, part in enumerate(parts, 1) if isinstance(listed, list) and number in listed
        ]
    return missing


async def respond(run: Run, messages: list[Message]) -> tuple[str, list[str]]:
    """The reply, and the parts of the request that were still not done after one more try."""
    parts = parts_of(run.trace.request)
    if len(parts) > 1:
        await run.note("plan", "steps", parts=parts)
        listed = "\n".join(f"{number}. {part}" for number, part in enumerate(parts, 1))
        messages[0] = messages[0] | {
            "content": f"{messages[0]['content']}\n\nThe request has steps. Do each:\n{listed}"
        }
    reply = await act(run, messages)
    if missing := await _short_of(run, messages, parts):
        await run.note("check", "fell short", missing=missing)
        run.shortlist = []
        again = "Not done yet: " + "; ".join(missing) + ". Do that now, then give your whole answer again."
        messages.append({"role": "user", "content": again})
        reply = await act(run, messages, MOST_MODEL_CALLS - run.count("model"))
    return reply, not_attempted(run, parts)
