"""Two weeks of a Chinese learner who only taps and talks, with the models on. `pytest -s` shows it all."""

import re
from collections import Counter
from pathlib import Path

from core.cards.model import MEND
from core.marking.prompts import Ask
from core.quiz.store import Phase, quizzes
from core.review.store import study_card, study_cards
from core.scenes import store as rehearsals

ROWS = Path(__file__).with_name("own_words.txt").read_text("utf-8").splitlines()[1:]
WORDS = {start: said for start, *said in (row.split(" | ") for row in ROWS)}
DRAFT = """Hi Anna,

I has finish the test report yesterday. There is still problem in payment page, we need discuss about it.
Send me the new design right now.

Thanks,
Wei"""
MAIL = (
    "Hi Wei, just a heads-up that we may need to push back the launch. Could you loop in Anna and circle "
    "back "
    "by Friday? We don't have the bandwidth to roll it out sooner."
)
# At noon on these days: what they say, and what the reply must have.
ASIDES = {
    1: [("我在武汉", "Asia/Shanghai"), ("这个需求做不完 用英语怎么说", "只是最接近的")],
    2: [(DRAFT, "可以直接复制")],
    4: [("今天好累，学不进去", "歇一天")],
    5: [("今天做完了高数第三章，学了3个小时", "3 小时"), ("谢谢", "随时找我")],
    8: [("我想看面试相关的卡片", "主题：面试")],
    9: [("测验能不能改到晚上九点", "21:00"), ("blocker 是啥意思", "💼")],
    11: [("我最近学得怎么样", "学习进度")],
    13: [("你好", "下一步")],
}
IN_A_SCENE = [
    "Yes, I am working on new login page.",
    "I think I can finish it by Thursday.",
    "I need help from design team.",
]


class Learner:
    def __init__(self, person):
        self.person, self.world, self.seen, self.typed = person, person.world, Counter(), []

    async def say(self, text):
        print(f"    › {text}")
        self.typed.append(text)
        return await self.person.say(text)

    async def tap_if_offered(self, label, within=1):
        if not any(label in name for message in self.person.seen()[-within:] for name in message.buttons):
            return ""
        print(f"    › [{label}]")
        return await self.person.tap(label)

    async def wait_until(self, time):
        await self.person._act(self.world.wait_until(time))

    async def _answer(self, quiz):
        prompt = await self.person.prompt()
        card = (await self.world.db.run(study_card, quiz.learner_id, quiz.item.card_id)).card
        said = next((said for start, said in WORDS.items() if card.text.startswith(start)), None)
        if prompt.ask == Ask.MEND:
            faulty, mended = (re.findall(r"[\w']+", side) for side in (card.text, card.meaning))
            added, dropped = Counter(mended) - Counter(faulty), Counter(faulty) - Counter(mended)
            return " ".join(added) or f"去掉 {' '.join(dropped)}"
        if said is None or prompt.ask == Ask.MEANING:
            return said[2] if said else "不会"
        self.seen[card.id] += 1
        return said[0 if self.seen[card.id] == 1 else 1]

    async def finish_quiz(self):
        learner = await self.person.learner()
        while (quiz := await self.world.db.run(quizzes.get, learner.id)) and quiz.phase != Phase.DONE:
            self.world.clock.time += 12
            if quiz.phase == Phase.ASKING:
                await self.say(await self._answer(quiz))
            else:
                assert await self.tap_if_offered("我答对了" if "🤔" in self.person.last.text else "下一题")

    async def rehearse(self):
        learner = await self.person.learner()
        for reply in IN_A_SCENE:
            if await self.world.db.run(rehearsals.unfinished, learner.id):
                await self.say(reply)
        if await self.world.db.run(rehearsals.unfinished, learner.id):
            await self.say("今天先到这")

    async def live(self, day):
        if day:
            await self.wait_until("08:01")
            await self.tap_if_offered("开始复习", within=2)
            await self.finish_quiz()
        await self.wait_until("12:31")
        for text, expected in ASIDES.get(day, ()):
            assert expected in await self.say(text), text
        if day == 3:
            await self.person.send(
                text=MAIL, forward_origin={"type": "hidden_user", "date": 1, "sender_user_name": "x"}
            )
            assert "已添加" in await self.tap_if_offered("添加勾选")
        await self.wait_until("21:01")
        assert await self.tap_if_offered("开始", within=2)
        await self.finish_quiz()
        await self.tap_if_offered("A")
        await self.tap_if_offered("主页", within=3)
        if day % 6 == 0 and await self.tap_if_offered("开始演练"):
            await self.rehearse()


async def test_a_fortnight_needs_no_command_after_start(world, with_models):
    wei = Learner(world.on_telegram(language="zh-hans"))
    await wei.say("/start")
    for label in ("北京", "开会", "一个月内"):
        told = await wei.tap_if_offered(label)
    assert "今日主题：会议" in told
    for day in range(15):
        print(f"\n===== day {day}")
        await wei.live(day)

    learner = await wei.person.learner()
    cards = await world.db.run(study_cards, learner.id)
    wordings = {
        text
        for studied in cards
        if not studied.card.kind
        for text in (studied.card.text, studied.card.meaning)
    }
    assert [text for text in wei.typed if text in wordings or text.startswith("/")] == ["/start"]
    met = [studied for studied in cards if studied.progress.attempts]
    assert len(met) >= 45 and sum(studied.card.kind == MEND for studied in met) >= 3
    everything = "\n".join(message.text for message in wei.person.seen())
    assert "一分钟课：漏冠词" in everything and "🎬" in everything
    assert re.search(r"每 100 词出错.*之前", everything)
    assert not re.search("出了点问题|答不上来|不太确定你的意思|已经过期", everything)
