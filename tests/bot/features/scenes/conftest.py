import pytest


@pytest.fixture
async def silent(world):
    """Speaking each line is most of a scene's cost."""
    await world.restart(piper_voices="")
