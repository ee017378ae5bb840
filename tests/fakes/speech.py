"""Real speech for tests, and loopback stand-ins for the online speech services."""

import io
from contextlib import asynccontextmanager
from functools import cache

import av
import numpy as np
from aiohttp import web

from adapters.speech.audio import RATE, as_voice_note, decode
from adapters.speech.speaker import piper_wav


@cache
def spoken(text):
    """Without Piper's random variation, so that a test hears the same thing every time."""
    return as_voice_note(piper_wav(text, "en_US-ljspeech-medium", noise_scale=0, noise_w_scale=0))


def encoded(samples, container="ogg", codec="libopus", video=False):
    file = io.BytesIO()
    with av.open(file, "w", format=container) as output:
        sound = output.add_stream(codec, rate=RATE, layout="mono")
        if video:
            picture = output.add_stream("mpeg4", rate=1, width=64, height=64)
            output.mux([*picture.encode(av.VideoFrame(64, 64, "yuv420p")), *picture.encode(None)])
        frame = av.AudioFrame.from_ndarray(np.asarray(samples, np.float32)[None], "flt", "mono")
        frame.sample_rate = RATE
        output.mux([*sound.encode(frame), *sound.encode(None)])
    return file.getvalue()


class SpeechServices:
    def __init__(self):
        self.ssml, self.uploads = [], []
        self.status, self.transcript = 200, ""

    async def edge(self, request):
        if self.status != 200:
            return web.Response(status=self.status, headers={"Date": "Mon, 01 Mar 2027 00:00:00 GMT"})
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        async for message in socket:
            if "Path:ssml" in message.data:
                self.ssml.append(message.data)
                head = b"X-RequestId:1\r\nContent-Type:audio/mpeg\r\nPath:audio\r\n"
                mp3 = encoded(np.sin(np.arange(RATE) / 5) / 4, "mp3", "libmp3lame")
                await socket.send_bytes(len(head).to_bytes(2, "big") + head + mp3)
                await socket.send_str("X-RequestId:1\r\nPath:turn.end\r\n\r\n{}")
        return socket

    async def transcribe(self, request):
        fields = dict(await request.post())
        assert len(decode(fields.pop("file").file.read()))
        self.uploads.append((fields, request.headers.get("Authorization")))
        return web.json_response({"text": self.transcript}, status=self.status)

    @asynccontextmanager
    async def running(self):
        app = web.Application()
        app.router.add_get("/edge", self.edge)
        app.router.add_post("/v1/audio/transcriptions", self.transcribe)
        runner = web.AppRunner(app, shutdown_timeout=0.05)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()
