"""`mynah doctor`: each check says what it found, and how to fix what is wrong."""

import asyncio
import os
import shutil
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from adapters.hub.route import NotFetched
from adapters.language.local_model import LocalModel
from adapters.speech.listeners import LocalListener
from adapters.speech.note_cache import NoteCache
from bot.running.data_folder import KEY_FILE, plain_copies_in
from bot.running.wiring import open_services
from bot.services import VOICE_FOLDER, Services
from bot.settings import Settings
from core.agent.keys import can_open_model_keys
from core.agent.model import ModelFailure
from core.db import migrate
from core.db.checks import is_damaged, ping
from core.db.encryption import is_encrypted
from core.db.engine import Tx
from core.errors import SetupError
from core.learners.model import Learner
from core.learners.population import count_learners
from core.threads import in_thread

OK = "ok"
NOTE = "note"
PROBLEM = "problem"
_PATIENCE = 20
# The database and the probe have limits of their own, and a model may have to be converted again.
_LONGER_PATIENCE = {"database": None, "shared model": None, "text models": 300, "speech recognition": 300}
_LOW_DISK = 500 * 2**20

Result = tuple[str, str]


class Finding(NamedTuple):
    name: str
    state: str
    detail: str


async def _folder(services: Services) -> Result:
    folder = services.settings.data_dir.expanduser()
    if (free := shutil.disk_usage(folder).free) < _LOW_DISK:
        return PROBLEM, f"Only {free // 2**20} MB is free in {folder}: make room, or move MYNAH_DATA_DIR."
    if os.name == "posix" and (key := folder / KEY_FILE).exists() and key.stat().st_mode & 0o077:
        return PROBLEM, f"Other users can read the master key: run chmod 600 {key}"
    return OK, f"{folder}, {free // 2**30} GB free"


def _examine_database(tx: Tx) -> Result:
    if is_damaged(tx):
        return PROBLEM, "It is damaged: stop Mynah, and run mynah restore with the latest backup."
    if not can_open_model_keys(tx):
        remedy = "put the old one back, or have them /model again."
        return PROBLEM, f"The master key does not open learners' model keys: {remedy}"
    return (
        OK,
        f"{tx.connection.dialect.name}, format {migrate.revisions()[-1]}, {count_learners(tx)} learners",
    )


async def _database(services: Services) -> Result:
    await services.db.run(ping)
    return await services.db.read(_examine_database)


async def _telegram(services: Services) -> Result:
    from adapters.telegram.platform import Telegram

    settings = services.settings
    if not settings.telegram_bot_token:
        return NOTE, "No token. To use Telegram, get one from @BotFather and set TELEGRAM_BOT_TOKEN."
    telegram = Telegram(
        services.db, settings.telegram_bot_token, settings.telegram_api_url.rstrip("/"), proxy=settings.proxy
    )
    try:
        name, trouble = await telegram.examine()
    finally:
        await telegram.close()
    if trouble and settings.telegram_webhook_url:
        return (
            PROBLEM,
            (
                f"Telegram cannot post to MYNAH_TELEGRAM_WEBHOOK_URL ({trouble}): check the proxy and "
                "its certificate."
            ),
        )
    return OK, f"@{name}"


async def _discord(services: Services) -> Result:
    if not (token := services.settings.discord_bot_token):
        return NOTE, "No token. To use Discord, follow docs/discord.md and set DISCORD_BOT_TOKEN."
    from adapters.discord.platform import examine

    faults = await examine(token, services.settings.discord_message_content, services.settings.proxy)
    return (
        (PROBLEM, " ".join(faults))
        if faults
        else (OK, "The token works, and no server withholds a permission")
    )


async def _shared_model(services: Services) -> Result:
    if not (endpoint := services.models.shared(Learner(0, "", "en", "", 0))):
        return (
            NOTE,
            (
                "None. Learners can connect their own with /model, or set MYNAH_LLM_BASE_URL and "
                "MYNAH_LLM_MODEL."
            ),
        )
    try:
        abilities = await services.models.probe(endpoint)
    except ModelFailure as failure:
        if failure.kind in ("region", "proxy"):
            return PROBLEM, f"It cannot be reached from here ({failure.kind}): check MYNAH_PROXY."
        return (
            PROBLEM,
            f"It failed ({failure.kind}): check MYNAH_LLM_BASE_URL, MYNAH_LLM_API_KEY and MYNAH_LLM_MODEL.",
        )
    if "tools" in abilities.untested:
        return NOTE, f"{endpoint.model} answers, but was too busy to be tried with tools."
    return OK, f"{endpoint.model}, {'with' if abilities.tools else 'without'} tool calling"


async def _fault_in(model: LocalModel | LocalListener, name: str) -> str:
    try:
        await in_thread(model.open_or_raise, may_fetch=False)
    except NotFetched as reason:
        return (
            f"{name} cannot be used, as {reason}: run mynah fetch, with MYNAH_PROXY or MYNAH_HUB_MIRROR "
            "if the hub is out of reach."
        )
    return ""


