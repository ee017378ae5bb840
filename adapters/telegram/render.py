"""From a Reply to Telegram's text, entities and keyboard. No markup is ever parsed."""

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity

from core.chat import Reply, Style

_ENTITY_TYPES = {
    Style.BOLD: MessageEntity.BOLD,
    Style.ITALIC: MessageEntity.ITALIC,
    Style.STRIKE: MessageEntity.STRIKETHROUGH,
    Style.CODE: MessageEntity.CODE,
}


def entities(reply: Reply) -> list[MessageEntity] | None:
    found, offset = [], 0
    for span in reply.spans:
        length = len(span.text.encode("utf-16-le")) // 2
        if span.style in _ENTITY_TYPES and span.text.strip():
            found.append(MessageEntity(_ENTITY_TYPES[span.style], offset, length))
        offset += length
    return found or None


def keyboard(reply: Reply) -> InlineKeyboardMarkup | None:
    rows = [[InlineKeyboardButton(b.label, callback_data=b.action) for b in row] for row in reply.buttons]
    return InlineKeyboardMarkup(rows) if rows else None
