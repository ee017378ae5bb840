"""A class with no group: its links, its co-teachers and the weekly digest."""

from tests.fakes.classroom import signed_in, sit

DAY = 86400


def opening(link):
    return f"/start {link.split('=')[-1].split()[0]}"


async def found(world, number=10):
    teacher = world.on_telegram(number)
    await teacher.onboard()
    return teacher, opening(await teacher.say("/class 商务英语"))


async def join(world, number, start):
    pupil = world.on_telegram(number)
    assert "teachers see your name" in await pupil.say(start)
    await pupil.tap("Join the class")
    return pupil


async def test_a_replaced_link_lets_nobody_in_and_a_pupil_can_leave(world, desk):
    teacher, start = await found(world)
    pupil = await join(world, 11, start)
    assert "You teach" in await teacher.say(start)
    await desk.enter(teacher)
    await desk.go("people")
    assert "User11" in await desk.confirm("replace-link")
    assert "replaced" in await world.on_telegram(12).say(start)
    await join(world, 12, opening(await desk.page.locator("#pupil-link .way").input_value()))

    await pupil.say("/class")
    await pupil.tap("Leave 商务英语")
    await pupil.tap("Leave the class")
    page = await desk.go("class")
    assert "User12" in page and "User11" not in page


async def test_on_a_private_bot_the_owner_chooses_whose_links_admit_newcomers(world, desk):
    teacher, start = await found(world)
    owner = world.on_telegram(1)
    await owner.say(opening(world.announced[-1]))
    await world.restart(access="invite")
    stranger = world.on_telegram(11)
    assert "cannot admit" in await stranger.say(start)
    await desk.sign_in(owner)
    await desk.link("System", desk.page.locator("header"))
    await desk.submit("start-admitting")
    await join(world, 11, start)
    await desk.enter(teacher)
    assert "User11" in await desk.text()


async def test_a_co_teacher_shares_the_work_until_they_are_removed(world, desk):
    await world.wait(3 * 3600)
    teacher, start = await found(world)
    pupil = await join(world, 11, start)
    await desk.enter(teacher)
    await desk.go("people")
    await desk.submit("invite-co-teacher")
    invitation = opening(await desk.page.locator("#teachers .way").input_value())
    colleague = world.on_telegram(20)
    await colleague.say(invitation)
    assert "You teach 商务英语" in await colleague.tap("Teach it")
    assert "has been used" in await world.on_telegram(21).say(invitation)

    async with signed_in(colleague) as console:
        await console("/homework", concepts="risk", count="1", title="Shared", due="2027-03-04")
        await world.wait(1)
        assert "Shared" in pupil.last.text
        assert "who opened the class" in await console("/close", 400, sure="on")
        assert "who opened the class" in await console("/people/teachers", 400, any="1")
        assert "User20 Set homework: Shared" in await desk.go("settings")
        await desk.go("people")
        await desk.confirm("remove-teacher")
        assert "User11" not in await console("/answers", 404)


async def test_a_class_outlives_its_first_teacher_if_it_has_another(world, desk):
    teacher, start = await found(world)
    pupil = await join(world, 11, start)
    await desk.enter(teacher)
    await desk.upload("cards", "Unit 1.csv", "English,中文\nship it,发布\n".encode())
    await desk.submit("import-them")
    await desk.go("people")
    await desk.submit("invite-co-teacher")
    colleague = world.on_telegram(20)
    await colleague.say(opening(await desk.page.locator("#teachers .way").input_value()))
    await colleague.tap("Teach it")
    await pupil.say("/learn")
    await pupil.say("/quiz")
    await pupil.say("banana")

    await teacher.say("/forgetme")
    await teacher.tap("Delete")
    await desk.enter(colleague)
    assert "banana" in await desk.go("answers") and "ship it" in await desk.go("deck")
    assert "Close the class" in await desk.go("settings")


async def test_the_digest_comes_once_a_week_and_can_be_turned_off(world, desk):
    await world.wait(3 * 3600)
    teacher, start = await found(world)
    trying, _ = [await join(world, number, start) for number in (11, 12)]
    await desk.enter(teacher)
    await desk.set_homework("Risk", 5)
    await world.wait(4 * DAY)
    await trying.say("/homework")
    await trying.tap("Start")
    await sit(trying, lambda item: False)

    def digests():
        return [message.text for message in teacher.seen() if "the last seven days" in message.text]

    assert digests() == []
    await world.wait(3 * DAY - 3 * 3600)
    await world.wait_until("12:30")
    [digest] = digests()
    assert "1 of 2 pupils answered" in digest and "0% right, of 5 answers" in digest
    assert "Stalled: User12 (7 days)" in digest and "overdue: User12" in digest
    assert "Risk · 1 stuck · 0/5 right" in digest

    await desk.enter(teacher)
    await desk.go("settings")
    await desk.submit("save", digest_setting="off")
    await world.wait(7 * DAY - 3600)
    await world.wait_until("12:30")
    assert len(digests()) == 1
    await teacher.say("/class")
    assert "User11 (10 days)" in await teacher.tap("Digest")
