"""Formulas as a picture, drawn by Matplotlib, so that no TeX need be installed."""

import io
import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import MathTextParser
from PIL import Image, ImageDraw, ImageFont, ImageOps

from core.language import latex

_one_at_a_time = threading.Lock()  # Matplotlib's parser is shared.
_ENVIRONMENT = re.compile(r"\\begin\{([A-Za-z]+)\*?\}(?:(?<=\{array\})\{[^{}]*\})?(.*?)\\end\{\1\*?\}", re.S)
_CHINESE = re.compile(r"\\(?:text|mathrm)\{([^{}]*[^\x00-\u2e7f][^{}]*)\}|([^\x00-\u2e7f]+)")
_FENCE = re.compile(r"\\left *(\\\{|[(\[|])\s*$")
_CLOSING = {"(": ")", "[": "]", "|": "|", "\\{": " "}
# What its dialect spells otherwise, or does without.
_RESPELT = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(le|ge|ne)(?![A-Za-z])", r"\\\1q"),
        (r"\\[dt]?frac ?(\w) ?(\w)", r"\\frac{\1}{\2}"),
        (r"\\tfrac", r"\\frac"),
        (r"\\sqrt ?(\w)", r"\\sqrt{\1}"),
        (r"\\(?:displaystyle|textstyle|limits|boxed|[bB]igg?[lr]?)(?![A-Za-z])", ""),
        (r"\\(?:bm|textbf)(?![A-Za-z])", r"\\mathbf"),
        (r"\\[lr]vert", "|"),
        (r"\\implies", r"\\Rightarrow"),
        (r"\\iff", r"\\Leftrightarrow"),
        (r"\s+", " "),
    )
]
_SIZE = 44  # Pixels.
_AXIS = 11  # From the baseline up to a fraction's bar.
_GAP = 24
_WIDEST, _NARROWEST = 2400, 720


@dataclass(frozen=True)
class _Box:
    """White ink on black, and how far down its baseline is."""

    ink: Image.Image
    baseline: int

    @property
    def below(self) -> int:
        return self.ink.height - self.baseline


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(
        str(files("noto_cjk_sans_otc") / "NotoSansCJK-Regular.ttc"), _SIZE * 7 // 8, index=2
    )


def _words(text: str) -> _Box:
    ink = Image.new("L", (max(1, int(_font().getlength(text))), _SIZE * 5 // 4))
    ImageDraw.Draw(ink).text((0, _SIZE), text, 255, _font(), "ls")
    return _Box(ink, _SIZE)


def _typeset(source: str) -> _Box:
    """What Matplotlib does not know is written in Unicode."""
    spelt = source
    for pattern, replacement in _RESPELT:
        spelt = pattern.sub(replacement, spelt)
    if not spelt.strip():
        return _words("")
    try:
        drawn = MathTextParser("agg").parse(
            f"${spelt.strip()}$", 72, FontProperties(size=_SIZE, math_fontfamily="cm")
        )
    except (ValueError, RecursionError):
        return _words(latex.in_unicode(source).text)
    ink = Image.fromarray(np.asarray(drawn.image))
    return _Box(ink, round(ink.height - drawn.depth))


def _beside(boxes: Sequence[_Box], widths: Sequence[int] = (), *, is_centred: bool = False) -> _Box:
    widths = widths or [box.ink.width + 4 for box in boxes]
    baseline = max(box.baseline for box in boxes)
    ink, left = Image.new("L", (sum(widths), baseline + max(box.below for box in boxes))), 0
    for box, width in zip(boxes, widths, strict=False):
        ink.paste(
            box.ink, (left + ((width - box.ink.width) // 2 if is_centred else 0), baseline - box.baseline)
        )
        left += width
    return _Box(ink, baseline)


def _stacked(boxes: Sequence[_Box], gap: int) -> _Box:
    height = sum(box.ink.height + gap for box in boxes) - gap
    ink, top = Image.new("L", (max(box.ink.width for box in boxes), height)), 0
    for box in boxes:
        ink.paste(box.ink, (0, top))
        top += box.ink.height + gap
    return _Box(ink, height // 2 + _AXIS)


def _fence(sign: str, beside: _Box) -> _Box:
    if not sign.strip():
        return _words("")
    ink = _typeset({"{": "\\{", "‖": "\\|"}.get(sign, sign)).ink
    return _Box(ink.resize((ink.width, beside.ink.height), Image.Resampling.LANCZOS), beside.baseline)


def _line(source: str) -> _Box:
    """Its fonts have no Chinese."""
    pieces = _CHINESE.split(source)
    drawn = (
        _typeset(piece) if place % 3 == 0 else _words(piece) for place, piece in enumerate(pieces) if piece
    )
    return _beside([*drawn, _words("")])


def _array(name: str, body: str, fences: Sequence[str]) -> _Box:
    """Matplotlib has no arrays, so their cells are laid out here."""
    rows = [list(map(_line, row.split("&"))) for row in body.split("\\\\") if row.strip()] or [[_words("")]]
    gap = 4 if name.startswith("align") else _GAP
    widths = [
        gap + max(row[at].ink.width for row in rows if at < len(row)) for at in range(max(map(len, rows)))
    ]
    is_centred = name.endswith(("matrix", "array"))
    cells = _stacked([_beside(row, widths, is_centred=is_centred) for row in rows], 8)
    return _beside([_fence(fences[0], cells), cells, _fence(fences[1], cells)])


def _formula(source: str) -> _Box:
    boxes = []
    while found := _ENVIRONMENT.search(source):
        before, source = source[: found.start()], source[found.end() :]
        fences = latex.BRACKETS.get(found[1], ("", ""))
        if fence := _FENCE.search(before):
            fences = (fence[1][-1], _CLOSING[fence[1]])
            before, source = before[: fence.start()], re.sub(r"^\s*\\right *\\?.", "", source)
        boxes += [_line(before), _array(found[1], found[2], fences)]
    return _beside([*boxes, _line(source)])


def picture_of(sources: Sequence[str]) -> bytes:
    with _one_at_a_time:
        ink = _stacked(list(map(_formula, sources)), _GAP).ink
    page = Image.new("L", (max(_NARROWEST, ink.width + 2 * _GAP), ink.height + 2 * _GAP))
    page.paste(ink, (_GAP, _GAP))
    page.thumbnail((_WIDEST, _WIDEST))
    # Telegram takes no photo that is over twenty times as wide as it is high.
    page = ImageOps.expand(page, (0, max(0, page.width // 16 - page.height) // 2 + 1))
    ImageOps.invert(page).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()
