"""Importing a file or a pasted list, and /export."""

import asyncio
import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import partial
from pathlib import PurePath
from typing import Any

from adapters.decks import export
from adapters.decks.anki_export import as_package
from adapters.decks.cells import check_size
from adapters.decks.choosing import Ambiguous, chosen_columns
from adapters.decks.reading import read_deck
from bot.registry import TASKS, button, command, form, task
from bot.services import Services
from bot.turn import Handler, Turn
from bot.wording import Wording, wording
from core.accounts.archive import model as archives
from core.accounts.archive.packing import pack
from core.accounts.archive.unpacking import unpack
from core.cards.model import tidy
from core.cards.store import cards
from core.chat import Attachment, Incoming, RemoteFile, Text, bold, lines, paragraphs, platform_of, shorten
from core.collection import editing, importing
from core.collection.importing import Outcome, Staged
from core.db.engine import Database
from core.errors import Refusal
from core.learners.model import Learner
from core.queues import pending
from core.review.store import card_ids, study_cards
from core.teaching.exchange import SCHEMA

LINES_SHOWN = 5
FORMATS = ("csv", "apkg", "json")
_PAGE = 250
_BIGGEST_SENT = {"telegram": 49, "discord": 9}  # MB


def deck_name_for(file_name: str) -> str:
    return shorten(tidy(PurePath(file_name).stem), 80) or "import"


def _reason(t: Wording, outcome: Outcome) -> str:
    return t.refusal(outcome.reason) if outcome.reason else ""


def describe(t: Wording, staged: Staged, most: int) -> Text:
    """The counts, and up to `most` lines of each kind."""
    counts = {result: staged.count(result) for result in ("added", "merged", "skipped", "updated")}
    sections: list[Text] = [
        lines(
            bold(t("imported", name=staged.name, rows=len(staged.outcomes), **counts)),
            t("imported-updates", count=counts["updated"]) if counts["updated"] else "",
            t("imported-answers", count=staged.answers) if staged.answers else "",
        )
    ]
    for result, count in counts.items():
        shown = [outcome for outcome in staged.outcomes if outcome.result == result][:most]
        told = [
            t(f"line-{result}", line=o.line, text=shorten(o.text, 50), reason=_reason(t, o)) for o in shown
        ]
        sections.append(lines(*told, t("and-more", count=count - most) if count > most else ""))
    return paragraphs(*sections)


def full_report(t: Wording, staged: Staged) -> bytes:
    rows = ((o.line, o.result, o.text, _reason(t, o)) for o in staged.outcomes)
    return export.as_table(("line", "result", "text", "reason"), rows)


def question_about(t: Wording, doubt: Ambiguous) -> Text:
    columns: Iterator[Text] = (
        [
            bold(f"{n + 1}. {shorten(heading, 30)}".strip()),
            "  ",
            " / ".join(shorten(row[n], 30) for row in doubt.rows if n < len(row)),
        ]
        for n, heading in enumerate(doubt.headings[:20])
    )
    return paragraphs(bold(shorten(doubt.subject, 60)), lines(*columns), t("ask-columns"))


def receive_file(turn: Turn) -> None:
    assert turn.event.file
    check_size(turn.event.file.size)
    turn.later("import")
    if turn.event.file.size > 200_000:
        turn.say(turn.t("importing"))


@command("import", option="list")
def explain_import(turn: Turn) -> None:
    if turn.argument:
        turn.later("import", json.dumps({"pasted": turn.argument}))
    else:
        turn.say(turn.t("how-to-import"))


def offer_to_import(turn: Turn) -> None:
    held = pending.hold(turn.tx, turn.learner.id, "import", pasted=turn.event.text)
    turn.say(
        turn.t("looks-like-a-list"),
        [turn.button("confirm", "import.pasted", held.id), turn.button("no-thanks", "cancel")],
    )


@button("import.pasted")
def import_pasted(turn: Turn) -> None:
    turn.later("import", json.dumps(pending.held(turn.tx, turn.learner.id, "import", turn.number()).details))


@form("import.columns", lambda turn: turn.t("ask-columns"))
def choose_columns(turn: Turn, text: str) -> None:
    details = pending.held(turn.tx, turn.learner.id, "import", turn.number()).details
    chosen_columns({"": text}, "", details["headings"])
    turn.event = replace(turn.event, file=RemoteFile(**details["file"]) if details["file"] else None)
    turn.later("import", json.dumps(details | {"choices": details["choices"] | {details["subject"]: text}}))


