"""Between Mynah's addresses and Telegram's ids."""

from core.chat import topic_of, whole_chat

PLATFORM = "telegram"


def group_address(chat_id: int, topic: int | None = None) -> str:
    return f"{PLATFORM}:#{chat_id}/{topic}" if topic else f"{PLATFORM}:#{chat_id}"


def chat_id(address: str) -> int:
    return int(whole_chat(address).partition(":")[2].lstrip("#"))


def thread_id(address: str) -> int | None:
    return int(topic) if (topic := topic_of(address)) else None
