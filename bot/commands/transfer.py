"""Importing a file, and /export."""

import asyncio
from pathlib import PurePath
from typing import Any

from adapters.decks import export
from adapters.decks.cells import check_size
from adapters.decks.table import read_rows
from bot.registry import command, task
from bot.services import Services
from bot.turn import Handler, Turn
from bot.wording import Wording, wording
from core.cards import editing, importing
from core.cards.importing import Outcome, Staged
from core.cards.model import tidy
from core.cards.store import cards
from core.chat import Attachment, Incoming, Text, bold, lines, paragraphs, shorten
from core.db.engine import Database
from core.errors import Refusal
from core.learners.model import Learner
from core.review.store import card_ids, study_cards

LINES_SHOWN = 5
_PAGE = 250


def deck_name_for(file_name: str) -> str:
    return shorten(tidy(PurePath(file_name).stem), 80) or "import"


def _reason(t: Wording, outcome: Outcome) -> str:
    return t.refusal(outcome.reason) if outcome.reason else ""


def describe(t: Wording, staged: Staged, most: int) -> Text:
    """The counts, and up to `most` lines of each kind."""
    counts = {result: staged.count(result) for result in ("added", "merged", "skipped")}
    sections: list[Text] = [bold(t("imported", name=staged.deck.name, rows=len(staged.outcomes), **counts))]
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


def receive_file(turn: Turn) -> None:
    assert turn.event.file
    check_size(turn.event.file.size)
    turn.later("import")
    if turn.event.file.size > 200_000:
        turn.say(turn.t("importing"))


@command("import")
def explain_import(turn: Turn) -> None:
    turn.say(turn.t("how-to-import"))


@task("import")
async def import_file(services: Services, learner: Learner, event: Incoming) -> Handler:
    assert event.file
    rows = await asyncio.to_thread(read_rows, await services.fetch(event))
    staged = await importing.stage(services.db, learner, deck_name_for(event.file.name), rows)
    t = wording(learner.language)
    is_cut = max(staged.count("merged"), staged.count("skipped")) > LINES_SHOWN
    whole = await asyncio.to_thread(full_report, t, staged) if is_cut else None

    def report(turn: Turn) -> None:
        deck = importing.publish(turn.tx, turn.learner, staged)
        if whole:
            turn.say(t("report-attached"), attachment=Attachment("import-report.csv", whole))
        only = turn.button("only-this-deck", "deck.only", deck.id) if deck else None
        turn.say(describe(t, staged, LINES_SHOWN), [turn.button("todays-cards", "learn"), only])

    return report


async def card_records(db: Database, learner: Learner) -> list[dict[str, Any]]:
    ids = await db.run(card_ids, learner.id)
    records = []
    for start in range(0, len(ids), _PAGE):
        page = await db.run(study_cards, learner.id, cards.c.id.in_(ids[start : start + _PAGE]))
        records += [editing.as_record(studied) for studied in page]
    return records


@command("export")
def start_export(turn: Turn) -> None:
    turn.later("export")


@task("export")
async def export_cards(services: Services, learner: Learner, event: Incoming) -> Handler:
    if not (records := await card_records(services.db, learner)):
        raise Refusal("no-cards")
    file = Attachment("mynah-cards.csv", await asyncio.to_thread(export.as_csv, records))

    def report(turn: Turn) -> None:
        turn.say(turn.t("exported", count=len(records)), attachment=file)

    return report
