"""/memory, and the nightly job that distils it."""

import json
from collections.abc import Sequence

import sqlalchemy as sa

from bot.commands import feedback
from bot.names import memory_text
from bot.registry import button, command, form, job, task
from bot.services import Services
from bot.turn import Handler, Turn, grid
from core.agent.replies import json_in
from core.chat import Button, Incoming, Text, bold, italic, lines, paragraphs, shorten
from core.learners.model import Learner
from core.memory import distilling, facts, history, procedures, recall
from core.memory.store import Life, Memory, Sort, memories, of_sort, own

PAGE = 6
_DISTIL = (
    "From a learner's messages, list lasting facts about them. Leave out passing states, daily figures, and "
    'sentences that they only ask about. Reply only with JSON: {"facts": [{"relation": "works-in|works-as|'
    'lives-in|preparing-for|likes|dislikes|note", "about": a few words, as in the known fact if it is the '
    'same one, "quote": their exact words, "replaces": the id of a known fact that it contradicts, or null}]}'
)
_VIEWS = {
    "facts": (memories.c.sort == Sort.FACT, memories.c.life.in_([Life.ACTIVE, Life.CANDIDATE])),
    "episodes": (memories.c.sort != Sort.FACT, memories.c.life == Life.ACTIVE),
    "archive": (memories.c.life.in_([Life.ARCHIVED, Life.RETIRED]),),
}


def _tabs(turn: Turn, shown: str) -> list[Button]:
    return [
        turn.button(f"memory-{view}", "memory.page", view, 0) for view in (*_VIEWS, "ways") if view != shown
    ]


def _evidence(turn: Turn, memory: Memory, most: int) -> Text:
    return lines(
        *(
            italic(f"{turn.t.day(e.day)} {e.quote * (e.quote != memory.text)}".strip())
            for e in memory.evidence[-most:]
        )
    )


def _headline(turn: Turn, memory: Memory) -> str:
    life = "" if memory.life == Life.ACTIVE else turn.t("in-brackets", text=turn.t(f"life-{memory.life}"))
    return shorten(memory_text(turn.t, memory), 300) + life


def _list(turn: Turn, view: str, found: Sequence[Memory], offset: int = 0) -> None:
    listed = list(enumerate(found[:PAGE], offset + 1))
    turn.show(
        paragraphs(
            bold(f"🧠 {turn.t(f'memory-{view}')}"),
            *(lines(f"{n}. {_headline(turn, memory)}", _evidence(turn, memory, 2)) for n, memory in listed),
            turn.t("memory-help" if listed else "memory-empty"),
        ),
        *grid((Button(str(n), f"memory.item:{memory.id}") for n, memory in listed), 3),
        _tabs(turn, view),
        [turn.button("next-page", "memory.page", view, offset + PAGE) if len(found) > PAGE else None],
    )


def _page(turn: Turn, view: str, offset: int) -> None:
    query = sa.select(memories.table).where(memories.c.learner_id == turn.learner.id, *_VIEWS[view])
    _list(
        turn,
        view,
        memories.load(
            turn.tx, query.order_by(memories.c.life, memories.c.id.desc()).offset(offset).limit(PAGE + 1)
        ),
        offset,
    )


@command("memory", option="search")
def show(turn: Turn) -> None:
    if turn.argument:
        recollection = turn.services.recollection
        _list(
            turn,
            "found",
            recollection.search(
                recollection.index(turn.tx, turn.learner.id), turn.argument, turn.tx.now
            ).found,
        )
    else:
        _page(turn, "facts", 0)


@button("memory.page")
def turn_page(turn: Turn) -> None:
    _page(turn, turn.part(), turn.number(1)) if turn.part() in _VIEWS else _show_ways(turn)


def _tapped(turn: Turn) -> Memory:
    return own(turn.tx, turn.learner.id, turn.number())


def _show_item(turn: Turn, memory: Memory) -> None:
    near = facts.linked(memory, of_sort(turn.tx, turn.learner.id, Sort.FACT, Life.ACTIVE))[:3]
    turn.show(
        paragraphs(
            lines(bold(_headline(turn, memory)), _evidence(turn, memory, 5)),
            lines(*(f"↔ {memory_text(turn.t, other)}" for other in near)),
            turn.t("forget-explained"),
        ),
        [
            turn.button("edit", "memory.edit", memory.id),
            turn.button("forget-it", "memory.forget", memory.id),
            turn.button("previous-page", "memory"),
        ],
    )


@button("memory.item")
def show_item(turn: Turn) -> None:
    _show_item(turn, _tapped(turn))


@form("memory.edit", lambda turn: turn.t("ask-memory", text=memory_text(turn.t, _tapped(turn))))
def edit(turn: Turn, text: str) -> None:
    _show_item(turn, distilling.reword(turn.tx, turn.learner, _tapped(turn), text))


@button("memory.forget")
def forget(turn: Turn) -> None:
    facts.forget(turn.tx, _tapped(turn))
    turn.show(turn.t("memory-forgotten"), [turn.button("previous-page", "memory")])


def _show_ways(turn: Turn) -> None:
    t, known = turn.t, procedures.of(turn.tx, turn.learner.id)[:10]
    told = (
        f"{n}. "
        + t(
            "way-record",
            specialist=t(f"specialist-{p.specialist}"),
            way=feedback.way_name(turn, p.sort, p.way),
            worked=p.worked,
            tried=p.worked + p.failed,
        )
        + (
            t("in-brackets", text=t("way-retired", way=feedback.way_name(turn, p.sort, p.replacement or "")))
            if p.retired
            else ""
        )
        for n, p in enumerate(known, 1)
    )
    turn.show(
        paragraphs(bold(f"🧠 {t('memory-ways')}"), lines(*told) or t("no-ways")),
        *grid((Button(f"🗑 {n}", f"memory.unlearn:{p.id}") for n, p in enumerate(known, 1)), 5),
        _tabs(turn, "ways"),
    )


@button("memory.unlearn")
def unlearn(turn: Turn) -> None:
    table = procedures.procedures
    table.remove_where(turn.tx, table.c.id == turn.number(), table.c.learner_id == turn.learner.id)
    _show_ways(turn)


@job("night")
def distil(turn: Turn) -> None:
    tx, learner = turn.tx, turn.learner
    away = (turn.today - learner.seen_day).days if learner.seen_day else 0
    said = distilling.undistilled(tx, learner.id)
    if away > 2 and turn.today.weekday() and not said:
        return  # Nothing is new, so once a week is enough.
    distilling.from_reviews(tx, learner)
    procedures.score_by_later_answers(tx, learner.id)
    history.roll(tx, learner)
    recall.archive_sunken(tx, learner.id)
    if any(exchange.typed for exchange in said) and turn.services.models.serves(tx, learner):
        turn.consult("distil")
    else:
        distilling.from_talk(tx, learner, said)


@task("distil")
async def distil_with_model(services: Services, learner: Learner, event: Incoming) -> Handler:
    said = await services.db.run(distilling.undistilled, learner.id)
    known = await services.db.run(of_sort, learner.id, Sort.FACT, Life.ACTIVE, Life.CANDIDATE, most=40)
    asked = {
        "known": {fact.id: fact.text for fact in known},
        "messages": [e.typed[:400] for e in said if e.typed][-40:],
    }
    suggested = await services.models.ask(
        learner, _DISTIL, json.dumps(asked, ensure_ascii=False), 60, as_json=True
    )
    await services.db.run(distilling.from_talk, learner, said, json_in(suggested).get("facts"))
    while await services.recollection.catch_up(learner.id, 50):
        pass
    return lambda turn: None
