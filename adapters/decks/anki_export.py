"""Cards as an .apkg, with their decks, media, schedule and answers."""

import hashlib
import html
import io
import itertools
import json
import re
import sqlite3
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import PurePath

from core.accounts.archive.model import ArchivedCard
from core.cards.media import SOUND
from core.cards.model import MEDIA, Card
from core.days import study_day
from core.language.verdicts import Verdict
from core.review.rules import rating, standing

_MODEL_ID = 1_799_460_211  # Fixed, so that Anki knows the note type again.
_TEMPLATE = {
    "name": "Recall",
    "qfmt": "{{Meaning}}",
    "afmt": "{{FrontSide}}<hr id=answer>{{Text}}<br>{{Notes}}",
}
_QUESTION = {
    "name": "Question",
    "qfmt": "{{Text}}",
    "afmt": "{{FrontSide}}<hr id=answer>{{Meaning}}<br>{{Notes}}",
}


def _guid(card: Card) -> str:
    import genanki

    guid, _, cloze = card.source_key.removeprefix("anki:").rpartition(":")
    return (
        guid if card.source_key.startswith("anki:") and cloze == "0" else str(genanki.guid_for(card.text_key))
    )


def _schedule(database: sqlite3.Connection, kept: Mapping[str, ArchivedCard]) -> None:
    first_day = study_day(database.execute("SELECT crt FROM col").fetchone()[0], "")
    taken: set[int] = set()
    for guid, card_id in database.execute(
        "SELECT guid, cards.id FROM notes JOIN cards ON nid = notes.id"
    ).fetchall():
        state, answers = (
            kept[guid].progress,
            [r for r in standing(kept[guid].reviews) if r.verdict != Verdict.UNSURE],
        )
        if state.due_day and state.graded_day:
            days = ((state.due_day - first_day).days, max(1, (state.due_day - state.graded_day).days))
            database.execute(
                (
                    "UPDATE cards SET type = 2, queue = 2, factor = 2500, due = ?, ivl = ?, reps = ? "
                    "WHERE id = ?"
                ),
                (*days, state.attempts, card_id),
            )
        if state.suspended:
            database.execute("UPDATE cards SET queue = -1 WHERE id = ?", (card_id,))
        for review in answers:
            taken.add(at := next(n for n in itertools.count(int(review.at * 1000)) if n not in taken))
            values = (at, card_id, int(rating(review, first_ever=False)), int(1000 * (review.latency or 0)))
            database.execute("INSERT INTO revlog VALUES (?, ?, -1, ?, 1, 1, 2500, ?, 1)", values)


def as_package(named_decks: Sequence[tuple[str, Sequence[ArchivedCard]]], now: float) -> bytes:
    import genanki

    fields = [{"name": name} for name in ("Text", "Meaning", "Notes")]
    models = [
        genanki.Model(_MODEL_ID + n, f"Mynah {t['name']}", fields, [dict(t)])
        for n, t in enumerate((_TEMPLATE, _QUESTION))
    ]
    decks, kept, files = [], dict[str, ArchivedCard](), {}
    for name, held in named_decks:
        decks.append(genanki.Deck(2 + zlib.crc32(name.encode()), name))
        for entry in held:
            card, marks = entry.card, ""
            for media in entry.media:
                ending = re.sub(r"[^\w.]", "", PurePath(media.name).suffix)
                files[file := hashlib.sha256(media.content).hexdigest()[:20] + ending] = media.content
                marks += f"[sound:{file}]" if media.sort == SOUND else f'<img src="{file}">'
            text = "" if card.kind == MEDIA and marks else html.escape(card.text)
            notes = (card.reading and f"[{card.reading}]", *card.examples, *card.solution.splitlines())
            sides = [
                text + marks,
                html.escape(card.full_meaning or "; ".join(card.meanings)).replace("\n", "<br>"),
                "<br>".join(html.escape(line) for line in notes if line),
            ]
            if kept.setdefault(_guid(card), entry) is entry:
                is_a_question = bool(card.kind or card.one_way or card.full_meaning)
                tags = [tag.replace(" ", "_") for tag in card.tags]
                decks[-1].add_note(genanki.Note(models[is_a_question], sides, tags=tags, guid=_guid(card)))
    packed = io.BytesIO()
    with (
        closing(sqlite3.connect(":memory:")) as database,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as package,
    ):
        genanki.Package(decks).write_to_db(database.cursor(), now, itertools.count(int(now * 1000)))
        _schedule(database, kept)
        database.commit()
        package.writestr("collection.anki2", database.serialize())
        package.writestr("media", json.dumps(dict(enumerate(files))))
        for member, content in enumerate(files.values()):
            package.writestr(str(member), content)
    return packed.getvalue()
