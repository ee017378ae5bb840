import itertools
import os
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest
import sqlcipher3

from adapters.speech.note_cache import NoteCache
from bot.running.data_folder import copies_in, recode_all
from core.db import recoding
from core.db.cipher import cipher_of, current_cipher
from core.errors import SetupError
from core.vault import Vault, new_key
from tests.fakes.commands import context
from tests.fakes.killing import recode_until_killed

WORDS = "quarterly forecast"


def readable_in(folder, *more):
    secrets = (WORDS.encode(), b"OggS", b"CREATE TABLE", *more)
    files = (file for file in folder.rglob("*") if file.is_file())
    return [file.name for file in files if any(secret in file.read_bytes() for secret in secrets)]


@pytest.fixture
async def school(world, learner, mynah):
    """Stopped, with a card, a spoken note and two backups. Its `mynah` works on that database."""

    async def command(*arguments, **given):
        return await mynah(*arguments, MYNAH_DATABASE_URL=world.settings["database_url"] or "", **given)

    await learner.say(f"/add {WORDS} | 季度预测")
    (world.folder / "data/backups").mkdir()
    NoteCache(world.folder / "data/voice").keep(f"en-voice|False|{WORDS}", b"OggS and so on")
    await command("backup", "data/backups/old.db")
    shutil.copy(world.folder / "data/backups/old.db", world.folder / "data/monday")
    shutil.copy(world.folder / "data/backups/old.db", world.folder / "plain.db")
    await world.stop()
    return command


async def test_encryption_hides_everything_and_is_undone(school, world, learner):
    data = world.folder / "data"
    assert "lost for good" in await school("encrypt")
    assert readable_in(data) == []

    await world.start()
    assert WORDS in await learner.say("/cards forecast")
    assert "Added" in await learner.say(f"/add {WORDS} two | 二")
    assert world.services.speaker._notes.get(f"en-voice|False|{WORDS}") == b"OggS and so on"
    assert "1 added" in await learner.send_file("more.csv", "text,meaning\nheadcount,人数\n".encode())
    assert "encrypted under that key" in await school("backup", "data/while-running.db")
    assert readable_in(data) == []
    await world.stop()

    await school("encrypt", "--undo")
    with closing(sqlite3.connect(data / "while-running.db")) as saved:
        assert saved.execute("SELECT count(*) FROM cards WHERE text LIKE 'quarterly%'").fetchone() == (2,)
    assert NoteCache(data / "voice").get(f"en-voice|False|{WORDS}") == b"OggS and so on"
    await school("backup", "after.db")
    assert WORDS.encode() in (world.folder / "after.db").read_bytes()
    await world.start()
    assert "二" in await learner.say("/cards two")


async def test_backups_of_either_kind_are_restored_after_a_new_key(school, world, learner):
    data = world.folder / "data"
    await school("encrypt")
    await school("--learner", "telegram:1", "add", "--text", "headcount", "--meaning", "人数")
    await school("backup", "locked.db")
    old_key = (data / "master.key").read_text().strip()
    assert "Older backups need the old one" in await school("rotate-key")
    new, kept = (data / "master.key").read_text().split()
    assert kept == old_key != new
    assert all(cipher_of(file, Vault(new)) for file in [*copies_in(data), *data.glob("mynah.db")])
    assert NoteCache(data / "voice", Vault(new), encrypted=True).get(f"en-voice|False|{WORDS}")
    assert "another master key" in await school("restore", "locked.db", status=1, MYNAH_MASTER_KEY=new)

    for backup, has_the_later_card in (("plain.db", False), ("locked.db", True)):
        await school("restore", backup)
        await school("backup", "data/again.db")
        assert readable_in(data) == []
        await world.start()
        assert ("人数" in await learner.say("/cards headcount")) == has_the_later_card
        await world.stop()


@pytest.mark.sqlite
async def test_a_lost_key_is_never_replaced_and_the_right_one_opens_any_sqlcipher(school, world):
    data = world.folder / "data"
    await school("encrypt")
    key, before = (data / "master.key").read_text().strip(), (data / "mynah.db").read_bytes()
    (data / "master.key").unlink()
    for command in (
        ["stats"],
        ["rotate-key"],
        ["rotate-key", "--lost"],
        ["restore", "plain.db"],
        ["encrypt"],
    ):
        assert "master key is missing" in await school(*command, status=1)
    assert "another master key" in await school("stats", status=1, MYNAH_MASTER_KEY=new_key())
    assert not (data / "master.key").exists() and (data / "mynah.db").read_bytes() == before
    with closing(sqlcipher3.connect(data / "mynah.db")) as database:
        database.execute(f"PRAGMA key = '{key}'")
        assert database.execute("SELECT zone FROM learners").fetchall() == [("Asia/Shanghai",)]


