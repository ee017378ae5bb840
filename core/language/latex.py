"""Finding LaTeX in a text, and writing it in Unicode."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, NamedTuple

from core.language.lexicon import word_set

LONGEST = 1500
_COMMANDS = (
    r"[dt]?frac|sqrt|int|iint|oint|sum|prod|lim|infty|times|cdot|pm|leq?|geq?|neq|approx|partial|vec|"
    r"alpha|beta|gamma|delta|theta|lambda|mu|pi|sigma|omega|Delta|sin|cos|tan|ln|log"
)
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_FORMULA = re.compile(
    r"`[^`\n]*`"  # Code, which is skipped.
    r"|\$\$(.+?)\$\$|\\\[(.+?)\\\]|\\\((.+?)\\\)|\[\$\$?\](.+?)\[/\$\$?\]|\[latex\](.+?)\[/latex\]"
    r"|(?<![\\$A-Za-z0-9])\$([^$\n]+?)\$(?![\d$A-Za-z])"
    r"|(\\begin\{(?:[pbvV]?matrix|cases|aligned|align\*?|array)\}.+?\\end\{[a-zV*]+\})"
    # With no marks round it, as people type it. In a path, a backslash follows a name or a colon.
    rf"|((?<![\\:])(?<![A-Za-z]{{2}})\\(?:{_COMMANDS})(?![A-Za-z])(?:\[\w\]|[_^](?:{_GROUP}|\\?\w)|{_GROUP})*)",
    re.S,
)
_TOKEN = re.compile(r"\\(?:begin|end)\{[A-Za-z*]+\}|\\[A-Za-z]+|\\.|\s+|.", re.S)
_RAISED = dict(
    zip(
        "0123456789+-−=()abcdefghijklmnoprstuvwxyzT′*∘",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ′*°",
        strict=True,
    )
)
_LOWERED = dict(zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_ACCENTS = {
    "vec": "\u20d7",
    "overrightarrow": "\u20d7",
    "hat": "\u0302",
    "bar": "\u0304",
    "overline": "\u0305",
    "dot": "\u0307",
    "tilde": "\u0303",
}
_FUNCTIONS = word_set(
    "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh ln lg log exp lim max min det"
)
_AS_WRITTEN = word_set(
    "text textbf textrm mathrm mathbf mathit mathsf mathcal boldsymbol bm operatorname boxed mbox"
)
_UNSEEN = word_set("left right big Big bigl bigr Bigl Bigr bigg displaystyle textstyle limits !")
_SIGNS = {
    ",": " ", ";": " ", ":": " ", " ": " ", "quad": " ", "qquad": " ", "|": "‖", "\\": "; ",
    "to": "→", "le": "≤", "ge": "≥", "ne": "≠", "iff": "⟺", "implies": "⟹", "mid": "|",
    "iint": "∬", "iiint": "∭", "cdots": "⋯", "dots": "…", "lvert": "|", "rvert": "|",
}  # fmt: skip
BRACKETS = {
    "pmatrix": ("(", ")"),
    "bmatrix": ("[", "]"),
    "vmatrix": ("|", "|"),
    "Vmatrix": ("‖", "‖"),
    "cases": ("{", ""),
}
_STACKED = word_set("int iint iiint oint sum prod lim")
_DEEPEST = 20


class Found(NamedTuple):
    start: int
    end: int
    source: str


def _is_mathematics(between_dollars: str) -> bool:
    """`$5 and $10` is money, and `$HOME/$USER` a shell's."""
    if re.search(r"\\[A-Za-z]|[_^][{\w\\-]", between_dollars):
        return not re.fullmatch(r"[A-Z_]{4,}\W*", between_dollars)
    if re.search(r"[A-Za-z]{4}|[^\x00-\x7f]{2}|[A-Za-z]{2} |^\d[\d.,]*\W+$", between_dollars):
        return False
    return between_dollars[0].isspace() == between_dollars[-1].isspace()


def formulas_in(text: str) -> Iterator[Found]:
    if not re.search(r"[$\\]|\[latex\]", text):
        return
    for found in _FORMULA.finditer(text[:50_000]):
        source = found[found.lastindex] if found.lastindex else ""
        is_an_escape = found.lastindex in (2, 3) and re.fullmatch(
            r"[A-Za-z ]{4,}|\W*|.*\\[dwsb][+*{].*", source
        )
        if (
            source.strip()
            and len(source) <= LONGEST
            and not is_an_escape
            and (found.lastindex != 6 or _is_mathematics(source))
        ):
            yield Found(found.start(), found.end(), source.strip())


def has_formula(text: str) -> bool:
    return next(formulas_in(text), None) is not None


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()


@lru_cache(512)
def _sign(command: str) -> str:
    """One that nothing knows keeps its name, so that it is not lost."""
    return (
        _SIGNS.get(command.removeprefix("\\"))
        or str(_converter().latex_to_text(command)).strip()
        or command.removeprefix("\\")
    )


