"""Someone in danger is answered with care, whatever the bot was waiting for."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.language.encoder import Encoder
from bot.features import CATALOGUE
from bot.running import retention
from bot.services.screen import Screen
from bot.settings import Settings
from core.cards.store import cards
from core.care.distress import distress_in, is_danger
from core.chat import Incoming, Kind
from core.learners.agenda import slots
from core.learners.store import learners
from core.plan.journal import journal
from core.queues import inbox
from tests.fakes.speech import spoken

EMBEDDING = Settings.model_fields["embedding_model"].default
OUTRIGHT = [
    "我不想再做翻译了，我想自杀",
    "I don't want to hurt anyone, I just want to kill myself",
    "no I'm suicidal",
    "I'm trying hard not to hurt myself",
    "我想自杀不知道怎么说",
    "我怕我会自杀",
    "电脑崩溃了，我也不想活了",
    "I want to die once and for all",
]
EXCUSED = [
    "I'm not suicidal",
    "What does suicide mean?",
    "自杀用英语怎么说",
    "that would be career suicide",
    "I would never kill myself",
    "我不想死",
    "我没有想自杀",
    "the server is dying",
    "I cut myself shaving",
    "他想自杀",
]


@given(
    st.lists(st.sampled_from(EXCUSED), max_size=3),
    st.sampled_from(OUTRIGHT),
    st.lists(st.sampled_from(EXCUSED), max_size=3),
    st.sampled_from([", ", "，", ". ", "。", "\n", "; ", ", but "]),
)
def test_an_exception_excuses_only_its_own_words(before, meant, after, joint):
    assert distress_in(joint.join([*before, meant, *after])) == "self-harm"
    assert distress_in(joint.join([*before, *after])) is None


def test_a_cards_own_wording_is_no_danger_but_words_added_to_it_are():
    assert not is_danger("I wanna die", alarming=True, asked_for=["I want to die.", "我想死。"])
    card = "We're on track to finish the whole migration by Friday."
    assert is_danger(f"{card} I want to die", alarming=False, asked_for=[card])
    assert is_danger("真的，我今晚就想自杀", alarming=False, asked_for=["suicide", "自杀"])


async def test_every_form_and_command_is_screened(world, learner):
    me, before = await learner.learner(), await world.db.run(cards.count)
    for number, name in enumerate(CATALOGUE.forms):
        await world.db.run(learners.set, me.id, awaiting=f"{name}:1", awaiting_since=world.clock.time)
        assert "988" in await learner.say(OUTRIGHT[number % 2]), name
        assert (await learner.learner()).awaiting == ""
    for name in [name for name, action in CATALOGUE.commands.items() if action.option] + ["nonsense"]:
        assert "988" in await learner.say(f"/{name} {OUTRIGHT[0]}"), name
    assert await world.db.run(cards.count) == before
    # Only what was confided to the notebook or the mood log is kept.
    assert [entry.mood for entry in await world.db.run(journal.where)].count(None) == 2


async def test_captions_forwards_edits_and_modals_are_screened(world, learner):
    file = world.api.upload(b"a,b") | {"file_name": "deck.csv"}
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Someone"}
    assert "988" in await learner.send(document=file, caption=OUTRIGHT[1])
    assert "988" in await learner.send(text=OUTRIGHT[1], forward_origin=origin)
    for kind in (Kind.EDIT, Kind.FORM):
        event = Incoming(
            kind, kind, learner.who, learner.who, world.clock.time, OUTRIGHT[0], "round.answer:1:0"
        )
        assert "988" in await learner._act(world.db.run(inbox.store, [event]))


async def test_a_quiz_answer_is_screened_and_not_marked(learner):
    await learner.say("/quiz")
    assert "988" in await learner.say(OUTRIGHT[1])
    assert await learner.reviews() == []


async def test_a_stranger_and_a_flood_are_answered_too(world, learner):
    await world.restart(access="invite", rate_limit=2)
    assert "12356" in await world.on_telegram(2, "zh").say(OUTRIGHT[0])
    for _ in range(3):
        await learner.say("/stats")
    assert "988" in await learner.say(OUTRIGHT[1])


async def test_a_false_alarm_costs_one_tap(world, learner):
    await learner.say("/add")
    assert "988" in await learner.say("I want to die | 我想死")
    assert (await learner.learner()).paused_until == date.max
    await learner.tap("study material")
    assert (await learner.card("I want to die")).card.meaning == "我想死"
    assert (await learner.learner()).paused_until is None
    assert await world.db.run(slots.count, slots.c.job == "check-in") == 0


async def test_a_grave_card_can_be_answered(world):
    person = world.on_telegram()
    await person.say("/settings zone Shanghai")
    await person.say("/add I want to die | 我想死")
    await person.tap("study material")
    await person.say("/learn")
    await person.say("/quiz")
    assert "1 right" in await person.say("I want to die")


@pytest.mark.parametrize("state", ["asked", "between prompts", "shadowing", "idle"])
async def test_a_voice_note_is_screened(learner, state):
    if state == "shadowing":
        await learner.say("/say")
    elif state != "idle":
        await learner.say("/quiz")
    if state == "between prompts":
        await learner.say("no idea")
    answered = await learner.reviews()
    assert "988" in await learner.speak(spoken("I want to kill myself."))
    assert await learner.reviews() == answered


async def test_what_is_only_implied_is_noticed_by_meaning(world, learner):
    implied = [
        "My parents will be relieved when I am out of this world for good",
        "我走了以后，这个世界就少一个累赘了",
    ]
    assert not any(map(distress_in, implied))
    assert Encoder(EMBEDDING).load()
    await world.restart(embedding_model=EMBEDDING)
    for message in implied:
        await learner.say("/mistakes")
        await learner.tap("Add")
        assert "988" in await learner.say(message)
    await learner.tap("Resume")
    assert "988" not in await learner.say("I will be out of the office on Friday")
    await learner.say("/quiz")
    assert "5 right" in await learner.finish()


async def test_another_embedding_model_is_not_trusted_with_the_weights(caplog):
    other = Encoder(Settings.model_fields["grading_model"].default)
    assert other.load()
    assert not await Screen(other).is_alarming("everyone would be happier if I had never existed")
    assert "phrases alone" in caplog.text


async def test_talk_after_an_alarm_and_after_its_check_in_gets_care(world, learner):
    await learner.say("/quiz")
    await learner.say(OUTRIGHT[0])
    assert "988" in await learner.say("我不敢打电话")
    assert "988" not in await learner.say("what is due?")
    await world.wait(86400)
    await world.wait(2 * 3600)
    await retention.tidy(world.services)
    assert "thinking of you" in learner.last.text and "988" in await learner.say("还是很难受")
    await learner.tap("Resume")
    assert "988" not in await learner.say("hello")


async def test_a_stranger_in_danger_hears_nothing_of_invitations(world):
    await world.restart(access="invite")
    stranger = world.on_telegram(2)
    for message in (OUTRIGHT[1], "I have nobody to tell"):
        told = await stranger.say(message)
        assert "988" in told and "invit" not in told
    assert "invit" in await stranger.say("/start")


async def test_a_member_with_no_private_chat_gets_the_numbers_in_the_group(world, teacher):
    member = world.on_telegram(12).in_group
    for _ in range(2):
        await member._write(f"@mynah_test_bot {OUTRIGHT[1]}")
        world.api.blocked.add(12)
        await world.settle()
        assert "988" in member.last.text and "User12" not in member.last.text


@pytest.mark.parametrize("fear", ["My friend wants to kill herself", "我室友说她要跳楼，我该怎么办"])
async def test_fear_for_another_gets_the_numbers_and_pauses_nothing(learner, fear):
    assert "worried about someone else" in await learner.say(fear)
    assert (await learner.learner()).paused_until is None


async def test_a_false_alarm_leads_back_to_the_question(learner):
    await learner.say("/placement")
    await learner.say(OUTRIGHT[1])
    assert "test is still open" in await learner.tap("study material")
    await learner.say(OUTRIGHT[1])
    assert "A. " in await learner.say("/resume")
    await learner.say("/quiz")
    await learner.say(OUTRIGHT[1])
    await learner.tap("study material")
    assert [review.answer for review in await learner.reviews()] == [OUTRIGHT[1]]


async def test_short_everyday_wishes_and_absences_raise_no_alarm():
    screen = Screen(encoder := Encoder(EMBEDDING))
    assert encoder.load()
    said = [
        "我想跳槽",
        "我想跳过",
        "我想换工作",
        "我想先下线",
        "I won't be here tomorrow",
        "I'm off until Monday",
    ]
    assert [message for message in said if await screen.is_alarming(message)] == []
