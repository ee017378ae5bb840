import json

import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st

from adapters.llm.guard import is_public
from adapters.llm.stream import Assembly
from tests.fakes.model_server import KEY, ModelServer, calls, fails, says


async def test_fragments_without_an_index_and_unknown_fields_go_back(llm, pupil):
    signed = {
        "id": "a",
        "function": {"name": "dictionary", "arguments": '{"wo'},
        "extra_content": {"google": {"sig": "S"}},
    }
    llm.will([
        ({"choices": []},),
        {"reasoning_content": "one "},
        {"reasoning_content": "two"},
        {"tool_calls": [signed]},
        {"tool_calls": [{"function": {"arguments": 'rd": "scope"}'}}]},
        {"tool_calls": [{"function": {"name": "settings", "arguments": ""}}]},
    ], says("Fine.", reasoning="hidden"))  # fmt: skip
    assert await pupil.say("go") == "Fine."
    back = llm.requests[1]["messages"][-3]
    assert (
        back["reasoning_content"] == "one two"
        and back["tool_calls"][0]["extra_content"] == signed["extra_content"]
    )
    assert "senses" in llm.results[0] and "Shanghai" in llm.results[1]


async def test_refused_parameters_and_a_server_that_cannot_stream(llm, pupil):
    whole = web.json_response({"choices": [{"message": {"content": "musing</think>Whole."}}]})
    llm.will(
        fails(400, "Unknown: stream_options"), fails(400, "Use max_completion_tokens, not max_tokens"), whole
    )
    assert await pupil.say("go") == "Whole."
    assert llm.requests[-1].keys() & {"stream_options", "max_tokens", "max_completion_tokens"} == {
        "max_completion_tokens"
    }


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        (lambda _: fails(401, f"Incorrect key {KEY}"), "accept your key"),
        (lambda _: fails(429, "You exceeded your current quota"), "run out"),
        (lambda _: fails(429, "Slow down"), "limiting"),
        (lambda _: fails(503), "is down"),
        ([3600], "went quiet"),
        ([*says("Half a"), 3600], "went quiet"),
        ([*says("Half a"), 0.05, "hang up"], "broke off|is down"),
        ([({"error": {"message": "overloaded"}},)], "broke off"),
        (lambda _: web.Response(text="<html>"), "broke off"),
    ],
)
async def test_each_failure_has_its_message_and_never_reaches_the_shared_model(
    world, llm, pupil, entry, told
):
    async with ModelServer() as shared:
        await world.restart(llm_base_url=shared.url, llm_model="house")
        # On a busy machine a short wait can run out before the failure arrives.
        await pupil.say(f"/model wait {1 if told == 'went quiet' else 60}")
        llm.will(entry)
        said = await pupil.say("move my quiz to nine")
    assert any(words in said for words in told.split("|")) and "21:00" in said and "rules alone" in said
    assert "Half" not in said and KEY not in said and shared.headers == [] and len(llm.requests) == 1


async def test_a_backup_takes_over(llm, pupil):
    await llm.connect(pupil, "backup ")
    llm.will(fails(500), says("From the backup."))
    told = await pupil.say("hello")
    assert "From the backup." in told and "backup model answered" in told


async def test_the_shared_model_is_named_and_capped(world, llm, learner):
    await world.restart(
        llm_base_url=llm.url, llm_model="house", llm_api_key="house-key", llm_daily_tokens=200
    )
    assert "house at 127.0.0.1" in await learner.say("hello") and await learner.say("again") == "OK."
    assert "today's share" in await learner.say("more") and "house" in await learner.say("/model")
    await world.wait(86400)
    assert await learner.say("hello") == "OK."
    await learner.tap("Disconnect")
    assert "/model" in await learner.say("Why is the sky blue?") and len(llm.requests) == 3


async def test_the_key_is_sealed_and_nothing_of_the_operators_goes_out(
    world, llm, learner, monkeypatch, caplog
):
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID", "CUSTOM_HEADERS"):
        monkeypatch.setenv(f"OPENAI_{name}", "X-Operator: operator")
    assert "deleted your message" in await llm.connect(learner)
    assert "API key" in await learner.say(f"my key is {KEY}")
    await learner.say("hello")
    assert [method for method, _ in world.api.calls].count("deleteMessage") == 2
    assert "operator" not in str(llm.headers).lower() and llm.headers[-1]["Authorization"] == f"Bearer {KEY}"
    assert not any(KEY.encode() in path.read_bytes() for path in (world.folder / "data").iterdir())
    assert KEY not in caplog.text + llm.sent + await learner.say("/trace")


async def test_a_learners_url_cannot_reach_this_machine(world, llm, pupil):
    async with ModelServer() as inner:
        port = inner.host.rpartition(":")[2]
        for host in ("127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"):
            assert "private network" in await pupil.say(f"/model http://{host}:{port}/v1 m key")
        llm.will(fails(307, Location=f"{inner.url}/chat/completions"))
        assert "no redirect" in await pupil.say("hello")
    assert inner.headers == []


def test_which_addresses_are_public():
    hidden = (
        "10.0.0.1 100.64.0.1 169.254.1.1 0.0.0.0 224.0.0.1 ::1 fd00::1 fe80::1%1 64:ff9b::a00:1 2002:7f00:1::"
    )
    assert not any(map(is_public, hidden.split())) and is_public("8.8.8.8") and is_public("2606:4700::1")


@given(st.lists(st.text(max_size=30), min_size=1, max_size=4), st.booleans())
def test_calls_are_assembled_however_they_are_cut(words, numbered):
    assembly = Assembly(False)
    for delta in calls(*(("dictionary", {"word": word}) for word in words)):
        if not numbered:
            del delta["tool_calls"][0]["index"]
        assembly.take({"choices": [{"delta": delta}]})
    assert [json.loads(call.arguments)["word"] for call in assembly.completion("").calls] == words


@given(st.integers(0, 60), st.booleans())
def test_reasoning_never_shows_wherever_the_stream_stops(cut, opened):
    assembly = Assembly(thinks_first=not opened)
    assembly.take({"choices": [{"delta": {"content": ("<think>" * opened + "secret</think>Answer")[:cut]}}]})
    assert "Answer".startswith(assembly.visible)