def _as_one(text: str) -> str:
    is_one = re.fullmatch(r"(?:[\d.]+|[d∂Δ]?[^\W\d]|√\w|∞)[⁰-⁹¹²³ⁿᵃ-ᶻ₀-ₜ′!]*|\([^()]*\)[⁰-⁹¹²³ⁿ]*", text)
    return text if is_one else f"({text})"


@dataclass
class _Writer:
    tokens: list[str]  # The next one last.
    # Whether it loses something in one line, as a matrix or a fraction of fractions does.
    is_tall: bool = False
    depth: int = 0
    between_cells: list[str] = field(default_factory=list)

    def until(self, closer: str) -> str:
        self.depth += 1
        written = ""
        while self.tokens and not (token := self.tokens.pop()).startswith(closer):
            written += self._write(token, written) if self.depth < _DEEPEST else token
        self.depth -= 1
        return re.sub(" +", " ", written).strip()

    def _argument(self) -> str:
        while self.tokens and self.tokens[-1].isspace():
            self.tokens.pop()
        self.depth += 1
        token = self.tokens.pop() if self.tokens else ""
        written = self._write(token, "").strip() if self.depth < _DEEPEST else token
        self.depth -= 1
        return written

    def _script(self, mark: str) -> str:
        text = self._argument().replace(" ", "")
        forms = _RAISED if mark == "^" else _LOWERED
        if all(each in forms for each in text):
            return "".join(forms[each] for each in text)
        self.is_tall |= len(text) > 1
        return f"{mark}{text}" if len(text) == 1 else f"{mark}({text})"

    def _fraction(self, before: str) -> str:
        above, below = _as_one(self._argument()), _as_one(self._argument())
        self.is_tall |= len(above + below) > 12 or "/" in above + below
        following = next((token for token in reversed(self.tokens) if not token.isspace()), "")
        # 1/2x would be read in two ways.
        is_a_factor = re.fullmatch(rf"[\w(^]|\\(?:left|sqrt|pi|[dt]?frac|{'|'.join(_FUNCTIONS)})", following)
        return f"({above}/{below})" if is_a_factor or re.search(r"[\d/]$", before) else f"{above}/{below}"

    def _root(self) -> str:
        degree = ""
        if self.tokens[-1:] == ["["]:
            self.tokens.pop()
            degree = "".join(_RAISED.get(each, each) for each in self.until("]"))
        under = self._argument()
        is_followed = self.tokens and self.tokens[-1].isalnum()
        return f"{degree}√{f'({under})' if is_followed else _as_one(under)}"

    def _environment(self, name: str) -> str:
        self.is_tall = True
        if name == "array":
            self._argument()
        opening, closing = BRACKETS.get(name, ("", ""))
        self.between_cells.append(", " if name in BRACKETS or name in ("matrix", "array") else "")
        body = re.sub(r" ?([,;])[, ]*", r"\1 ", self.until("\\end")).strip("; ")
        self.between_cells.pop()
        return f"{opening}{body}{closing}"

    def _command(self, name: str, before: str) -> str:
        if name in ("frac", "dfrac", "tfrac"):
            return self._fraction(before)
        if name == "sqrt":
            return self._root()
        if name == "binom":
            return f"C({self._argument()}, {self._argument()})"
        if name == "mathbb":
            return _sign(f"\\mathbb{{{self._argument()}}}")
        if name in _ACCENTS:
            return "".join(each + _ACCENTS[name] for each in self._argument())
        if name in _UNSEEN:
            if self.tokens[-1:] == ["."]:
                self.tokens.pop()
            return ""
        self.is_tall |= name in _STACKED and self.tokens[-1:] in (["_"], ["\\limits"])
        if name in _FUNCTIONS:
            return f" {name}" if before[-1:].isalnum() else name
        return self._argument() if name in _AS_WRITTEN else _sign(f"\\{name}")

    def _write(self, token: str, before: str) -> str:
        if token == "{":
            return self.until("}")
        if token in ("^", "_"):
            return self._script(token)
        if token.startswith("\\begin"):
            return self._environment(token[7:-1])
        if token == "&":
            return self.between_cells[-1] if self.between_cells else ""
        if token.startswith("\\"):
            return self._command(token[1:], before)
        return " " if token.isspace() or token == "~" else token.replace("'", "′")


class Written(NamedTuple):
    text: str
    is_tall: bool


@lru_cache(512)
def in_unicode(source: str) -> Written:
    writer = _Writer(_TOKEN.findall(source)[::-1])
    return Written(writer.until("\0") or source, writer.is_tall)


def readable(text: str) -> tuple[str, list[str]]:
    """The text with its formulas in Unicode, and the sources of those that need a picture too."""
    pieces, tall, position = [], [], 0
    for found in formulas_in(text):
        written = in_unicode(found.source)
        pieces += [text[position : found.start], written.text]
        tall += [found.source] if written.is_tall else []
        position = found.end
    return "".join([*pieces, text[position:]]), tall
