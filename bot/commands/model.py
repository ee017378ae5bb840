"""/model and /usage."""

import re
from dataclasses import replace
from datetime import timedelta

from bot.commands import model_choice
from bot.registry import command, form, task
from bot.services import Services
from bot.turn import Handler, Turn, compose, grid
from core.agent import connections, screening
from core.agent.model import USUAL_WAIT, Endpoint, ModelFailure
from core.chat import Button, Incoming, Outgoing, bold, lines, paragraphs, platform_of
from core.errors import Refusal
from core.learners import preferences
from core.learners.model import Learner
from core.queues import outbox

PRESETS = {
    "OpenAI": ("https://api.openai.com/v1", "gpt-4.1-mini"),
    "DeepSeek": ("https://api.deepseek.com/v1", "deepseek-flash"),
    "Qwen": ("https://dashscope.aliyuncs.com/compatible-mode/v1", "qwen-plus"),
    "Qwen-Intl": ("https://dashscope-intl.aliyuncs.com/compatible-mode/v1", "qwen-plus"),
    "Kimi": ("https://api.moonshot.cn/v1", "kimi-k3"),
    "Kimi-Intl": ("https://api.moonshot.ai/v1", "kimi-k3"),
    "GLM": ("https://open.bigmodel.cn/api/paas/v4", "glm-4-flash"),
    "GLM-Intl": ("https://api.z.ai/api/paas/v4", "glm-4.7-flash"),
    "Gemini": ("https://generativelanguage.googleapis.com/v1beta/openai", "gemini-flash-latest"),
    "Claude": ("https://api.anthropic.com/v1", "claude-haiku-4-5"),
    "OpenRouter": ("https://openrouter.ai/api/v1", "openrouter/auto"),
    "Ollama": ("http://localhost:11434/v1", "qwen3"),
}
_BY_NAME = {name.lower(): preset for name, preset in PRESETS.items()}


def _other_region(preset: str) -> str | None:
    """A key works only in the region that issued it."""
    name = preset.lower()
    wanted = name.removesuffix("-intl") if name.endswith("-intl") else f"{name}-intl"
    return next((other for other in PRESETS if other.lower() == wanted), None)


def take_down(turn: Turn) -> None:
    """The message with a key in it. Only Telegram lets a bot delete what a person sent."""
    event = turn.event
    deletable = platform_of(event.chat) == "telegram" and event.message_id
    told = compose(turn.t("key-deleted" if deletable else "key-delete-it"))
    outbox.queue(
        turn.tx,
        Outgoing(event.chat, told, token=event.token, deletes=event.message_id if deletable else ""),
        turn.learner.id,
    )


def _endpoint(words: list[str], role: str) -> Endpoint:
    """`PRESET [KEY] [MODEL]` or `URL MODEL [KEY]`."""
    first, second, third = [*words, "", "", ""][:3]
    if preset := _BY_NAME.get(first.lower()):
        key, model = ("", second) if first.lower() == "ollama" else (second, third)
        endpoint = Endpoint(preset[0], model or preset[1], key, role=role)
    else:
        endpoint = Endpoint(first.rstrip("/").removesuffix("/chat/completions"), second, third, role=role)
    plain_url = re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./%~-]*)?", endpoint.base_url, re.ASCII)
    if (
        not (plain_url and endpoint.model and endpoint.key.isascii())
        or len(words) > 3
        or len("".join(words)) > 900
    ):
        raise Refusal("bad-model-line")
    return endpoint


def _connect(turn: Turn, words: list[str], role: str) -> None:
    if len(words) > 1 and words[0].lower() != "ollama":
        turn.insist(take_down)
    _endpoint(words, role)
    turn.event = replace(turn.event, text="")
    turn.consult("probe", " ".join([role, *words]))
    turn.say(turn.t("probing"))


@task("probe")
async def probe(services: Services, learner: Learner, event: Incoming) -> Handler:
    role, *words = event.action.split()
    try:
        return await model_choice.try_out(services, learner, _endpoint(words, role))
    except ModelFailure as failure:
        if failure.kind == "bad-key" and (other := _other_region(words[0])):
            raise Refusal("model-other-region", name=other) from None
        raise Refusal(f"model-{failure.kind}") from None


