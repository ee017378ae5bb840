"""/model."""

from dataclasses import replace
from typing import Any

from bot.features.models import choosing
from bot.features.models.keys import take_down
from bot.routing.declarations import Manner
from bot.routing.payloads import Payload, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn, grid
from bot.services import Services
from core.agent import connections, presets, screening
from core.agent.model import USUAL_WAIT, ModelFailure
from core.agent.presets import PRESETS
from core.chat import Incoming, bold, lines, paragraphs
from core.errors import Refusal
from core.learners import preferences
from core.learners.model import Learner

routes = Routes()

_LONGEST_WAIT = 300


class EnterKey(Payload, name="model.key"):
    preset: str


class Probe(Payload, name="probe"):
    role_and_words: str


def _connect(turn: Turn, words: list[str], role: str) -> None:
    if len(words) > 1 and not presets.needs_no_key(words[0]):
        turn.insist(take_down)
    presets.endpoint_named(words, role)
    turn.event = replace(turn.event, text="")
    turn.consult(Probe(" ".join([role, *words])))
    turn.say(turn.t("probing"))


@routes.task(Probe)
async def probe(services: Services, learner: Learner, event: Incoming, asked: Probe) -> Handler:
    role, *words = asked.role_and_words.split()
    try:
        return await choosing.try_out(services, learner, presets.endpoint_named(words, role))
    except ModelFailure as failure:
        if failure.kind == "bad-key" and (other := presets.other_region(words[0])):
            raise Refusal("model-other-region", name=other) from None
        raise Refusal(f"model-{failure.kind}") from None


def _show(turn: Turn) -> None:
    t = turn.t
    held = turn.services.models.endpoints(turn.tx, turn.learner)
    uses_shared = any(endpoint.role == "shared" for endpoint in held)
    offered = None if uses_shared else turn.services.models.shared(turn.learner)
    wait = held[0].wait if held else turn.learner.preferences.model_wait
    slot = connections.slot_to_choose_for(turn.tx, turn.learner.id)
    turn.show(
        paragraphs(
            lines(
                bold(t("model-title")),
                *(choosing.described(turn, endpoint) for endpoint in held),
                "" if held else t("model-none"),
            ),
            t("model-on-offer", model=offered.model) if offered else "",
            t("model-help", seconds=wait),
        ),
        *grid((button(name, EnterKey(name)) for name in PRESETS), 3),
        [
            turn.button("model-other", EnterKey("other")),
            turn.button("model-choose", choosing.OpenList(slot)) if slot else None,
            turn.button("model-use-shared", command("model", "shared")) if offered else None,
            turn.button("model-disconnect", command("model", "off")) if held or slot else None,
        ],
    )


def _choose(turn: Turn, **choices: Any) -> None:
    turn.learner = preferences.choose(turn.tx, turn.learner, **choices)
    _show(turn)


@routes.command("model", option="connection")
def model(turn: Turn) -> None:
    if turn.event.place:
        raise Refusal("key-in-public" if turn.argument else "private-only")
    words = turn.argument.split()
    match [word.lower() for word in words]:
        case []:
            _show(turn)
        case ["off" | "shared" as choice]:
            connections.disconnect(turn.tx, turn.learner.id)
            _choose(turn, shared_model=choice == "shared")
        case ["list", *wanted] if not screening.holds_key(turn.argument):
            choosing.list_models(turn, " ".join(wanted))
        case ["use", _] if not screening.holds_key(words[1]):
            choosing.use_model(turn, words[1])
        case ["wait", "auto"]:
            _choose(turn, model_wait=USUAL_WAIT, chose_model_wait=False)
        case ["wait", seconds]:
            _choose(
                turn, model_wait=preferences.whole_number(seconds, 1, _LONGEST_WAIT), chose_model_wait=True
            )
        case ["backup", "off"]:
            connections.drop_backup(turn.tx, turn.learner.id)
            _show(turn)
        case ["backup", *_]:
            _connect(turn, words[1:], "backup")
        case _:
            _connect(turn, words, "main")


def _ask_key(turn: Turn, form: EnterKey) -> str:
    if turn.event.place:
        raise Refusal("private-only")
    if form.preset not in PRESETS:
        return turn.t("ask-endpoint")
    _, usual_model = PRESETS[form.preset]
    key = "ask-local-model" if presets.needs_no_key(form.preset) else "ask-key"
    return turn.t(key, name=form.preset, model=usual_model)


@routes.form(EnterKey, _ask_key, manner=Manner(takes_keys=True))
def take_key(turn: Turn, text: str, form: EnterKey) -> None:
    line = f"{form.preset} {text}" if form.preset in PRESETS else text
    _connect(turn, line.split(), "main")
