"""Drawing a message's formulas as it leaves, which is too slow for the transaction that wrote it."""

from dataclasses import replace

from core.chat import Attachment, Outgoing, Reply
from core.threads import in_thread


def _picture_of(sources: tuple[str, ...]) -> bytes:
    from adapters.pictures.formulas import picture_of  # Matplotlib takes a second to import.

    return picture_of(sources)


async def typeset(message: Outgoing) -> Outgoing:
    if not message.reply.formulas:
        return message
    picture = await in_thread(_picture_of, message.reply.formulas)
    return replace(message, reply=Reply(attachment=Attachment("formulas.png", picture, is_picture=True)))
