from tests.bot.features.scenes.conftest import silent
from tests.bot.features.speaking.test_voice import online

__all__ = ["online", "silent"]
