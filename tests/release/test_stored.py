"""What a release stored opens, whole, and whatever was under way carries on."""

import json
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
import sqlalchemy as sa

from bot.running.wiring import open_services
from bot.settings import Settings
from core.agent.connections import own_endpoints
from core.classroom import markbook
from core.classroom.store import responses
from core.db.postgres import postgres_engine
from core.db.records import metadata
from tools.release.recording import ARCHIVE, BACKUP, DATABASE
from tools.release.rows import rows_in
from tools.release.running import running

BOOKKEEPING = ("alembic_version", "sqlite_sequence")


def lost(before, after, ignoring=()):
    """By table, the rows that are no longer there with each value that they had."""
    losses = {}
    for table in before.keys() - BOOKKEEPING:
        columns = [name for name in before[table][0] if name not in ignoring]
        then, now = (
            Counter(tuple((name, row[name]) for name in columns if name in row) for row in rows)
            for rows in (before[table], after.get(table, ()))
        )
        if gone := then - now:
            losses[table] = f"{gone.total()} of {then.total()}, such as {dict(next(iter(gone)))}"
    return losses


def last_ids(rows):
    return Counter({row["name"]: row["seq"] for row in rows["sqlite_sequence"]})


def one_learners(rows, learner_id, tables):
    """With each card's text, since an import gives cards other ids."""
    texts = {card["id"]: card["text"] for card in rows["cards"]}
    return {
        table: [
            row | {"card": texts.get(row.get("card_id"))}
            for row in rows[table]
            if row["learner_id"] == learner_id
        ]
        for table in tables
    }


async def answer_the_open_quiz(world, scene):
    person = world.on_telegram(scene["quiz"]["user"])
    before = {review.id for review in await person.reviews()}
    await person.say(scene["quiz"]["answer"])
    assert [review.verdict for review in await person.reviews() if review.id not in before] == ["correct"]
    assert await person.prompt()


async def test_every_value_is_still_there_and_can_be_read(database):
    before = rows_in(database)
    with open_services(Settings(_env_file=None, data_dir=database.parent)) as services:
        for table in metadata.sorted_tables:
            await services.db.run(lambda tx, query: tx.execute(query).all(), table.select())
    after = rows_in(database)
    assert lost(before, after) == {}
    assert last_ids(before) <= last_ids(after)  # Buttons carry ids, so none may be used again.


async def test_the_open_quiz_goes_on(release, reopened):
    await answer_the_open_quiz(reopened, release.scene)


async def test_the_waiting_form_is_filled(release, reopened):
    form = release.scene["form"]
    person = reopened.on_telegram(form["user"])
    await person.say(form["text"])
    assert (await person.card(form["adds"])).card.text == form["adds"]


async def test_the_queued_task_event_and_message_are_seen_through(release, reopened):
    scene = release.scene
    for queued in (scene["task"], scene["event"]):
        person = reopened.on_telegram(queued["user"])
        assert (await person.card(queued["adds"])).card.text == queued["adds"] and person.seen()
    [sent] = reopened.on_telegram(scene["message"]["user"]).seen()
    assert scene["message"]["says"] in sent.text and sent.buttons


async def test_the_round_takes_an_answer_and_its_timer_rings(release, reopened):
    asked = release.scene["round"]
    player = reopened.on_telegram(asked["user"])
    before = len(await player.reviews())
    await player.say(asked["answer"])
    assert player.in_group.seen() == []
    await reopened.wait(asked["ends_in"])
    assert any(asked["answer"] in message.text for message in player.in_group.seen())
    assert len(await player.reviews()) == before + 1


async def test_the_schedule_still_brings_the_morning(release, reopened):
    person = reopened.on_telegram(release.scene["form"]["user"])
    await reopened.wait_until("08:00")
    assert person.seen()


async def test_the_model_key_unseals(release, reopened):
    teacher = await reopened.on_telegram(release.scene["teacher"]).learner()
    [endpoint] = await reopened.db.run(own_endpoints, teacher)
    assert endpoint.key == release.scene["model_key"]


async def test_the_backup_restores(release, mynah, tmp_path):
    backup = release.unpack(BACKUP, tmp_path)
    await mynah("restore", str(backup))
    assert lost(rows_in(backup), rows_in(tmp_path / "data" / DATABASE)) == {}


async def test_the_archive_imports(release, mynah, tmp_path):
    archive, source = release.unpack(ARCHIVE, tmp_path), rows_in(release.unpack(DATABASE, tmp_path))
    await mynah("import", str(archive))
    imported, held = rows_in(tmp_path / "data" / DATABASE), json.loads(archive.read_bytes())

    card_ids = {entry["card"]["id"] for deck in held["decks"] for entry in deck["cards"]}
    cards = [card for card in source["cards"] if card["id"] in card_ids]
    assert lost({"cards": cards, "media": source["media"]}, imported, ("id", "deck_id", "card_id")) == {}

    tables = "reviews progress pronunciations goals plans days journal stints exchanges memories tombstones "
    tables += "procedures skills responses tracks"
    renumbered = "id learner_id card_id card_ids deck_id round_decks pomodoro_id trace_id replaces way"
    [learner] = imported["learners"]
    before = one_learners(source, held["learner"]["id"], tables.split())
    # A card that was never answered needs no row.
    before["progress"] = [row for row in before["progress"] if row["attempts"]]
    assert lost(before, one_learners(imported, learner["id"], tables.split()), renumbered.split()) == {}


@pytest.mark.postgres
async def test_the_database_moves_to_postgres(release, database, database_url, mynah, tmp_path):
    before = rows_in(database)
    assert "verified" in await mynah("migrate-db", database_url)
    with (engine := postgres_engine(database_url)).connect() as connection:
        for table in before.keys() - {*BOOKKEEPING, "key_check"}:
            moved = connection.scalar(sa.select(sa.func.count()).select_from(sa.table(table)))
            assert moved >= len(before[table]), table
    engine.dispose()
    async with running(tmp_path, release.scene, database_url=database_url) as world:
        await answer_the_open_quiz(world, release.scene)
        assert await world.on_telegram(release.scene["task"]["user"]).card(release.scene["task"]["adds"])


async def test_a_pupils_earlier_quiz_answers_reach_the_markbook_without_their_words(
    release, database, tmp_path
):
    with closing(sqlite3.connect(database)) as stored, stored:
        stored.execute("UPDATE classes SET teacher_id = 2")
        stored.execute("UPDATE pupils SET learner_id = 1 WHERE learner_id = 2")
    async with running(tmp_path, release.scene) as world:
        pupil = world.on_telegram(1)
        earlier = await world.db.read(markbook.class_responses, 1, responses.c.review_id != "")
        reviews = {review.id: review for review in await pupil.reviews()}
        scores = {"correct": 1, "partial": 0.5, "wrong": 0, "unsure": None}
        assert [each.score for each in earlier] == [
            scores[reviews[each.review_id].verdict] for each in earlier
        ]
        assert len(earlier) >= 5 and all(each.question and each.right_answer for each in earlier)
        assert {each.answer for each in earlier} == {""}
        for _ in range(2):
            await world.wait_until("12:30")
            await world.wait(3600)
        assert sum("also sees the words" in message.text for message in pupil.seen()) == 1
