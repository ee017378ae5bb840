"""A class with a teacher, a pupil and the console, for tests to share."""

import re
from contextlib import asynccontextmanager

import aiohttp
import pytest

from bot.console.server import listening
from core.classroom import items, sittings


async def open_class(world, number, chat):
    teacher = world.on_telegram(number)
    await teacher.onboard()
    world.api.admins.add(number)
    in_group = teacher.in_group
    in_group.CHAT = chat
    await in_group.say("/group setup")
    await teacher.tap("Open")
    assert "never see your chats" in await in_group.say("/class")
    return teacher


@pytest.fixture
async def teacher(world):
    await world.wait(3 * 3600)
    return await open_class(world, 10, -100)


@pytest.fixture
async def member(world, teacher):
    person = world.on_telegram(11)
    await person.in_group.tap("Join the class")
    assert "teachers see your name" in person.last.text
    return person


@asynccontextmanager
async def signed_in(person):
    link = (await person.say("/console")).split()[-1]
    async with aiohttp.ClientSession(
        person.world.services.console_url, cookie_jar=aiohttp.CookieJar(unsafe=True)
    ) as http:
        token = re.search('name="token" value="(.*?)"', await (await http.get(link)).text())[1]

        async def visit(path, status=200, **form):
            address = path if path.startswith("/admin") else f"/admin/classes/1{path}"
            response = await (http.post(address, data={"token": token} | form) if form else http.get(address))
            assert response.status == status, await response.text()
            return await response.text()

        yield visit


@pytest.fixture
async def console(world, teacher, member):
    async with listening(world.services), signed_in(teacher) as visit:
        yield visit


async def open_item(person):
    sitting = await person.world.db.run(sittings.sittings.get, (await person.learner()).id)
    return await person.world.db.run(items.item_at, sitting.asked[-1]) if sitting.is_open else None


async def sit(person, knows=lambda item: True):
    asked = []
    while item := await open_item(person):
        asked.append(item)
        told = await (person.say(item.question.answers[0]) if knows(item) else person.tap("I don't know"))
    return asked, told
