"""How often the built-in dictionary gives a sense that exam word lists give too.

python -m benchmarks.dictionary ../shared/data
"""

import re
import sys
import zlib
from collections import defaultdict
from pathlib import Path

from core.language import bilingual

LISTS = ("CET4_edited.txt", "NPEE_Wordlist.txt", "cet4-tabs.txt", "TOEFL.txt")


def listed_senses(data: Path) -> dict[str, str]:
    """The half of the words that was not looked at while the ranking was made."""
    senses = defaultdict[str, str](str)
    for name in LISTS:
        for word, rest in re.findall(
            r"(?m)^([a-z]+)\s(.*)", (data / "word-lists" / name).read_text("utf-8-sig")
        ):
            if zlib.crc32(word.encode()) % 2:
                senses[word] += rest
    return senses


def main(data: Path) -> None:
    listed = listed_senses(data)
    entries = {word: bilingual.built_in(word) for word in listed}
    given = {word: re.findall("[一-鿿]+", entry.meaning) for word, entry in entries.items() if entry}
    given = {word: senses for word, senses in given.items() if senses}
    counts = {
        "Get Chinese": len(given),
        "The first sense is in a list": sum(senses[0] in listed[word] for word, senses in given.items()),
        "Some sense is in a list": sum(
            any(s in listed[word] for s in senses) for word, senses in given.items()
        ),
        "Get phonetics": sum(bool(bilingual.reading_of(word)) for word in listed),
        "Get an example": sum(bool(bilingual.example_of(word, senses)) for word, senses in listed.items()),
    }
    print(f"{len(listed):,} words")
    for name, count in counts.items():
        print(f"{name}: {count / len(listed):.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
