"""The tutor's tools for picking phrases and adding them."""

from typing import Annotated, Any

from pydantic import Field

from bot.features.work.picks import new_to, receipt_for
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from bot.toolbox.desk import ChatDesk
from core.agent.tools import Done, Role
from core.errors import Refusal
from core.work import pick_list
from core.work.picking import Pick

routes = Routes()


@routes.tool(timeout=30, specialists=(Role.MARKING,))
async def pick_phrases(desk: ChatDesk, text: str) -> Any:
    """From an English text, the phrases and words worth learning that the learner has no card for."""
    picks, _ = await new_to(desk.services, desk.learner, text)
    return [{"text": pick.text, "meaning": pick.meaning, "sentence": pick.sentence} for pick in picks[:12]]


@routes.tool(writes=True, specialists=(Role.MARKING,))
def add_cards(
    turn: Turn,
    cards: Annotated[
        list[str], Field(min_length=1, max_length=20, description="Each is: text | meaning | sentence")
    ],
) -> Done:
    """Add several private flashcards from the learner's own work at once."""
    picks = []
    for line in cards:
        text, meaning, sentence, *_ = (*map(str.strip, line.split("|", 2)), "", "")
        picks.append(Pick(text, meaning, sentence, text))
    if not (added := pick_list.add_cards(turn.tx, turn.learner, picks, private=True)):
        raise Refusal("card-exists")
    return Done(receipt_for(turn, added), {"card_ids": added})


@routes.undoes(add_cards)
def remove_cards(turn: Turn, card_ids: list[int]) -> None:
    if kept := pick_list.take_back(turn.tx, turn.learner.id, card_ids):
        turn.say(turn.t("picks-kept", count=kept))
