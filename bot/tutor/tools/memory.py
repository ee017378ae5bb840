"""Tools for what the tutor remembers."""

from typing import Any

from bot.names import memory_text
from bot.turn import Turn
from bot.tutor.toolbox import Done, Result, tool, undoes
from core.memory import distilling, history, recall
from core.memory.store import Life, Sort, memories, of_sort, set_life


@tool(writes=True)
def remember(turn: Turn, fact: str) -> Done:
    """Remember a lasting thing about the learner, only when they ask you to. Use their own words."""
    before = {m.id: m.life for m in of_sort(turn.tx, turn.learner.id, Sort.FACT, Life.ACTIVE)}
    kept = distilling.remember(turn.tx, turn.learner, fact)
    still = {m.id for m in of_sort(turn.tx, turn.learner.id, Sort.FACT, Life.ACTIVE)}
    undo = {} if kept.id in before else {"memory_id": kept.id, "retired": sorted(before.keys() - still)}
    return Done(turn.t("remembered", text=memory_text(turn.t, kept)), undo)


@undoes(remember)
def take_back(turn: Turn, memory_id: int, retired: list[int]) -> None:
    memories.remove(turn.tx, memory_id)
    for old in memories.where(turn.tx, memories.c.id.in_(retired)):
        set_life(turn.tx, old, Life.ACTIVE)


@tool()
def recall_memories(turn: Turn, about: str) -> Any:
    """Search what you remember about the learner: facts about their life, and notable moments."""
    recollection = turn.services.recollection
    found = recollection.search(recollection.index(turn.tx, turn.learner.id), about, turn.tx.now).found
    recall.note_use(turn.tx, found)
    return [{"day": memory.evidence[-1].day, "text": memory.text} for memory in found]


@tool()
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
