import asyncio
import gc
import logging
import os
import shutil
import socket
import sys
from functools import cache

import pytest
from hypothesis import settings

from adapters.speech import speaker
from bot.running.data_folder import DATABASE_FILE
from bot.services.text_models import TextModels
from bot.settings import Settings
from core.cards import starter
from core.db.engine import Tx, sqlite_engine
from core.db.migrate import upgrade
from core.db.postgres import postgres_engine
from tests.fakes import commands
from tests.fakes.bot_api import SHARED, BotApi
from tests.fakes.discord_people import SimulatedDiscord
from tests.fakes.model_server import ModelServer
from tests.fakes.people import FakeClock, World
from tests.fakes.postgres import VARIABLE, new_database
from tests.fakes.proxy import Proxy
from tests.fakes.statements import share_compiled_statements

# So that no worker is left alone with a long test at the end.
SLOWEST_FIRST = ("tests/scheduler", "tests/bot", "tests/release", "tests/adapters", "tests/core")

settings.register_profile("quick", max_examples=150, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

for name in [name for name in os.environ if name.startswith(("MYNAH_", "OPENAI_", "TELEGRAM_", "DISCORD_"))]:
    del os.environ[name]
os.environ["MYNAH_EDGE_TTS"] = "off"  # Only a test that has started the stand-in turns it on.
os.environ["MYNAH_EMBEDDING_MODEL"] = os.environ["MYNAH_GRADING_MODEL"] = "off"  # Likewise.
os.environ["MYNAH_HTTP_PORT"] = "0"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # The tests start Mynah many times.
share_compiled_statements()
speaker.piper_wav = cache(speaker.piper_wav)  # Every world has an empty folder of notes, and the same cards.
gc.set_threshold(20_000)  # As in `mynah run`.


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("the public data folder is not beside the checkout")
    return SHARED


def pytest_collection_modifyitems(items):
    """Beside a PostgreSQL, every test that stores anything runs on it, unless it is marked `sqlite`."""

    def is_wanted(item):
        if VARIABLE not in os.environ:
            return not item.get_closest_marker("postgres")
        return item.get_closest_marker("postgres") or (
            "world" in item.fixturenames and not item.get_closest_marker("sqlite")
        )

    def turn_of(item):
        return next((turn for turn, folder in enumerate(SLOWEST_FIRST) if item.nodeid.startswith(folder)), 0)

    items[:] = sorted(filter(is_wanted, items), key=turn_of)


def pytest_collection_finish():
    gc.freeze()  # The modules and tests stay for good; a collection need not walk them.


@pytest.fixture
def database_url():
    return new_database(os.environ[VARIABLE]) if VARIABLE in os.environ else None


def stock(engine):
    upgrade(engine)
    with engine.begin() as connection:
        starter.install(Tx(connection, FakeClock().now(), vault=None))
    engine.dispose()


@pytest.fixture(scope="session")
def stocked_database(tmp_path_factory):
    """A file, or a name on PostgreSQL, with the tables and the starter pack. A copy is quick to make."""
    if VARIABLE in os.environ:
        stock(postgres_engine(url := new_database(os.environ[VARIABLE])))
        return url.rpartition("/")[2]
    stock(sqlite_engine(file := tmp_path_factory.mktemp("template") / DATABASE_FILE))
    return file


@pytest.fixture
async def world(tmp_path, caplog, request, stocked_database):
    database_url = None
    if VARIABLE in os.environ:
        database_url = new_database(os.environ[VARIABLE], template=stocked_database)
    else:
        (tmp_path / "data").mkdir(mode=0o700, exist_ok=True)
        shutil.copy(stocked_database, tmp_path / "data")
    clock = FakeClock()
    async with BotApi(clock.now) as api:
        world = World(tmp_path, api, clock, database_url=database_url)
        await world.start()
        yield world
        await world.stop()
        if world.discord:
            await world.discord.close()
    if not request.node.get_closest_marker("logs_errors"):
        assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


@pytest.fixture
async def server(world):
    """A Discord server with the bot in it."""
    world.discord = await simulate_discord(world)
    return world.discord


async def simulate_discord(world):
    simulated = SimulatedDiscord(world)
    await simulated.connect()
    return simulated


@pytest.fixture(params=["telegram", "discord", "terminal"])
async def person(request, world):
    if request.param == "discord":
        world.discord = await simulate_discord(world)
        return world.discord.person(member=False)
    return world.on_telegram() if request.param == "telegram" else await world.in_terminal()


@pytest.fixture
async def llm(world):
    """A scripted model, which learners are allowed to connect."""
    async with ModelServer() as server:
        await world.restart(llm_allowed_hosts=server.host)
        yield server


@pytest.fixture
async def pupil(llm, learner):
    """A learner with that model connected."""
    await llm.connect(learner)
    return learner


@pytest.fixture
async def learner(world):
    """On Telegram, in Shanghai, having just read the first five cards."""
    person = world.on_telegram()
    await person.onboard()
    return person


@pytest.fixture(scope="session")
def models():
    """The real text models, on their default settings, loaded once."""
    on = {name: Settings.model_fields[name].default for name in ("grading_model", "embedding_model")}
    loaded = TextModels.of(Settings(_env_file=None, **on))
    assert all(model.load() for model in loaded.switched_on)
    return loaded


@pytest.fixture
def with_models(models, world):
    """Until the next restart."""
    vars(world.services)["text_models"] = models


@pytest.fixture
def student(learner, with_models):
    return learner


@pytest.fixture
def mynah(tmp_path):
    """Runs a command to its end. `mynah.start` starts one in a new interpreter, which is much slower."""

    def environment_with(given):
        return os.environ | {"MYNAH_DATA_DIR": str(tmp_path / "data"), "LC_ALL": "C"} | given

    async def start(*arguments, **given):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
        command = (sys.executable, "-m", "bot", *arguments)
        return await asyncio.create_subprocess_exec(
            *command, cwd=tmp_path, env=environment_with(given), **pipes
        )

    async def run(*arguments, typed="", status=0, **given):
        ended_with, out, errors = await commands.run(arguments, typed, tmp_path, environment_with(given))
        assert ended_with == status, errors
        return errors if status else out

    run.start = start
    return run


@pytest.fixture
def resolver(monkeypatch):
    """Names and their addresses. No other name resolves, and nothing but loopback can be connected to."""
    names, look_up, connect = {}, socket.getaddrinfo, socket.socket.connect

    def answer(host, port, *_, **__):
        host = host.decode() if isinstance(host, bytes) else host
        numeric = {"type": socket.SOCK_STREAM, "flags": socket.AI_NUMERICHOST}
        return [entry for address in names.get(host, [host]) for entry in look_up(address, port, **numeric)]

    def only_loopback(self, address):
        assert address[0] == "127.0.0.1", address
        return connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", answer)
    monkeypatch.setattr(socket.socket, "connect", only_loopback)
    return names


@pytest.fixture(params=["http", "socks5"])
async def proxy(request, resolver):
    async with Proxy(request.param) as running:
        yield running
