"""The embedding model's two uses in a turn: recalling memories, and shortlisting tools."""

import asyncio
from collections.abc import Mapping
from functools import lru_cache

from adapters.language.encoder import Encoder
from core.db.engine import Database, Tx
from core.memory import recall

MOST_RECALLED = 5
_SHORTLIST = 8
_CLEAR_MATCH = 0.35


class Recollection:
    def __init__(self, db: Database, encoder: Encoder) -> None:
        self._db = db
        self.encoder = encoder
        self._indexes = recall.Indexes()
        self._embed = lru_cache(256)(encoder.embed)

    async def catch_up(self, learner_id: int, most: int) -> int:
        """Embed what is new. Returns how many there were."""
        waiting = await self._db.run(recall.unembedded, learner_id, self.encoder.name, most)
        if not (waiting and self.encoder.is_ready()):
            return 0
        vectors = await asyncio.to_thread(lambda: [(m, self.encoder.embed(m.text)) for m in waiting])
        await self._db.run(recall.store_vectors, vectors, self.encoder.name)
        return len(waiting)

    def index(self, tx: Tx, learner_id: int) -> recall.Index:
        return self._indexes.of(tx, learner_id, self.encoder.name)

    def search(self, index: recall.Index, query: str, now: float) -> recall.Recalled:
        embed = self._embed if index.held and self.encoder.is_ready() else None
        return index.search(query, MOST_RECALLED, now, embed)

    async def recall(self, learner_id: int, query: str) -> tuple[recall.Index, recall.Recalled]:
        index = await self._db.read(self.index, learner_id)
        return index, await asyncio.to_thread(self.search, index, query, self._db.clock.now())

    def shortlist(self, request: str, descriptions: Mapping[str, str]) -> list[str]:
        """All of them when there is no model, or no tool clearly fits."""
        if len(descriptions) <= _SHORTLIST or not self.encoder.is_ready():
            return list(descriptions)
        asked = self._embed(request)
        closeness = {name: float(self._embed(text) @ asked) for name, text in descriptions.items()}
        ranked = sorted(descriptions, key=lambda name: -closeness[name])
        return ranked[:_SHORTLIST] if closeness[ranked[0]] >= _CLEAR_MATCH else list(descriptions)
