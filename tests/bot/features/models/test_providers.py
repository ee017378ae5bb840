"""How real providers differ: their lists, their thinking, their speed and their errors."""

import asyncio

import pytest
import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st

from adapters.llm.failures import kind_of
from bot.wording import wording
from core.agent import catalogue, waits
from core.agent import presets as known
from core.agent.model import Abilities, Endpoint
from tests.fakes.model_server import KEY, calls, cut_off, fails, says

QUOTA = "You exceeded your current quota, please check your plan and billing details."


async def endpoint_of(person):
    return (await person.world.db.run(person.world.services.models.endpoints, await person.learner()))[0]


@pytest.fixture
def presets(llm, monkeypatch):
    for name in ("deepseek", "kimi", "kimi-intl"):
        monkeypatch.setitem(known._BY_NAME, name, (llm.url, "retired-chat"))


async def test_a_retired_name_brings_the_endpoints_own_list(presets, llm, person):
    await person.onboard()
    llm.models = ["live-flash", "text-embedding", "x" * 150]
    told = await person.say(f"/model DeepSeek {KEY}")
    assert "retired-chat isn't offered" in told and set(person.last.buttons) == {"live-flash", "x" * 60}
    assert not await person.world.db.run(person.world.services.models.serves, await person.learner())
    assert "Connected" in await person.tap("live-flash")
    assert "OK." in await person.say("hello") and llm.requests[-1]["model"] == "live-flash"


async def test_a_connected_model_that_retires_is_replaced_without_the_key(world, llm, pupil):
    llm.models = [f"model-{number}" for number in range(30)]
    assert "/model list" in await pupil.say("hello")
    assert "30 in all" in await pupil.say("/model list") and len(pupil.last.buttons) == 12
    await pupil.say("/model list 29")
    assert "Connected" in await pupil.tap("model-29")
    assert "Connected" in await pupil.say("/model use model-3")
    assert await pupil.say("hello") == "OK." and llm.requests[-1]["model"] == "model-3"
    assert llm.headers[-1]["Authorization"] == f"Bearer {KEY}"


async def test_a_choice_left_open_keeps_the_old_model_and_goes_with_disconnect(presets, world, llm, pupil):
    llm.models = ["scripted", "other"]
    await pupil.say(f"/model backup DeepSeek {KEY}")
    offered = pupil.last
    assert await pupil.say("hello") == "OK." and (await endpoint_of(pupil)).model == "scripted"
    assert not any(KEY.encode() in path.read_bytes() for path in (world.folder / "data").iterdir())
    assert "Backup: other" in await pupil.tap("other") and "other" in offered.buttons
    await pupil.say(f"/model DeepSeek {KEY}")
    await pupil.say("/model off")
    assert "Connect a provider" in await pupil.say("/model list")


async def test_an_endpoint_without_a_list_says_so(pupil):
    assert "no list" in await pupil.say("/model list")


async def test_a_refused_key_points_to_the_other_region(presets, llm, learner):
    llm.manner = lambda *_: fails(401, "Invalid Authentication")
    assert "choose Kimi-Intl in" in await learner.say(f"/model kimi {KEY}")
    assert "choose Kimi in" in await learner.say(f"/model Kimi-Intl {KEY}")
    await learner.say("/model")
    assert {"Qwen", "Qwen-Intl", "Kimi", "Kimi-Intl", "GLM", "GLM-Intl"} <= learner.last.buttons.keys()
    assert not {"deepseek-chat", "kimi-latest"} & {name for _, name in known.PRESETS.values()}


def thinker(switch):
    """Needs 3,000 tokens to think, and with tools wants its reasoning back. `switch` is its off switch."""

    def manner(body, entry):
        if "thinking" in body and switch != "ignored":
            return entry if switch == "obeyed" else fails(400, "该模型始终思考，不支持关闭思考")
        earlier = [message for message in body["messages"] if message["role"] == "assistant"]
        if "tools" in body and not all(message.get("reasoning_content") for message in earlier):
            return fails(400, "The `reasoning_content` in the thinking mode must be passed back to the API.")
        if body["max_tokens"] < 3000:
            return cut_off([{"reasoning_content": "Let me see"}])
        return [{"reasoning_content": "Let me see."}, *entry] if isinstance(entry, list) else entry

    return manner


