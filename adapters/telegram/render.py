"""From a Reply to Telegram's text, entities and keyboard. No markup is ever parsed."""

from typing import Any

from telegram import InlineKeyboardMarkup, MessageEntity

from core.chat import Reply, Style

_ENTITY_TYPES = {
    Style.BOLD: MessageEntity.BOLD,
    Style.ITALIC: MessageEntity.ITALIC,
    Style.STRIKE: MessageEntity.STRIKETHROUGH,
    Style.CODE: MessageEntity.CODE,
}


def entities_as_json(reply: Reply) -> list[dict[str, Any]]:
    found, offset = [], 0
    for span in reply.spans:
        length = len(span.text.encode("utf-16-le")) // 2
        if span.style in _ENTITY_TYPES and span.text.strip():
            found.append({"type": _ENTITY_TYPES[span.style], "offset": offset, "length": length})
        offset += length
    return found


def keyboard_as_json(reply: Reply) -> dict[str, Any] | None:
    rows = [[{"text": b.label, "callback_data": b.action} for b in row] for row in reply.buttons]
    return {"inline_keyboard": rows} if rows else None


def entities(reply: Reply) -> list[MessageEntity] | None:
    return [MessageEntity(**entity) for entity in entities_as_json(reply)] or None


def keyboard(reply: Reply) -> InlineKeyboardMarkup | None:
    rows = keyboard_as_json(reply)
    return InlineKeyboardMarkup.de_json(rows) if rows else None
