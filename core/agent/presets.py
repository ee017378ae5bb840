"""The providers that can be connected by name, and the line that a learner types to connect one."""

import re
from collections.abc import Sequence

from core.agent.model import Endpoint
from core.errors import Refusal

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
_PLAIN_URL = re.compile(r"https?://[\w.:\[\]-]+(/[\w./%~-]*)?", re.ASCII)
_LONGEST_LINE = 900


def needs_no_key(preset: str) -> bool:
    return preset.lower() == "ollama"


def other_region(preset: str) -> str | None:
    """A key works only in the region that issued it."""
    name = preset.lower()
    wanted = name.removesuffix("-intl") if name.endswith("-intl") else f"{name}-intl"
    return next((other for other in PRESETS if other.lower() == wanted), None)


def endpoint_named(words: Sequence[str], role: str) -> Endpoint:
    """`PRESET [KEY] [MODEL]` or `URL MODEL [KEY]`."""
    first, second, third = [*words, "", "", ""][:3]
    if first.lower() not in _BY_NAME:
        endpoint = Endpoint(first.rstrip("/").removesuffix("/chat/completions"), second, third, role=role)
    else:
        url, usual_model = _BY_NAME[first.lower()]
        if needs_no_key(first):
            endpoint = Endpoint(url, second or usual_model, "", role=role)
        else:
            endpoint = Endpoint(url, third or usual_model, second, role=role)
    is_whole = _PLAIN_URL.fullmatch(endpoint.base_url) and endpoint.model and endpoint.key.isascii()
    if not is_whole or len(words) > 3 or len("".join(words)) > _LONGEST_LINE:
        raise Refusal("bad-model-line")
    return endpoint
