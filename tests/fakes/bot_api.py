"""A Bot API on loopback that keeps Telegram's rules: its limits, its errors and its way of confirming."""

import asyncio
import json
import re
import time
from collections import Counter, defaultdict, deque
from contextlib import suppress
from itertools import count
from pathlib import Path

from aiohttp import web

TOKEN = "424242:loopback-secret_TOKEN"
ME = {"id": 424242, "is_bot": True, "first_name": "Mynah", "username": "mynah_test_bot"}
SHARED = Path(__file__).parents[3] / "shared" / "data"
_JSON_FIELDS = {
    "entities",
    "caption_entities",
    "reply_markup",
    "commands",
    "allowed_updates",
    "scope",
    "link_preview_options",
}


class ApiError(Exception):
    def __init__(self, code, description, **parameters):
        self.body = {"ok": False, "error_code": code, "description": description, "parameters": parameters}


def units(text):
    return len(text.encode("utf-16-le")) // 2


class BotApi:
    def __init__(self, now=time.time, limited=False):
        self.now, self.limited = now, limited
        self.updates = deque()
        self.next_update_id = 1000
        self.chats = defaultdict(list)  # What the bot has sent, by chat.
        self.calls = []
        self.delivered = []  # Every update and result, to check against the specification.
        self.files = {}
        self.blocked = set()
        self.admins = set()
        self.names = {}
        self.unanswered = set()
        self.failures = defaultdict(deque)  # By method: errors to give next, or "drop" to act and hang up.
        self.refused = Counter()
        self.on_message = lambda message: None
        self.keeps_history = True
        self.webhook = None
        self.webhook_status = {}  # Fields of WebhookInfo.
        self.upgraded = {}  # The new id of each group that has become a supergroup.
        self.refusing = {}  # By chat and topic: why it takes no posts.
        self.outage = None  # An error for every call, or an Event that every call waits for.
        self.folder = None  # With one, it is self-hosted: files are left there, and none is served.
        self.local_root = None  # With --local: that folder, as the server itself sees it.
        self.wanted = None
        self._ids = defaultdict(lambda: count(1))
        self._sent_at = defaultdict(deque)
        self._arrived = asyncio.Event()
        self._polls = count()
        self._latest_poll = None

    async def __aenter__(self):
        app = web.Application(client_max_size=50 * 2**20)
        app.router.add_route("*", "/bot{token}/{method}", self._call)
        app.router.add_get("/file/bot{token}/{file_id}", self._download)
        self._runner = web.AppRunner(app, shutdown_timeout=0.05, access_log=None, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    # What people do.

    def _push(self, **content):
        update = {"update_id": self.next_update_id, **content}
        self.next_update_id += 1
        self.updates.append(update)
        if self.keeps_history:
            self.delivered.append(("Update", update))
        self._arrived.set()
        return update

    def _message(self, chat_id, sender, **content):
        chat = (
            {"id": chat_id, "type": "private"}
            if chat_id > 0
            else {"id": chat_id, "type": "supergroup", "title": "Class"}
        )
        number = next(self._ids[chat_id])
        return {"message_id": number, "date": int(self.now()), "chat": chat, "from": sender, **content}

    def _user(self, user_id, language="en"):
        names = zip(("first_name", "last_name"), self.names.get(user_id, [f"User{user_id}"]), strict=False)
        return {"id": user_id, "is_bot": False, "language_code": language, **dict(names)}

    def write(self, user_id, language="en", chat_id=None, **content):
        self.blocked.discard(user_id)
        return self._push(message=self._message(chat_id or user_id, self._user(user_id, language), **content))

    def edit(self, message, **content):
        """Like Telegram, it tells only a bot that has asked for edits."""
        if "edited_message" in self.wanted:
            self._push(edited_message=message | {"edit_date": int(self.now())} | content)

    def upload(self, content):
        file_id = f"file{len(self.files)}"
        self.files[file_id] = content
        return {"file_id": file_id, "file_unique_id": file_id, "file_size": len(content)}

    def tap(self, user_id, message, data):
        query_id = f"query{self.next_update_id}"
        self.unanswered.add(query_id)
        query = {"id": query_id, "from": self._user(user_id), "chat_instance": "1", "data": data}
        return self._push(callback_query=query | {"message": dict(message)})

    # What the bot does.

    async def _download(self, request):
        if self.folder:
            return web.json_response(ApiError(404, "Not Found").body, status=404)
        return web.Response(body=self.files[request.match_info["file_id"]])

    async def _call(self, request):
        method, fields = request.match_info["method"], dict(await request.post())
        fields = {
            name: json.loads(value) if name in _JSON_FIELDS else value for name, value in fields.items()
        }
        if self.keeps_history:
            self.calls.append((method, fields))
        try:
            if request.match_info["token"] != TOKEN:
                raise ApiError(401, "Unauthorized")
            if isinstance(self.outage, ApiError):
                raise self.outage
            if self.outage:
                await self.outage.wait()
            failure = self.failures[method].popleft() if self.failures[method] else None
            if isinstance(failure, ApiError):
                raise failure
            if not hasattr(self, f"_{method}"):
                raise ApiError(404, "Not Found")
            result = await getattr(self, f"_{method}")(**fields)
        except ApiError as error:
            self.refused[error.body["error_code"]] += 1
            return web.json_response(error.body, status=error.body["error_code"])
        if failure == "drop":
            request.transport.abort()
        return web.json_response({"ok": True, "result": result})

    async def _getMe(self):
        return ME

    async def _setWebhook(self, **fields):
        self.webhook, self.wanted = fields, fields.get("allowed_updates")
        return True

    async def _getWebhookInfo(self):
        url = self.webhook["url"] if self.webhook else ""
        return {"url": url, "has_custom_certificate": False, "pending_update_count": 0} | self.webhook_status

    async def _deleteWebhook(self, **_):
        self.webhook = None
        return True

    async def _setMyCommands(self, commands, **_):
        for command in commands:
            if (
                not re.fullmatch("[a-z0-9_]{1,32}", command["command"])
                or not 0 < len(command["description"]) <= 256
            ):
                raise ApiError(400, "Bad Request: BOT_COMMAND_INVALID")
        return True

    async def _getUpdates(self, offset=0, timeout=0, limit=100, allowed_updates=None):
        if self.webhook:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        self.wanted = allowed_updates
        self._latest_poll = mine = next(self._polls)
        self._arrived.set()
        self._arrived = arrived = asyncio.Event()
        while self.updates and self.updates[0]["update_id"] < int(offset):
            self.updates.popleft()
        if not self.updates:
            with suppress(TimeoutError):
                await asyncio.wait_for(arrived.wait(), min(float(timeout), 1))
        if self._latest_poll != mine:
            raise ApiError(409, "Conflict: terminated by other getUpdates request")
        return [update for update in self.updates if update["update_id"] >= int(offset)][: int(limit)]

    def _admit(self, chat_id):
        if chat_id in self.blocked:
            raise ApiError(403, "Forbidden: bot was blocked by the user")
        # About one a second in a chat: Telegram lets a short burst through.
        windows = [("all", 30, 1), (chat_id, 4, 1), (("chat", chat_id), 13, 10)]
        windows += [(("group", chat_id), 20, 60)] * (chat_id < 0)
        now = time.monotonic()
        for key, most, seconds in windows if self.limited else ():
            recent = self._sent_at[key]
            while recent and recent[0] <= now - seconds:
                recent.popleft()
            if len(recent) >= most:
                raise ApiError(429, "Too Many Requests: retry after 1", retry_after=1)
        for key, _, _ in windows if self.limited else ():
            self._sent_at[key].append(now)

    @staticmethod
    def _content(name, text, limit, entities, markup):
        if units(text) > limit or (name == "text" and not text.strip()):
            raise ApiError(400, f"Bad Request: message {name} is empty or too long")
        if any(e["length"] < 1 or e["offset"] + e["length"] > units(text) for e in entities or ()):
            raise ApiError(400, "Bad Request: can't parse entities")
        buttons = [button for row in (markup or {}).get("inline_keyboard", ()) for button in row]
        if len(buttons) > 100 or any(
            not b["text"] or not 0 < len(b["callback_data"].encode()) <= 64 for b in buttons
        ):
            raise ApiError(400, "Bad Request: BUTTON_DATA_INVALID")
        content = {
            name: text,
            "entities" if name == "text" else "caption_entities": entities,
            "reply_markup": markup,
        }
        return {key: value for key, value in content.items() if value}

    def _deliver(self, chat_id, content, message_thread_id=None):
        topic = message_thread_id and int(message_thread_id)
        if moved := self.upgraded.get(int(chat_id)):
            told = "Bad Request: group chat was upgraded to a supergroup chat"
            raise ApiError(400, told, migrate_to_chat_id=moved)
        if refusal := self.refusing.get((int(chat_id), topic)):
            raise refusal
        if topic:
            content = content | {"message_thread_id": topic, "is_topic_message": True}
        self._admit(int(chat_id))
        message = self._message(int(chat_id), ME, **content)
        if self.keeps_history:
            self.chats[int(chat_id)].append(message)
            self.delivered.append(("Message", message))
        self.on_message(message)
        return message

    async def _sendMessage(
        self, chat_id, text, entities=None, reply_markup=None, link_preview_options=None, **topic
    ):
        return self._deliver(chat_id, self._content("text", text, 4096, entities, reply_markup), **topic)

    async def _sendDocument(self, chat_id, document, caption="", caption_entities=None, reply_markup=None):
        file = self.upload(document.file.read()) | {"file_name": document.filename}
        content = self._content("caption", caption, 1024, caption_entities, reply_markup)
        return self._deliver(chat_id, content | {"document": file})

    async def _sendVoice(self, chat_id, voice, caption="", caption_entities=None, reply_markup=None):
        content = self.files[voice] if isinstance(voice, str) else voice.file.read()
        if not (content.startswith(b"OggS") and b"OpusHead" in content[:100]):
            raise ApiError(400, "Bad Request: not a voice note")
        fields = self._content("caption", caption, 1024, caption_entities, reply_markup)
        return self._deliver(chat_id, fields | {"voice": self.upload(content) | {"duration": 1}})

    async def _sendPhoto(self, chat_id, photo, caption="", caption_entities=None, reply_markup=None):
        sizes = [self.upload(photo.file.read()) | {"width": 1, "height": 1}]
        return self._deliver(
            chat_id,
            self._content("caption", caption, 1024, caption_entities, reply_markup) | {"photo": sizes},
        )

    async def _sendMessageDraft(self, chat_id, draft_id, text=""):
        if int(chat_id) < 0 or not int(draft_id):
            raise ApiError(400, "Bad Request: drafts are for private chats")
        return True

    async def _sendChatAction(self, chat_id, action, message_thread_id=None):
        return True

    async def _deleteMessage(self, chat_id, message_id):
        return True

    async def _editMessageText(self, chat_id, message_id, text, entities=None, reply_markup=None):
        chat = self.chats[int(chat_id)]
        old = next((m for m in chat if m["message_id"] == int(message_id) and "text" in m), None)
        if old is None:
            raise ApiError(400, "Bad Request: message to edit not found")
        kept = ("message_id", "date", "chat", "from", "message_thread_id", "is_topic_message")
        new = {name: old[name] for name in kept if name in old}
        new |= self._content("text", text, 4096, entities, reply_markup)
        if new == old:
            raise ApiError(400, "Bad Request: message is not modified")
        self._admit(int(chat_id))
        chat[chat.index(old)] = new
        return new

    async def _answerCallbackQuery(self, callback_query_id, text=""):
        if callback_query_id not in self.unanswered:
            raise ApiError(400, "Bad Request: query is too old")
        self.unanswered.remove(callback_query_id)
        return True

    async def _getChatMember(self, chat_id, user_id):
        owner = (
            {"status": "creator", "is_anonymous": False}
            if int(user_id) in self.admins
            else {"status": "member"}
        )
        return owner | {"user": self._user(int(user_id))}

    async def _getFile(self, file_id):
        if len(self.files[file_id]) > 20 * 2**20:
            raise ApiError(400, "Bad Request: file is too big")
        path = file_id
        if self.folder:
            kept = self.folder / TOKEN / "documents" / file_id
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(self.files[file_id])
            path = f"{self.local_root}/{TOKEN}/" * bool(self.local_root) + f"documents/{file_id}"
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": path}
