"""Discord's REST API and gateway on loopback, for what simcord stands in the way of: the wire itself."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from itertools import count

import discord
import yarl
from aiohttp import web
from aiohttp.test_utils import TestServer

TOKEN = "loopback.discord-token"
ME = {"id": "1", "username": "mynah", "discriminator": "0", "avatar": None, "bot": True}
_APPLICATION = {"id": "1", "name": "Mynah", "description": "", "icon": None, "owner": ME, "verify_key": ""}
_APPLICATION |= {"bot_public": True, "bot_require_code_grant": False}


def _json(body, status=200):
    """discord.py reads JSON only under exactly this type."""
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


class DiscordApi:
    """A person's DM channel has the person's own id."""

    def __init__(self, clock):
        self.clock = clock
        self.calls = []
        self.posts = []  # Each is (channel, payload, the bytes of its file).
        self.history = []
        self.identified = []
        self.shards = {}
        self.guilds, self.members, self.flags = [], set(), 0
        self.refusal = None  # The status and body for any post.
        self.answers = asyncio.Event()  # While it is clear, the gateway says nothing at all.
        self.answers.set()
        self._numbers = count(1)

    @asynccontextmanager
    async def running(self, monkeypatch):
        app = web.Application()
        app.router.add_get("/gateway", self._gateway)
        app.router.add_route("*", "/{path:.*}", self._call)
        async with TestServer(app, host="127.0.0.1") as server:
            self.url = f"http://127.0.0.1:{server.port}"
            monkeypatch.setattr("discord.http.Route.BASE", self.url)
            monkeypatch.setattr(
                "discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", yarl.URL(f"{self.url}/gateway")
            )
            yield self
            self.answers.set()

    def texts(self, user_id):
        return [payload["content"] for channel, payload, _ in self.posts if channel == user_id]

    def message(self, channel, content, author=None):
        number = discord.utils.time_snowflake(datetime.fromtimestamp(self.clock.now(), UTC))
        author = author or {"id": str(channel), "username": "ann", "discriminator": "0", "avatar": None}
        fields = {"id": str(number + next(self._numbers)), "channel_id": str(channel), "type": 0}
        return fields | {"content": content, "author": author}

    async def dispatch(self, name, data, shard=0):
        await self.shards[shard].send_json({"op": 0, "t": name, "s": next(self._numbers), "d": data})

    async def write(self, user_id, content):
        await self.dispatch("MESSAGE_CREATE", self.message(user_id, content))

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await self.answers.wait()
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 100}})
        async for frame in socket:
            op, data = frame.json()["op"], frame.json()["d"]
            if op == 1 and self.answers.is_set():
                await socket.send_json({"op": 11})
            elif op == 2:
                await self._identify(socket, data.get("shard"))
            elif op == 6:
                self.shards[int(data["session_id"])] = socket
                await self.dispatch("RESUMED", {}, int(data["session_id"]))
        return socket

    async def _identify(self, socket, shard):
        number = shard[0] if shard else 0
        self.identified.append(shard)
        self.shards[number] = socket
        session = {"session_id": str(number), "resume_gateway_url": f"{self.url}/gateway", "shard": shard}
        await self.dispatch("READY", session | {"user": ME, "guilds": []}, number)

    async def _call(self, request):
        self.calls.append(f"{request.method} {request.path}")
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        if found := re.fullmatch(r"/channels/(\d+)/messages", request.path):
            if request.method == "POST":
                return await self._post(request, int(found[1]))
            return _json([m for m in reversed(self.history) if int(m["id"]) > int(request.query["after"])])
        if found := re.fullmatch(r"/guilds/(\d+)/members/(\d+)", request.path):
            is_member = (int(found[1]), int(found[2])) in self.members
            return _json({}) if is_member else _json({"code": 10007, "message": "Unknown Member"}, 404)
        if request.path == "/users/@me/channels":
            user_id = (await request.json())["recipient_id"]
            recipient = self.message(user_id, "")["author"]
            return _json({"id": str(user_id), "type": 1, "recipients": [recipient]})
        known = {
            "/users/@me": ME,
            "/oauth2/applications/@me": _APPLICATION | {"flags": self.flags},
            "/users/@me/guilds": self.guilds,
            "/applications/1/commands": [],
        }
        return _json(known[request.path])

    async def _post(self, request, channel):
        if self.refusal:
            return _json(self.refusal[1], self.refusal[0])
        if request.content_type == "application/json":
            payload, file = await request.json(), None
        else:
            form = await request.post()
            payload, file = json.loads(form["payload_json"]), form["files[0]"].file.read()
        if not any(earlier["nonce"] == payload["nonce"] for _, earlier, _ in self.posts):
            self.posts.append((channel, payload, file))
        return _json(self.message(channel, payload["content"], ME))
