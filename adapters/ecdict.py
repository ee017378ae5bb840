"""ECDICT (MIT), a large English-Chinese dictionary with exam tags. `mynah fetch` installs it."""

import csv
import io
import os
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from adapters.proxy.route import proxy_for
from core.errors import Refusal, SetupError
from core.language import bilingual, entries
from core.language.bilingual import Entry

SOURCE = "https://raw.githubusercontent.com/skywind3000/ECDICT/master/ecdict.csv"
EXAMS = ("cet4", "cet6", "ky", "ielts", "toefl")
_COLUMNS = ("word", "phonetic", "translation", "tag", "frq", "bnc")
_UNRANKED = 1_000_000
# Senses from the web, of a trade, or as someone's name.
_OUT_OF_THE_WAY = re.compile(r"\[[^\]]{1,4}\]|n\. \(\w+\)人名")


def _usual_senses(translation: str) -> str:
    lines = [line.strip() for line in re.split(r"(?:\\r)?\\n|\r?\n", translation) if line.strip()]
    usual = [line for line in lines if not _OUT_OF_THE_WAY.match(line)] or lines
    return entries.laid_out("；".join(usual).replace(", ", "，"))


def _rank(row: Mapping[str, str]) -> int:
    """In today's corpus, or else in the British National Corpus."""
    ranks = (int(rank) for name in ("frq", "bnc") if (rank := str(row[name] or "")).isdecimal())
    return next(filter(None, ranks), _UNRANKED)


def _records(rows: Iterable[Mapping[str, str]]) -> Iterator[tuple[str, str, str, str, int]]:
    for row in rows:
        if row["word"] and row["translation"] and "\\n" not in row["word"]:
            yield row["word"], row["phonetic"] or "", row["translation"], row["tag"] or "", _rank(row)


def _rows_in(file: Path) -> Iterator[Mapping[str, str]]:
    """Its makers offer it as CSV and as SQLite."""
    with file.open("rb") as stream:
        if stream.read(15) == b"SQLite format 3":
            with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as database:
                database.row_factory = sqlite3.Row
                yield from database.execute(f"SELECT {', '.join(_COLUMNS)} FROM stardict")
            return
        stream.seek(0)
        reader = csv.DictReader(io.TextIOWrapper(stream, "utf-8-sig", newline=""))
        if missing := [name for name in _COLUMNS if name not in (reader.fieldnames or ())]:
            raise ValueError(f"it has no {missing[0]} column")
        yield from reader


def _download(url: str, file: Path, proxy: str | None) -> None:
    try:
        way = proxy_for(url, proxy) if proxy else None
        with (
            httpx.stream("GET", url, proxy=way, follow_redirects=True, timeout=30) as response,
            file.open("wb") as saved,
        ):
            saved.writelines(response.raise_for_status().iter_bytes())
    except httpx.HTTPError as failure:
        cause = (
            failure.response.status_code
            if isinstance(failure, httpx.HTTPStatusError)
            else type(failure).__name__
        )
        raise SetupError(
            f"ECDICT could not be downloaded ({cause}). Set MYNAH_PROXY, or download ecdict.csv yourself "
            "and give it to --ecdict-from."
        ) from None


class Dictionary:
    """ECDICT where it has been fetched, and otherwise the built-in one."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def _query(self, query: str, *values: str) -> list[Entry]:
        if not self._file.exists():
            return []
        with closing(sqlite3.connect(f"{self._file.resolve().as_uri()}?mode=ro", uri=True)) as database:
            rows = database.execute(f"SELECT word, phonetic, translation FROM entries WHERE {query}", values)
            # Its schwa is a Cyrillic letter.
            return [
                Entry(word, said.replace("ә", "ə"), _usual_senses(senses), "ECDICT")
                for word, said, senses in rows
            ]

    @property
    def has_exams(self) -> bool:
        return self._file.exists()

    def look_up(self, english: str) -> Entry | None:
        for entry in self._query("word = ? ORDER BY word = ? COLLATE BINARY DESC LIMIT 1", english, english):
            return replace(entry, word=english, reading=entry.reading or bilingual.reading_of(english))
        return bilingual.built_in(english)

    def for_exam(self, exam: str) -> list[Entry]:
        """The commonest first."""
        if not (
            found := self._query("tag != '' AND ' ' || tag || ' ' LIKE ? ORDER BY rank, word", f"% {exam} %")
        ):
            raise Refusal("no-exam-words" if self.has_exams else "no-ecdict")
        return found

    def install(self, source: str, proxy: str | None = None) -> int:
        """From a file or an address. What was there stays until the new one is whole. Returns its size."""
        self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self._file.parent) as folder:
            file, built = Path(source).expanduser(), Path(folder) / "built"
            if re.match("https?://", source):
                _download(source, file := Path(folder) / "fetched", proxy)
            try:
                with closing(sqlite3.connect(built)) as database, database:
                    database.execute(
                        "CREATE TABLE entries (word TEXT COLLATE NOCASE, phonetic, translation, tag, rank)"
                    )
                    count = database.executemany(
                        "INSERT INTO entries VALUES (?, ?, ?, ?, ?)", _records(_rows_in(file))
                    ).rowcount
                    database.execute("CREATE INDEX by_word ON entries (word)")
                    database.execute("CREATE INDEX tagged ON entries (rank) WHERE tag != ''")
                if count < 1:
                    raise ValueError("it has no entries")
            except (ValueError, csv.Error, sqlite3.Error) as fault:
                cause = "it is not UTF-8 text; unpack it first" if isinstance(fault, UnicodeError) else fault
                raise SetupError(f"{source} is not ECDICT's ecdict.csv or stardict.db: {cause}.") from None
            os.replace(built, self._file)
        return count
