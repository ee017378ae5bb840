"""An OpenAI-compatible server on loopback that follows a script."""

import asyncio
import json
import socket
from collections import deque

from aiohttp import web

_ports_used = set()
KEY = "sk-learner-0123456789abcdefghij"


def says(text, **extra):
    return [{"content": text[i : i + 7]} for i in range(0, len(text), 7)] + [extra] * bool(extra)


def calls(*named, **extra):
    """Each is (tool, arguments). The arguments arrive in fragments."""
    deltas = [extra] * bool(extra)
    for index, (name, arguments) in enumerate(named):
        written = arguments if isinstance(arguments, str) else json.dumps(arguments)
        deltas.append(
            {
                "tool_calls": [
                    {"index": index, "id": f"call{index}", "type": "function", "function": {"name": name}}
                ]
            }
        )
        deltas += [
            {"tool_calls": [{"index": index, "function": {"arguments": written[i : i + 9]}}]}
            for i in range(0, len(written), 9)
        ]
    return deltas


def cut_off(deltas):
    return [*deltas, ({"choices": [{"index": 0, "delta": {}, "finish_reason": "length"}]},)]


def fails(status, message="", **headers):
    return web.json_response({"error": {"message": message}}, status=status, headers=headers)


def _on_a_new_port():
    """Mynah remembers an endpoint's ways by its address, so no server may have an earlier one's."""
    while (port := (listener := socket.create_server(("127.0.0.1", 0))).getsockname()[1]) in _ports_used:
        listener.close()
    _ports_used.add(port)
    return listener


class ModelServer:
    """A script entry is a list of deltas, a response, or a function of the request that gives either.

    Among deltas, a number is a pause, an Event is waited for, "hang up" drops the connection, and a tuple
    holds a whole chunk.
    """

    def __init__(self, tls=None):
        self._tls = tls
        self.script, self.requests, self.headers, self.moderated = deque(), [], [], []
        self.otherwise = says("OK.")
        self.tools, self.vision, self.flagged = True, False, None
        self.models = None  # If set, these are listed and no other is served.
        self.probes = []
        # Given each request, a probe's too, and what it would get. Returns what it gets.
        self.manner = lambda body, entry: entry

    async def __aenter__(self):
        app = web.Application(client_max_size=2**24)
        app.router.add_post("/v1/chat/completions", self._complete)
        app.router.add_post("/v1/moderations", self._moderate)
        app.router.add_get("/v1/models", self._list)
        self._runner = web.AppRunner(app, shutdown_timeout=0.05, access_log=None, handler_cancellation=True)
        await self._runner.setup()
        await web.SockSite(self._runner, _on_a_new_port(), ssl_context=self._tls).start()
        self.host = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.url = f"{'https' if self._tls else 'http'}://{self.host}/v1"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def will(self, *entries):
        self.script += entries

    async def connect(self, person, role=""):
        told = await person.say(f"/model {role}{self.url} scripted {KEY}")
        assert "Connected" in told or "已连接" in told
        return told

    @property
    def sent(self):
        return json.dumps(self.requests, ensure_ascii=False)

    @property
    def results(self):
        return [m["content"] for m in self.requests[-1]["messages"] if m["role"] == "tool"]

    def _probed(self, body):
        asked = str(body["messages"])
        if len(body["messages"]) > 1:
            return None
        if "flashcards" in asked:
            return calls(("count_cards", {})) if self.tools else fails(400, "tools are not supported")
        if "colour" in asked:
            return says("Red") if self.vision else fails(400, "no images")
        return says('{"ready": true}')

    async def _list(self, request):
        if self.models is None or request.headers["Authorization"] != f"Bearer {KEY}":
            return fails(404)
        return web.json_response({"object": "list", "data": [{"id": name} for name in self.models]})

    async def _moderate(self, request):
        if self.flagged is None:
            return fails(404)
        self.moderated.append(text := (await request.json())["input"])
        return web.json_response({"id": "1", "model": "m", "results": [{"flagged": self.flagged in text}]})

    async def _complete(self, request):
        body = await request.json()
        self.headers.append(dict(request.headers))
        if self.models is not None and body["model"] not in self.models:
            return fails(400, "Model Not Exist")
        if (entry := self._probed(body)) is None:
            self.requests.append(body)
            entry = self.script.popleft() if self.script else self.otherwise
        else:
            self.probes.append(body)
        entry = self.manner(body, entry(body) if callable(entry) else entry)
        if isinstance(entry, web.Response):
            return entry
        stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await stream.prepare(request)
        ending = {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}
        for delta in [
            *entry,
            (ending,),
            ({"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 20}},),
        ]:
            if delta == "hang up":
                request.transport.abort()
                return stream
            if isinstance(delta, dict | tuple):
                chunk = delta[0] if isinstance(delta, tuple) else {"choices": [{"index": 0, "delta": delta}]}
                await stream.write(f"data: {json.dumps(chunk)}\n\n".encode())
            else:
                await (delta.wait() if isinstance(delta, asyncio.Event) else asyncio.sleep(delta))
        await stream.write(b"data: [DONE]\n\n")
        return stream
