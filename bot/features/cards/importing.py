"""Importing a file or a pasted list."""

import asyncio
import json
import re
from dataclasses import asdict, replace
from functools import partial
from pathlib import PurePath
from typing import Any

from adapters.decks.cells import check_size
from adapters.decks.choosing import Ambiguous, chosen_columns
from adapters.decks.guessing import Reading, read_with_care
from adapters.decks.reading import is_a_pasted_list
from adapters.decks.running_text import RunningText
from adapters.documents.reading import prose_in
from bot.features.cards import import_report, moments
from bot.features.cards.decks import OnlyThisDeck
from bot.features.cards.import_undo import CHOOSE_IMPORT, undo_button
from bot.features.links import ShowDeck
from bot.features.skills.files import import_of
from bot.routing import forms, hooks
from bot.routing.declarations import Action
from bot.routing.payloads import Payload, button, command
from bot.routing.routes import CATALOGUE, Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from bot.wording import wording
from core.accounts.archive.model import Archive
from core.accounts.archive.unpacking import take_in
from core.cards.manners import subscription_to
from core.cards.model import Manner, tidy
from core.chat import Attachment, Incoming, Kind, RemoteFile, paragraphs, shorten
from core.collection import importing, receipts
from core.collection.importing import Guess, Staged
from core.collection.languages import Pair, parse_pair
from core.language import tongues
from core.language.normalise import fold
from core.learners.model import Learner
from core.queues import pending
from core.quiz import flow
from core.teaching.exchange import SCHEMA

routes = Routes()

LINES_SHOWN = 5
_SLOW_ABOVE_BYTES = 200_000
_PENDING = "import"
_LIKELY_LANGUAGES = ("en", "es", "fr", "de", "it")
_ANSWERED_WITHIN = 600
_YES = re.compile(
    r"(?:yes|y|ok(?:ay)?|right|correct|sure|import|好|对|是|嗯|行|可以|没错|没问题|确[认定]|导入|[的吧啊了]|\W)+"
)
_NO = re.compile(r"(?:no|nope|wrong|cancel|不[对是要用]?|错|算|取消|[的吧啊了]|\W)+")
_BEFORE_A_LANGUAGE = re.compile(r"^(?:no\b|it'?s\b|it is\b|不[对是]|错了|这些?|应该|是|\W)+|[的啊吧\W]+$")


class ReadDeck(Payload, name="import"):
    details: str = ""  # JSON: the pasted text, and what has been chosen or accepted so far.


class ImportPasted(Payload, name="import.pasted"):
    pending_id: int


class ChooseColumns(Payload, name="import.columns"):
    pending_id: int


class AcceptReading(Payload, name="import.accept"):
    pending_id: int
    language: str = ""  # Of the text, in place of the one that was guessed.


class DeclineReading(Payload, name="import.decline"):
    pending_id: int


class NameLanguages(Payload, name="import.languages"):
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
        recent = receipts.latest(turn.tx, turn.learner.id)
        turn.say(turn.t("how-to-import"), [turn.button("undo-an-import", CHOOSE_IMPORT) if recent else None])


def offer_to_import(turn: Turn) -> None:
    turn.later(ReadDeck(json.dumps({"pasted": turn.event.text, "is_unasked": True})))


@routes.on(hooks.UNCLAIMED)
def notice_list(turn: Turn) -> bool:
    if not is_a_pasted_list(turn.event.text):
        return False
    offer_to_import(turn)
    return True


@routes.button(ImportPasted)
def import_pasted(turn: Turn, tap: ImportPasted) -> None:
    """Only buttons from an earlier release come here."""
    turn.later(ReadDeck(json.dumps(pending.held(turn.tx, turn.learner.id, _PENDING, tap.pending_id).details)))


@routes.form(ChooseColumns, "ask-columns")
def choose_columns(turn: Turn, text: str, form: ChooseColumns) -> None:
    details = pending.held(turn.tx, turn.learner.id, _PENDING, form.pending_id).details
    chosen_columns({"": text}, "", details["headings"])  # Refuses now what the task could not use.
    _read_again(turn, details | {"choices": details["choices"] | {details["subject"]: text}})


def _hold(turn: Turn, details: dict[str, Any]) -> int:
    file = turn.event.file and asdict(turn.event.file)
    return pending.hold(turn.tx, turn.learner.id, _PENDING, **details | {"file": file}).id


def _read_again(turn: Turn, details: dict[str, Any]) -> None:
    turn.event = replace(turn.event, file=RemoteFile(**details["file"]) if details["file"] else None)
    turn.later(ReadDeck(json.dumps(details)))


def _ask_columns(turn: Turn, doubt: Ambiguous, details: dict[str, Any]) -> None:
    asked = {
        "choices": details.get("choices", {}),
        "subject": doubt.subject,
        "headings": list(doubt.headings),
    }
    form = ChooseColumns(_hold(turn, details | asked))
    turn.ask(form, import_report.question_about(turn.t, doubt), [turn.cancel_button()])


