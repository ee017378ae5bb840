"""Looking after an installation."""

import asyncio

from cryptography.exceptions import InvalidTag

from bot.app import open_services
from bot.cli.app import app, configured
from bot.serve import sole_runner
from core import rotation
from core.errors import SetupError
from core.vault import new_key, write_key_file


@app.command("rotate-key")
def rotate_key() -> None:
    """Seal everything under a new master key. With MYNAH_MASTER_KEY, set it to NEW,OLD first."""
    settings, fresh = configured(), new_key()
    file = settings.data_dir.expanduser() / "master.key"

    async def reseal() -> int:
        with open_services(settings) as services:
            count = await services.db.run(rotation.reseal)
            await services.db.flush_log()
            return count

    with sole_runner(settings):
        if not settings.master_key:
            # Both keys are on disk until the end, so a crash halfway loses nothing.
            write_key_file(file, f"{fresh}\n{file.read_text().strip()}")
        elif "," not in settings.master_key:
            raise SetupError(
                f"Put a new key first, then run this again: MYNAH_MASTER_KEY={fresh},<the present key>"
            )
        try:
            count = asyncio.run(reseal())
        except InvalidTag:
            raise SetupError(
                "Something was sealed with a master key that is not set: add it after the new one."
            ) from None
        if not settings.master_key:
            write_key_file(file, fresh)
    print(f"Sealed {count} again. The old key is needed only for older backups.")
