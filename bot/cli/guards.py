"""What the commands that work on a whole database are wrapped in."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError

from bot.running.data_folder import engine_for
from bot.running.serving import sole_runner
from bot.settings import Settings
from core.db.checks import has_live_workers
from core.errors import SetupError


@contextmanager
def explained(place: object) -> Iterator[None]:
    try:
        yield
    except DBAPIError as failure:
        raise SetupError(f"{place}: {str(failure.orig).splitlines()[0]}. Nothing was changed.") from None


@contextmanager
def alone(settings: Settings) -> Iterator[None]:
    """Refuses while Mynah is running, here or on another machine."""
    with sole_runner(settings):
        if settings.database_url and has_live_workers(engine_for(settings)):
            raise SetupError("Mynah is running on this database: stop every run and worker first.")
        yield