def _show(turn: Turn) -> None:
    t, models = turn.t, turn.services.models
    held = models.endpoints(turn.tx, turn.learner)
    own = any(endpoint.role != "shared" for endpoint in held)
    offered = models.shared(turn.learner) if not held or own else None
    wait = held[0].wait if held else turn.learner.preferences.model_wait
    slot = connections.slot_to_choose_for(turn.tx, turn.learner.id)
    turn.show(
        paragraphs(
            lines(
                bold(t("model-title")),
                *(model_choice.described(turn, endpoint) for endpoint in held),
                "" if held else t("model-none"),
            ),
            t("model-on-offer", model=offered.model) if offered else "",
            t("model-help", seconds=wait),
        ),
        *grid((Button(name, f"model.key:{name}") for name in PRESETS), 3),
        [
            turn.button("model-other", "model.key", "other"),
            turn.button("model-choose", "model.list", slot) if slot else None,
            turn.button("model-use-shared", "model", "shared") if offered else None,
            turn.button("model-disconnect", "model", "off") if held or slot else None,
        ],
    )


@command("model", option="connection")
def model(turn: Turn) -> None:
    if turn.event.place:
        raise Refusal("key-in-public" if turn.argument else "private-only")
    words = turn.argument.split()
    match [word.lower() for word in words]:
        case []:
            pass
        case ["off" | "shared" as choice]:
            connections.connections.remove_where(
                turn.tx, connections.connections.c.learner_id == turn.learner.id
            )
            turn.learner = preferences.choose(turn.tx, turn.learner, shared_model=choice == "shared")
        case ["list", *wanted] if not screening.holds_key(turn.argument):
            return model_choice.list_models(turn, " ".join(wanted))
        case ["use", _] if not screening.holds_key(words[1]):
            return model_choice.use_model(turn, words[1])
        case ["wait", "auto"]:
            turn.learner = preferences.choose(
                turn.tx, turn.learner, model_wait=USUAL_WAIT, chose_model_wait=False
            )
        case ["wait", seconds]:
            turn.learner = preferences.choose(
                turn.tx,
                turn.learner,
                model_wait=preferences.whole_number(seconds, 1, 300),
                chose_model_wait=True,
            )
        case ["backup", "off"]:
            connections.connections.remove(turn.tx, turn.learner.id, "backup")
        case ["backup", *_]:
            return _connect(turn, words[1:], "backup")
        case _:
            return _connect(turn, words, "main")
    return _show(turn)


def _ask_key(turn: Turn) -> str:
    if turn.event.place:
        raise Refusal("private-only")
    if turn.argument not in PRESETS:
        return turn.t("ask-endpoint")
    return turn.t(
        "ask-local-model" if turn.argument == "Ollama" else "ask-key",
        name=turn.argument,
        model=PRESETS[turn.argument][1],
    )


@form("model.key", _ask_key)
def take_key(turn: Turn, text: str) -> None:
    _connect(turn, [turn.argument] * (turn.argument in PRESETS) + text.split(), "main")


@command("usage")
def usage(turn: Turn) -> None:
    t, theirs, told = turn.t, connections.usage.c.learner_id == turn.learner.id, []
    for period, days in (("today", 0), ("month", 29)):
        for used in connections.totals(turn.tx, turn.today - timedelta(days), theirs):
            figures = {"calls": used.calls, "sent": used.tokens_in, "written": used.tokens_out}
            told.append(t("usage-line", period=t(f"usage-{period}"), role=t(f"role-{used.role}"), **figures))
    if any(e.role == "shared" for e in turn.services.models.endpoints(turn.tx, turn.learner)):
        left = (
            turn.services.settings.llm_daily_tokens
            - connections.used_today(turn.tx, turn.learner, "shared").tokens
        )
        told.append(t("usage-left", tokens=max(0, left)))
    turn.say(lines(bold(t("usage-title")), *(told or [t("usage-none")])))