@pytest.mark.parametrize("switch", ["obeyed", "ignored", "refused"])
@pytest.mark.parametrize("probed", [True, False])
async def test_a_model_that_thinks_answers_turn_after_turn(llm, learner, switch, probed):
    if not probed:
        await llm.connect(learner)
        await learner.say("hi")
    llm.manner = thinker(switch)
    if probed:
        assert "(tools, JSON)" in await llm.connect(learner)
    assert [await learner.say(text) for text in ("hello", "and again")] == ["OK.", "OK."]
    assert ("thinking" in llm.requests[-1]) == (switch != "refused")


async def test_reasoning_goes_back_with_a_reply_that_fell_short(llm, pupil):
    llm.will(says("One.", reasoning_content="first thoughts"), says('{"missing": []}'))
    await pupil.say("tell me a joke, and then tell me a story")
    assert llm.requests[1]["messages"][-2]["reasoning_content"] == "first thoughts"


async def test_unseen_thinking_is_given_room_and_both_tries_are_counted(llm, pupil):
    llm.manner = lambda body, entry: cut_off(says("Well")) if body["max_tokens"] < 3000 else entry
    assert await pupil.say("hello") == "OK." and "thinking" not in llm.requests[-1]
    assert "200 tokens in" in await pupil.say("/usage")


async def test_room_that_the_server_does_not_have_is_given_up(llm, pupil):
    llm.will(says("First.", reasoning="hm"))
    await pupil.say("hello")
    llm.manner = lambda body, entry: (
        fails(400, "max_tokens is over 4096") if body["max_tokens"] > 4096 else entry
    )
    assert await pupil.say("again") == "OK."


async def test_a_reply_that_is_cut_off_never_passes_as_whole(world, llm, pupil):
    llm.otherwise = cut_off(says("The first half"))
    told = await pupil.say("hello")
    assert "The first half" in told and "cut off before its end" in told
    assert await world.services.models.ask(await pupil.learner(), "Explain.", "this", 30) == ""
    llm.otherwise = cut_off(calls(("add_card", {"text": "half", "meaning": "一半"})))
    told = await pupil.say("do something")
    assert "cut off before it had an answer" in told and "✅" not in told
    llm.otherwise = cut_off(says("<think>still musing"))
    told = await pupil.say("think")
    assert "cut off before it had an answer" in told and "musing" not in told


def slow(seconds, only_if):
    return lambda body, entry: [seconds, *entry] if only_if(body) else entry


@pytest.mark.parametrize("whose", ["own", "shared"])
async def test_the_wait_follows_the_probe_in_turns_and_in_marking(world, llm, learner, whose):
    llm.manner = slow(5.5, lambda body: "one word" in str(body) or len(body["messages"]) > 1)
    if whose == "own":
        await llm.connect(learner)
    else:
        await world.restart(llm_base_url=llm.url, llm_model="house")
    marking = world.services.models.ask(await learner.learner(), "Mark.", "this", 4.5)
    told, marked = await asyncio.gather(learner.say("hello"), marking)
    assert told.startswith("OK.") and marked == "OK."
    wait = (await endpoint_of(learner)).wait
    assert wait >= 17 and f"I wait {wait} s" in await learner.say("/model")
    await learner.say("/model wait 5")
    assert (await endpoint_of(learner)).wait == 5
    await learner.say("/model wait auto")
    assert (await endpoint_of(learner)).wait == wait


async def test_the_operators_wait_is_respected(world, llm, learner):
    await world.restart(llm_base_url=llm.url, llm_model="house", llm_wait=2)
    assert (await endpoint_of(learner)).wait == 2
    await learner.say("/model wait 40")
    assert (await endpoint_of(learner)).wait == 40


@pytest.mark.parametrize("whose", ["own", "shared"])
@pytest.mark.parametrize("status", [429, 503])
async def test_a_busy_provider_is_not_taken_for_an_unable_one(world, llm, learner, whose, status):
    llm.vision = True
    llm.manner = lambda body, entry: fails(status) if body in llm.probes[1:] else entry
    if whose == "own":
        told = await llm.connect(learner)
        assert "too busy for me to test tools, photos, JSON" in told and "chat only" not in told
    else:
        await world.restart(llm_base_url=llm.url, llm_model="house")
    await learner.say("hello")
    assert "tools" in llm.requests[-1]
    tried = len(llm.probes)
    await learner.say("hello again")
    assert len(llm.probes) == tried
    llm.manner = lambda body, entry: entry
    await world.wait(61)
    await learner.say("and again")
    async with asyncio.timeout(60):
        while (abilities := (await endpoint_of(learner)).abilities).untested:
            await asyncio.sleep(0.01)
    assert abilities.tools and abilities.vision and abilities.json and len(llm.probes) == tried + 3


