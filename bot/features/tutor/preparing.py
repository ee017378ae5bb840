"""Gathers what a model needs for a turn, each slow part away from the writer."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import replace

from adapters.pictures.photos import as_part
from bot.names import skill_name
from bot.routing.routes import CATALOGUE
from bot.toolbox.desk import ChatRun
from core.agent import specialists
from core.agent.model import Message
from core.agent.run import check_running
from core.memory import recall
from core.memory.store import Memory
from core.teaching import depth, skills
from core.tutoring import briefing
from core.tutoring.background import EXPLAINING, Background, background_of

_EMBEDDED_IN_A_TURN = 10


async def _memories(run: ChatRun) -> list[Memory]:
    if run.trace.group:
        return []
    recollection = run.desk.services.recollection
    await recollection.catch_up(run.trace.learner_id, _EMBEDDED_IN_A_TURN)
    started = time.perf_counter()
    index, recalled = await recollection.recall(run.trace.learner_id, run.trace.request)
    if not index.held:
        return []
    await run.db.run(recall.note_use, recalled.found)
    await run.note("recall", recalled.stage, time.perf_counter() - started, found=len(recalled.found))
    return briefing.in_mind(index.facts, recalled.found, run.trace.at)


async def _choose_tools(run: ChatRun, known: Background) -> None:
    run.offered = briefing.tools_to_offer(run.trace, CATALOGUE.tools.values())
    if briefing.can_be_shortlisted(run.trace):
        descriptions = {tool.name: tool.description for tool in run.offered}
        closest = await asyncio.to_thread(
            run.desk.services.recollection.shortlist, run.trace.request, descriptions
        )
        run.shortlist = briefing.shortlist(run.trace, run.offered, closest, known)


async def _study_the_learner(run: ChatRun) -> Background:
    specialist = specialists.choose(run.trace.request, run.trace.source).name
    await run.db.read(check_running, run.trace)
    known = await run.db.read(background_of, run.desk.learner, replace(run.trace, specialist=specialist))
    explains = known.mastery is not None and specialist in EXPLAINING
    await run.set(
        specialist=specialist,
        skills=tuple(skill_name(run.t, skill) for skill in known.skills),
        style=skills.place_of_skill(known.skills[0]) if known.skills else 0,
        depth=depth.depth_for(known.mastery or 0) if explains else "",
        card_id=known.card.id if known.card and explains else 0,
        tainted=run.trace.tainted or any(exchange.tainted for exchange in known.earlier),
    )
    return known


async def messages_for(run: ChatRun, pictures: Sequence[bytes]) -> list[Message]:
    known = await _study_the_learner(run)
    await _choose_tools(run, known)
    text = briefing.request_text(run.trace, run.desk.event.replies_to)
    request = [{"type": "text", "text": text}, *map(as_part, pictures)] if pictures else text
    told = briefing.briefing(run.desk.learner, run.trace, known, await _memories(run))
    return [*told, {"role": "user", "content": request}]