def _ask_if_right(turn: Turn, reading: Reading, details: dict[str, Any]) -> None:
    held = _hold(turn, details | {"guessed": reading.pair})
    doubted = reading.pair if Guess.LANGUAGES in reading.guesses else None
    likely = [code for code in _LIKELY_LANGUAGES if doubted and code not in doubted][:3]
    others = [
        button(tongues.name_of(code, turn.learner.language), AcceptReading(held, code)) for code in likely
    ]
    is_unasked = details.get("is_unasked")
    question = paragraphs(
        turn.t("looks-like-a-list") if is_unasked else "",
        import_report.preview(turn.t, reading),
        "" if is_unasked else turn.t("is-it-read-rightly"),
    )
    turn.say(
        question,
        [turn.button("import-them", AcceptReading(held)), turn.button("no-thanks", DeclineReading(held))],
        [*others, turn.button("other-languages", NameLanguages(held)) if doubted else None],
    )


@routes.button(AcceptReading)
def accept(turn: Turn, tap: AcceptReading) -> None:
    details = pending.take(turn.tx, turn.learner.id, _PENDING, tap.pending_id).details
    told = {"languages": [tap.language, details["guessed"][1]]} if tap.language else {}
    _read_again(turn, details | told | {"is_accepted": True})


@routes.button(DeclineReading)
def decline(turn: Turn, tap: DeclineReading) -> None:
    pending.take(turn.tx, turn.learner.id, _PENDING, tap.pending_id)
    turn.show(turn.t("import-declined"))


@routes.form(NameLanguages, "ask-languages")
def name_languages(turn: Turn, text: str, form: NameLanguages) -> None:
    details = pending.take(turn.tx, turn.learner.id, _PENDING, form.pending_id).details
    one = tongues.named(text)
    pair = Pair(one, details["guessed"][1]) if one else parse_pair(text)
    _read_again(turn, details | {"languages": pair, "is_accepted": True})


@routes.on(hooks.SCREEN)
def answer_in_words(turn: Turn) -> bool:
    """Yes or no, just after a preview."""
    held = pending.latest(turn.tx, turn.learner.id, _PENDING) if len(turn.event.text) < 20 else None
    if held is None or "guessed" not in held.details or turn.tx.now - held.at > _ANSWERED_WITHIN:
        return False
    if flow.is_being_taken(turn.tx, turn.learner) or forms.waiting(turn):
        return False
    if _YES.fullmatch(fold(turn.event.text)):
        accept(turn, AcceptReading(held.id))
    elif _NO.fullmatch(fold(turn.event.text)):
        decline(turn, DeclineReading(held.id))
    elif (named := _BEFORE_A_LANGUAGE.sub("", fold(turn.event.text))) and tongues.named(named):
        name_languages(turn, named, NameLanguages(held.id))
    else:
        return False
    return True


def _tell_unpacked(turn: Turn, count: int, receipt_id: int) -> None:
    turn.say(
        turn.t("archive-imported", count=count),
        [turn.button("todays-cards", command("learn")), undo_button(turn, receipt_id)],
    )


def publish(turn: Turn, staged: Staged, whole_report: bytes | None = None) -> None:
    deck = importing.publish(turn.tx, turn.learner, staged)
    if whole_report:
        turn.say(turn.t("report-attached"), attachment=Attachment("import-report.csv", whole_report))
    is_of_words = (
        deck is not None and subscription_to(turn.tx, turn.learner.id, deck.id).manner == Manner.WORDS
    )
    turn.say(
        paragraphs(
            import_report.describe(turn.t, staged, LINES_SHOWN),
            turn.t("studied-as-words") if is_of_words else "",
        ),
        [
            turn.button("study-words", command("words"))
            if is_of_words
            else turn.button("todays-cards", command("learn")),
            turn.button("only-this-deck", OnlyThisDeck(deck.id)) if deck else None,
        ],
        [
            turn.button("deck-options", ShowDeck(deck.id)) if deck else None,
            undo_button(turn, staged.receipt_id),
        ],
    )


def _pass_on(turn: Turn, text: str) -> None:
    for take in CATALOGUE.at(moments.NO_DECK):
        take(turn, text)


@routes.task(ReadDeck)
async def import_file(services: Services, learner: Learner, event: Incoming, asked: ReadDeck) -> Handler:
    t = wording(learner.language)
    details = json.loads(asked.details or "{}")
    content = await services.fetch(event) if event.file else details["pasted"].encode(errors="ignore")
    if event.file and SCHEMA.encode() in content[:200]:
        return import_of(content, event)
    name = deck_name_for(event.file.name) if event.file else t("deck-pasted")
    given = Pair(*details["languages"]) if "languages" in details else None
    try:
        found = await asyncio.to_thread(
            read_with_care, content, details.get("choices", {}), services.look_up_for(learner), given
        )
    except Ambiguous as doubt:
        return partial(_ask_columns, doubt=doubt, details=details)
    except RunningText:
        return partial(_pass_on, text=await asyncio.to_thread(prose_in, content))
    if isinstance(found, Archive):
        count, receipt_id = await take_in(services.db, learner, found, name)
        return partial(_tell_unpacked, count=count, receipt_id=receipt_id)
    if found.cards and (found.guesses or details.get("is_unasked")) and not details.get("is_accepted"):
        return partial(_ask_if_right, reading=found, details=details)
    staged = await importing.stage(services.db, learner, name, found.rows)
    is_cut = max(staged.count("merged"), staged.count("skipped")) > LINES_SHOWN
    whole_report = await asyncio.to_thread(import_report.full_report, t, staged) if is_cut else None
    return partial(publish, staged=staged, whole_report=whole_report)
