"""Running English text: telling it from a list or a question, and undoing its line wrapping."""

import re

from core.language import lexicon
from core.language.normalise import has_han
from core.language.sentences import sentences_in, words_in

# Left out of checking and picking: a mail's headers, what it quotes, and code.
NOT_THE_TEXT = re.compile(r"(?i)\s*(?:>|```|(?:from|to|cc|bcc|sent|date|subject|发件人|收件人|主题)\s*[:：])")
BULLET = re.compile(r"\s*(?:(?:[-*•·]|#+|\d{1,2}[.)、])\s+)?(?:\[[ x]\] )?")
_GREETING = re.compile(
    r"(?i)(?:dear|hi|hello|hey|good (?:morning|afternoon))\b(?! mynah)(?:[\w .]{0,30}[,，:!]? *\n|"
    r"(?: [\w.]+){1,3}[,，])"
)
_SHORT_FIRST_CELL = re.compile(r"(?:[^\s,;:|=]+ ){0,3}[^\s,;:|=]+ *(?:[,;:=–—]| - )")
_SURELY_WORK = 60  # Words.
_A_LETTER = 12
_A_PAGE = 25
_SMALL_WORDS = 0.2  # Their share of English sentences is about twice this.


def _rejoined(halves: re.Match[str]) -> str:
    """`doc-umentation` is one word, and `long-term` keeps its hyphen."""
    whole = halves[1] + halves[2]
    return whole if lexicon.is_word(whole.lower()) else f"{halves[1]}-{halves[2]}"


def reflowed(text: str) -> str:
    """A line that was broken only to fit a page or a photo is joined to the next."""
    text = re.sub(r"\r\n?", "\n", text)
    text = re.sub(r"\b([A-Za-z]*[a-z])-\n([a-z]+)", _rejoined, text)
    lines: list[str] = []
    was_full = False
    for line in text.split("\n"):
        if was_full and re.match(r" *(?:[a-z]|I\b)", line):
            lines[-1] = f"{lines[-1].rstrip()} {line.strip()}"
        else:
            lines.append(line)
        was_full = len(line) >= 30 and not NOT_THE_TEXT.match(line) and bool(re.search(r"[\w,] *$", line))
    return "\n".join(lines)


def is_english(text: str) -> bool:
    """Sentences of it, and not a list of its words. A name or two may be in Chinese."""
    words = words_in(text[:20_000])
    small = sum(word.split("'")[0] in lexicon.FUNCTION_WORDS for word in words)
    han = sum(map(has_han, text[:20_000]))
    return bool(words) and small >= _SMALL_WORDS * len(words) and 4 * han < len(words)


def _is_a_table(text: str) -> bool:
    rows = [line for line in text[:20_000].splitlines() if line.strip() and not line.startswith("#")]
    celled = sum(bool("\t" in row.strip() or "|" in row or _SHORT_FIRST_CELL.match(row)) for row in rows)
    return len(rows) > 1 and celled >= 0.8 * len(rows)


def is_prose(text: str) -> bool:
    """For a file or a photo, which might instead be a deck or a problem."""
    return len(words_in(text[:2000])) >= _A_LETTER and is_english(text) and not _is_a_table(text)


def is_a_page(text: str) -> bool:
    """A photo with less on it, or with sums, is more likely a problem."""
    return (
        len(text.split()) >= _A_PAGE
        and is_prose(text)
        and not re.search(r"[=≤≥√∫]|_{3}|(?m:^\(?[A-D][.)])", text)
    )


def is_surely_work(text: str) -> bool:
    """A message that is too long, or too much like a letter, to be a request."""
    count = len(words_in(text))
    greeting = _GREETING.match(text.lstrip())
    is_a_letter = bool(NOT_THE_TEXT.match(text) or (greeting and ("\n" in greeting[0] or count >= _A_PAGE)))
    is_varied = len({word for word in words_in(text) if word.isalpha()}) >= _A_LETTER - 2
    return is_varied and count >= (_A_LETTER if is_a_letter else _SURELY_WORK) and is_english(text)


def is_mixed_notes(text: str) -> bool:
    """Lines of English with some Chinese in them, as notes of a meeting often are."""
    lines = [line for line in text.splitlines() if len(words_in(BULLET.sub("", line, 1))) >= 5]
    return len(lines) > 1 and sum(map(has_han, lines)) > 1 and len(words_in(text)) >= _A_LETTER


def sentences_of(text: str) -> list[str]:
    kept = (BULLET.sub("", line, 1) for line in reflowed(text).split("\n") if not NOT_THE_TEXT.match(line))
    return [" ".join(sentence.split()) for line in kept for sentence in sentences_in(line)]
