"""The tutor's tools for what it remembers."""

from collections.abc import Iterable
from typing import Any

from bot.names import memory_text
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from bot.toolbox.desk import ChatDesk
from core.agent.tools import Done, Result
from core.memory import distilling, facts, history, recall
from core.memory.store import Life, Memory, Sort, of_sort

routes = Routes()


def _active_facts(turn: Turn) -> set[int]:
    return {fact.id for fact in of_sort(turn.tx, turn.learner.id, Sort.FACT, Life.ACTIVE)}


@routes.tool(writes=True)
def remember(turn: Turn, fact: str) -> Done:
    """Remember a lasting thing about the learner, only when they ask you to. Use their own words."""
    before = _active_facts(turn)
    kept = distilling.remember(turn.tx, turn.learner, fact)
    receipt = turn.t("remembered", text=memory_text(turn.t, kept))
    if kept.id in before:
        return Done(receipt)
    return Done(receipt, {"memory_id": kept.id, "retired": sorted(before - _active_facts(turn))})


@routes.undoes(remember)
def take_back(turn: Turn, memory_id: int, retired: list[int]) -> None:
    facts.take_back(turn.tx, memory_id, retired)


def as_listed(found: Iterable[Memory]) -> list[dict[str, Any]]:
    return [{"day": memory.evidence[-1].day, "text": memory.text} for memory in found]


@routes.tool()
async def recall_memories(desk: ChatDesk, about: str) -> Any:
    """Search what you remember about the learner: facts about their life, and notable moments."""
    _, recalled = await desk.services.recollection.recall(desk.learner.id, about)
    await desk.services.db.run(recall.note_use, recalled.found)
    return as_listed(recalled.found)


@routes.tool()
def search_history(turn: Turn, words: str) -> Result:
    """Search your earlier conversations with the learner by keywords."""
    found = history.search(turn.tx, turn.learner.id, words, 5)
    listed = [
        {
            "day": turn.learner.day(e.at),
            "from_outside": e.tainted,
            "they": e.request[:300],
            "you": e.reply[:500],
        }
        for e in found
    ]
    return Result(listed, from_outside=any(exchange.tainted for exchange in found))
