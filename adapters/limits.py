"""What fits in one message. Messages are queued by processes that never load a platform's library."""

from core.chat import MessageLimits

MESSAGE_LIMITS = {
    "telegram": MessageLimits(text=4096, caption=1024, file_megabytes=49),
    "discord": MessageLimits(text=2000, caption=2000, file_megabytes=9, edits_files=True),
}
