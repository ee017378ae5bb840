import json
import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from core.db.records import metadata
from tests.fakes.bot_api import TOKEN, ApiError
from tests.fakes.model_server import KEY, ModelServer
from tests.fakes.people import until

pytestmark = pytest.mark.sqlite


async def test_the_loop_by_commands(mynah, tmp_path):
    (tmp_path / "deck.csv").write_text("text,meaning,tags\nrisk,风险,work\nscope,范围,work\n", "utf-16")
    assert "2 added" in await mynah("import", "deck.csv")
    await mynah("add", "--text", "a | b", "--meaning", "甲")
    cards = await mynah("learn", "--theme", "work", "--limit", "2")
    assert "a | b" in cards and "risk" in cards and "scope" not in cards
    assert "1 right" in await mynah("test", "--limit", "1", typed="a b\n")
    assert "Nothing is due" in await mynah("review", "--limit", "3")
    stats = json.loads(await mynah("stats", "--top", "2", "--json"))
    assert (stats["cards"], stats["seen"], len(stats["top"])) == (3, 2, 2)
    exported = [json.loads(line) for line in (await mynah("export", "-")).splitlines()]
    assert [(card["text"], card["meaning"]) for card in exported][:2] == [("risk", "风险"), ("scope", "范围")]


async def test_run_without_a_token_talks_in_the_terminal(mynah):
    told = await mynah("run", typed="/start\n温州\n1\n:4\n")
    assert "@BotFather" in told and "Asia/Shanghai" in told and "5 cards" in told


async def test_grade_gives_a_line_for_each_line(mynah):
    rows = [("I have two days.", "i have 2 days"), ("He is at work.", "He is in work."), ("我很忙", "我有事")]
    typed = "".join(json.dumps({"prompt": "", "expected": e, "answer": a}) + "\n" for e, a in rows)
    results = [json.loads(line) for line in (await mynah("grade", "-", typed=typed)).splitlines()]
    assert [(r["verdict"], r["errors"]) for r in results] == [
        ("correct", []),
        ("partial", ["preposition"]),
        ("unsure", []),
    ]
    assert "line 4: not JSON" in await mynah("grade", "-", typed=typed + "{oops", status=1)


async def test_the_cli_acts_for_a_learner_while_the_bot_runs(mynah, learner):
    await mynah("--learner", "telegram:1", "add", "--text", "touch base", "--meaning", "碰一下")
    assert "touch base" in await learner.say("/cards touch")
    before = learner.seen()
    assert "of 601 cards" in await mynah("--learner", "telegram:1", "chat", typed="/stats\n")
    assert learner.seen() == before
    assert "no learner telegram:9" in await mynah("--learner", "telegram:9", "stats", status=1)


@pytest.mark.parametrize(
    ("name", "value"),
    [("MYNAH_ACCESS", "all"), ("TELEGRAM_BOT_TOKEN", "s3cret"), ("MYNAH_DATA_DIR", "/dev/null/x")],
)
async def test_a_wrong_setting_gives_one_line(mynah, name, value):
    [line] = (await mynah("run", status=1, **{name: value})).splitlines()
    assert name in line and "s3cret" not in line


async def test_no_token_reaches_a_log(mynah, world):
    await world.stop()
    served = {"MYNAH_TELEGRAM_API_URL": world.api.url, "MYNAH_LOG_LEVEL": "debug"}
    [line] = (await mynah("run", status=1, TELEGRAM_BOT_TOKEN="1:wrong-secret", **served)).splitlines()
    assert "@BotFather" in line and "wrong-secret" not in line

    world.api.failures["getUpdates"].append(ApiError(500, f"No route to /bot{TOKEN}/getUpdates"))
    process = await mynah.start("run", TELEGRAM_BOT_TOKEN=TOKEN, **served)
    world.api.write(1, text="/help")
    await until(lambda: world.api.chats[1])
    assert "already running" in await mynah("run", status=1, TELEGRAM_BOT_TOKEN=TOKEN, **served)
    process.terminate()
    out, errors = await process.communicate()
    assert process.returncode == 0 and b"[secret]" in errors and TOKEN.encode() not in out + errors


async def test_migrations_match_the_tables_and_a_newer_database_is_refused(mynah, world):
    assert (
        await world.db.run(lambda tx: compare_metadata(MigrationContext.configure(tx.connection), metadata))
        == []
    )
    with sqlite3.connect(world.folder / "data" / "mynah.db") as database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer Mynah" in await mynah("stats", status=1)


async def test_a_key_survives_rotation_and_a_turn_is_traced_and_replayed(mynah, tmp_path):
    async with ModelServer() as llm:
        allowed = {"MYNAH_LLM_ALLOWED_HOSTS": llm.host}
        await mynah("chat", typed=f"/model {llm.url} m {KEY}\nhello\n", **allowed)
        old = (tmp_path / "data/master.key").read_text()
        assert "Sealed 1" in await mynah("rotate-key")
        assert old.strip() not in (tmp_path / "data/master.key").read_text()
        traced = json.loads(await mynah("trace", "--replay", "--json", **allowed))
    assert (traced["replay_of"], traced["reply"]) == (1, "OK.") and KEY in llm.headers[-1]["Authorization"]


async def test_check_names_a_bad_line_and_goes_on(mynah, tmp_path):
    lines = ["I recieved it.", "", "我收到了。", "word " * 500, "It’s ready."]
    (tmp_path / "in.txt").write_text("\r\n".join(lines), "utf-8-sig")
    process = await mynah.start("check", "in.txt")
    printed, warned = (stream.decode() for stream in await process.communicate())
    results = [json.loads(line) for line in printed.splitlines()]
    assert [(r["corrected"][:14], r["errors"], r.get("error")) for r in results] == [
        ("I received it.", ["word_choice"], None),
        ("我收到了。", [], "line 3: only English can be checked"),
        ("word word word", [], "line 4: longer than 2000 characters"),
        ("It’s ready.", [], None),
    ]
    assert process.returncode == 1 and "Without the grammar model" in warned
