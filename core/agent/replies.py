"""Reading what a model wrote."""

import json
import re
from typing import Any

from core.chat import Span

_THOUGHT = re.compile(r"<(think|thinking|thought)>(.*?)(?:</\1>|\Z)", re.S)


def split_reasoning(written: str) -> tuple[str, str]:
    """The reply and the reasoning, of a text that may stop anywhere, even inside a tag."""
    before, closed, after = written.partition("</think>")
    if closed and "<think>" not in before:
        written = f"<think>{before}</think>{after}"
    reasoning = "\n".join(found[2] for found in _THOUGHT.finditer(written))
    return re.sub(r"</?(?:t\w{0,7})?$", "", _THOUGHT.sub("", written)).strip(), reasoning.strip()


def json_in(text: str) -> dict[str, Any]:
    """The first JSON object, whatever is written round it. Empty if there is none."""
    for start in [found.start() for found in re.finditer("{", text)][:20]:
        try:
            return dict(json.JSONDecoder().raw_decode(text, start)[0])
        except (ValueError, RecursionError):
            continue
    return {}


def styled(text: str) -> tuple[Span, ...]:
    """Models write Markdown whatever they are told. Emphasis is kept; links and the rest stay plain text."""
    from core.agent.markdown import spans_in  # The parser is too slow to import at every start.

    return spans_in(text)
