"""The "thinking…" that a slash command leaves, which its first reply takes the place of."""

import discord
from discord.http import handle_message_parameters
from discord.webhook.async_ import async_context

from adapters.discord import render
from core.chat import Reply

_LOADING = discord.MessageFlags.loading.flag


async def is_waiting(hook: discord.Webhook) -> bool:
    """Asked of Discord, since an earlier reply may have left from another process, or before a restart."""
    try:
        original = await async_context.get().get_original_interaction_response(
            hook.id, hook.token or "", session=hook.session
        )
    except discord.NotFound:  # Deleted. A follow-up may still work.
        return False
    return bool(original.get("flags", 0) & _LOADING)


async def fill(hook: discord.Webhook, reply: Reply) -> str:
    """Returns the message's id. `Webhook.edit_message` cannot turn previews off, and one uses a link up."""
    fields = render.message_fields(reply)
    flags = discord.MessageFlags(suppress_embeds=fields.pop("suppress_embeds"))
    quiet = discord.AllowedMentions.none()
    with handle_message_parameters(**fields, flags=flags, allowed_mentions=quiet) as request:
        filled = await async_context.get().edit_original_interaction_response(
            hook.id,
            hook.token or "",
            session=hook.session,
            payload=request.payload,
            multipart=request.multipart,
            files=request.files,
        )
    return str(filled["id"])
