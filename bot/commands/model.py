"""/model and /usage."""

import re
from dataclasses import replace
from datetime import timedelta
from urllib.parse import urlsplit

from bot.registry import command, form, task
from bot.services import Services
from bot.turn import Handler, Turn, compose, grid
from core.agent import connections
from core.agent.model import Endpoint, ModelFailure
from core.chat import Button, Incoming, Outgoing, bold, lines, paragraphs, platform_of
from core.errors import Refusal
from core.learners import preferences
from core.learners.model import Learner
from core.queues import outbox

PRESETS = {
    "OpenAI": ("https://api.openai.com/v1", "gpt-4.1-mini"),
    "DeepSeek": ("https://api.deepseek.com/v1", "deepseek-chat"),
    "Qwen": ("https://dashscope.aliyuncs.com/compatible-mode/v1", "qwen-plus"),
    "Kimi": ("https://api.moonshot.cn/v1", "kimi-latest"),
    "GLM": ("https://open.bigmodel.cn/api/paas/v4", "glm-4-flash"),
    "Gemini": ("https://generativelanguage.googleapis.com/v1beta/openai", "gemini-flash-latest"),
    "Claude": ("https://api.anthropic.com/v1", "claude-haiku-4-5"),
    "OpenRouter": ("https://openrouter.ai/api/v1", "openrouter/auto"),
    "Ollama": ("http://localhost:11434/v1", "qwen3"),
}
_BY_NAME = {name.lower(): preset for name, preset in PRESETS.items()}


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
    endpoint = replace(_endpoint(words, role), wait=learner.preferences.model_wait)
    try:
        endpoint = replace(endpoint, abilities=await services.models.probe(endpoint))
    except ModelFailure as failure:
        raise Refusal(f"model-{failure.kind}") from None

    def report(turn: Turn) -> None:
        connections.connect(turn.tx, turn.learner.id, endpoint)
        turn.say(lines(turn.t("model-connected"), _line(turn, endpoint), turn.t("model-sees")))

    return report


def _line(turn: Turn, endpoint: Endpoint) -> str:
    t, host = turn.t, urlsplit(endpoint.base_url).hostname or ""
    if endpoint.role == "shared":
        return t(
            "model-shared", model=endpoint.model, host=host, tokens=turn.services.settings.llm_daily_tokens
        )
    can = [t(f"can-{name}") for name in ("tools", "vision", "json") if getattr(endpoint.abilities, name)]
    return t(f"model-{endpoint.role}", model=endpoint.model, host=host) + t(
        "in-brackets", text=t("list-separator").join(can) or t("can-chat")
    )


def _show(turn: Turn) -> None:
    t, models = turn.t, turn.services.models
    held = models.endpoints(turn.tx, turn.learner)
    own = any(endpoint.role != "shared" for endpoint in held)
    offered = models.shared(turn.learner) if not held or own else None
    turn.show(
        paragraphs(
            lines(
                bold(t("model-title")),
                *(_line(turn, endpoint) for endpoint in held),
                "" if held else t("model-none"),
            ),
            t("model-on-offer", model=offered.model) if offered else "",
            t("model-help", seconds=turn.learner.preferences.model_wait),
        ),
        *grid((Button(name, f"model.key:{name}") for name in PRESETS), 3),
        [
            turn.button("model-other", "model.key", "other"),
            turn.button("model-use-shared", "model", "shared") if offered else None,
            turn.button("model-disconnect", "model", "off") if held else None,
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
        case ["wait", seconds]:
            turn.learner = preferences.choose(
                turn.tx, turn.learner, model_wait=preferences.whole_number(seconds, 1, 300)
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
