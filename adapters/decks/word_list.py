"""Word lists as learners share them: `abandon [əˈbændən] vt.丢弃；放弃`, or only the words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from adapters.decks.headings import field_of, name_both_sides
from adapters.decks.headwords import Entry, card_of, entry_in, turned_round, with_more, without_leader
from adapters.decks.lines import lines_of
from core.cards.model import tidy
from core.collection.importing import Guess, Row
from core.errors import Refusal
from core.language import entries, tongues
from core.language.normalise import has_han

_SAMPLE = 300
_HEADING = re.compile(
    r"(?i)\s*#{1,6} .*"
    r"|\W*(?:(?:word ?)?list|unit|lesson|day|week|chapter|part|module|section|book|page|level"
    r"|lecci[oó]n|le[cç]on|lektion|lezione|unidad|unit[eé]|tema|kapitel)"
    r"\W*(?:\d+|(?-i:[IVX]+|One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten))\b.*|[\W\d_]*"
    r"|\W*(?:第.{1,6}[单單课課章节節天周週部组組页頁]|[一二三四五六七八九十]+、|共\s*\d).*"
)
_NAMES_A_LIST = re.compile(
    r"[词詞][汇彙匯表组組]|[单單生][词詞字]|短语|片語|高[频頻]|必[背修备備]|[:：]$|^【[^】]*】$"
)
_LETTER = re.compile(r"\W*(?:字母 ?)?([A-Z])(?: ?(?i:\1))?\W*(?:字母|开头|開頭|部)*\W*")
_EXAMPLE = re.compile(r"(?i)\W*(?:例句?\W*|(?:e\.?g|ex)[.:：]+ *|example *[:：] *)(?=[A-Za-z])")
_LABEL = re.compile(r"\s*(?:音标|音標|释义|釋義|词义|詞義|解释|词性|单词|單詞)\s*[:：]\s*")
_NOTE = re.compile(
    r"\s*(?:【(?:[记記同反近派搭]|考).{0,3}】|(?:[记記]忆|助[记記]|[同反近][义義]|派生|搭配).{0,2}[:：])"
)
_NEXT_COLUMN = re.compile(r"(?<=[一-鿿)）…])(?:\s{2,}|\t)(?=(?:\d+\.? ?)?[A-Za-z][A-Za-z'-]+\s)")
_NEXT_WORD = re.compile(r"(?<=[一-鿿)）…])\s+(?=(?:\d+\.? ?)?[A-Za-z][A-Za-z'-]+\s)")
_RUNS_ON = (",", "，", ";", "；", "、", "(", "（", "/")


@dataclass(frozen=True)
class _Found:
    line: int
    entry: Entry
    guess: Guess | None = None


def _sample(text: str) -> list[str]:
    return [
        line for line in text[:60_000].splitlines()[: -1 if len(text) > 60_000 else None] if line.strip()
    ][:_SAMPLE]


def is_a_heading(line: str) -> bool:
    return bool(_HEADING.fullmatch(line))


def has_entries(text: str) -> bool:
    """Most lines that begin with a word get Chinese or phonetics for it, there or on the next line."""
    found = [
        entry_in(line) for line in _sample(text) if not is_a_heading(line) and not _LETTER.fullmatch(line)
    ]
    headed = [
        (entry, after) for entry, after in zip(found, [*found[1:], Entry("-")], strict=False) if entry.word
    ]
    glossed = [entry for entry, after in headed if entry.meaning or entry.reading or not after.word]
    marked = sum(entry.is_marked for entry in found)
    if sum(has_han(entry.word) for entry in glossed) or len(headed) < 0.15 * len(found):
        return False
    is_unmarked_list = len(glossed) >= 0.8 * len(headed) and len(headed) >= 0.45 * len(found)
    return bool(glossed) and (is_unmarked_list or (marked >= 0.6 * len(glossed) >= 0.25 * len(headed)))


def is_mostly_entries(text: str) -> bool:
    """Strictly enough to tell a list from an article in two languages, or from notes of a meeting."""
    glossed = [entry for entry in map(entry_in, _sample(text)) if entry.word]
    terms = sum(entry.is_marked or entries.is_a_term(entry.word) for entry in glossed)
    return has_entries(text) and terms >= 0.45 * len(glossed)


def in_one_column(text: str) -> str:
    """A run of words with commas between them is a list too."""
    pieces = re.split(r"[,，、;；]", text.strip()) if len(text) <= 200_000 else []
    is_a_run = (
        "\n" not in text.strip()
        and len(pieces) > 3
        and not name_both_sides(pieces)
        and all(map(entries.is_a_term, filter(str.strip, pieces)))
    )
    return "\n".join(pieces) if is_a_run and not has_han(text) else text


def is_bare(text: str) -> bool:
    """Only English words and set phrases."""
    lines = [line for line in _sample(text) if not is_a_heading(line)]
    terms = [
        word
        for line in lines
        if entries.is_a_term(word := entry_in(line).word)
        and not re.search(r"[\t;|:=一-鿿]|\s[-–—]+\s", without_leader(line).strip())
    ]
    has_sentences = any(len(line.split()) > 6 for line in lines[1:]) and len(lines) < 30
    return (
        len(terms) > 1
        and len(terms) >= 0.9 * len(lines) - 1
        and not has_sentences
        and tongues.is_english(terms)
    )


def _is_a_sentence(entry: Entry) -> bool:
    return (
        not entry.is_marked
        and len(entry.word.split()) > 2
        and bool(re.fullmatch(r"[A-Z].*[.?!]", entry.word))
    )


class _Reader:
    def __init__(self, lines: Sequence[str]) -> None:
        sample = [entry_in(line) for line in lines[:_SAMPLE] if line.strip()]
        headed = [entry for entry in sample if entry.word]
        self._is_marked = sum(entry.is_marked for entry in sample) > 0.4 * len(headed)
        self._is_bare = sum(bool(entry.meaning) for entry in sample) < 0.2 * len(headed)
        self._has_letters = sum(bool(re.fullmatch(r"\W*[B-HJ-Z]\W*", line)) for line in lines) > 1
        self._width = max(map(len, lines[:_SAMPLE]))
        self.found: list[_Found] = []
        self.skipped: list[Row] = []
        self._above = ""  # The line just above, if it was part of an entry.

    def _skip(self, number: int, key: str) -> None:
        self.skipped.append(Row(number, problem=Refusal(key)))

    def _amend(self, entry: Entry) -> None:
        self.found[-1] = replace(self.found[-1], entry=entry, guess=Guess.WRAPPED)

    def _is_a_title(self, line: str, entry: Entry) -> bool:
        if entry.is_marked and entry.word:
            return False
        if letter := _LETTER.fullmatch(line):
            return letter[1] != "I" or self._has_letters or not self._is_bare
        if is_a_heading(line):
            return True
        if self.found or not (entry.word or entry.meaning):
            return False
        is_a_header = all(map(field_of, line.split())) and (len(line.split()) > 1 or self._is_bare)
        return is_a_header or (bool(_NAMES_A_LIST.search(entry.meaning)) and not entry.word.islower())

    def _runs_on(self, line: str, entry: Entry, last: Entry) -> bool:
        if entry.word:
            is_closed_here = re.match(r"[^(（\[]*[)）\]]", line) and not entry.is_marked
            return bool(self._above and entries.has_an_open_bracket(last.meaning) and is_closed_here)
        if entry.is_marked or (not last.meaning and not self._is_bare):
            return True
        if not self._above or (_NAMES_A_LIST.search(line.strip()) and not self._above.endswith(_RUNS_ON)):
            return False
        return self._is_marked or self._looks_wrapped(line)

    def _looks_wrapped(self, line: str) -> bool:
        was_full = len(self._above) >= max(25, 0.8 * self._width)
        return was_full or self._above.endswith(_RUNS_ON) or line[0].isspace()

    def _turned_round(self, line: str, entry: Entry, last: Entry) -> Entry | None:
        is_free = last.meaning and not (entry.word or entry.is_marked or self._looks_wrapped(line))
        return turned_round(line) if is_free and not _NAMES_A_LIST.search(line) else None

    def take(self, number: int, line: str, guess: Guess | None = None) -> None:
        line = _LABEL.sub(" ", line) if _LABEL.match(line) else line
        entry = entry_in(line)
        last = self.found[-1].entry if self.found else None
        if not line.strip():
            pass
        elif self._is_a_title(line, entry):
            self._skip(number, "title-row")
            line = ""
        elif last and (
            (label := _EXAMPLE.match(line))
            or (self._is_marked and _is_a_sentence(entry) and last.is_marked and line[0].isspace())
        ):
            self._amend(replace(last, examples=(*last.examples, tidy(line[label.end() if label else 0 :]))))
        elif last and _NOTE.match(line):
            self._amend(replace(last, notes=(*last.notes, tidy(line))))
        elif last and (turned := self._turned_round(line, entry, last)):
            self.found.append(_Found(number, turned, Guess.TURNED_ROUND))
        elif last and self._runs_on(line, entry, last):
            self._run_on(line, entry, last)
        elif not entry.word:
            self._skip(number, "title-row" if len(line) < 30 or not last else "no-text")
            line = ""
        else:
            is_cut = entry.reading and "\t" not in line.strip()
            self.found.append(_Found(number, entry, Guess.ENTRIES if is_cut else guess))
        self._above = line.strip()

    def _run_on(self, line: str, entry: Entry, last: Entry) -> None:
        if last.examples and not entry.is_marked:
            self._amend(replace(last, examples=(*last.examples[:-1], tidy(f"{last.examples[-1]} {line}"))))
        else:
            is_a_new_sense = last.meaning and without_leader(line) != line.lstrip()
            self._amend(
                with_more(last, f"；{without_leader(line)}" if is_a_new_sense else without_leader(line))
            )

    def rows(self) -> Iterator[Row]:
        before: Row | None = None
        has_examples = self._is_marked and self._has_examples()
        for found in self.found:
            entry = found.entry
            if before and before.card and has_examples and _is_a_sentence(entry):
                example = tidy(f"{entry.word} {entry.meaning}")
                card = replace(before.card, examples=(*before.card.examples, example))
                before = replace(before, card=card, guess=Guess.WRAPPED)
                continue
            if before:
                yield before
            before = self._row_of(found)
        if before:
            yield before

    def _has_examples(self) -> bool:
        """In a list of words with a few set sentences, those are entries."""
        first = self.found[:_SAMPLE]
        return sum(_is_a_sentence(found.entry) for found in first) >= 0.25 * len(first)

    def _row_of(self, found: _Found) -> Row:
        entry = found.entry
        try:
            if entry.meaning:
                return Row(found.line, card_of(entry), guess=found.guess)
            if not (self._is_bare or entry.is_marked or entry.word.islower()):
                raise Refusal("title-row")
            if not entries.is_a_term(entry.word):
                raise Refusal("no-meaning")
            is_a_gap = not (self._is_bare or entry.is_marked)
            if is_a_gap and not self._is_marked:
                raise Refusal("no-meaning")
            return Row(found.line, card_of(entry), guess=Guess.DICTIONARY)
        except Refusal as problem:
            return Row(found.line, problem=problem.with_traceback(None))


def _columns_of(line: str, gap: re.Pattern[str]) -> list[str]:
    """A page in columns puts several entries on a line."""
    pieces = gap.split(line)
    found = map(entry_in, pieces) if len(pieces) > 1 else []
    are_entries = all(entry.is_marked or (entry.meaning and entries.is_a_term(entry.word)) for entry in found)
    return pieces if are_entries else [line]


def read_word_list(text: str) -> list[Row]:
    numbers, lines = lines_of(text)
    reader = _Reader(lines)
    # Text copied from a PDF keeps one space between columns, which counts only if most lines have them.
    sample = _sample(text)
    is_in_columns = sum(len(_columns_of(line, _NEXT_WORD)) > 1 for line in sample) > 0.6 * len(sample)
    for number, line in zip(numbers, lines, strict=True):
        pieces = _columns_of(line, _NEXT_WORD if is_in_columns else _NEXT_COLUMN)
        for piece in pieces:
            reader.take(number, piece, Guess.SIDE_BY_SIDE if len(pieces) > 1 else None)
    return sorted([*reader.rows(), *reader.skipped], key=lambda row: row.line)
