"""Previews, undoing, and the larger dictionary."""

import json
import sqlite3
from contextlib import closing
from dataclasses import asdict

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from adapters.ecdict import Dictionary
from core.accounts.archive.packing import pack
from core.cards.store import decks_of
from core.errors import SetupError
from core.review.store import study_cards
from tests.fakes import documents
from tests.fakes.word_lists import ECDICT_HEADER, LAYOUTS, WORDS, ecdict, kindle

LIST = LAYOUTS["glued"](WORDS).encode()
TAGGED = ecdict(WORDS, lambda number: "cet4 ky" if number > 2 else "cet6")


async def texts(person):
    return [
        studied.card.text for studied in await person.world.db.run(study_cards, (await person.learner()).id)
    ]


async def everything(person):
    return asdict(await pack(person.world.db, await person.learner()))


async def test_a_guess_shows_three_cards_and_waits(person):
    told = await person.send_file("words.txt", LIST)
    assert "I read 14 cards. 3 lines are left out" in told and told.count("  /") == 3
    assert "harvest  /ˈhɑːvɪst/\nn. 收获；收成 vt. 收割" in told and not await texts(person)
    assert "14 added" in await person.tap("Yes, import")
    assert await texts(person) == [word.text for word in WORDS]


async def test_a_preview_takes_an_answer_in_words(world):
    person = world.on_telegram(language="zh")
    await person.send_file("words.txt", LIST)
    assert "没有导入" in await person.say("不对") and not await texts(person)
    await person.send_file("words.txt", LIST)
    await person.say("好的，导入吧")
    assert len(await texts(person)) == len(WORDS)


async def test_the_language_is_asked_when_the_letters_cannot_tell(world):
    person = world.on_telegram()
    assert "My guess: Spanish → English" in await person.send_file(
        "a.csv", b"perro,dog\ngato,cat\ncasa,house"
    )
    await person.tap("Other languages")
    assert "two languages" in await person.say("no clue at all")
    await person.say("Portuguese")
    assert (await person.card("gato")).card.text_language == "pt"
    await person.tap("How to study")
    await person.tap("Change the languages")
    assert "Spanish → English" in await person.say("西班牙语和英语")
    await person.say("/add la mesa | the table")
    assert (await person.card("la mesa")).card.text_language == "es"


@pytest.mark.parametrize("name", ["notes.csv", "film", "pasted"])
async def test_prose_that_is_sent_as_a_deck_goes_to_the_pick_list(learner, name):
    prose = "\n".join(["Well, let's circle back on this, shall we?", *documents.SENTENCES])
    before = await texts(learner)
    if name == "pasted":
        told = await learner.say(f"/import {prose}")
    else:
        told = await learner.send_file(
            name, (f"1\n00:00:01,000 --> 00:00:03,000\n{prose}" if name == "film" else prose).encode()
        )
    assert "circle back" in told and "推迟" in told and await texts(learner) == before


async def test_kindles_words_keep_their_sentences(world):
    person = world.on_telegram()
    await person.send_file("vocab.db", kindle(("ladders", "ladder", "en", "Two ladders leant there.")))
    await person.tap("Yes, import")
    assert "ladder  /ˈlædər/ 🆕\nn. 梯子" in await person.say("/learn") and "Two ladders" in person.last.text


async def test_undoing_takes_back_cards_merges_and_the_deck(learner):
    await learner.say("/add harvest | 丰收")
    before = await everything(learner)
    await learner.send_file("words.txt", LIST)
    assert "13 added, 1 merged" in await learner.tap("Yes, import")
    undo = learner.button("Undo the import")
    await learner.tap("Study only this deck")
    assert "is undone" in await learner.press(undo)
    assert (await everything(learner))["decks"] == before["decks"]
    assert "no such import" in await learner.press(undo)


async def test_an_import_is_undone_in_words(learner):
    await learner.send_file("mine.csv", "risk,风险\n".encode())
    assert "“mine” is undone" in await learner.say("撤销") and "risk" not in await texts(learner)


async def test_undoing_asks_before_it_deletes_answers_and_spares_a_follower(world):
    owner, follower = world.on_telegram(1), world.on_telegram(2)
    await owner.send_file("mine.csv", "risk,风险\nscope,范围\n".encode())
    await owner.say("/decks")
    await owner.tap("Share a deck")
    code = (await owner.tap("mine")).split()[-1]
    await follower.say(f"/decks {code}")
    for person in (owner, follower):
        await person.say("/learn")
        await person.say("/quiz")
        await person.finish()
    assert "answered 2 of its cards" in await owner.tap("Undo the import") and len(await texts(owner)) == 2
    await owner.tap("Undo it anyway")
    assert not await texts(owner) and not await owner.reviews() and len(await follower.reviews()) == 2


