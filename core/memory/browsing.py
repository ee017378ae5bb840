"""A learner's memories, a page at a time."""

import sqlalchemy as sa

from core.db.engine import Tx
from core.memory.store import Life, Memory, Sort, memories

_CONDITIONS = {
    "facts": (memories.c.sort == Sort.FACT, memories.c.life.in_([Life.ACTIVE, Life.CANDIDATE])),
    "episodes": (memories.c.sort != Sort.FACT, memories.c.life == Life.ACTIVE),
    "archive": (memories.c.life.in_([Life.ARCHIVED, Life.RETIRED]),),
}


def page_of(tx: Tx, learner_id: int, view: str, offset: int, most: int) -> list[Memory]:
    query = sa.select(memories.table).where(memories.c.learner_id == learner_id, *_CONDITIONS[view])
    return memories.load(tx, query.order_by(memories.c.life, memories.c.id.desc()).offset(offset).limit(most))
