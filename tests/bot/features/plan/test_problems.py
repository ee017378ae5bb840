import io

from PIL import Image

from tests.fakes.model_server import says
from tests.fakes.pictures import picture_of, send_photo

SOLVED = r"/mistakes Solve $x^2 = 4$, $x > 0$ | 2 | maths | roots | rushed | Take the root: $x = \sqrt{4}$."


def size_of(message):
    return Image.open(io.BytesIO(message.file)).size


async def test_a_photo_comes_back_as_itself_and_its_caption_is_read(world):
    person = world.on_telegram(language="zh")
    told = await send_photo(
        person, "Find x if 2x + 1 = 7", caption="错题 数学 答案：x = 3，错因：移项忘了变号，解析：2x = 6"
    )
    assert "科目：数学" in told and "移项忘了变号" in told
    await world.wait(86400)
    told = await person.say("/review")
    assert size_of(person.last) == (900, 200) and "Find" not in told and "2x = 6" not in told
    await world.wait(40 * 60)
    told = await person.say("x=3")
    assert "✅" in told and "解析\n2x = 6" in told
    assert "📷" in await person.say("/mistakes") and "Find" in await person.say("/cards find")


async def test_a_photo_with_no_answer_is_kept_at_once_and_takes_a_photo_of_its_solution(world):
    person = world.on_telegram()
    await person.say("/mistakes")
    await person.tap("Add a problem")
    assert "The photo is in your mistake book" in await send_photo(person, "")
    Image.new("RGB", (300, 100), "white").save(solution := io.BytesIO(), "PNG")
    await person.send(photo=[world.api.upload(solution.getvalue()) | {"width": 300, "height": 100}])
    await world.wait(86400)
    await person.say("/review")
    assert size_of(person.last) == (900, 200)
    await person.tap("Show the answer")
    assert size_of(person.last) == (300, 100)
    assert "1 right" in await person.tap("Good")


async def test_a_photo_that_went_to_the_tutor_can_still_be_kept(world):
    for number, text in enumerate(("Find x if 2x + 1 = 7", ""), 1):
        person = world.on_telegram(number)
        await person.send_file("problem.png", picture_of(text))
        await person.tap("mistake book")
        assert "Answer: 3" in await person.say("3 | maths")
        await world.wait(86400)
        await person.say("/review")
        assert size_of(person.last) == (900, 200)


async def test_a_problem_waits_for_hours_and_shows_its_solution_after_a_miss(world, person):
    await person.say(SOLVED)
    await world.wait(86400)
    assert "Solve x² = 4, x > 0" in await person.say("/review") and "root:" not in person.last.text
    await world.wait(3 * 3600)
    told = await person.say("4")
    assert "❌" in told and "Take the root: x = √4." in told


async def test_a_tall_formula_comes_with_its_picture(world, person):
    await person.say(r"/add $\int_0^1 x^2\,dx$ | $\frac{1}{3}$")
    assert "∫₀¹ x² dx" in person.last.text and "\\" not in person.last.text
    if not person.who.startswith("terminal"):
        assert size_of(person.seen()[-2])[0] >= 720


async def test_a_models_latex_is_readable(llm, pupil):
    llm.will(says(r"**Step 1.** \(x^2 = 4\), so $$x = \frac{-b \pm \sqrt{b^2-4ac}}{2a}$$"))
    told = await pupil.say("/ask how do I solve a quadratic?")
    assert "x² = 4, so x = (-b ± √(b²-4ac))/(2a)" in told
    assert any(message.file and message.file.startswith(b"\x89PNG") for message in pupil.seen()[-3:])


async def test_one_page_may_hold_several_problems(world):
    person = world.on_telegram(language="zh")
    for letter in "ABC":
        assert f"答案：{letter}" in await send_photo(person, "Find x if 2x + 1 = 7", caption=f"答案 {letter}")


async def test_a_sum_that_is_added_as_a_card_is_asked_as_it_was_written(world):
    person = world.on_telegram(language="zh")
    await person.say("/add 求 $\\int_0^1 x^2\\,dx$ | $\\frac{1}{3}$")
    assert "___" not in await person.say("/learn")
    assert "求 ∫" in await person.say("/quiz") and "怎么说" not in person.last.text
    assert "✅" in await person.say("1/3")