@pytest.mark.sqlite
async def test_a_slip_in_the_key_or_the_folder_encrypts_nothing(school, world):
    data = world.folder / "data"
    assert "is not the key in" in await school("encrypt", status=1, MYNAH_MASTER_KEY=new_key())
    (data / "master.key").rename(world.folder / "saved.key")
    assert "had another master key" in await school("encrypt", status=1, MYNAH_MASTER_KEY=new_key())
    assert "no database" in await school("encrypt", status=1, MYNAH_DATA_DIR=str(world.folder / "dta"))
    assert "mynah.db" in readable_in(data)
    await school("encrypt", MYNAH_MASTER_KEY=(world.folder / "saved.key").read_text().strip())
    assert readable_in(data) == []


@pytest.mark.sqlite
async def test_what_cannot_be_encrypted_is_named_and_left(school, world):
    data = world.folder / "data"
    with closing(sqlite3.connect(data / "mynah.db")) as other_program:
        other_program.execute("SELECT 1 FROM learners").fetchall()
        assert "open in another program" in await school("encrypt", status=1)
    with closing(sqlite3.connect(data / "ecdict.db")) as dictionary:
        dictionary.execute("CREATE TABLE words (word)")
    (data / "backups/cut.db").write_bytes((world.folder / "plain.db").read_bytes()[:-50_000])
    assert "cut.db is damaged" in await school("encrypt", status=1)
    assert sorted(readable_in(data)) == ["cut.db", "ecdict.db"]


@pytest.mark.postgres
async def test_an_encrypted_installation_stays_so_on_postgres(mynah, database_url, tmp_path):
    await mynah("add", "--text", WORDS, "--meaning", "季度预测")
    await mynah("encrypt")
    await mynah("migrate-db", MYNAH_DATABASE_URL=database_url)
    await mynah("stats", MYNAH_DATABASE_URL=database_url)
    await mynah("backup", "data/moved.db", MYNAH_DATABASE_URL=database_url)
    assert readable_in(tmp_path / "data") == []
    stray = {"MYNAH_DATABASE_URL": database_url, "MYNAH_MASTER_KEY": new_key()}
    assert "its master key" in await mynah("backup", "useless.db", status=1, **stray)


def small_database(file):
    """As a kill leaves one: its last row is only in the log."""
    with closing(sqlite3.connect(source := file.with_name("source"), isolation_level=None)) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE outbox (id INTEGER PRIMARY KEY AUTOINCREMENT, text);"
            f"INSERT INTO outbox VALUES (7, 'gone'); DELETE FROM outbox;"
            f"INSERT INTO outbox VALUES (1, '{WORDS}')"
        )
        for ending in ("", "-wal"):
            shutil.copy(f"{source}{ending}", f"{file}{ending}")
    source.unlink()


def content_of(file, vault):
    with closing((cipher_of(file, vault) or sqlite3).connect(file)) as database:
        return database.execute("SELECT text, seq FROM outbox, sqlite_sequence").fetchall()


@pytest.mark.parametrize("change", ["encrypt", "undo", "rotate"])
def test_a_kill_at_any_step_loses_nothing_and_a_second_run_finishes(tmp_path, change):
    old = new_key()
    keys = f"{new_key()},{old}" if change == "rotate" else old
    vault, encrypted = Vault(keys), change != "undo"
    (start := tmp_path / "start").mkdir()
    small_database(start / "mynah.db"), small_database(start / "copy.db")
    NoteCache(start / "voice").keep("key", b"OggS")
    if change != "encrypt":
        recode_all(start, Vault(old), encrypted=True)
    for step in itertools.count(1):
        folder = shutil.copytree(start, tmp_path / str(step))
        process = context.Process(target=recode_until_killed, args=(folder, keys, encrypted, step))
        process.start(), process.join()
        if process.exitcode == 0:
            break
        assert process.exitcode == -signal.SIGKILL
        assert content_of(shutil.copytree(folder, tmp_path / f"{step}-look") / "mynah.db", vault) == [
            (WORDS, 7)
        ]
        assert recode_all(folder, vault, encrypted=encrypted) == []
        only_the_new = Vault(keys.partition(",")[0]) if encrypted else None
        assert [content_of(file, only_the_new) for file in folder.glob("*.db*")] == [[(WORDS, 7)]] * 2
        assert NoteCache(folder / "voice", only_the_new, encrypted=encrypted).get("key") == b"OggS"
        assert bool(readable_in(folder)) != encrypted and len(os.listdir(folder / "voice")) == 1
    assert step > 8


def test_a_copy_that_differs_never_takes_the_place_of_the_file(tmp_path, monkeypatch):
    small_database(file := tmp_path / "mynah.db")
    compare = recoding._is_same

    def after_a_fault(original, copy):
        copy.execute("UPDATE outbox SET text = 'other'")
        return compare(original, copy)

    monkeypatch.setattr(recoding, "_is_same", after_a_fault)
    with pytest.raises(SetupError, match="differs"):
        recoding.recode(file, None, current_cipher(Vault(new_key())))
    assert content_of(file, None) == [(WORDS, 7)] and os.listdir(tmp_path) == ["mynah.db"]
