"""Trying a model out, and choosing another from its endpoint's own list."""

from dataclasses import replace
from urllib.parse import urlsplit

from bot.registry import button, task
from bot.services import Services
from bot.turn import Handler, Turn, grid
from core.agent import catalogue, connections, waits
from core.agent.model import Abilities, Endpoint, ModelFailure
from core.chat import Button, Incoming, lines
from core.errors import Refusal
from core.learners.model import Learner

MOST_OFFERED = 12
_SHOWN_ABILITIES = ("tools", "vision", "json")


def described(turn: Turn, endpoint: Endpoint) -> str:
    t, host = turn.t, urlsplit(endpoint.base_url).hostname or ""
    if endpoint.role == "shared":
        return t(
            "model-shared", model=endpoint.model, host=host, tokens=turn.services.settings.llm_daily_tokens
        )
    known = [name for name in _SHOWN_ABILITIES if name not in endpoint.abilities.untested]
    can = [t(f"can-{name}") for name in known if getattr(endpoint.abilities, name)]
    line = t(f"model-{endpoint.role}", model=endpoint.model, host=host)
    if not can and len(known) < len(_SHOWN_ABILITIES):
        return line
    return line + t("in-brackets", text=t("list-separator").join(can) or t("can-chat"))


def _report_connected(turn: Turn, endpoint: Endpoint) -> None:
    t = turn.t
    connections.connect(turn.tx, turn.learner.id, endpoint)
    connections.drop_drafts(turn.tx, turn.learner.id)
    untested = [t(f"can-{name}") for name in _SHOWN_ABILITIES if name in endpoint.abilities.untested]
    wait = waits.wait_for(endpoint.abilities, waits.chosen_by(turn.learner.preferences))
    turn.say(
        lines(
            t("model-connected"),
            described(turn, endpoint),
            t("model-untested", abilities=t("list-separator").join(untested)) if untested else "",
            t("model-wait-too-short", seconds=wait) if wait < endpoint.abilities.longest_silence else "",
            t("model-sees"),
        ),
        [turn.button("model-choose", "model.list", endpoint.role)],
    )


def _offer(turn: Turn, lead: str, names: list[str], slot: str) -> None:
    buttons = (
        Button(name[-60:], f"model.pick:{slot}:{catalogue.tag_of(name)}") for name in names[:MOST_OFFERED]
    )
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
    turn.consult("list-models", f"{_slot_in_view(turn)}:{word[:100]}")


def use_model(turn: Turn, name: str) -> None:
    if not catalogue.is_name(name):
        raise Refusal("model-not-found")
    turn.consult("use-model", f"{_slot_in_view(turn)}:{name}")
    turn.say(turn.t("probing"))


@button("model.list")
def list_tapped(turn: Turn) -> None:
    turn.consult("list-models", turn.part())


@button("model.pick")
def pick_tapped(turn: Turn) -> None:
    turn.consult("pick-model", turn.argument)
    turn.say(turn.t("probing"))


async def _in_slot(services: Services, learner: Learner, slot: str) -> Endpoint:
    if endpoint := await services.db.run(connections.endpoint_in, learner, slot):
        return endpoint
    raise Refusal("stale-button")


@task("list-models")
async def show_list(services: Services, learner: Learner, event: Incoming) -> Handler:
    slot, _, word = event.action.partition(":")
    listed = await _names_at(services, await _in_slot(services, learner, slot))
    if not (names := [name for name in listed if word in name.lower()]):
        raise Refusal("model-none-listed" if listed else "model-no-list")
    return lambda turn: _offer(turn, turn.t("model-list"), names, slot)


async def _switch(services: Services, learner: Learner, endpoint: Endpoint, name: str) -> Handler:
    try:
        return await try_out(services, learner, replace(endpoint, model=name))
    except ModelFailure as failure:
        raise Refusal(f"model-{failure.kind}") from None


@task("pick-model")
async def pick(services: Services, learner: Learner, event: Incoming) -> Handler:
    slot, _, tag = event.action.partition(":")
    endpoint = await _in_slot(services, learner, slot)
    for name in await _names_at(services, endpoint):
        if catalogue.tag_of(name) == tag:
            return await _switch(services, learner, endpoint, name)
    raise Refusal("stale-button")


@task("use-model")
async def use(services: Services, learner: Learner, event: Incoming) -> Handler:
    slot, _, name = event.action.partition(":")
    return await _switch(services, learner, await _in_slot(services, learner, slot), name)
