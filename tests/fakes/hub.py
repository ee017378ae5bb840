"""A model hub on loopback, which can fall silent, trickle or send damaged files."""

import asyncio
import hashlib
import json

import numpy as np
from aiohttp import web
from safetensors.numpy import save
from tokenizers import Tokenizer, models, pre_tokenizers

COMMIT = "c" * 40


def tiny_bert():
    """The files of a text model with no layers, which converts in no time."""
    tokenizer = Tokenizer(models.WordLevel({"[UNK]": 0, "hello": 1, "world": 2}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    shapes = {f"{kind}_embeddings.weight": (200, 8) for kind in ("word", "position", "token_type")}
    shapes |= {"LayerNorm.weight": (8,), "LayerNorm.bias": (8,)}
    chance = np.random.default_rng(1)
    weights = {f"embeddings.{name}": chance.random(shape, np.float32) for name, shape in shapes.items()}
    config = {"model_type": "bert", "num_hidden_layers": 0, "hidden_size": 8, "layer_norm_eps": 1e-12}
    return {
        "config.json": json.dumps(config | {"architectures": ["BertModel"], "pad_token_id": 0}).encode(),
        "tokenizer.json": tokenizer.to_str().encode(),
        "model.safetensors": save(weights),
    }


class Hub:
    def __init__(self):
        self.repositories, self.asked, self.sent = {}, [], []
        self.is_silent = self.garbles = False
        self.status = None
        self.pause = 0  # Between the twenty pieces of a model's weights.
        self.stalls = 0  # How many transfers stop half way.
        self.open = asyncio.Event()  # Transfers wait while it is clear.
        self.open.set()

    async def __aenter__(self):
        app = web.Application(middlewares=[self._mood])
        app.router.add_get("/api/models/{owner}/{name}/tree/{revision}", self._tree)
        app.router.add_get("/{owner}/{name}/resolve/{revision}/{file:.+}", self._file)
        self._runner = web.AppRunner(app, shutdown_timeout=0.05, access_log=None, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @web.middleware
    async def _mood(self, request, handler):
        self.asked.append(request.path)
        if self.is_silent:
            await asyncio.Event().wait()
        return web.Response(status=self.status) if self.status else await handler(request)

    def _files(self, request):
        if files := self.repositories.get("{owner}/{name}".format(**request.match_info)):
            return files
        raise web.HTTPNotFound(headers={"X-Error-Code": "RepoNotFound"})

    async def _tree(self, request):
        files = self._files(request).items()
        return web.json_response([{"type": "file", "path": n, "size": len(c), "oid": "0"} for n, c in files])

    async def _file(self, request):
        name = request.match_info["file"]
        content = self._files(request)[name]
        is_weights = not name.endswith(".json")
        digest = (
            hashlib.sha256(content) if is_weights else hashlib.sha1(b"blob %d\0" % len(content) + content)
        )
        response = web.StreamResponse(headers={"X-Repo-Commit": COMMIT, "ETag": f'"{digest.hexdigest()}"'})
        response.content_length = len(content)
        await response.prepare(request)
        if request.method == "GET":
            await self.open.wait()
            self.sent.append(name)
            await self._send(response, content[::-1] if self.garbles else content, is_weights)
        return response

    async def _send(self, response, content, is_weights):
        piece = len(content) // 20 + 1
        for number in range(20):
            await response.write(content[number * piece : (number + 1) * piece])
            await asyncio.sleep(self.pause if is_weights else 0)
            if is_weights and self.stalls and number == 10:
                self.stalls -= 1
                await asyncio.Event().wait()
