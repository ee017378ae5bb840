import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import __doc__ as description
from .entries import Entry, blind_lists, shared_lists
from .judging import Result, judge
from .product import Card, CommandFailed, cards_from


def _measure(path: Path, entries: list[Entry]) -> tuple[Result, str]:
    try:
        return judge(entries, cards_from(path)), ""
    except CommandFailed as error:
        # A refused file gives its learner no cards, so it still counts.
        return judge(entries, []), str(error)


def _row(name: str, entries: int, clean: int, junk: int) -> str:
    # Rounded down, so that a share just under a target never prints as the target.
    return f"| {name} | {entries:,} | {clean:,} | {1000 * clean // entries / 10:.1f}% | {junk:,} |"


def _shown(card: Card) -> str:
    return f"text {card.text!r}, reading {card.reading!r}, meanings {list(card.meanings)!r}"


def _list_misses(name: str, result: Result) -> None:
    if result.misses or result.junk:
        print(f"### {name}\n")
        for miss in result.misses:
            entry = miss.entry
            card = f"; {_shown(miss.card)}" if miss.card else ""
            print(f"- {entry.word} {list(entry.phonetics)} {entry.senses!r}: {miss.reason}{card}")
        for junk in result.junk:
            print(f"- junk: {_shown(junk)}")
        print()


def _report(title: str, lists: dict[Path, list[Entry]], *, blind: bool, misses: bool) -> None:
    with ThreadPoolExecutor(2) as pool:
        outcomes = dict(zip(lists, pool.map(_measure, lists, lists.values()), strict=True))
    print(f"## {title}\n\n| File | Entries | Clean | Share | Junk |\n|---|--:|--:|--:|--:|")
    rows = [
        (path.name + (" (failed)" if error else ""), result.entries, result.clean, len(result.junk))
        for path, (result, error) in outcomes.items()
    ]
    for row in rows:
        print(_row(*row))
    _, entries, clean, junk = zip(*rows, strict=True)
    print(_row("All", sum(entries), sum(clean), sum(junk)), end="\n\n", flush=True)
    for path, (result, error) in outcomes.items():
        # The product's own message may quote the file.
        if error and (misses or not blind):
            print(f"{path.name}: {error}", file=sys.stderr)
        elif misses:
            _list_misses(path.name, result)


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.word_lists",
        description=description,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        # Or --blind would be taken for --blind-misses.
        allow_abbrev=False,
    )
    parser.add_argument("data", type=Path, help="the shared data folder, which holds word-lists/")
    parser.add_argument("--only", choices=["shared", "blind"], help="measure one of the two sets")
    parser.add_argument("--misses", action="store_true", help="list the failures in the shared lists")
    parser.add_argument("--blind-misses", action="store_true", help="list the blind set's, which spends it")
    options = parser.parse_args()
    if options.only != "blind":
        folder = options.data / "word-lists"
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
        _report("Shared lists", shared_lists(folder), blind=False, misses=options.misses)
    if options.only != "shared":
        _report("Blind lists (model-written)", blind_lists(), blind=True, misses=options.blind_misses)


if __name__ == "__main__":
    main()
