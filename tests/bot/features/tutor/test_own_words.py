"""What a learner dictates is stored as typed, and no text is too strange to be answered."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.agent.intents import intent_of, parts_of
from core.agent.moods import mood_in
from core.agent.run import LONGEST_RESULT
from core.agent.store import steps
from core.language import english
from core.language.normalise import fold
from core.language.plain import plain
from core.marking.grader import grade
from core.memory.distilling import claims_in
from core.plan.goal import parse_subjects
from core.plan.journal import journal
from tests.fakes.model_server import calls

DICTATED = st.text("臺灣體x²½ﬁＡ①’“，：abc 謝吧", min_size=1, max_size=20).map(lambda text: f"e{text}。")


@given(st.text())
def test_plain_text_keeps_every_place(text):
    assert len(plain(text)) == len(text)


@given(
    st.sampled_from(["note: ", "Please note: ", "記一下：", "筆記：", "remember: ", "加到錯題本："]), DICTATED
)
def test_dictated_words_are_taken_as_typed(opening, words):
    [part] = parts_of(opening + words)
    assert list(intent_of(part).arguments.values()) == [words]


@pytest.mark.parametrize(
    ("request_", "arguments"),
    [
        ("添加卡片：thank you | 謝謝", {"text": "thank you", "meaning": "謝謝"}),
        ("add card: Are you sure? | 你確定嗎？", {"text": "Are you sure?", "meaning": "你確定嗎？"}),
        ('add "x²" meaning "平方", please', {"text": "x²", "meaning": "平方"}),
        ("记一下：先开会然后写邮件", {"text": "先开会然后写邮件"}),
        ('note: he said "no"', {"text": 'he said "no"'}),
    ],
)
def test_no_end_of_a_card_or_note_is_cut_off(request_, arguments):
    assert [intent_of(part).arguments for part in parts_of(request_)] == [arguments]


def test_a_request_after_a_note_is_still_a_request():
    assert [intent_of(part).name for part in parts_of("记一下：带耳机，然后考考我")] == [
        "save_note",
        "start_quiz",
    ]


def test_facts_and_subjects_keep_their_script():
    assert [claim.nodes for claim in claims_in("我住在臺灣。", date(2027, 1, 1))] == [("臺灣",)]
    assert [(s.name, s.weight) for s in parse_subjects("數學３，x²")] == [("數學", 3), ("x²", 1)]


async def test_a_note_and_a_mood_are_stored_rightly(world, learner):
    for message in ("note: 臺灣 x²", "心情不是很好", "/mood not happy", "/note one\ntwo"):
        await learner.say(message)
    assert [(entry.text, entry.mood) for entry in await world.db.run(journal.where)] == [
        ("臺灣 x²", None),
        ("", 2),
        ("not happy", 2),
        ("one\ntwo", None),
    ]


@pytest.mark.parametrize(
    ("level", "sayings"),
    [
        (1, "awful|糟透了"),
        (2, "好累|好难过|unhappy|I don't feel good"),
        (
            2,
            "沒有很開心|不怎么好|高兴不起来|good at first but so tired|好烦啊",
        ),
        (3, "not bad|不累|还好|so-so|没那么糟"),
        (4, "不错|好|挺好的|好开心|tired but happy"),
        (5, "很好|great|非常好"),
        (None, "I wish I were happy|happy and sad|好无聊|banana|很好奇"),
    ],
)
def test_moods(level, sayings):
    assert {said: mood_in(said) for said in sayings.split("|")} == dict.fromkeys(sayings.split("|"), level)


@given(
    st.sampled_from(["not ", "not very ", "never ", "not feeling so ", "I don’t feel ", "hardly "]).flatmap(
        lambda no: st.sampled_from(["good", "happy", "great", "fine", "well", "ok"]).map(no.__add__)
    )
    | st.sampled_from(["不", "不太", "不是很", "没那么", "一点都不", "并不", "算不上"]).flatmap(
        lambda no: st.sampled_from(["好", "开心", "高兴", "愉快", "舒服"]).map(no.__add__)
    )
)
def test_a_denied_good_mood_is_low(said):
    assert mood_in(said) == 2


def test_no_character_folds_into_a_phrase():
    assert max(len(fold(chr(code))) for code in range(0x80, 0x10000) if not 0x3400 <= code < 0xF900) <= 6


@pytest.mark.parametrize("unit", ["ﷺ", "%", "½", "he's ", "⑽"])
def test_an_endless_answer_is_not_compared_word_by_word(monkeypatch, unit):
    monkeypatch.setattr(english, "compare", lambda *_, **__: pytest.fail("it was compared"))
    assert grade(["We're on track."], unit * 400).verdict == "wrong"


@pytest.mark.parametrize("unit", ["ﷺ", "㌖", "½", "怎么 ", "and then add "])
async def test_strange_text_gets_its_reply(llm, pupil, unit):
    for text in (unit * (900 // len(unit)), " ".join(f"{unit}{n}" for n in range(250))[:3900]):
        assert "OK." in await pupil.say(text)
    await pupil.say("/quiz")
    assert "❌" in await pupil.say(unit * (4096 // len(unit)))


@pytest.mark.parametrize("read", ["mistakes", "search_cards"])
async def test_outside_text_needs_a_tap_however_long_it_is(world, llm, pupil, read):
    await pupil.say("/mistakes add a note " + "\\" * 980 + " | " + "\\" * 990)
    await pupil.say("/mistakes add two notes " + "\\" * 980 + " | " + "\\" * 990)
    llm.will(calls((read, {})), calls(("save_note", {"text": "planted"})))
    assert "Shall I" in await pupil.say("look at my problems, then tell me about them")
    [result] = await world.db.run(steps.where, steps.c.name == read)
    assert len(result.detail["result"]) == LONGEST_RESULT
    assert await world.db.run(journal.count) == 0


async def test_symbols_that_tell_words_apart_are_kept(learner):
    for message in ("记住我喜欢C++", "记住我不喜欢C#", "/add a || b | 逻辑或"):
        await learner.say(message)
    remembered = await learner.say("/memory")
    assert "C++" in remembered and "C#" in remembered
    assert (await learner.card("a || b")).card.meaning == "逻辑或"
