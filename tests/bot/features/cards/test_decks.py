"""Anki's own library writes the packages, and judges the ones that Mynah writes."""

import io
import itertools
import json
import re
import time
import zipfile
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import zstandard
from anki.collection import (
    Collection,
    ExportAnkiPackageOptions,
    ImportAnkiPackageOptions,
    ImportAnkiPackageRequest,
)
from PIL import Image

from adapters.decks.reading import read_deck
from core.accounts.archive.packing import pack
from core.cards.media import media
from core.errors import Refusal
from core.review import rules
from core.review.store import study_cards
from tests.fakes.speech import encoded


def picture():
    Image.new("RGB", (20, 20), "red").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def add_note(col, kind, deck, *fields, tags=()):
    note = col.new_note(col.models.by_name(kind))
    note.fields[: len(fields)], note.tags = fields, list(tags)
    col.add_note(note, col.decks.id(deck))
    return note


@pytest.fixture
def col(tmp_path):
    col = Collection(str(tmp_path / "c.anki2"))
    col.media.write_data("a b.png", picture())
    col.media.write_data("risk.ogg", encoded(np.sin(np.arange(16000) / 9)))
    risk = add_note(
        col,
        "Basic",
        "Work::Words",
        "<b>risk</b>&nbsp;[sound:risk.ogg]",
        '风险<img src="a b.png">',
        tags=["core"],
    )
    add_note(
        col,
        "Basic (and reversed card)",
        "Work::Words",
        "范围<style>p{}</style>",
        "scope<br>of work &amp; time",
    )
    add_note(col, "Cloze", "Default", "We may {{c1::slip::延期}} by {{c2::two}} days.", "a risk")
    col.sched.suspend_cards(add_note(col, "Basic", "Default", "on hold", "暂停").card_ids())
    [card] = risk.cards()
    for days, rated in ((30, 3), (20, 1), (19, 3), (10, 0)):
        col.db.execute(
            "INSERT INTO revlog VALUES (?, ?, -1, ?, 1, 1, 2500, 4000, ?)",
            int(1000 * (time.time() - days * 86400)),
            card.id,
            rated,
            1 if rated else 4,
        )
    card.type = card.queue = 2
    card.ivl, card.due = 40, col.sched.today + 21
    col.update_card(card)
    yield col
    col.close()


def package(col, name="work.apkg", legacy=False):
    path = Path(col.path).with_name(name)
    if name.endswith(".colpkg"):
        col.export_collection_package(str(path), True, legacy)
        col.reopen()
    else:
        options = ExportAnkiPackageOptions(with_scheduling=True, with_media=True, legacy=legacy)
        col.export_anki_package(out_path=str(path), options=options, limit=None)
    return path.read_bytes()


async def sides(world, person):
    held = await world.db.run(study_cards, (await person.learner()).id)
    return {studied.card.text: studied.card.meaning for studied in held}


@pytest.mark.parametrize("legacy", [False, True])
@pytest.mark.parametrize("name", ["work.apkg", "work.colpkg"])
async def test_a_package_imports_whole(world, col, name, legacy):
    person = world.on_telegram()
    told = await person.send_file(name, package(col, name, legacy))
    assert "5 added" in told and "3 earlier answers" in told
    assert await sides(world, person) == {
        "risk": "风险",
        "scope of work & time": "范围",
        "We may ___ (延期) by two days.": "slip",
        "We may slip by ___ days.": "two",
        "on hold": "暂停",
    }
    risk, log = await person.card("risk"), await person.reviews()
    assert risk.card.tags == ("core",) and (risk.progress.attempts, risk.progress.correct) == (3, 2)
    assert abs((risk.progress.due_day - datetime.now(UTC).date()).days - 21) <= 1
    assert (
        rules.replay(risk.progress, log) == risk.progress
        and (await person.card("on hold")).progress.suspended
    )
    assert "Work::Words" in await person.say("/decks")
    await person.say("/cards 风险")
    await person.tap("1")
    await person.tap("Picture")
    assert person.last.file == picture()
    await person.tap("Listen")
    assert person.last.file.startswith(b"OggS")


