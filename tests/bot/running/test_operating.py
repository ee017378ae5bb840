import json
import logging
import shutil
import sqlite3
import sys
from contextlib import closing

import aiohttp
import pytest

from bot.console.server import listening
from bot.running.logs import Redacting
from core.db import migrate
from core.queues import inbox
from core.vault import new_key
from tests.fakes.bot_api import TOKEN
from tests.fakes.people import until


async def test_a_backup_of_a_running_bot_is_restored(mynah, world, learner, tmp_path):
    here = {"MYNAH_DATABASE_URL": world.settings["database_url"] or ""}
    await learner.say("/add kept | 留")
    await mynah("backup", "saved.db", **here)
    await learner.say("/add later | 后加")
    (tmp_path / "cut.db").write_bytes((tmp_path / "saved.db").read_bytes()[:50_000])
    await world.stop()
    assert "damaged" in await mynah("restore", "cut.db", status=1, **here)
    assert "What was there" in await mynah("restore", "saved.db", **here)
    await world.start()
    assert "kept" in await learner.say("/cards kept") and "后加" not in await learner.say("/cards later")
    assert "Added" in await learner.say("/add next | 下")


@pytest.mark.postgres
async def test_a_sqlite_installation_moves_to_postgres(mynah, database_url):
    await mynah("chat", typed="/add a\0b | 甲\n/learn\n/quiz\nwrong\n/mood 3\n/placement\nA\n")
    before, there = await mynah("export", "-"), {"MYNAH_DATABASE_URL": database_url}
    assert "verified" in await mynah("migrate-db", **there)
    assert await mynah("export", "-", **there) == before
    assert "has learners already" in await mynah("migrate-db", status=1, **there)
    assert "master key" in await mynah("worker", status=1, MYNAH_MASTER_KEY=new_key(), **there)


async def test_a_migration_is_preceded_by_a_backup(world, learner, tmp_path, monkeypatch):
    newer = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
    last = migrate.revisions()[-1]
    (newer / "versions/9000_next.py").write_text(
        f"revision, down_revision = '9000', '{last}'\ndef upgrade(): pass\n"
    )
    monkeypatch.setattr(migrate, "MIGRATIONS", newer)
    await world.restart()
    with closing(sqlite3.connect(tmp_path / f"data/backups/before-upgrade-from-{last}.db")) as saved:
        assert saved.execute("SELECT zone FROM learners").fetchall() == [("Asia/Shanghai",)]


@pytest.mark.logs_errors
@pytest.mark.sqlite
async def test_a_full_disk_loses_nothing(world, learner, caplog):
    def limit(tx, pages):
        tx.connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}")

    await world.db.run(limit, 1)
    for number in range(30):
        world.api.write(learner.id, text=f"/add {number} {'long ' * 150} | 长")
    await until(lambda: "disk is full" in caplog.text)
    await world.db.run(limit, 10**6)
    await world.settle()
    assert sum(message.text.startswith("Added") for message in learner.seen()) == 30


async def test_a_webhook_needs_its_secret_and_stores_before_it_answers(world):
    await world.restart(telegram_webhook_url="https://mynah.example/telegram")
    await until(lambda: world.api.webhook)
    update = world.api.write(1, text="/help")
    world.api.updates.clear()
    async with listening(world.services), aiohttp.ClientSession(world.services.console_url) as http:
        secret = {"X-Telegram-Bot-Api-Secret-Token": world.api.webhook["secret_token"]}
        assert (await http.post("/telegram", json=update)).status == 403
        assert (await http.post("/telegram", data="[", headers=secret)).status == 400
        for _ in range(2):
            assert (await http.post("/telegram", json=update, headers=secret)).status == 200
            assert await world.db.run(inbox.entries.count) == 1
        await world.settle()
        assert len(world.api.chats[1]) == 1 and (await (await http.get("/healthz")).json())["ok"]
        assert "mynah_learners 1.0" in await (await http.get("/metrics")).text()
    await world.restart(telegram_webhook_url=None)
    assert "/learn" in await world.on_telegram().say("/help")


async def test_doctor_says_how_to_fix(mynah, world):
    given = {"MYNAH_TELEGRAM_API_URL": world.api.url, "MYNAH_STT": "off", "MYNAH_PIPER_VOICES": "none"}
    assert "ok      telegram: @mynah_test_bot" in await mynah("doctor", TELEGRAM_BOT_TOKEN=TOKEN, **given)
    process = await mynah.start("doctor", TELEGRAM_BOT_TOKEN="1:wrong", MYNAH_MASTER_KEY="short", **given)
    told = (await process.communicate())[0].decode()
    assert (
        process.returncode == 1 and "@BotFather" in told and "openssl rand" in told and "1:wrong" not in told
    )


async def test_doctor_says_what_a_small_host_gives_up(mynah):
    given = {"MYNAH_STT": "off", "MYNAH_PIPER_VOICES": "none", "MYNAH_STT_MODEL": "small"}
    assert "small host" not in await mynah("doctor", **given)
    told = await mynah("doctor", MYNAH_SMALL_HOST="on", **given)
    assert "small host: On, so" in told and "a rush of notes takes longer" in told
    assert "misheard" not in told


def test_a_log_line_is_json_and_holds_no_ones_words():
    try:
        int("".join(["private ", "words"]))
    except ValueError:
        record = logging.LogRecord("bot", logging.ERROR, "", 0, "Failed with %s", ("s3cret",), sys.exc_info())
    line = Redacting(["s3cret"], as_json=True).format(record)
    assert (
        json.loads(line)["message"] == "Failed with [secret]"
        and "ValueError" in line
        and "private words" not in line
    )