def _ask_columns(turn: Turn, doubt: Ambiguous, details: dict[str, Any]) -> None:
    details = (
        {"choices": {}}
        | details
        | {
            "subject": doubt.subject,
            "headings": list(doubt.headings),
            "file": turn.event.file and asdict(turn.event.file),
        }
    )
    held = pending.hold(turn.tx, turn.learner.id, "import", **details)
    turn.ask(f"import.columns:{held.id}", question_about(turn.t, doubt), [turn.button("cancel", "cancel")])


@task("import")
async def import_file(services: Services, learner: Learner, event: Incoming) -> Handler:
    t, details = wording(learner.language), json.loads(event.action or "{}")
    content = await services.fetch(event) if event.file else details["pasted"].encode(errors="ignore")
    if event.file and SCHEMA.encode() in content[:200]:
        return await TASKS["import-skills"](services, learner, event)
    try:
        found = await asyncio.to_thread(read_deck, content, details.get("choices", {}))
    except Ambiguous as doubt:
        return partial(_ask_columns, doubt=doubt, details=details)
    if isinstance(found, archives.Archive):
        return partial(_tell_unpacked, count=await unpack(services.db, learner, found))
    staged = await importing.stage(
        services.db, learner, deck_name_for(event.file.name) if event.file else t("deck-pasted"), found
    )
    is_cut = max(staged.count("merged"), staged.count("skipped")) > LINES_SHOWN
    whole = await asyncio.to_thread(full_report, t, staged) if is_cut else None

    def report(turn: Turn) -> None:
        deck = importing.publish(turn.tx, turn.learner, staged)
        if whole:
            turn.say(t("report-attached"), attachment=Attachment("import-report.csv", whole))
        only = turn.button("only-this-deck", "deck.only", deck.id) if deck else None
        turn.say(describe(t, staged, LINES_SHOWN), [turn.button("todays-cards", "learn"), only])

    return report


def _tell_unpacked(turn: Turn, count: int) -> None:
    turn.say(turn.t("archive-imported", count=count), [turn.button("todays-cards", "learn")])


async def card_records(db: Database, learner: Learner) -> list[dict[str, Any]]:
    ids = await db.run(card_ids, learner.id)
    records = []
    for start in range(0, len(ids), _PAGE):
        page = await db.run(study_cards, learner.id, cards.c.id.in_(ids[start : start + _PAGE]))
        records += [editing.as_record(studied) for studied in page]
    return records


async def exported(db: Database, learner: Learner, ending: str) -> tuple[bytes, int]:
    """The file, and how many cards it holds. An ending that is not known means CSV."""
    if ending not in ("apkg", "json"):
        records = await card_records(db, learner)
        write = (
            export.as_json_lines
            if ending == "jsonl"
            else partial(export.as_csv, separator="\t" if ending == "tsv" else ",")
        )
        return await asyncio.to_thread(write, records), len(records)
    archive, t = await pack(db, learner), wording(learner.language)
    named = [
        (
            t(f"deck-{d.deck.kind}") if t.has(f"deck-{d.deck.kind}") else d.deck.name,
            [c for c in d.cards if not c.progress.removed],
        )
        for d in archive.decks
    ]
    content = await (
        asyncio.to_thread(as_package, named, db.clock.now())
        if ending == "apkg"
        else asyncio.to_thread(archives.as_json, archive)
    )
    return content, sum(len(held) for _, held in named)


@command("export", option="format")
def start_export(turn: Turn) -> None:
    wanted = turn.argument.lower().lstrip(".").replace("anki", "apkg") or FORMATS[0]
    if wanted not in FORMATS:
        raise Refusal("bad-choice", value=wanted[:40], choices=", ".join(FORMATS))
    turn.later("export", wanted)


@task("export")
async def export_cards(services: Services, learner: Learner, event: Incoming) -> Handler:
    content, count = await exported(services.db, learner, event.action)
    if not count and event.action != "json":
        raise Refusal("no-cards")
    if len(content) > 2**20 * (limit := _BIGGEST_SENT.get(platform_of(event.chat), 2**10)):
        raise Refusal("export-too-big", limit=limit)

    def report(turn: Turn) -> None:
        others = [turn.button(f"export-{name}", "export", name) for name in FORMATS if name != event.action]
        turn.say(
            turn.t("exported", count=count),
            others,
            attachment=Attachment(f"mynah-cards.{event.action}", content),
        )

    return report
