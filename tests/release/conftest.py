import logging

import pytest

from tools.release.recording import recordings
from tools.release.running import running


@pytest.fixture(params=recordings(), ids=lambda recording: recording.folder.name)
def release(request):
    return request.param


@pytest.fixture
def database(release, tmp_path):
    """The release's own, in the data folder."""
    return release.install(tmp_path / "data")


@pytest.fixture
async def reopened(release, database, tmp_path, caplog):
    """Today's bot, started on what the release left, with its queues worked through."""
    async with running(tmp_path, release.scene) as world:
        await world.settle()
        yield world
    logged = caplog.get_records("setup") + caplog.get_records("call")
    assert [record.getMessage() for record in logged if record.levelno >= logging.ERROR] == []
