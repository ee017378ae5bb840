"""Importing a file or a pasted list."""

import asyncio
import json
from dataclasses import asdict, replace
from functools import partial
from pathlib import PurePath
from typing import Any

from adapters.decks.cells import check_size
from adapters.decks.choosing import Ambiguous, chosen_columns
from adapters.decks.lists import is_a_list
from adapters.decks.reading import read_deck
from bot.features.cards import import_report
from bot.features.cards.decks import OnlyThisDeck
from bot.features.skills.files import import_of
from bot.routing import hooks
from bot.routing.declarations import Action
from bot.routing.payloads import Payload, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from bot.wording import wording
from core.accounts.archive.model import Archive
from core.accounts.archive.unpacking import unpack
from core.cards.model import tidy
from core.chat import Attachment, Incoming, Kind, RemoteFile, shorten
from core.collection import importing
from core.collection.importing import Staged
from core.learners.model import Learner
from core.queues import pending
from core.teaching.exchange import SCHEMA

routes = Routes()

LINES_SHOWN = 5
_SLOW_ABOVE_BYTES = 200_000
_PENDING = "import"


class ReadDeck(Payload, name="import"):
    details: str = ""  # JSON: the pasted text, and the columns chosen so far.


class ImportPasted(Payload, name="import.pasted"):
    pending_id: int


class ChooseColumns(Payload, name="import.columns"):
    pending_id: int


def deck_name_for(file_name: str) -> str:
    return shorten(tidy(PurePath(file_name).stem), 80) or "import"


def receive_file(turn: Turn) -> None:
    assert turn.event.file
    check_size(turn.event.file.size)
    turn.later(ReadDeck())
    if turn.event.file.size > _SLOW_ABOVE_BYTES:
        turn.say(turn.t("importing"))


@routes.on(hooks.CLAIM)
def claim_file(turn: Turn) -> Action | None:
    return Action(receive_file) if turn.event.kind == Kind.FILE else None


@routes.command("import", option="list")
def explain_import(turn: Turn) -> None:
    if turn.argument:
        turn.later(ReadDeck(json.dumps({"pasted": turn.argument})))
    else:
        turn.say(turn.t("how-to-import"))


def offer_to_import(turn: Turn) -> None:
    held = pending.hold(turn.tx, turn.learner.id, _PENDING, pasted=turn.event.text)
    turn.say(
        turn.t("looks-like-a-list"),
        [turn.button("confirm", ImportPasted(held.id)), turn.button("no-thanks", command("cancel"))],
    )


@routes.on(hooks.UNCLAIMED)
def notice_list(turn: Turn) -> bool:
    if not is_a_list(turn.event.text):
        return False
    offer_to_import(turn)
    return True


@routes.button(ImportPasted)
def import_pasted(turn: Turn, tap: ImportPasted) -> None:
    turn.later(ReadDeck(json.dumps(pending.held(turn.tx, turn.learner.id, _PENDING, tap.pending_id).details)))


@routes.form(ChooseColumns, "ask-columns")
def choose_columns(turn: Turn, text: str, form: ChooseColumns) -> None:
    details = pending.held(turn.tx, turn.learner.id, _PENDING, form.pending_id).details
    chosen_columns({"": text}, "", details["headings"])  # Refuses now what the task could not use.
    turn.event = replace(turn.event, file=RemoteFile(**details["file"]) if details["file"] else None)
    choices = details["choices"] | {details["subject"]: text}
    turn.later(ReadDeck(json.dumps(details | {"choices": choices})))


def _ask_columns(turn: Turn, doubt: Ambiguous, details: dict[str, Any]) -> None:
    details = details | {
        "choices": details.get("choices", {}),
        "subject": doubt.subject,
        "headings": list(doubt.headings),
        "file": turn.event.file and asdict(turn.event.file),
    }
    held = pending.hold(turn.tx, turn.learner.id, _PENDING, **details)
    turn.ask(ChooseColumns(held.id), import_report.question_about(turn.t, doubt), [turn.cancel_button()])


def _tell_unpacked(turn: Turn, count: int) -> None:
    turn.say(turn.t("archive-imported", count=count), [turn.button("todays-cards", command("learn"))])


def _publish(turn: Turn, staged: Staged, whole_report: bytes | None) -> None:
    deck = importing.publish(turn.tx, turn.learner, staged)
    if whole_report:
        turn.say(turn.t("report-attached"), attachment=Attachment("import-report.csv", whole_report))
    only = turn.button("only-this-deck", OnlyThisDeck(deck.id)) if deck else None
    turn.say(
        import_report.describe(turn.t, staged, LINES_SHOWN),
        [turn.button("todays-cards", command("learn")), only],
    )


@routes.task(ReadDeck)
async def import_file(services: Services, learner: Learner, event: Incoming, asked: ReadDeck) -> Handler:
    t = wording(learner.language)
    details = json.loads(asked.details or "{}")
    content = await services.fetch(event) if event.file else details["pasted"].encode(errors="ignore")
    if event.file and SCHEMA.encode() in content[:200]:
        return import_of(content, event)
    try:
        found = await asyncio.to_thread(read_deck, content, details.get("choices", {}))
    except Ambiguous as doubt:
        return partial(_ask_columns, doubt=doubt, details=details)
    if isinstance(found, Archive):
        return partial(_tell_unpacked, count=await unpack(services.db, learner, found))
    name = deck_name_for(event.file.name) if event.file else t("deck-pasted")
    staged = await importing.stage(services.db, learner, name, found)
    is_cut = max(staged.count("merged"), staged.count("skipped")) > LINES_SHOWN
    whole_report = await asyncio.to_thread(import_report.full_report, t, staged) if is_cut else None
    return partial(_publish, staged=staged, whole_report=whole_report)
