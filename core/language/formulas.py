"""Reading mathematics as people type it. The text is parsed, and never run."""

import ast
import re
from dataclasses import dataclass

from core.language import lexicon
from core.language.normalise import characters, compatible

LONGEST_FORMULA = 200
FUNCTIONS = ("sqrt", "sin", "cos", "tan", "ln", "log", "exp", "abs")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ", "0123456789-+n")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\$\$?([^$]+)\$\$?(?!\d)|\\\((.+?)\\\)|\\\[(.+?)\\\]", r"\1\2\3"),
        (r"[.。]$|\\left|\\right", ""),
        (r"\\d?frac\{((?:[^{}]|\{[^{}]*\})*)\}\{((?:[^{}]|\{[^{}]*\})*)\}", r"((\1)/(\2))"),
        (r"\\times|\\cdot|[×·∙⋅]", "*"),
        (r"\\div|[÷⁄]", "/"),
        (r"\\leq?|[≤⩽]|=<", "<="),
        (r"\\geq?|[≥⩾]", ">="),
        (r"\\neq?|≠", "!="),
        (r"\\pm|\+/-", "±"),
        (r"[−–]", "-"),
        (r"√|根号", "sqrt"),
        (r"π", "pi"),
        (r"\*\*", "^"),
        (r"\\(?=[a-z])", ""),
        (r"\{", "("),
        (r"\}", ")"),
        (r"\|([^|]+)\|", r"abs(\1)"),
        (r"(?<![\d.,])(\d{1,3})((?:,\d{3})+)(?![\d,])", lambda m: m[1] + m[2].replace(",", "")),
        (r"(?<![\d./^])(\d+)[ 又](\d+/\d+)", r"(\1+\2)"),
        (r"(\d+(?:\.\d+)?)%", r"(\1/100)"),
        (r"(?<=\d) ?x ?(?=\d)", "*"),
        (r"(?<=\d)[eE]([-+]?\d+)$", r"*10^(\1)"),
    )
]
_TOKEN = re.compile(rf"{'|'.join(FUNCTIONS)}|pi|\d+\.?\d*|\.\d+|[A-Za-z]|<=|>=|!=|\S")
_NUMERAL = r"[\d.零一二两三四五六七八九十百千万点]+"
_SAID_IN_CHINESE = re.compile(rf"(负)?(?:({_NUMERAL})分之)?({_NUMERAL})。?")
_OPERATORS = {"+", "-", "*", "/", "<", ">", "<=", ">=", "!="}
_ALTERNATIVES = re.compile(r",|;|、|\bor\b|或者?")
_MATHEMATICAL = re.compile(r"[\d=<>^+√π≤≥≠*²³¼-¾⅐-⅞\\]|\b[A-Za-z] ?[-−/] ?[A-Za-z]\b")
_NOT_A_SUM = re.compile(r"\d+(?:-\d+)+|\d+/\d+/\d+|0\d+")  # A range, a date, a code.


@dataclass(frozen=True)
class Formula:
    """Each part is one of the alternatives, in Python's syntax, with each number as a string."""

    parts: tuple[str, ...]
    has_operator: bool


def _in_digits(text: str) -> str:
    """负三 or 二分之一. A bare Chinese number is left to the rules for words."""
    said = _SAID_IN_CHINESE.fullmatch(text.strip())
    if not said or not (said[1] or said[2]):
        return text
    below, above = ("".join(characters(part or "")).replace("点", ".") for part in said.groups()[1:])
    return ("-" if said[1] else "") + (f"{above}/{below}" if below else above)


def _spelt_plainly(text: str) -> str:
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ]+", lambda m: f"^({m[0].translate(_SUPERSCRIPTS)})", text.strip())
    text = compatible(re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)  # type: ignore[arg-type, unused-ignore]
    return text


def _is_operand(token: str) -> bool:
    return token not in FUNCTIONS and token.isascii() and (token[-1].isalnum() or token[0].isdigit())


def _argument_length(tokens: list[str], function: str) -> int:
    """Without brackets, `sin 2x` takes both, and `√2x` only the 2."""
    length = next((n for n, token in enumerate(tokens) if not _is_operand(token)), len(tokens))
    return min(length, 1) if function == "sqrt" else length


def _in_python(part: str) -> str | None:
    tokens = _TOKEN.findall(part)
    written = []
    last = ""
    while tokens:
        token = tokens.pop(0)
        is_number = token[-1].isdigit() or token[0].isdigit()
        opens = token == "(" or token in FUNCTIONS or _is_operand(token)
        if opens and (last == ")" or (last and _is_operand(last))):
            if is_number and last != ")":
                return None  # `x2` and `1 2` might mean several things.
            written.append("*")
        if token in FUNCTIONS and tokens[:1] != ["("]:
            length = _argument_length(tokens, token)
            tokens = ["(", *tokens[:length], ")", *tokens[length:]]
        if not (opens or token in _OPERATORS or token in ")^="):
            return None
        written.append(repr(token) if is_number else {"^": "**", "=": "=="}.get(token, token))
        last = token
    try:
        return ast.unparse(ast.parse(" ".join(written), mode="eval"))
    except (SyntaxError, RecursionError, MemoryError):
        return None


def _has_words(text: str) -> bool:
    runs = re.findall(r"[a-z]{3,}", re.sub("|".join(FUNCTIONS), " ", text.lower()))
    return any(len(run) > 4 or lexicon.frequency(run) > 3000 for run in runs)


def formula_in(text: str) -> Formula | None:
    """None unless the whole text is mathematics."""
    if len(text) > LONGEST_FORMULA or not _MATHEMATICAL.search(text := _in_digits(text)):
        return None
    text = _spelt_plainly(text)
    if _has_words(text) or _NOT_A_SUM.fullmatch(text):
        return None
    signed = [
        part.replace("±", sign)
        for part in _ALTERNATIVES.split(text)
        for sign in ("+-" if "±" in part else "+")
    ]
    parts = [python for part in signed if (python := _in_python(part))]
    if len(parts) < len(signed):
        return None
    return Formula(tuple(parts), bool(re.search(r"[-+*/^=<>(±]|sqrt|pi|^[\d.]+$", text)))
