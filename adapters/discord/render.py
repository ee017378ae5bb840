"""From a Reply to Discord's markdown and components. Nobody's text is ever markup."""

import io
import re
from itertools import groupby
from typing import Any

import discord

from core.chat import Reply, Span, Style

_MARKS = {Style.BOLD: "**", Style.ITALIC: "_", Style.STRIKE: "~~"}
_SPECIAL = re.compile(r"[\\*_~`|<>\[\]]|(?<![^\n ])[#-]|(?<=\d)\.(?= )|@(?=everyone|here)")
_LINK = re.compile(r"(https?://[\w./?=&%#+-]+)")
_MOST_ROWS = _MOST_IN_A_ROW = 5


def escape(text: str) -> str:
    """A bare address is shown as it is, and a backslash would become part of it."""
    return "".join(
        part if index % 2 else _SPECIAL.sub(r"\\\g<0>", part) for index, part in enumerate(_LINK.split(text))
    )


def _span(span: Span) -> str:
    if span.style == Style.CODE and "`" not in span.text:
        return f"`{span.text}`"
    mark = _MARKS.get(span.style, "")
    # A mark must touch its text, and cannot span lines.
    return re.sub(r"\S(?:[^\n]*\S)?", lambda found: mark + found[0] + mark, escape(span.text))


def content(reply: Reply) -> str:
    runs = groupby(reply.spans, key=lambda span: span.style)
    return "".join(_span(Span("".join(span.text for span in run), style)) for style, run in runs)


def view(reply: Reply) -> discord.ui.View:
    rows, buttons = reply.buttons, [button for row in reply.buttons for button in row]
    if len(rows) > _MOST_ROWS or any(len(row) > _MOST_IN_A_ROW for row in rows):
        width = min(_MOST_IN_A_ROW, -(-len(buttons) // _MOST_ROWS))
        rows = tuple(tuple(buttons[start : start + width]) for start in range(0, len(buttons), width))
    built = discord.ui.View(timeout=None)
    for number, row in enumerate(rows[:_MOST_ROWS]):
        for place, button in enumerate(row):
            # Two buttons may do the same thing, but may not have the same id.
            built.add_item(
                discord.ui.Button(
                    label=button.label[:80], custom_id=f"{number}{place}{button.action}", row=number
                )
            )
    built.stop()  # Taps are read from the raw interaction, which is why they survive a restart.
    return built


def action_of(custom_id: str) -> str:
    return custom_id[2:]


def files(reply: Reply) -> list[discord.File]:
    file = reply.attachment
    return [discord.File(io.BytesIO(file.content), file.name)] if file else []


def message_fields(reply: Reply) -> dict[str, Any]:
    fields: dict[str, Any] = {"content": content(reply), "suppress_embeds": True}
    if reply.buttons:
        fields["view"] = view(reply)
    if reply.attachment:
        [fields["file"]] = files(reply)
    return fields


def modal(custom_id: str, label: str) -> discord.ui.Modal:
    built = discord.ui.Modal(title="Mynah", custom_id=custom_id)
    field: discord.ui.TextInput[Any] = discord.ui.TextInput(custom_id="text", max_length=1000)
    built.add_item(discord.ui.Label(text=label[:45], component=field))
    built.stop()
    return built
