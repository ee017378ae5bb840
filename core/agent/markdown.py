"""A model's Markdown as spans. The parser only finds the marks: all else is taken from the text as typed."""

import re
from collections.abc import Iterator
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis, strikethrough
from markdown_it.token import Token

from core.chat import Span, Style
from core.language import latex

_TOKENIZERS = {"*": emphasis.tokenize, "~": strikethrough.tokenize}
_OPENED_BY = {"strong_open": Style.BOLD, "em_open": Style.ITALIC, "s_open": Style.STRIKE}
_LANGUAGE_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_+#-]*")
_PROSE_LANGUAGES = ("markdown", "md")
# Not "+", which also begins a line of a sum.
_BULLETS = ("- ", "* ", "-\t", "*\t")
_CODE_INDENTS = ("    ", "\t")
_OPENING_PUNCTUATION = "\"'“‘«(（《「"
_LITERAL_MARKS = re.compile(r"~~~|\*\.[a-z]")  # A flourish, and a pattern of file names.
_BEFORE_A_LITERAL_STAR = ")]}\\^"
_FIRST_STAND_IN, _MOST_FORMULAS = 0x10F000, 1000
_STAND_IN = re.compile("[\U0010f000-\U0010f3e8]")


def _is_in_word(character: str) -> bool:
    return character.isalnum() or character == "_"


def _may_open(run: str, before: str, after: str) -> bool:
    if run != "*":
        return len(run) == 2 or not after.isspace()
    if _is_in_word(before) or before in _BEFORE_A_LITERAL_STAR:
        return False
    return _is_in_word(after) or after in _OPENING_PUNCTUATION


def _may_close(run: str, before: str, after: str) -> bool:
    if run == "*" and _is_in_word(after):
        return False
    return len(run) == 2 or not before.isspace()


def _read_marks(state: StateInline, silent: bool) -> bool:
    """In place of CommonMark's flanking rule, which rejects `**注意：**这里` and accepts `2*3*4`."""
    start = state.pos
    known = len(state.delimiters)
    tokenize = _TOKENIZERS.get(state.src[start])
    if tokenize is None or not tokenize(state, silent):
        return False
    run = state.src[start : state.pos]
    before = state.src[start - 1] if start else " "
    after = state.src[state.pos : state.pos + 1] or " "
    is_literal = _LITERAL_MARKS.match(state.src, start) is not None
    for delimiter in state.delimiters[known:]:
        delimiter.open = not is_literal and _may_open(run, before, after)
        delimiter.close = not is_literal and _may_close(run, before, after)
        if run == "****":  # One bold ends and the next begins.
            delimiter.length = 2
    return True


_PARSER = MarkdownIt("zero").enable(
    ["fence", "heading", "hr", "list", "backticks", "emphasis", "strikethrough"]
)
_PARSER.inline.ruler.disable("strikethrough")
_PARSER.inline.ruler.at("emphasis", _read_marks)


def _inline(text: str, base: Style = Style.PLAIN) -> Iterator[Span]:
    """A span has one style, so the innermost wins."""
    styles = [base]
    for token in _PARSER.inline.parse(text, _PARSER, {}, []):
        if token.type in _OPENED_BY:
            styles.append(_OPENED_BY[token.type])
        elif token.nesting < 0:
            styles.pop()
        elif token.type == "code_inline":
            yield Span(token.content, Style.CODE)
        else:
            yield Span(token.content, styles[-1])


def _block(line: str) -> Token:
    """What a line begins. It is read alone and unindented, since models nest and indent at will."""
    tokens: list[Token] = []
    _PARSER.block.parse(line.strip(), _PARSER, {}, tokens)
    if not tokens:
        return Token("blank", "", 0)
    if tokens[0].type == "heading_open":
        tokens[0].content = tokens[1].content
    return tokens[0]


def _prose(line: str, block: Token) -> list[Span]:
    words = line.lstrip()
    indent = line.removesuffix(words)
    if block.type == "heading_open" and block.content and not indent.startswith(_CODE_INDENTS):
        return list(_inline(indent + block.content, Style.BOLD))
    if block.type == "bullet_list_open" and words.startswith(_BULLETS):
        return list(_inline(f"{indent}• {words[1:].lstrip()}"))
    return list(_inline(line))


def _end_of_code(blocks: list[Token], start: int) -> int | None:
    """The line of the closing fence. A fence left open holds no code, or it would swallow the rest."""
    opening = blocks[start]
    if opening.type != "fence" or opening.info.strip().lower() in _PROSE_LANGUAGES:
        return None
    for number in range(start + 1, len(blocks)):
        block = blocks[number]
        if block.type == "fence" and block.markup.startswith(opening.markup):
            return None if block.info else number
    return None


def _words_after(fence: Token) -> list[list[Span]]:
    label = fence.info.strip()
    return [list(_inline(label))] if label and not _LANGUAGE_NAME.fullmatch(label) else []


def _styled_lines(lines: list[str]) -> Iterator[list[Span]]:
    """Styles end with their line, so that a stray mark cannot reach far."""
    blocks = [_block(line) for line in lines]
    number = 0
    while number < len(lines):
        block = blocks[number]
        if end := _end_of_code(blocks, number):
            yield from _words_after(block)
            yield from (
                [Span(line, Style.CODE if _STAND_IN.search(line) else Style.PLAIN)]
                for line in lines[number + 1 : end]
            )
            number = end
        elif block.type == "fence" and "`" in block.markup:  # A lone row of tildes is only a flourish.
            yield from _words_after(block)
        else:
            yield _prose(lines[number], block)
        number += 1


def _with_formulas_set_aside(text: str) -> tuple[str, dict[int, str]]:
    """Each becomes one character of private use, since `*` and a line's start mean other things in them."""
    held: dict[int, str] = {}
    for found in reversed(list(latex.formulas_in(text))[:_MOST_FORMULAS]):
        held[code := _FIRST_STAND_IN + len(held)] = text[found.start : found.end]
        text = text[: found.start] + chr(code) + text[found.end :]
    return text, held


def spans_in(text: str) -> tuple[Span, ...]:
    text, formulas = _with_formulas_set_aside(text)
    pieces: list[Span] = []
    for line in _styled_lines(text.split("\n")):
        pieces += [Span("\n"), *line]
    runs = groupby((piece for piece in pieces[1:] if piece.text), key=lambda piece: piece.style)
    return tuple(Span("".join(piece.text for piece in run).translate(formulas), style) for style, run in runs)
