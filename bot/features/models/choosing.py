"""Trying a model out, and choosing another from its endpoint's own list."""

from dataclasses import replace
from urllib.parse import urlsplit

from bot.routing.payloads import Payload, button
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn, grid
from bot.services import Services
from core.agent import catalogue, connections, waits
from core.agent.model import Abilities, Endpoint, ModelFailure
from core.chat import Incoming, lines
from core.errors import Refusal
from core.learners.model import Learner

routes = Routes()

MOST_OFFERED = 12
SHOWN_ABILITIES = ("tools", "vision", "json")


class OpenList(Payload, name="model.list"):
    slot: str


class PickModel(Payload, name="model.pick"):
    slot: str
    tag: str


class FetchList(Payload, name="list-models"):
    slot: str
    word: str = ""


class TryTagged(Payload, name="pick-model"):
    slot: str
    tag: str


class TryNamed(Payload, name="use-model"):
    slot: str
    model: str


def described(turn: Turn, endpoint: Endpoint) -> str:
    t = turn.t
    host = urlsplit(endpoint.base_url).hostname or ""
    if endpoint.role == "shared":
        return t(
            "model-shared", model=endpoint.model, host=host, tokens=turn.services.settings.llm_daily_tokens
        )
    known = [name for name in SHOWN_ABILITIES if name not in endpoint.abilities.untested]
    can = [t(f"can-{name}") for name in known if getattr(endpoint.abilities, name)]
    line = t(f"model-{endpoint.role}", model=endpoint.model, host=host)
    if not can and len(known) < len(SHOWN_ABILITIES):
        return line
    return line + t("in-brackets", text=t.listed(can) or t("can-chat"))


def _report_connected(turn: Turn, endpoint: Endpoint) -> None:
    t = turn.t
    connections.connect(turn.tx, turn.learner.id, endpoint)
    connections.drop_drafts(turn.tx, turn.learner.id)
    untested = [t(f"can-{name}") for name in SHOWN_ABILITIES if name in endpoint.abilities.untested]
    wait = waits.wait_for(endpoint.abilities, waits.chosen_by(turn.learner.preferences))
    turn.say(
        lines(
            t("model-connected"),
            described(turn, endpoint),
            t("model-untested", abilities=t.listed(untested)) if untested else "",
            t("model-wait-too-short", seconds=wait) if wait < endpoint.abilities.longest_silence else "",
            t("model-sees"),
        ),
        [turn.button("model-choose", OpenList(endpoint.role))],
    )


def _offer(turn: Turn, lead: str, names: list[str], slot: str) -> None:
    buttons = (button(name[-60:], PickModel(slot, catalogue.tag_of(name))) for name in names[:MOST_OFFERED])
    more = turn.t("model-list-more", count=len(names)) if len(names) > MOST_OFFERED else ""
    turn.say(lines(lead, more), *grid(buttons, 3 if len(names) > 8 else 2))


async def _names_at(services: Services, endpoint: Endpoint) -> list[str]:
    try:
        return catalogue.chat_models(await services.models.listed(endpoint), endpoint.model)
    except ModelFailure as failure:
        has_no_list = failure.kind in ("not-found", "refused", "broken")
        raise Refusal("model-no-list" if has_no_list else f"model-{failure.kind}") from None


async def _offer_others(services: Services, endpoint: Endpoint, failure: ModelFailure) -> Handler:
    try:
        names = await _names_at(services, endpoint)
    except Refusal:
        names = []
    if not names or endpoint.model in names:
        raise failure

    def report(turn: Turn) -> None:
        slot = connections.keep_draft(turn.tx, turn.learner.id, endpoint)
        _offer(turn, turn.t("model-not-listed", model=endpoint.model), names, slot)

    return report


async def try_out(services: Services, learner: Learner, endpoint: Endpoint) -> Handler:
    """Connects it, or offers the endpoint's other models if this one is unknown there."""
    untried = replace(endpoint, abilities=Abilities(), wait=learner.preferences.model_wait)
    try:
        tried = replace(untried, abilities=await services.models.probe(untried))
    except ModelFailure as failure:
        if failure.kind in ("not-found", "refused", "denied"):
            return await _offer_others(services, untried, failure)
        raise
    return lambda turn: _report_connected(turn, tried)


def _slot_in_view(turn: Turn) -> str:
    if slot := connections.slot_to_choose_for(turn.tx, turn.learner.id):
        return slot
    raise Refusal("model-none-to-list")


def list_models(turn: Turn, word: str) -> None:
    turn.consult(FetchList(_slot_in_view(turn), word[:100]))


def use_model(turn: Turn, name: str) -> None:
    if not catalogue.is_name(name):
        raise Refusal("model-not-found")
    turn.consult(TryNamed(_slot_in_view(turn), name))
    turn.say(turn.t("probing"))


@routes.button(OpenList)
def open_list(turn: Turn, tap: OpenList) -> None:
    turn.consult(FetchList(tap.slot))


@routes.button(PickModel)
def pick(turn: Turn, tap: PickModel) -> None:
    turn.consult(TryTagged(tap.slot, tap.tag))
    turn.say(turn.t("probing"))


async def _in_slot(services: Services, learner: Learner, slot: str) -> Endpoint:
    if endpoint := await services.db.run(connections.endpoint_in, learner, slot):
        return endpoint
    raise Refusal("stale-button")


@routes.task(FetchList)
async def fetch_list(services: Services, learner: Learner, event: Incoming, asked: FetchList) -> Handler:
    listed = await _names_at(services, await _in_slot(services, learner, asked.slot))
    names = [name for name in listed if asked.word in name.lower()]
    if not names:
        raise Refusal("model-none-listed" if listed else "model-no-list")
    return lambda turn: _offer(turn, turn.t("model-list"), names, asked.slot)


async def _switch(services: Services, learner: Learner, endpoint: Endpoint, name: str) -> Handler:
    try:
        return await try_out(services, learner, replace(endpoint, model=name))
    except ModelFailure as failure:
        raise Refusal(f"model-{failure.kind}") from None


@routes.task(TryTagged)
async def try_tagged(services: Services, learner: Learner, event: Incoming, asked: TryTagged) -> Handler:
    endpoint = await _in_slot(services, learner, asked.slot)
    for name in await _names_at(services, endpoint):
        if catalogue.tag_of(name) == asked.tag:
            return await _switch(services, learner, endpoint, name)
    raise Refusal("stale-button")


@routes.task(TryNamed)
async def try_named(services: Services, learner: Learner, event: Incoming, asked: TryNamed) -> Handler:
    return await _switch(services, learner, await _in_slot(services, learner, asked.slot), asked.model)
