"""The `mynah` command, and what its subcommands share."""

import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated

import typer

from adapters.decks.cells import check_size
from adapters.hub.route import reach_hub_by
from adapters.terminal.platform import LOCAL_LEARNER
from bot.running import loop
from bot.running.logs import configure_logging
from bot.running.terminal import learner_at
from bot.running.wiring import open_services
from bot.services import Services
from bot.settings import Settings, load_settings
from core.chat import Reply, Text, spans_of
from core.collection import importing
from core.learners.model import Learner

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
Limit = Annotated[
    int | None, typer.Option(min=1, max=200, help="How many cards, in place of the usual number.")
]


@app.callback()
def options(
    context: typer.Context,
    learner: Annotated[str, typer.Option(help="Act for this person, as telegram:ID.")] = LOCAL_LEARNER,
) -> None:
    """Mynah, a study companion."""
    context.obj = learner


def configured() -> Settings:
    settings = load_settings()
    configure_logging(settings.log_level, settings.secrets, settings.log_format)
    reach_hub_by(settings.proxy, settings.hub_mirror)
    return settings


def with_services(work: Callable[[Services], Awaitable[None]]) -> None:
    settings = configured()

    async def opened() -> None:
        with open_services(settings) as services:
            await work(services)

    loop.run(opened())


def as_learner(context: typer.Context, work: Callable[[Services, Learner], Awaitable[None]]) -> None:
    async def found(services: Services) -> None:
        await work(services, await services.db.run(learner_at, context.obj))

    with_services(found)


def show(text: Text) -> None:
    print(Reply(spans_of(text)).text)


def read_file(file: Path) -> bytes:
    if str(file) == "-":
        return sys.stdin.buffer.read(importing.MOST_BYTES + 1)
    check_size(file.stat().st_size)
    return file.read_bytes()
