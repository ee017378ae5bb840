"""Every client reaches, through a loopback proxy, a name that this machine cannot resolve."""

import asyncio
import ipaddress
import logging
import socket
import ssl
from urllib.parse import urlsplit

import discord
import httpx
import pytest
import trustme
import yarl
from aiohttp import web
from aiohttp.test_utils import TestServer
from hypothesis import given
from hypothesis import strategies as st

from adapters.discord.platform import Discord
from adapters.hosts import looks_local
from adapters.proxy.for_httpx import client_options
from adapters.proxy.route import proxy_for
from bot.running import doctor
from bot.running.logs import Redacting
from bot.running.serving import discord_gateway, work_for_discord
from bot.running.wiring import in_background
from bot.settings import Settings, load_settings
from core.chat import Outgoing, RemoteFile, Reply, Span, Token
from core.errors import Refusal, SetupError
from tests.fakes.model_server import KEY, ModelServer
from tests.fakes.people import until
from tests.fakes.proxy import PASSWORD
from tests.fakes.speech import SpeechServices, spoken


async def test_telegram_and_its_files(proxy, world):
    await world.restart(proxy=proxy.url, telegram_api_url=proxy.alias("telegram.example", world.api.url))
    person = world.on_telegram()
    await person.onboard()
    assert "1" in await person.send_file("words.csv", "front,back\nproxy,代理\n".encode())
    assert (await doctor._found("telegram", world.services)).state == doctor.OK
    assert set(proxy.asked) == {"telegram.example"}


