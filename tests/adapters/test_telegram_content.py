"""Albums, rich messages, edits, and a self-hosted server's files."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from adapters.telegram import rich
from adapters.telegram.files import FOLDER, within_bots_folder
from core.queues import inbox
from core.review.rules import standing
from scheduler import albums
from tests.fakes.bot_api import TOKEN
from tests.fakes.people import until

FIRST = "We're on track to finish by Friday."
DECK = "risk,风险".encode()


@pytest.fixture(autouse=True)
def short_wait(monkeypatch):
    monkeypatch.setattr(albums, "QUIET_SECONDS", 0.05)


def photo(api):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    return [api.upload(picture.getvalue()) | {"width": 8, "height": 8}]


def video(api):
    return api.upload(b"film") | {"width": 1, "height": 1, "duration": 1}


def pictures_asked_about(llm):
    return [str(request["messages"][-1]).count("data:image/jpeg") for request in llm.requests]


@pytest.fixture
async def seeing(llm, learner):
    llm.vision = True
    await llm.connect(learner)
    return learner


async def test_an_album_is_one_question_though_it_comes_in_parts_around_a_restart(
    world, llm, seeing, monkeypatch
):
    api, other = world.api, world.on_telegram(2)
    monkeypatch.setattr(albums, "QUIET_SECONDS", 600)
    for number in range(8):
        caption = {"caption": "Compare these"} if number == 3 else {}
        api.write(seeing.id, photo=photo(api), media_group_id="a", **caption)
        await until(lambda: not api.updates)
    api.write(other.id, text="/help")
    await until(other.seen)  # Only the album's sender waits.
    await world.stop()
    monkeypatch.setattr(albums, "QUIET_SECONDS", 0.05)
    await world.start()
    told = await seeing.send(video=video(api), media_group_id="b")
    assert pictures_asked_about(llm) == [8] and "Compare these" in llm.sent and told.count("OK.") == 1


async def test_what_an_album_holds_beside_photos_is_named(world, llm, seeing):
    world.api.write(seeing.id, photo=photo(world.api), media_group_id="a")
    world.api.write(seeing.id, video=video(world.api), media_group_id="a")
    told = await seeing.send(photo=photo(world.api), media_group_id="a")
    assert "1 of the 3" in told and "No. 2: I can't use" in told and pictures_asked_about(llm) == [2]


async def test_each_deck_of_an_album_is_imported_or_named(world, learner):
    for number in range(7):
        file = world.api.upload(f"word {number},词{number}".encode()) | {"file_name": f"deck{number}.csv"}
        world.api.write(learner.id, document=file, media_group_id="a")
    before = len(learner.seen())
    await world.settle()
    left_out, *imported = (message.text for message in learner.seen()[before:])
    assert "2 of the 7" in left_out and "deck5.csv: " in left_out and "deck6.csv: " in left_out
    assert [f"deck{number}" in text for number, text in enumerate(imported)] == [True] * 5


async def test_an_album_in_a_group_is_for_the_bot_only_with_a_mention(world, llm, seeing):
    member = seeing.in_group
    for album, caption, told in (("a", "Our trip", ""), ("b", "@mynah_test_bot compare", "OK.")):
        await member._post(photo=photo(world.api), media_group_id=album)
        assert await member.send(photo=photo(world.api), media_group_id=album, caption=caption) == told
    assert pictures_asked_about(llm) == [2]


def paragraph(*text):
    return {"type": "paragraph", "text": list(text)}


async def test_a_rich_message_is_an_answer_a_command_or_a_question(world, llm, seeing):
    await seeing.say("/quiz")
    answer = paragraph("We're ", {"type": "bold", "text": ["on ", "track"]}, " to finish by Friday.")
    assert "Right!" in await seeing.send(rich_message={"blocks": [answer]})
    command = paragraph({"type": "bot_command", "text": "/stats", "bot_command": "stats"})
    assert "Your progress" in await seeing.send(rich_message={"blocks": [command]})
    shown = [{"type": "photo", "photo": photo(world.api)} for _ in range(2)]
    formula = {"type": "mathematical_expression", "expression": "x^2=4"}
    await seeing.send(rich_message={"blocks": [formula, {"type": "collage", "blocks": shown}]})
    assert pictures_asked_about(llm) == [2] and "$x^2=4$" in llm.sent
    assert "can't use that" in await seeing.send(rich_message={"blocks": [{"type": "divider"}]})


def test_a_rich_message_keeps_its_layout():
    table = {"type": "table", "cells": [[{"text": "risk"}, {"text": "风险"}], [{}, {"text": "空"}]]}
    items = {"type": "list", "items": [{"label": "1.", "blocks": [paragraph("one")]}]}
    power = paragraph("x", {"type": "superscript", "text": "10"})
    assert rich.text_of({"blocks": [table, items, power]}) == "risk | 风险\n | 空\n1. one\nx^{10}"


def test_no_words_are_lost_from_any_rich_type_in_the_specification(shared):
    types = json.loads((shared / "telegram/bot-api.json").read_text())["types"]

    @given(st.data())
    def check(data):
        words = []

        def build(name, depth):
            if name.startswith("Array of "):
                return [build(name.removeprefix("Array of "), depth) for _ in range(2 - (depth > 1))]
            if name == "word" or (name == "RichText" and depth > 2):
                words.append(f"<{len(words)}>")
                return words[-1]
            if name == "RichBlock" and depth > 2:
                return build("RichBlockParagraph", depth)
            if subtypes := [kind for kind in types[name].get("subtypes", ()) if kind.startswith("Rich")]:
                return build(data.draw(st.sampled_from(subtypes)), depth)
            fields = {field["name"]: field["types"][0] for field in types[name]["fields"]}
            fields |= {
                shown: "word" for shown in ("expression", "alternative_text", "label") if shown in fields
            }
            wanted = {key: kind for key, kind in fields.items() if "Rich" in kind or kind == "word"}
            return {key: build(kind, depth + 1) for key, kind in wanted.items()}

        text = rich.text_of(build("RichMessage", 0))
        assert [text.count(word) for word in words] == [1] * len(words)

    check()


async def edit(person, message, **content):
    person.world.clock.time += 2
    person.world.api.edit(message, **content)
    before = len(person.seen())
    await person.world.settle()
    return "\n".join(seen.text for seen in person.seen()[before:])


async def written(world, person, chat=None, **content):
    message = world.api.write(person.id, chat_id=chat, **content)["message"]
    await world.settle()
    return message


async def test_an_edited_answer_is_marked_again_untimed_or_told_why_not(world, learner):
    await learner.say("/quiz")
    world.clock.time += 3
    answer = await written(world, learner, text="banana")
    assert "Marked again" in await edit(learner, answer, text=FIRST)
    [review] = standing(await learner.reviews())
    assert (review.verdict, review.thinking) == ("correct", None)
    await learner.answer_rightly()
    assert "only your latest typed answer" in await edit(learner, answer, text="banana")


async def test_changes_that_are_no_edit_get_no_reply(world, learner):
    place = await written(world, learner, location={"latitude": 27.7, "longitude": 85.3, "live_period": 900})
    assert await edit(learner, place, location={"latitude": 27.8, "longitude": 85.3}) == ""
    message, edited_at = await written(world, learner, text="/stats"), int(world.clock.now())
    assert "saw your edit" in await edit(learner, message, text="/help", edit_date=edited_at)
    assert await edit(learner, message, text="/help", edit_date=edited_at) == ""  # As after a reaction.
    assert await edit(learner, message, text="/due", edit_date=edited_at - 3 * 86400) == ""


async def test_in_a_group_only_edits_addressed_to_the_bot_count(world, learner):
    await learner.say("/quiz")
    answer = await written(world, learner, text="banana")
    chatter = await written(world, learner, chat=-100, text="hello") | {"message_id": answer["message_id"]}
    stored = await world.db.run(inbox.entries.count)
    assert await edit(learner, chatter, text="hello all") == ""
    assert await world.db.run(inbox.entries.count) == stored
    assert "saw your edit" in await edit(learner, chatter, text=f"@mynah_test_bot {FIRST}")
    assert [review.verdict for review in await learner.reviews()] == ["wrong"]


@pytest.mark.parametrize("mode", ["local", "local, in a container", "not local"])
async def test_a_self_hosted_servers_files_are_read_from_its_disk(world, learner, tmp_path, mode):
    world.api.folder = tmp_path / "server"
    world.api.local_root = {"local": world.api.folder, "local, in a container": tmp_path / "inside"}.get(mode)
    if mode != "local":
        (tmp_path / "data" / FOLDER).symlink_to(world.api.folder)
    assert "1 added" in await learner.send_file("deck.csv", DECK)


@pytest.mark.logs_errors
async def test_files_out_of_reach_are_explained_to_both(world, learner, tmp_path, caplog):
    world.api.folder, world.api.local_root = tmp_path / "server", tmp_path / "inside"
    assert "whoever runs this Mynah" in await learner.send_file("deck.csv", DECK)
    assert f"mount or link its working directory as {tmp_path / 'data' / FOLDER}" in caplog.text


@given(st.sampled_from(["/var/lib/api/", "C:\\api\\", "/"]), st.sampled_from(":~"), st.sampled_from("/\\"))
def test_a_path_is_found_within_the_bots_folder(root, colon, slash):
    path = root + slash.join([TOKEN.replace(":", colon), "voice", "file_1.oga"])
    assert (
        within_bots_folder(path, TOKEN) == within_bots_folder("voice/file_1.oga", TOKEN) == "voice/file_1.oga"
    )