async def test_a_reimport_updates_by_note(world, col):
    person = world.on_telegram()
    await person.send_file("work.apkg", package(col))
    assert "0 added, 0 merged, 5 skipped" in await person.send_file("work.apkg", package(col, legacy=True))
    note = col.get_note(col.find_notes("风险")[0])
    note.fields[0] = "a hazard"
    col.update_note(note)
    col.db.execute(
        "INSERT INTO revlog VALUES (?, ?, -1, 3, 1, 1, 2500, 4000, 1)",
        int(1000 * time.time()),
        note.card_ids()[0],
    )
    assert "1 updated" in await person.send_file("work.apkg", package(col))
    assert (await person.card("a hazard")).progress.attempts == 4 and len(await sides(world, person)) == 5


async def test_another_note_type_asks_for_its_fields(world, col):
    kind = col.models.new("Glossary")
    for name in ("No", "Alpha", "Beta"):
        col.models.add_field(kind, col.models.new_field(name))
    col.models.add_template(kind, col.models.new_template("t") | {"qfmt": "{{No}}", "afmt": "{{Beta}}"})
    col.models.add(kind)
    add_note(col, "Glossary", "Default", "7", "预算", "budget")
    person = world.on_telegram()
    assert "3. Beta  budget" in await person.send_file("work.apkg", package(col)) and not await sides(
        world, person
    )
    assert "two different columns" in await person.say("9 9")
    await person.say("3 2")
    assert (await sides(world, person))["budget"] == "预算"


async def test_anki_opens_the_export_and_its_text_export_comes_back(world, learner, col, tmp_path):
    await learner.send_file("work.apkg", package(col))
    await learner.say("/add a <b> & c | 甲")
    await learner.say("/export apkg")
    (tmp_path / "out.apkg").write_bytes(learner.last.file)
    (tmp_path / "new").mkdir()
    judge = Collection(str(tmp_path / "new/c.anki2"))
    judge.import_anki_package(
        ImportAnkiPackageRequest(
            package_path=str(tmp_path / "out.apkg"), options=ImportAnkiPackageOptions(with_scheduling=True)
        )
    )
    assert (
        judge.note_count() == judge.card_count() == 606
        and judge.db.scalar("SELECT count(*) FROM revlog") == 3
    )
    assert len(judge.find_notes('"Text:a &lt;b&gt; &amp; c"')) == 1 and not judge.media.check().missing
    assert len(judge.find_cards('"deck:Work::Words" is:review')) == 1
    judge.close()

    flags = dict.fromkeys(("with_html", "with_tags", "with_deck", "with_notetype", "with_guid"), True)
    col.export_note_csv(out_path=str(tmp_path / "notes.txt"), limit=None, **flags)
    one, other = world.on_telegram(2), world.on_telegram(3)
    await one.send_file("notes.txt", (tmp_path / "notes.txt").read_bytes())
    await other.send_file("work.apkg", package(col))
    assert await sides(world, one) == await sides(world, other)


async def test_the_public_files(world, shared):
    person = world.on_telegram()
    for name in ("media.apkg", "update1.apkg", "update2.apkg", "update1.apkg", "text-2fields.txt"):
        await person.send_file(name, (shared / "decks" / f"anki-{name}").read_bytes())
    expected = {
        "🔊 foo.wav": "—",
        "goodbye": "world",
        "食べる": "to eat",
        "飲む": "to drink",
        "テスト": "test",
        "to eat": "食べる",
    }
    assert await sides(world, person) == expected and len(await world.db.run(media.where)) == 1


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.create_sheet("Empty")
    book.save(file := io.BytesIO())
    return file.getvalue()


PAIRS = [("Well, it depends.", "嗯，看情况。"), ("follow-up", "跟进"), ("risk", "风险")]


