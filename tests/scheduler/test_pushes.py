from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from scheduler.tick import tick, tidy
from tests.fakes.bot_api import ApiError
from tests.fakes.people import until

ZONES = {"上海": "Asia/Shanghai", "new york": "America/New_York", "Kathmandu": "Asia/Kathmandu"}


def pushes(person):
    return [message for message in person.seen() if message.text.startswith(("☀️ Good", "🌙"))]


async def test_three_zones_live_thirty_days_across_a_clock_change(world):
    people = {zone: world.on_telegram(number) for number, zone in enumerate(ZONES.values(), 1)}
    for place, zone in ZONES.items():
        await people[zone].onboard(place)
        await people[zone].say("/dnd on")
        await people[zone].say("/settings report off")
    started, pushed = world.clock.time, {zone: [] for zone in people}
    for quarter in range(1, 31 * 96 + 48):
        before = {zone: len(world.api.chats[person.id]) for zone, person in people.items()}
        await world.wait(900)
        for zone, person in people.items():
            for message in world.api.chats[person.id][before[zone] :]:
                pushed[zone].append(
                    datetime.fromtimestamp(message["date"], ZoneInfo(zone)).replace(tzinfo=None)
                )
                if any(label.startswith("Start") for label in person.last.buttons):
                    await person.tap("Start")
                    assert "Done" in await person.finish()
        if quarter % 500 == 0:
            await tidy(world.db)
            await world.restart()
    assert datetime.fromtimestamp(started, ZoneInfo("America/New_York")).dst() == timedelta(0)
    assert datetime.fromtimestamp(world.clock.time, ZoneInfo("America/New_York")).dst() == timedelta(hours=1)
    expected = [
        datetime.fromisoformat(f"2027-03-{day:02} {at}") for day in range(2, 32) for at in ("08:00", "20:30")
    ]
    for zone, times in pushed.items():
        assert [at for at in times if expected[0].date() <= at.date() <= expected[-1].date()] == expected, (
            zone
        )
        assert "Days in a row: 3" in await people[zone].say("/stats")


async def test_pushes_wait_for_a_zone(world):
    person = world.on_telegram()
    assert "Reminders start once" in await person.say("/learn")
    for _ in range(48):
        await world.wait(3600)
    assert len(person.seen()) == 1


async def test_a_change_of_zone_or_time_does_not_repeat_a_push(world, learner):
    await world.wait_until("20:30")
    await learner.say("/settings evening 21:00")
    await world.wait_until("21:00")
    await learner.say("/settings zone London")
    await world.wait_until("21:00", "Europe/London")
    assert len(pushes(learner)) == 1


async def test_after_downtime_a_late_push_goes_and_a_stale_one_does_not(world, learner):
    await world.wait(3 * 86400 + 5 * 3600)
    assert pushes(learner) == []
    await world.wait_until("21:00")
    assert len(pushes(learner)) == 1


async def test_a_push_is_checked_again_when_it_is_sent(world, learner):
    world.api.failures["sendMessage"].append(ApiError(429, "Too Many Requests", retry_after=1))
    world.clock.time += 13.5 * 3600
    await tick(world.db, ["telegram"])
    await until(lambda: world.api.refused[429])
    await learner.say("/pause")
    assert pushes(learner) == []


async def test_pause_ends_by_itself(world, learner):
    assert "Mar 3" in await learner.say("/pause 2")
    for _ in range(2):
        await world.wait_until("20:30")
    assert pushes(learner) == []
    await world.wait_until("08:00")
    assert len(pushes(learner)) == 1


async def test_in_an_hour_asks_once_more(world, learner):
    await world.wait_until("20:30")
    await learner.tap("In an hour")
    await world.wait(3600)
    assert "5 questions" in learner.last.text
    skip = learner.button("Skip today")
    await learner.tap("In an hour")
    await learner.press(skip)
    await world.wait(3600)
    assert "No quiz today" in learner.last.text


async def test_ignored_pushes_thin_out_and_come_back(world, learner):
    weekly = []
    for _ in range(12):
        before = len(pushes(learner))
        for at in ("08:00", "20:30") * 7:
            await world.wait_until(at)
        weekly.append(len(pushes(learner)) - before)
    assert weekly[0] > weekly[1] > weekly[5] == 1 and weekly[-1] == 0
    await learner.say("/stats")
    await world.wait_until("08:00")
    assert "Good morning" in learner.last.text
