"""Reads each message for its meaning, to notice danger that no phrase spells out."""

import asyncio
import logging
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from adapters.language.encoder import Encoder
from core.care.distress import InDanger, is_danger

if TYPE_CHECKING:
    from core.care.meaning import Reader

log = logging.getLogger(__name__)

_MOST_REMEMBERED, _LONGEST_REMEMBERED = 4000, 200


class Screen:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._harmless: set[str] = set()  # Many learners type the same card.

    @cached_property
    def _reader(self) -> "Reader | None":
        from core.care.meaning import Reader, Weights

        reader = Reader(self._encoder.embed, Weights.shipped())
        if not reader.knows_its_model():
            log.warning("MYNAH_EMBEDDING_MODEL is not the usual one, so danger is noticed by phrases alone")
            return None
        return reader

    def can_read(self) -> bool:
        """Waits for a model that is on the disk, since the first message may be the one that matters."""
        return self._encoder.is_ready_soon() and self._reader is not None

    def _is_alarming(self, text: str) -> bool:
        if not self.can_read() or self._reader is None:
            return False
        if not (is_alarming := self._reader.is_alarming(text)) and len(text) <= _LONGEST_REMEMBERED:
            if len(self._harmless) >= _MOST_REMEMBERED:
                self._harmless.clear()
            self._harmless.add(text)
        return is_alarming

    async def is_alarming(self, text: str) -> bool:
        if not text or self._encoder.name == "off" or text in self._harmless:
            return False
        try:
            return await asyncio.to_thread(self._is_alarming, text)
        except Exception:  # The phrases still get their turn.
            log.exception("A message could not be read for meaning")
            return False

    async def check_spoken(self, transcript: str, asked_for: Sequence[str]) -> None:
        if is_danger(transcript, alarming=await self.is_alarming(transcript), asked_for=asked_for):
            raise InDanger
