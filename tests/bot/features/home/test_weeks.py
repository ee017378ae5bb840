"""A week of a 考研 student, and one of a learner of Spanish, with the models on. `pytest -s` shows it all."""

import re

from tests.fakes.pictures import send_photo
from tests.fakes.word_lists import LAYOUTS, WORDS
from tests.fakes.word_rounds import on_screen, play

CONTENTS = (
    "第一章 函数与极限 ……… 1\n第二章 导数与微分 ……… 73\n第三章 微分中值定理 ……… 125\n第四章 不定积分 ……… 184"
)
LIMIT = (
    r"/mistakes 求 $\lim_{x \to 0} \frac{1-\cos x}{x^2}$ 答案：$\frac{1}{2}$ 科目：数学 "
    r"解析：$1-\cos x \sim \frac{x^2}{2}$，代入即得。"
)
SPANISH = {
    "el perro": "dog", "el año": "year", "la ventana": "window", "el caballo": "horse", "la llave": "key",
    "hablo": "I speak", "el desayuno": "breakfast", "la biblioteca": "library", "mañana": "tomorrow",
    "el pájaro": "bird", "trabajamos": "we work", "la cuchara": "spoon",
}  # fmt: skip
SENTENCES = {
    "Yo hablo un poco de español.": "I speak a little Spanish.",
    "¿Dónde está la estación?": "Where is the station?",
    "Tengo un perro pequeño.": "I have a small dog.",
}
SLIPS = {
    "hablo": "habla",
    "el año": "el ano",
    "el perro": "el pero",
    "Tengo un perro pequeño.": "Tengo un pero pequeño",
}


class Week:
    def __init__(self, person):
        self.person, self.world = person, person.world

    async def say(self, text):
        print(f"    › {text}")
        self.world.clock.time += 8
        return await self.person.say(text)

    async def tap(self, label):
        print(f"    › [{label}]")
        return await self.person.tap(label)

    async def until(self, time):
        print(f"\n======== {time}")
        return await self.person._act(self.world.wait_until(time))

    async def focus(self):
        minutes = int(re.search(r"(\d+) 分钟", await self.tap("计时"))[1])
        await self.person._act(self.world.wait(60 * minutes))
        return await self.tap("今天的计划")

    def assert_it_reads_well(self):
        everything = "\n".join(message.text for message in self.person.seen())
        assert not re.search(r"\\[a-z]+|___ \w+ ___|None|\{|没看懂|出错|went wrong", everything)


async def test_a_week_before_the_postgraduate_exam(world, with_models):
    week = Week(person := world.on_telegram(language="zh"))
    for text in ("/start", "武汉", "我要考研，12月25日考试"):
        await week.say(text)
    assert "harvest" in await person.send_file("考研核心词.txt", LAYOUTS["wrapped"](WORDS).encode())
    await week.say("对")
    await week.tap("只学这")
    await week.say("每天背5个单词")
    await week.say("每天学3个小时")
    await week.say(CONTENTS)
    assert "🟢 数学 0/4" in await week.say("数学")
    await week.tap("每项时长")
    await week.say("4小时")
    await week.say("/syllabus 政治：马原 5小时、史纲 4小时")
    plans = []
    for day in range(1, 8):
        await week.until("08:00")
        if "背单词" in "".join(label for message in person.seen()[-3:] for label in message.buttons):
            await week.tap("背单词")
            await play(person, lambda card: card.text in ("fragile", "seldom"), seconds=3)
        if day in (3, 4):
            await week.say("复习")
            while prompt := await person.prompt():
                await person._act(world.wait(12 * 60))
                told = await week.say("0.5" if prompt.cue else "x=3")
                assert "✅" in told and "解析" in told
        plans.append(await week.say("今天学什么计划"))
        if day != 2:
            assert "✅" in await week.focus()
            while left := [label for label in person.last.buttons if re.match("完成.*(数学|政治)", label)]:
                await week.tap(left[0])
        if day == 2:
            assert "数学" in await send_photo(
                person, "2x + 1 = 7", caption="错题 数学 答案：x=3 解析：先移项，2x=6"
            )
            assert "1/2" in await week.say(LIMIT)
            assert "范围" in await week.say("scope 是什么意思？")
        if "拼写" in await week.until("20:30"):
            await week.tap("背单词")
            while card := (await on_screen(person))[1]:
                await week.say(card.text)
    assert "第一章 函数与极限" in plans[0] and "上次没做完" in plans[2] and "第三章" in plans[-1]
    assert "🟢 数学 2/4" in await week.say("考前学得完吗")
    assert all([(await person.card(word.text)).progress.attempts >= 2 for word in WORDS])
    week.assert_it_reads_well()


async def test_a_week_of_spanish(world, with_models):
    week = Week(person := world.on_telegram())
    for text in ("/start", "Shanghai"):
        await week.say(text)
    rows = (f"{spanish},{english}" for spanish, english in SPANISH.items())
    assert "12 added" in await person.send_file("words.csv", "\n".join(["spanish,english", *rows]).encode())
    lines = "\n".join(map(" - ".join, SENTENCES.items()))
    assert "Spanish → English" in await person.send_file("phrases.txt", lines.encode())
    await week.say("yes")
    slips, verdicts = dict(SLIPS), []
    for _ in range(7):
        await week.until("08:00")
        if "Start the review" in person.last.buttons:
            await week.tap("Start the review")
            await person.finish()
        await week.say("/words")
        await play(person, seconds=3)
        await week.until("20:30")
        await week.say("/words")
        while card := (await on_screen(person))[1]:
            if (await on_screen(person))[0].steps[0].stage != "spell":
                await play(person, seconds=3, until="spell")
                continue
            told = await week.say(slip := slips.pop(card.text, card.text))
            verdicts += [told[0]] * (slip != card.text)
        await week.say("/quiz")
        while prompt := await person.prompt():
            told = await week.say(slip := slips.pop(prompt.accepted[0], prompt.accepted[0]))
            if slip != prompt.accepted[0]:
                verdicts.append(told[0])
                await week.say(prompt.accepted[0])
    assert len(verdicts) == 4 and "✅" not in verdicts
    everything = "\n".join(message.text for message in person.seen())
    assert "Say it in Spanish" in everything and "Say it in English" not in everything
    week.assert_it_reads_well()
