"""The tutor's tools for cards."""

from typing import Annotated, Literal

from pydantic import Field

from bot.routing.routes import Routes
from bot.routing.turn import Turn
from bot.toolbox.cards import CardName, holds_outside_text, shareable
from core.agent.tools import Done, Result, Role
from core.cards.model import tidy
from core.collection import editing
from core.errors import Refusal

routes = Routes()


@routes.tool(always_shown=True)
def search_cards(turn: Turn, query: str = "") -> Result:
    """Find the learner's flashcards by words in their text, meaning or tags."""
    found, _ = editing.search(turn.tx, turn.learner.id, query, limit=8)
    return Result(shareable(found), holds_outside_text(found))


@routes.tool(writes=True, specialists=(Role.MARKING,))
def add_card(turn: Turn, text: str, meaning: str, tags: list[str] = [], situation: str = "") -> Done:  # noqa: B006
    """Add a flashcard: the phrase to learn, and its meaning in the learner's own language."""
    studied, result = editing.add_by_hand(turn.tx, turn.learner, text, meaning)
    receipt = turn.t(f"card-{result}", text=f"{studied.card.text} — {tidy(meaning)}")
    if result == "known":
        return Done(receipt)
    if result == "merged":
        return Done(receipt, {"card_id": studied.id, "meaning": tidy(meaning)})
    editing.change(turn.tx, studied, tags=editing.split_tags(",".join(tags[:5])), situation=tidy(situation))
    return Done(receipt, {"card_id": studied.id})


@routes.undoes(add_card)
def remove_card(turn: Turn, card_id: int, meaning: str = "") -> None:
    editing.take_back(turn.tx, turn.learner.id, card_id, meaning)


@routes.tool(writes=True, specialists=())
def edit_card(
    turn: Turn,
    card: CardName,
    field: Literal["text", "meaning", "alternatives", "tags", "examples", "situation", "utility"],
    value: Annotated[str, Field(description="The whole new value, with | between several.")],
) -> Done:
    """Change or correct one field of an existing flashcard."""
    before = editing.only_match(turn.tx, turn.learner.id, card)
    after = editing.edit(turn.tx, before, field, value)
    undo = {
        "card_id": before.id,
        "field": field,
        "old": editing.as_typed(before, field),
        "new": editing.as_typed(after, field),
        "slot": before.card.slot,
    }
    return Done(
        turn.t("card-edited", text=before.card.text, field=turn.t(f"field-{field}"), value=value), undo
    )


@routes.undoes(edit_card)
def restore_card(turn: Turn, card_id: int, field: str, old: str, new: str, slot: str) -> None:
    studied = turn.card(card_id)
    if editing.as_typed(studied, field) != new:
        raise Refusal("changed-since")
    restored = editing.edit(turn.tx, studied, field, old or "-")
    if field == "text":
        editing.change(turn.tx, restored, slot=slot)