@pytest.mark.parametrize(
    "content",
    [
        workbook(["My words"], [], [None, "中文", "English"], *([None, zh, en] for en, zh in PAIRS)),
        workbook(*([n, *pair] for n, pair in enumerate(PAIRS))),
        ";".join(map("\t".join, PAIRS)),
        *(
            "\n".join(form.format(n, *pair) for n, pair in enumerate(PAIRS, 1))
            for form in (
                "{1} - {2}",
                "{0}. {1} {2}",
                "• {1}：{2}",
                "{2} = {1}",
                "{0}、{2} {1}",
                "{1} — {2}\n",
            )
        ),
        "```\n#separator:tab;\n#html:false;\n" + "\n".join(map(";".join, PAIRS)) + "\n```",
        "#separator:Semicolon\n#html:false\n" + "\n".join(map(";".join, PAIRS)),
        "\n".join(json.dumps({"text": en, "meaning": zh}) for en, zh in PAIRS),
    ],
    ids=itertools.count(),
)
def test_every_way_to_save_gives_the_same_cards(content):
    rows = read_deck(content.encode() if isinstance(content, str) else content, {})
    assert [(row.card.text, row.card.meaning) for row in rows if row.card] == PAIRS


async def test_a_pasted_list_and_ambiguous_columns(world, learner):
    assert "Shall I import" in await learner.say("budget 预算\ninvoice 发票\nquote 报价")
    assert "3 added" in await learner.tap("Yes")
    assert "2.  Hund / Katze / Maus" in await learner.say(
        "/import dog,Hund,chien\ncat,Katze,chat\nmouse,Maus,souris\ncow,Kuh,vache"
    )
    assert "French → English" in await learner.say("3, 1")
    await learner.tap("Yes")
    assert (await learner.card("chien")).card.meaning == "dog"


def zipped(**members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in members.items():
            packed.writestr(f"collection.{name}", content)
    return file.getvalue()


def test_a_bad_package_is_refused_by_its_cause(col):
    whole = package(col)
    for content, cause in (
        (whole[: len(whole) // 2], "package-broken"),
        (zipped(anki2=b"not a database" * 99), "package-broken"),
        (zipped(anki2=bytes(80 * 2**20)), "unpacks-too-big"),
        (zipped(anki21b=zstandard.compress(bytes(80 * 2**20))), "unpacks-too-big"),
        (zipped(docx=b""), "not-a-table"),
        (b'{"format": "mynah.archive", "version": 2}', "archive-too-new"),
        (b'{"format": "mynah.archive", "version": 1}', "archive-broken"),
    ):
        with pytest.raises(Refusal, match=cause):
            read_deck(content, {})


def without_ids(value):
    if isinstance(value, dict):
        return {
            k: without_ids(v)
            for k, v in value.items()
            if not re.search("(^|_)ids?$|^replaces$|^attached$", k)
        }
    return [without_ids(item) for item in value] if isinstance(value, list | tuple) else value


async def test_an_archive_moves_a_learner_without_loss(world, learner, col):
    await learner.send_file("work.apkg", package(col))
    for text in (
        "/quiz",
        "no idea",
        "/undo",
        "/stop",
        "/goal 2027-06-07",
        "/plan",
        "/mood 4",
        "/note hi",
        "/focus 1",
        "/settings retention 85",
        "remember that I work in logistics",
        "/mistakes 7 × 8 | 56",
        "/skills",
    ):
        await learner.say(text)
    await learner.tap("New skill")
    await learner.say("Mine\nBe brief.")
    await learner.say("/export json")
    other = world.on_telegram(2)
    assert "archive is in" in await other.send_file("a.json", learner.last.file)
    assert "0 cards" in await other.send_file("a.json", learner.last.file)
    old, new = [
        without_ids(asdict(await pack(world.db, await person.learner()))) for person in (learner, other)
    ]
    assert old.pop("learner")["preferences"] == new.pop("learner")["preferences"]
    assert old == new and all(
        old[part] for part in ("goal", "plans", "journal", "stints", "memories", "skills")
    )