async def test_an_archive_can_be_undone_too(world, learner):
    for text in (
        "/add risk | 风险",
        "/goal 2027-06-07",
        "/syllabus maths: limits",
        "/note hi",
        "/settings retention 85",
        "/quiz",
    ):
        await learner.say(text)
    await learner.finish()
    await learner.say("/export json")
    other = world.on_telegram(2)
    await other.onboard()
    await other.say("/note mine")
    before = await everything(other)
    await other.send_file("a.json", learner.last.file)
    assert await other.reviews() and "limits" in await other.say("/syllabus maths")
    await other.tap("Undo the import")
    after = await everything(other)
    assert after.pop("learner")["preferences"] == before.pop("learner")["preferences"] and after == before


async def test_a_script_accepts_a_guess_with_yes_and_can_undo_it(mynah, tmp_path):
    (tmp_path / "list.txt").write_bytes(LIST)
    (tmp_path / "old.csv").write_bytes("risk,风险\nscope,范围\n".encode("gbk"))
    (tmp_path / "prose.txt").write_text(documents.TEXT)
    refused = await mynah("import", "list.txt", status=1)
    assert "--yes" in refused and "harvest" in refused
    assert "running text" in await mynah("import", "prose.txt", "--yes", status=1)
    assert "2 added" in await mynah("import", "old.csv")
    assert "14 added" in await mynah("import", "list.txt", "--yes")
    assert "14 new cards are gone" in await mynah("undo-import")
    assert [json.loads(line)["meaning"] for line in (await mynah("export", "-")).splitlines()] == [
        "风险",
        "范围",
    ]


async def test_ecdict_gives_exam_decks_and_meanings(world, learner, mynah, tmp_path):
    await learner.say("/decks")
    assert "mynah fetch --ecdict" in await learner.tap("Exam words")

    async def serve(request):
        return web.Response(text=TAGGED)

    (app := web.Application()).router.add_get("/ecdict.csv", serve)
    async with TestServer(app) as maker:
        assert "14 entries" in await mynah("fetch", "--ecdict-from", str(maker.make_url("/ecdict.csv")))
        assert "404" in await mynah("fetch", "--ecdict-from", str(maker.make_url("/gone")), status=1)
    assert "melt  /melt/\nvi. 融化 vt. 使融化；使软化" in await learner.say("melt 是什么意思？")
    await learner.tap("Exam words")
    assert "12 added" in await learner.tap("CET-4")
    assert (await texts(learner))[-12:] == [word.text for word in WORDS[:1:-1]]
    assert "list  /lɪst/" in await learner.tap("Study words")
    assert [deck.name for deck, _ in await world.db.run(decks_of, (await learner.learner()).id)][
        -1
    ] == "CET-4"


def test_ecdict_is_taken_from_either_of_its_files_and_a_wrong_one_changes_nothing(tmp_path):
    dictionary = Dictionary(tmp_path / "data" / "ecdict.db")
    with closing(sqlite3.connect(tmp_path / "stardict.db")) as database, database:
        database.execute(f"CREATE TABLE stardict ({', '.join(ECDICT_HEADER)})")
        rows = [("China", "n. 中国"), ("china", "n. 瓷器\n[网络] 中国\nn. (China)人名；(日)知名")]
        database.executemany("INSERT INTO stardict (word, translation) VALUES (?, ?)", rows)
    assert dictionary.install(str(tmp_path / "stardict.db")) == 2
    (tmp_path / "other.csv").write_text("word,meaning\na,b")
    with pytest.raises(SetupError, match="no phonetic column"):
        dictionary.install(str(tmp_path / "other.csv"))
    assert [dictionary.look_up(word).meaning for word in ("China", "china")] == ["n. 中国", "n. 瓷器"]
    assert dictionary.look_up("ladder").source == "CC-CEDICT"


async def test_a_look_up_is_in_chinese_with_their_own_cards_but_no_private_one(learner):
    await learner.say(
        "/add We scoped it out. | 我们摸过底了。\nThe secret scope. | 机密范围\ntelescope | 望远镜"
    )
    await learner.say("/cards secret")
    await learner.tap("1")
    await learner.tap("Make private")
    told = await learner.say("scope 是什么意思？")
    assert "/skoʊp/" in told and "范围" in told and "• We scoped it out." in told
    assert "secret" not in told and "telescope" not in told
    told = await learner.say("rollback 是什么意思")
    assert "回滚" in told and "enemy" not in told


async def test_a_word_of_their_own_language_is_looked_up_in_their_cards(world):
    person = world.on_telegram(language="zh")
    await person.send_file("words.csv", "la mesa,桌子\nel niño,男孩\nla ventana,窗户".encode())
    await person.say("不对，是西班牙语")
    assert "la mesa — 桌子" in await person.say("mesa是什么意思") and "台地" not in person.last.text
    assert "el niño — 男孩" in await person.say("niño 是什么意思？")
    await person.say("撤销刚才的导入")
    assert any("words" in label for label in person.last.buttons)
