"""Decoding and encoding audio, with PyAV and no outside program."""

import io
from collections.abc import Iterator
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

from core.errors import Refusal
from core.speech.model import LONGEST_NOTE

RATE = 16_000
Samples = NDArray[np.float32]

# FFmpeg would also follow playlists, which can name other files and addresses.
_CONTAINERS = {"format_whitelist": "ogg,mp3,mov,wav,matroska,flac,aac,amr", "protocol_whitelist": "none"}
# Tags in GBK and the like are no fault in the sound. From version 19 PyAV needs, and takes, no word on that.
_LENIENT_TAGS: dict[str, Any] = (
    {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
)


def _frames(content: bytes, rate: int) -> Iterator[av.AudioFrame]:
    resampler = av.AudioResampler("flt", "mono", rate)
    with av.open(io.BytesIO(content), "r", options=_CONTAINERS, **_LENIENT_TAGS) as container:
        for frame in container.decode(audio=0):
            yield from resampler.resample(frame)
    yield from resampler.resample(None)


def decode(content: bytes) -> Samples:
    """Stops at the limit, whatever length the file claims to have."""
    pieces, length = [], 0
    try:
        for frame in _frames(content, RATE):
            pieces.append(frame.to_ndarray()[0])
            if (length := length + frame.samples) > (LONGEST_NOTE + 0.5) * RATE:
                raise Refusal("note-too-long", limit=LONGEST_NOTE)
    except (av.FFmpegError, IndexError, ValueError):
        raise Refusal("note-broken") from None
    if not pieces:
        raise Refusal("note-broken")
    return np.asarray(np.nan_to_num(np.concatenate(pieces)), np.float32)


def as_voice_note(content: bytes) -> bytes:
    """Ogg Opus, which chat apps show as a voice message."""
    note = io.BytesIO()
    with av.open(note, "w", format="ogg") as container:
        stream = container.add_stream("libopus", rate=48_000, layout="mono")
        stream.bit_rate = 32_000
        for frame in _frames(content, 48_000):
            frame.pts = None
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return note.getvalue()
