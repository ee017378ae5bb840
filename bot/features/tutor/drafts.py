"""Shows a reply while it is being written, after the same moderation as a finished one."""

import asyncio
from contextlib import suppress

from core.agent.replies import styled
from core.agent.run import TurnModel
from core.chat import Reply
from core.ports import Platform

EVERY = 0.8
# The end is held back, so that no forbidden phrase shows in part before it can be recognised.
_HELD_BACK = 24
_TYPING_LASTS = 4


class Drafts:
    def __init__(self, platform: Platform, chat: str, number: int, model: TurnModel) -> None:
        self._platform = platform
        self._chat = chat
        self._number = number
        self._model = model
        self._latest = ""
        self._finished = asyncio.Event()
        self.message_id = ""

    def update(self, text: str) -> None:
        self._latest = text

    async def __aenter__(self) -> "Drafts":
        self._showing = asyncio.create_task(self._show())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._finished.set()
        with suppress(TimeoutError):  # One already on its way must land first, or it would be left behind.
            await asyncio.wait_for(self._showing, 3)

    async def _rest(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._finished.wait(), seconds)
        return not self._finished.is_set()

    async def _show(self) -> None:
        shown = ""
        idle = float(_TYPING_LASTS)
        wait = EVERY / 4
        while await self._rest(wait):
            text = self._latest
            wait = EVERY
            if len(text) > _HELD_BACK and text != shown:
                if await self._model.forbids(text):
                    return
                shown = text
                draft = Reply(styled(text[:-_HELD_BACK])).text
            elif not shown and (idle := idle + EVERY) > _TYPING_LASTS:
                idle = 0
                draft = ""
            else:
                continue
            self.message_id = await self._platform.preview(self._chat, self._number, draft, self.message_id)
