"""/export."""

import asyncio
from typing import Any

from adapters.decks import export
from adapters.decks.anki_export import as_package
from bot.routing.payloads import Payload, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from bot.wording import wording
from core.accounts.archive import model as archives
from core.accounts.archive.packing import pack
from core.chat import Attachment, Incoming
from core.collection import editing
from core.db.engine import Database, Tx
from core.errors import Refusal
from core.learners.model import Learner
from core.review.store import card_ids, cards_with_ids

routes = Routes()

FORMATS = ("csv", "apkg", "json")
_PAGE = 250


class WriteExport(Payload, name="export"):
    ending: str


async def card_records(db: Database, learner: Learner) -> list[dict[str, Any]]:
    def read(tx: Tx) -> list[dict[str, Any]]:
        ids = card_ids(tx, learner.id)
        pages = (
            cards_with_ids(tx, learner.id, ids[start : start + _PAGE]) for start in range(0, len(ids), _PAGE)
        )
        return [editing.as_record(studied) for page in pages for studied in page]

    return await db.read(read)


async def _as_rows(db: Database, learner: Learner, ending: str) -> tuple[bytes, int]:
    records = await card_records(db, learner)
    if ending == "jsonl":
        return await asyncio.to_thread(export.as_json_lines, records), len(records)
    separator = "\t" if ending == "tsv" else ","
    return await asyncio.to_thread(export.as_csv, records, separator=separator), len(records)


async def exported(db: Database, learner: Learner, ending: str) -> tuple[bytes, int]:
    """The file, and how many cards it holds. An ending that is not known means CSV."""
    if ending not in ("apkg", "json"):
        return await _as_rows(db, learner, ending)
    t = wording(learner.language)
    archive = await pack(db, learner)
    named = []
    for packed in archive.decks:
        key = f"deck-{packed.deck.kind}"
        kept = [card for card in packed.cards if not card.progress.removed]
        named.append((t(key) if t.has(key) else packed.deck.name, kept))
    count = sum(len(kept) for _, kept in named)
    if ending == "apkg":
        return await asyncio.to_thread(as_package, named, db.clock.now()), count
    return await asyncio.to_thread(archives.as_json, archive), count


@routes.command("export", option="format")
def start_export(turn: Turn) -> None:
    wanted = turn.argument.lower().lstrip(".").replace("anki", "apkg") or FORMATS[0]
    if wanted not in FORMATS:
        raise Refusal("bad-choice", value=wanted[:40], choices=", ".join(FORMATS))
    turn.later(WriteExport(wanted))


@routes.task(WriteExport)
async def export_cards(services: Services, learner: Learner, event: Incoming, asked: WriteExport) -> Handler:
    content, count = await exported(services.db, learner, asked.ending)
    if not count and asked.ending != "json":
        raise Refusal("no-cards")

    def report(turn: Turn) -> None:
        limit = turn.tx.limits_in(event.chat).file_megabytes
        if len(content) > limit * 2**20:
            raise Refusal("export-too-big", limit=limit)
        others = [
            turn.button(f"export-{name}", command("export", name)) for name in FORMATS if name != asked.ending
        ]
        turn.say(
            turn.t("exported", count=count),
            others,
            attachment=Attachment(f"mynah-cards.{asked.ending}", content),
        )

    return report
