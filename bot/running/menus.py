"""The declared commands, in the shape that each platform wants."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from bot.features.account.help import MENU
from bot.routing.declarations import Suggest
from bot.routing.routes import CATALOGUE
from bot.wording import LANGUAGES, SPOKEN, wording
from core.db.engine import Database, Tx
from core.learners.store import find

if TYPE_CHECKING:
    from adapters.discord.slash import CommandSpec


def _localised(key: str) -> dict[str, str]:
    return {language: wording(language)(key) for language in SPOKEN}


def telegram_menus() -> dict[str, list[tuple[str, str]]]:
    return {language: [(name, wording(language).command(name)) for name in MENU] for language in LANGUAGES}


async def _suggestions(db: Database, suggest: Suggest, who: str, typed: str) -> Sequence[str]:
    def read(tx: Tx) -> Sequence[str]:
        learner = find(tx, who)
        return suggest(tx, learner, typed) if learner else ()

    return await db.read(read)


def slash_commands(db: Database) -> list["CommandSpec"]:
    from adapters.discord.slash import CommandSpec

    return [
        CommandSpec(
            name,
            {language: wording(language).command(name) for language in SPOKEN},
            action.option,
            _localised(f"option-{action.option}") if action.option else None,
            partial(_suggestions, db, action.suggest) if action.suggest else None,
        )
        for name, action in CATALOGUE.commands.items()
    ]


def modal_labels() -> dict[str, dict[str, str]]:
    return {name: _localised(form.modal) for name, form in CATALOGUE.forms.items() if form.modal}