async def test_what_is_self_hosted_goes_direct(proxy, resolver, world, llm, learner, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", proxy.url)
    resolver["gpu.school.example"] = ["127.0.0.1"]
    named = llm.url.replace("127.0.0.1", "gpu.school.example")
    await world.restart(proxy=proxy.url, llm_base_url=llm.url, llm_model="house")
    assert "OK." in await learner.say("hello")
    await world.restart(llm_allowed_hosts="gpu.school.example")
    assert "Connected" in await learner.say(f"/model {named} scripted {KEY}")
    assert proxy.asked == []


async def test_the_usual_variables_still_work(proxy, world, llm, learner, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", proxy.url)
    await world.restart(
        telegram_api_url=proxy.alias("telegram.example", world.api.url),
        llm_base_url=proxy.alias("house.example", llm.url),
        llm_model="house",
    )
    assert "OK." in await learner.say("hello")
    assert set(proxy.asked) == {"telegram.example", "house.example"}


@pytest.fixture
async def far_discord(proxy, world, monkeypatch):
    """Just enough of Discord to log in, listen, follow up and fetch. Gives the paths that were asked."""
    me = {"id": "1", "username": "mynah", "discriminator": "0", "avatar": None}
    application = {"id": "1", "name": "Mynah", "description": "", "icon": None, "owner": me, "verify_key": ""}
    application |= {"bot_public": True, "bot_require_code_grant": False}
    message = {"id": "9", "channel_id": "2", "type": 0, "content": "Hi", "author": me}
    bodies = {"/users/@me": me, "/oauth2/applications/@me": application, "/webhooks/1/secret": message}
    paths = []

    async def answer(request):
        paths.append(request.path)
        if request.path == "/gateway":
            socket = web.WebSocketResponse()
            await socket.prepare(request)
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
            async for frame in socket:
                paths.append(f"op {frame.json()['op']}")
            return socket
        response = web.json_response(bodies.get(request.path, []))
        response.charset = None
        return response

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", answer)
    async with TestServer(app, host="127.0.0.1") as server:
        root = f"http://127.0.0.1:{server.port}"
        monkeypatch.setattr("discord.http.Route.BASE", proxy.alias("discord.example", root))
        gateway = yarl.URL(proxy.alias("gateway.example", f"{root}/gateway"))
        monkeypatch.setattr("discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", gateway)
        proxy.alias("cdn.example", root)
        await world.restart(proxy=proxy.url, discord_bot_token="token")
        yield paths


async def test_discords_gateway_rest_webhooks_and_files(proxy, far_discord, world):
    async with discord_gateway(world.services) as client:
        await client.login("token")
        async with in_background(client.connect()):
            await until(lambda: "op 2" in far_discord)
        platform = Discord(client, world.clock)
        token = Token("secret", world.clock.now() + 60, False)
        assert (
            await platform.send(Outgoing("discord:5", Reply((Span("Hi"),)), token=token), 1)
        ).message_id == "9"
        assert await platform.fetch(RemoteFile("http://cdn.example/a", "a", 2)) == b"[]"
        assert set(proxy.asked) == {"discord.example", "gateway.example", "cdn.example"}
        with pytest.raises(Refusal):
            await platform.fetch(RemoteFile("http://unknown.example/a", "a", 2))


async def test_the_workers_and_doctors_discord(far_discord, world):
    assert (await doctor._found("discord", world.services)).state == doctor.OK
    async with in_background(work_for_discord(world.services, print)):
        await until(lambda: "discord" in world.services.platforms)
        assert isinstance(world.services.platforms["discord"].client.user, discord.ClientUser)
    assert far_discord.count("/users/@me") == 2


@pytest.fixture(scope="module")
def note():
    """Made before the stand-in resolver, which would keep its voice from being fetched."""
    return spoken("Good morning")


async def test_both_speech_services(note, proxy, world, monkeypatch):
    async with SpeechServices().running() as far:
        root = f"http://{far.address}"
        monkeypatch.setattr("edge_tts.communicate.WSS_URL", proxy.alias("edge.example", f"{root}/edge?t=0"))
        stt = proxy.alias("stt.example", f"{root}/v1")
        await world.restart(proxy=proxy.url, edge_tts=True, piper_voices="", stt_base_url=stt)
        assert await world.services.speaker.speak("Hello", "en", slow=False, private=False)
        far.transcript = "Good morning"
        assert (await world.services.listener.hear(note, "en", [])).transcript == "Good morning"
        far.status = 403  # edge-tts sets its clock by the refusal, and connects again.
        assert not await world.services.speaker.speak("Goodbye", "en", slow=False, private=False)
    assert proxy.asked == ["edge.example", "stt.example", "edge.example", "edge.example"]


@pytest.fixture
def tls(monkeypatch):
    """A server's side of HTTPS for the two providers, from an authority that the client trusts."""
    authority, client = trustme.CA(), ssl.create_default_context()
    server = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("provider.example", "house.example").configure_cert(server)
    authority.configure_trust(client)
    monkeypatch.setattr("adapters.llm.client._tls", lambda: client)
    return server


@pytest.mark.parametrize("scheme", ["http", "https"])
async def test_a_name_that_the_proxy_leads_inwards_gets_no_request(proxy, tls, world, learner, scheme):
    await world.restart(proxy=proxy.url)
    async with ModelServer(tls if scheme == "https" else None) as inner:
        told = await learner.say(f"/model {proxy.alias('inwards.example', inner.url)} m {KEY}")
    assert "Connected" not in told and ("https://" in told) == (scheme == "http")
    assert inner.headers == []


@pytest.mark.parametrize("answers", [[], ["198.18.0.7"], ["198.19.255.1", "fc00::7"], ["8.8.8.8"]])
async def test_a_provider_is_reached_whatever_false_answer_its_name_gets(
    proxy, resolver, tls, world, learner, answers
):
    if answers:
        resolver["provider.example"] = answers
    async with ModelServer(tls) as llm:
        await world.restart(
            proxy=proxy.url, llm_base_url=proxy.alias("house.example", llm.url), llm_model="m"
        )
        assert "OK." in await learner.say("hello")
        assert "Connected" in await learner.say(f"/model {proxy.alias('provider.example', llm.url)} m {KEY}")
        assert await learner.say("hello") == "OK."
    assert set(proxy.asked) == {"house.example", "provider.example"}


@pytest.mark.parametrize("is_proxied", [True, False])
async def test_the_guard_holds(proxy, resolver, world, learner, is_proxied):
    resolver["inner.example"] = ["10.0.0.5"]
    resolver["mixed.example"] = ["198.18.0.7", "127.0.0.1"]
    resolver["router.lan"] = resolver["nas"] = ["198.18.0.8"]
    hosts = (
        "127.0.0.1 127.0.0.1. 127.1 0x7f.1 0177.1 2130706433 [::1] [::ffff:7f00:1] 198.18.0.7 3323068423 "
        "[fc00::7] localhost LOCALHOST. a.localhost printer.local router.lan nas inner.example mixed.example"
    )
    await world.restart(proxy=proxy.url if is_proxied else None)
    async with ModelServer() as inner:
        for host in hosts.split():
            told = await learner.say(f"/model http://{host}:{urlsplit(inner.url).port}/v1 m key")
            assert "private network" in told, host
        assert "valid address" in await learner.say(
            f"/model http://0177.0.0.1:{urlsplit(inner.url).port} m k"
        )
    assert inner.headers == [] and proxy.asked == []


async def test_a_fake_address_is_connected_to_where_the_proxy_is_the_network(
    resolver, tls, learner, monkeypatch
):
    """Clash in TUN mode needs no setting. Here the tunnel is a rewritten address."""
    resolver["provider.example"] = ["198.18.0.7"]
    connect = socket.socket.connect
    tunnel = {"198.18.0.7": "127.0.0.1"}
    monkeypatch.setattr(socket.socket, "connect", lambda s, to: connect(s, (tunnel.get(to[0], to[0]), to[1])))
    async with ModelServer(tls) as llm:
        url = llm.url.replace("127.0.0.1", "provider.example")
        assert "must start with https" in await learner.say(f"/model {url.replace('https', 'http')} m {KEY}")
        assert "Connected" in await learner.say(f"/model {url} m {KEY}")
    assert llm.headers[0]["Host"].startswith("provider.example:")


async def test_a_silent_proxy_is_given_up(proxy):
    proxy.is_silent = True
    url = "http://telegram.example"
    async with (
        asyncio.timeout(60),
        httpx.AsyncClient(timeout=0.1, **client_options(url, proxy.url)) as client,
    ):
        with pytest.raises(httpx.TransportError):
            await client.get(url)


async def test_the_setting_is_read_from_the_file_and_its_password_is_never_logged(
    proxy, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text(f"MYNAH_PROXY={proxy.url}\n")
    settings = load_settings()
    record = logging.makeLogRecord(
        {"msg": f"{proxy.url} {PASSWORD} {urlsplit(proxy.url).password}", "name": "a"}
    )
    assert settings.proxy == proxy.url
    assert "word-of" not in Redacting(settings.secrets).format(record) + repr(settings)


@pytest.mark.parametrize("written", ["127.0.0.1:7890", "socks4://h:1", "http://u:secret@h:port", "http://:1"])
def test_a_wrong_proxy_is_named_and_not_quoted(written, monkeypatch):
    monkeypatch.setenv("MYNAH_PROXY", written)
    monkeypatch.setitem(Settings.model_config, "env_file", None)
    with pytest.raises(SetupError, match="MYNAH_PROXY must be") as raised:
        load_settings()
    assert "secret" not in str(raised.value)


def test_which_urls_go_through_the_proxy(monkeypatch):
    monkeypatch.setenv("NO_PROXY", ".school.example")
    direct = "localhost:8081 192.168.1.9 [::1]:80 ollama:11434 host.docker.internal gpu.school.example:8000"
    assert not any(proxy_for(f"http://{host}/v1", "proxy") for host in direct.split())
    assert all(proxy_for(f"https://{host}", "proxy") for host in ("api.telegram.org", "8.8.8.8", "1.cn"))


@given(
    st.sampled_from(
        ["127.0.0.0/8", "10.0.0.0/8", "198.18.0.0/15", "192.168.0.0/16", "100.64.0.0/10"]
    ).flatmap(lambda network: st.ip_addresses(network=network)),
    st.sampled_from(["{}", "0x{:x}", "0X{:X}", "0{:o}"]),
    st.integers(0, 3),
    st.sampled_from(["", "."]),
)
def test_a_private_address_is_local_however_it_is_spelt(address, base, whole_bytes, ending):
    numbers = [*address.packed[:whole_bytes], int.from_bytes(address.packed[whole_bytes:])]
    assert looks_local(".".join(map(base.format, numbers)) + ending)
    assert looks_local(str(ipaddress.IPv6Address(f"::ffff:{address}")))


async def test_a_proxy_that_is_down_is_named_to_the_learner(proxy, world, learner):
    await world.restart(proxy=proxy.url)
    await proxy.__aexit__()
    assert "this Mynah's proxy" in await learner.say(f"/model https://provider.example/v1 m {KEY}")
