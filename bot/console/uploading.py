"""Uploading a deck or a question bank. Nothing is added before the teacher has seen how it was read."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from fastapi.responses import Response as HttpResponse
from starlette.datastructures import UploadFile

from adapters.banks.reading import Bank, read_bank
from adapters.decks.choosing import Ambiguous
from adapters.decks.guessing import Reading, read_with_care
from adapters.decks.running_text import RunningText
from bot.console.naming import concept_names
from bot.console.visit import Visit, class_page, takes_a_file
from bot.features.cards import import_report
from bot.features.cards.importing import deck_name_for
from core.classroom import adopting, class_deck, syllabus, uploads
from core.classroom.concepts import LONGEST_NAME
from core.classroom.uploads import Contents, Upload
from core.collection import importing
from core.collection.languages import parse_pair
from core.db.engine import Tx
from core.errors import Refusal

_MOST_SHOWN = 50


@class_page("/upload", "POST")
@takes_a_file
async def receive(visit: Visit) -> HttpResponse:
    file = visit.form.get("file")
    if not (isinstance(file, UploadFile) and (content := await file.read())):
        raise Refusal("choose-a-file")
    contents = Contents.QUESTIONS if visit.text("contents") == Contents.QUESTIONS else Contents.CARDS
    name = deck_name_for(file.filename or "")

    def hold(tx: Tx) -> None:
        uploads.hold(tx, Upload(0, visit.learner.id, visit.group.id, tx.now, contents, name, content))

    await visit.db.run(hold)
    return visit.go_on("/upload")


def _usual_concept(visit: Visit, upload: Upload) -> str:
    return visit.text("concept") or upload.name[:LONGEST_NAME]


def _choices(visit: Visit) -> dict[str, str]:
    return dict(zip(visit.texts("subject"), visit.texts("columns"), strict=False))


async def _read_deck(visit: Visit, upload: Upload) -> Reading:
    given = parse_pair(visit.text("languages")) if visit.text("languages") else None
    look_up = visit.services.look_up_for(visit.learner)
    try:
        found = await asyncio.to_thread(read_with_care, upload.content, _choices(visit), look_up, given)
    except RunningText:
        raise Refusal("upload-is-no-deck") from None
    if not isinstance(found, Reading):
        raise Refusal("upload-is-no-deck")
    return found


async def _read_bank(visit: Visit, upload: Upload) -> Bank:
    return await asyncio.to_thread(read_bank, upload.content, _usual_concept(visit, upload))


@class_page("/upload")
async def preview(visit: Visit) -> HttpResponse:
    upload = await visit.db.read(uploads.held, visit.learner.id, visit.group.id)
    if upload is None:
        return visit.go_on("/deck")
    show = partial(visit.show, "upload", upload=upload, usual=_usual_concept(visit, upload), most=_MOST_SHOWN)
    if upload.contents == Contents.QUESTIONS:
        return show(bank=await _read_bank(visit, upload))
    try:
        reading = await _read_deck(visit, upload)
    except Ambiguous as doubt:
        question = import_report.question_about(visit.t, doubt)
        return show(question=question, subject=doubt.subject, choices=_choices(visit))
    return show(
        preview=import_report.preview(visit.t, reading),
        reading=reading,
        choices=_choices(visit),
        has_own_deck=await visit.db.read(class_deck.is_editable, visit.group),
    )


async def _add_questions(visit: Visit, upload: Upload) -> HttpResponse:
    read = [entry.question for entry in (await _read_bank(visit, upload)).entries if entry.question]

    def work(tx: Tx) -> str:
        names = concept_names(tx, visit.group)
        named = (replace(question, concepts=names.of_all(question.concepts)) for question in read)
        added = syllabus.add_questions(tx, visit.group.id, named)
        return visit.t("questions-added", name=upload.name, added=added, known=len(read) - added)

    return await _finish(visit, upload, "bank-uploaded", work, "/questions")


async def _add_cards(visit: Visit, upload: Upload) -> HttpResponse:
    try:
        reading = await _read_deck(visit, upload)
    except Ambiguous:
        return visit.go_on("/upload")
    if not reading.cards:
        raise Refusal("upload-is-no-deck")
    names = await visit.db.read(concept_names, visit.group)
    rows = await asyncio.to_thread(
        class_deck.for_a_class, reading.rows, names.of, _usual_concept(visit, upload)
    )
    keeps_starter = bool(visit.text("keep"))
    deck = await adopting.make_own(visit.db, visit.group, visit.learner, keeps_starter=keeps_starter)
    owner = await visit.db.read(class_deck.owner_of, deck)
    staged = await importing.stage(visit.db, owner, upload.name, rows, into=deck)

    def work(tx: Tx) -> str:
        importing.publish(tx, owner, staged)
        return import_report.summary(visit.t, staged)

    return await _finish(visit, upload, "deck-uploaded", work, "/deck")


async def _finish(
    visit: Visit, upload: Upload, action: str, work: Callable[[Tx], str], then: str
) -> HttpResponse:
    def finish(tx: Tx) -> str:
        told = work(tx)
        uploads.release(tx, upload)
        return told

    return await visit.change(action, finish, f"{then}?done=1")


@class_page("/upload/accept", "POST")
async def accept(visit: Visit) -> HttpResponse:
    async with visit.services.uploading:  # The second of a double click must find the file gone.
        upload = await visit.db.read(uploads.held, visit.learner.id, visit.group.id)
        if upload is None:
            return visit.go_on(
                "/questions?done=1" if visit.text("contents") == Contents.QUESTIONS else "/deck?done=1"
            )
        if upload.id != visit.number("id"):  # Another has been sent since this one was previewed.
            return visit.go_on("/upload")
        add = _add_questions if upload.contents == Contents.QUESTIONS else _add_cards
        return await add(visit, upload)
