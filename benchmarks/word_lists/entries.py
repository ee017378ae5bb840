"""What each list holds, by rules that fit that one file and no other."""

import csv
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

BLIND = Path(__file__).parent / "blind"


@dataclass(frozen=True)
class Entry:
    word: str
    # Two items where British and American stand apart. One bracket is one item, whatever it holds.
    phonetics: tuple[str, ...] = ()
    senses: str = ""
    # Labels, notes and examples, which a card's meanings may keep or drop.
    aside: str = ""
    # The list gives words alone, so the meaning has to come from a dictionary.
    bare: bool = False


# Only a bracket straight after the headword is phonetics: later ones are notes, such as [pl.].
_LINE = re.compile(r"(?P<word>according to|[^\s\[]+)\s*(?:\[(?P<phonetics>[^\]]*)\])?(?P<senses>.*)")
# A part of speech in Chinese, which a reader may fairly turn into n. or abbr.
_LABEL = re.compile(r"^\s*\((?:名|缩)\)")


def _lines(path: Path) -> list[str]:
    return [line.strip() for line in path.read_text("utf-8-sig").split("\n") if line.strip()]


def _spaced(line: str) -> Entry:
    match = _LINE.fullmatch(line)
    if match is None:
        raise ValueError(f"No rule reads this line: {line}")
    label = _LABEL.match(match["senses"])
    return Entry(
        match["word"],
        (match["phonetics"],) if match["phonetics"] else (),
        _LABEL.sub("", match["senses"]).strip(),
        aside=label[0] if label else "",
    )


def _every_line(path: Path) -> Iterator[Entry]:
    return map(_spaced, _lines(path))


def _under_headings(path: Path) -> Iterator[Entry]:
    # A title and a count come first, and each letter has a heading.
    return (_spaced(line) for line in _lines(path)[2:] if len(line) > 1)


def _bare(path: Path) -> Iterator[Entry]:
    return (Entry(line, bare=True) for line in _lines(path))


def _tabbed(path: Path) -> Iterator[Entry]:
    for line in _lines(path):
        word, senses = line.split("\t")
        yield Entry(word, senses=senses)


def _ecdict(path: Path) -> Iterator[Entry]:
    header, *rows = csv.reader(_lines(path))
    for row in rows:
        # One row has lost its start, and its headword with it.
        if len(row) == len(header):
            word, phonetics, definition, translation = (cell.replace("\\n", "\n") for cell in row[:4])
            yield Entry(word, (phonetics,) if phonetics else (), translation, aside=definition)


_SHARED: dict[str, Callable[[Path], Iterator[Entry]]] = {
    "CET4_edited.txt": _under_headings,
    "NPEE_Wordlist.txt": _every_line,
    "TOEFL.txt": _every_line,
    "cet4-tabs.txt": _tabbed,
    "Highschool_edited.txt": _bare,
    "ecdict.mini.csv": _ecdict,
}


def shared_lists(folder: Path) -> dict[Path, list[Entry]]:
    return {folder / name: list(read(folder / name)) for name, read in _SHARED.items()}


def blind_lists() -> dict[Path, list[Entry]]:
    lists: dict[Path, list[Entry]] = defaultdict(list)
    for row in map(json.loads, _lines(BLIND / "expected.jsonl")):
        lists[BLIND / row["file"]].append(
            Entry(
                row["word"],
                tuple(row["phonetics"]),
                row["chinese"],
                aside=row.get("aside", ""),
                bare=not row["chinese"],
            )
        )
    return dict(lists)