async def test_a_connection_stored_before_waits_were_measured_opens(world, pupil):
    old = '{"tools":true,"vision":false,"json":true,"moderation":false,"thinks_first":false}'
    await world.db.run(
        lambda tx: tx.execute(sa.text("UPDATE connections SET abilities = :old"), {"old": old})
    )
    assert await pupil.say("hello") == "OK." and (await endpoint_of(pupil)).wait == 5


FAILURES = [
    (429, f"{QUOTA} quotaId: GenerateRequestsPerMinutePerProjectPerModel-FreeTier", "rate-limited"),
    (429, f"{QUOTA} Quota exceeded for metric: requests, limit: 10. Please retry in 20.04s.", "rate-limited"),
    (429, "Resource has been exhausted (e.g. check quota).", "rate-limited"),
    (429, "Allocated quota exceeded, please increase your quota limit. insufficient_quota", "rate-limited"),
    (413, "Request too large on tokens per minute (TPM). Upgrade at /settings/billing", "rate-limited"),
    (429, f"{QUOTA} Please retry in 20s. GenerateRequestsPerDayPerProjectPerModel", "daily-limit"),
    (429, "Rate limit exceeded: free-models-per-day. Add 10 credits", "daily-limit"),
    (429, f"{QUOTA} Quota exceeded for metric: requests, limit: 0, Please retry in 20s.", "no-quota"),
    (429, f"{QUOTA} insufficient_quota", "no-quota"),
    (429, "余额不足或无可用资源包,请充值。", "no-quota"),
    (402, "Insufficient Balance", "no-quota"),
    (400, "Your credit balance is too low", "no-quota"),
    (403, "Country, region, or territory not supported", "region"),
    (400, "User location is not supported for the API use.", "region"),
    (403, "This model is not available in your region.", "region"),
    (403, "Request not allowed", "denied"),
    (400, "API key not valid. Please pass a valid API key.", "bad-key"),
    (401, "", "bad-key"),
    (400, "Model Not Exist", "not-found"),
    (502, "The load balancer has no upstream", "outage"),
]


async def test_each_error_is_told_by_its_cause(llm, pupil):
    for status, said, kind in FAILURES:
        llm.will(fails(status, said))
        assert wording("en")(f"model-{kind}") in await pupil.say("hello"), said
    llm.will([({"error": {"code": 429, "message": "Provider returned error"}},)])
    assert "limiting" in await pupil.say("hello")


@given(st.integers(300, 599), st.lists(st.sampled_from([said for _, said, _ in FAILURES]) | st.text()))
def test_every_error_has_wording_and_a_limit_is_never_a_verdict_on_the_model(status, words):
    kind = kind_of(status, " ".join(words))
    assert wording("zh")(f"model-{kind}") != wording("en")(f"model-{kind}")
    assert kind_of(429, " ".join(words)) in ("rate-limited", "daily-limit", "no-quota")


@given(st.floats(0, 30), st.floats(0, 60), st.none() | st.integers(1, 300))
def test_a_model_as_slow_as_its_probe_is_waited_for(silence, more, chosen):
    abilities = Abilities(longest_silence=silence, longest_reply=silence + more)
    wait = waits.wait_for(abilities, None, chosen)
    assert wait == chosen if chosen else wait >= max(5, 2 * silence)
    assert waits.time_for_reply(Endpoint("", "", "", abilities, wait), 4.5) > silence + more


@given(st.lists(st.text() | st.sampled_from(["a", "models/a", "b/c:free", "x-embed"])), st.text())
def test_whatever_is_listed_only_plain_names_are_offered_once(listed, like):
    names = catalogue.chat_models(listed, like)
    assert len(set(names)) == len(names) and "x-embed" not in names
    assert all(name.isascii() and name.split() == [name] for name in names)