async def _text_models(services: Services) -> Result:
    wanted = services.text_models.switched_on
    if faults := [fault for model in wanted if (fault := await _fault_in(model, model.name))]:
        return PROBLEM, " ".join(faults)
    return (OK, ", ".join(model.name for model in wanted)) if wanted else (NOTE, "Off, so rules work alone.")


async def _recognition(services: Services) -> Result:
    settings = services.settings
    listener = services.listener
    if not isinstance(listener, LocalListener):
        return (
            NOTE,
            f"Sent to {settings.stt_base_url}, which was not tried."
            if listener
            else "Off: MYNAH_STT=on takes voice notes.",
        )
    name = f"Whisper {listener.model}"
    if fault := await _fault_in(listener, name):
        return PROBLEM, fault
    if listener.sounds.name == "off":
        return OK, name
    if fault := await _fault_in(listener.sounds, listener.sounds.name):
        return NOTE, f"{name} works, but pronunciation is scored roughly. {fault}"
    return OK, f"{name}, {listener.sounds.name}"


async def _scenes(services: Services) -> Result:
    shelf = services.scenes.shelf()
    if shelf.faults:
        return PROBLEM, " ".join(f"{file} is left out: {fault}." for file, fault in shelf.faults.items())
    return OK, f"{len(shelf.scenes)} scenes"


async def _voice(services: Services) -> Result:
    if await services.speaker.speak(f"It is {time.time():.0f}.", "en", slow=False, private=False):
        return OK, "A test sentence was spoken"
    return (
        NOTE,
        (
            "No voice answers, so cards go out as text. Check MYNAH_EDGE_TTS, MYNAH_PROXY and the network, "
            "or install the piper extra."
        ),
    )


async def _encryption(services: Services) -> Result:
    if not await services.db.run(lambda tx: is_encrypted(tx.connection)):
        return NOTE, "Off. mynah encrypt puts the database, backups and spoken cards under the master key."
    folder = services.settings.data_dir.expanduser()
    notes = NoteCache(folder / VOICE_FOLDER, services.db.vault, encrypted=True)
    if plain := await in_thread(plain_copies_in, folder) + notes.strays():
        return PROBLEM, f"Files are still plain ({len(plain)}), such as {plain[0]}: run mynah encrypt again."
    return OK, "Backups and spoken cards" if services.db.is_postgres else "SQLCipher, AES-256"


def _small_host(settings: Settings) -> Finding:
    costs = {
        "more notes are misheard": not settings.stt_model,
        "pronunciation is scored roughly": not settings.sound_model,
        "more answers in other words are left unsure": settings.spares_entailment,
        "a rush of notes takes longer": True,
    }
    given_up = "; ".join(cost for cost, applies in costs.items() if applies)
    return Finding("small host", NOTE, f"On, so {given_up}. With 2 GB, set MYNAH_SMALL_HOST=off.")


_CHECKS = {
    "data folder": (_folder, "MYNAH_DATA_DIR"),
    "database": (_database, "MYNAH_DATABASE_URL"),
    "encryption": (_encryption, "MYNAH_DATA_DIR"),
    "telegram": (_telegram, "the network, MYNAH_PROXY and MYNAH_TELEGRAM_API_URL"),
    "discord": (_discord, "the network and MYNAH_PROXY"),
    "shared model": (_shared_model, "MYNAH_LLM_BASE_URL"),
    "text models": (_text_models, "MYNAH_GRADING_MODEL, MYNAH_GRAMMAR_MODEL and MYNAH_EMBEDDING_MODEL"),
    "speech recognition": (_recognition, "MYNAH_STT_MODEL"),
    "voice": (_voice, "MYNAH_PIPER_VOICES"),
    "scenes": (_scenes, "the scenes folder in MYNAH_DATA_DIR"),
}


async def _found(name: str, services: Services) -> Finding:
    check, suspects = _CHECKS[name]
    try:
        return Finding(name, *await asyncio.wait_for(check(services), _LONGER_PATIENCE.get(name, _PATIENCE)))
    except SetupError as fault:
        return Finding(name, PROBLEM, str(fault))
    except Exception as failure:  # Its own words may hold a token.
        return Finding(
            name,
            NOTE if name == "voice" else PROBLEM,
            f"It failed ({type(failure).__name__}): check {suspects}.",
        )


async def examine(settings: Settings) -> list[Finding]:
    with ExitStack() as stack:
        findings = []
        names = list(_CHECKS)
        try:
            services = stack.enter_context(open_services(settings))
        except SetupError as fault:
            # The rest can still be checked, around a database that is thrown away.
            findings = [Finding("database", PROBLEM, str(fault))]
            names = names[names.index("telegram") :]
            scratch = {
                "data_dir": Path(stack.enter_context(tempfile.TemporaryDirectory())),
                "database_url": None,
                "master_key": None,
            }
            services = stack.enter_context(open_services(settings.model_copy(update=scratch)))
        findings += [await _found(name, services) for name in names]
        return [*findings, _small_host(settings)] if settings.small_host else findings
