"""Photos: made small for a vision model, or read on this machine."""

import base64
import io
import threading
from importlib.util import find_spec
from typing import Any

from core.errors import Refusal
from core.idle import WhileInUse

LONGEST_EDGE = 1568
MOST_PIXELS = 60_000_000
_one_at_a_time = threading.Lock()


def prepared(content: bytes) -> bytes:
    """An upright JPEG of modest size, without the place and time that a camera writes into it."""
    from PIL import Image, ImageOps

    try:
        image = Image.open(io.BytesIO(content), formats=["JPEG", "PNG", "WEBP", "GIF", "BMP"])
        if image.width * image.height > MOST_PIXELS:
            raise Refusal("photo-broken")
        image.thumbnail((LONGEST_EDGE, LONGEST_EDGE))
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise Refusal("photo-broken") from None
    saved = io.BytesIO()
    Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB").save(
        saved, "JPEG", quality=88
    )
    return saved.getvalue()


def as_part(jpeg: bytes) -> dict[str, Any]:
    return {
        "type": "image_url",
        "image_url": {"url": f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"},
    }


@WhileInUse
def _reader() -> Any:
    from rapidocr import RapidOCR

    # Further threads would spin, on cores that other models need.
    one_thread = {"EngineConfig.onnxruntime.intra_op_num_threads": 1}
    return RapidOCR(params={"Global.log_level": "critical"} | one_thread)


def text_in(jpeg: bytes) -> str:
    if not find_spec("rapidocr"):
        raise Refusal("cannot-see")
    with _one_at_a_time:
        if not (found := getattr(_reader()(jpeg), "txts", None)):
            raise Refusal("photo-blank")
    return "\n".join(found)
