import pytest

from benchmarks.crashes import crashes
from tests.fakes.postgres import Postgres


async def test_fifty_kills_lose_no_message_and_apply_none_twice(tmp_path):
    found = await crashes(50, tmp_path)
    assert found["lost"] == found["applied twice"] == 0 and found["answers"] > 8


@pytest.mark.postgres
async def test_workers_are_killed_and_the_database_crashes(tmp_path):
    with Postgres() as server:
        found = await crashes(8, tmp_path, postgres=server, url=server.url)
    assert found["lost"] == found["applied twice"] == 0 and found["answers"] > 4
