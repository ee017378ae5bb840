"""The nightly job that distils what was said into facts."""

import json

from bot.routing.payloads import Signal
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn, say_nothing
from bot.services import Services
from core.agent.replies import json_in
from core.chat import Incoming
from core.learners.model import Learner
from core.memory import distilling, nightly
from core.memory.store import Life, Sort, of_sort

routes = Routes()

_DISTIL = (
    "From a learner's messages, list lasting facts about them. Leave out passing states, daily figures, and "
    'sentences that they only ask about. Reply only with JSON: {"facts": [{"relation": "works-in|works-as|'
    'lives-in|preparing-for|likes|dislikes|note", "about": a few words, as in the known fact if it is the '
    'same one, "quote": their exact words, "replaces": the id of a known fact that it contradicts, or null}]}'
)

DISTIL = Signal("distil")


@routes.job("night")
def distil(turn: Turn) -> None:
    said = nightly.tend(turn.tx, turn.learner)
    if any(exchange.typed for exchange in said) and turn.has_model:
        turn.consult(DISTIL)
    elif said:
        distilling.from_talk(turn.tx, turn.learner, said)


@routes.task(DISTIL)
async def distil_with_model(services: Services, learner: Learner, event: Incoming) -> Handler:
    said = await services.db.read(distilling.undistilled, learner.id)
    known = await services.db.read(of_sort, learner.id, Sort.FACT, Life.ACTIVE, Life.CANDIDATE, most=40)
    asked = {
        "known": {fact.id: fact.text for fact in known},
        "messages": [exchange.typed[:400] for exchange in said if exchange.typed][-40:],
    }
    suggested = await services.models.ask(
        learner, _DISTIL, json.dumps(asked, ensure_ascii=False), 60, as_json=True
    )
    await services.db.run(distilling.from_talk, learner, said, json_in(suggested).get("facts"))
    while await services.recollection.catch_up(learner.id, 50):
        pass
    return say_nothing
