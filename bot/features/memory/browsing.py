"""/memory."""

from collections.abc import Sequence
from typing import Literal, get_args

from bot.names import memory_text, way_name
from bot.routing.payloads import Payload, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn, grid
from bot.services import Services
from core.chat import Button, Incoming, Text, bold, italic, lines, paragraphs, shorten
from core.learners.model import Learner
from core.memory import distilling, facts, procedures
from core.memory.browsing import page_of
from core.memory.procedures import Procedure
from core.memory.store import Life, Memory, Sort, of_sort, own

routes = Routes()

PAGE = 6
View = Literal["facts", "episodes", "archive", "ways"]


class MemoryPage(Payload, name="memory.page"):
    view: View
    offset: int


class SearchMemory(Payload, name="search-memory"):
    query: str


class ShowMemory(Payload, name="memory.item"):
    memory_id: int


class EditMemory(Payload, name="memory.edit"):
    memory_id: int


class ForgetMemory(Payload, name="memory.forget"):
    memory_id: int


class Unlearn(Payload, name="memory.unlearn"):
    procedure_id: int


def _tabs(turn: Turn, shown: View | None) -> list[Button]:
    return [turn.button(f"memory-{view}", MemoryPage(view, 0)) for view in get_args(View) if view != shown]


def _evidence(turn: Turn, memory: Memory, most: int) -> Text:
    told = []
    for evidence in memory.evidence[-most:]:
        quote = "" if evidence.quote == memory.text else evidence.quote
        told.append(italic(f"{turn.t.day(evidence.day)} {quote}".strip()))
    return lines(*told)


def _headline(turn: Turn, memory: Memory) -> str:
    life = "" if memory.life == Life.ACTIVE else turn.t("in-brackets", text=turn.t(f"life-{memory.life}"))
    return shorten(memory_text(turn.t, memory), 300) + life


def _list(turn: Turn, found: Sequence[Memory], page: MemoryPage | None) -> None:
    """With no page, these are what a search found."""
    offset = page.offset if page else 0
    listed = list(enumerate(found[:PAGE], offset + 1))
    title = turn.t(f"memory-{page.view}" if page else "memory-found")
    turn.show(
        paragraphs(
            bold(f"🧠 {title}"),
            *(lines(f"{n}. {_headline(turn, memory)}", _evidence(turn, memory, 2)) for n, memory in listed),
            turn.t("memory-help" if listed else "memory-empty"),
        ),
        *grid((button(str(n), ShowMemory(memory.id)) for n, memory in listed), 3),
        _tabs(turn, page.view if page else None),
        [
            turn.button("next-page", MemoryPage(page.view, offset + PAGE))
            if page and len(found) > PAGE
            else None
        ],
    )


@routes.command("memory", option="search")
def show(turn: Turn) -> None:
    if turn.argument:
        turn.consult(SearchMemory(turn.argument))
    else:
        turn_page(turn, MemoryPage("facts", 0))


@routes.task(SearchMemory)
async def search(services: Services, learner: Learner, event: Incoming, asked: SearchMemory) -> Handler:
    _, recalled = await services.recollection.recall(learner.id, asked.query)
    return lambda turn: _list(turn, recalled.found, None)


@routes.button(MemoryPage)
def turn_page(turn: Turn, tap: MemoryPage) -> None:
    if tap.view == "ways":
        _show_ways(turn)
    else:
        _list(turn, page_of(turn.tx, turn.learner.id, tap.view, tap.offset, PAGE + 1), tap)


def _show_item(turn: Turn, memory: Memory) -> None:
    near = facts.linked(memory, of_sort(turn.tx, turn.learner.id, Sort.FACT, Life.ACTIVE))[:3]
    turn.show(
        paragraphs(
            lines(bold(_headline(turn, memory)), _evidence(turn, memory, 5)),
            lines(*(f"↔ {memory_text(turn.t, other)}" for other in near)),
            turn.t("forget-explained"),
        ),
        [
            turn.button("edit", EditMemory(memory.id)),
            turn.button("forget-it", ForgetMemory(memory.id)),
            turn.button("previous-page", command("memory")),
        ],
    )


@routes.button(ShowMemory)
def show_item(turn: Turn, tap: ShowMemory) -> None:
    _show_item(turn, own(turn.tx, turn.learner.id, tap.memory_id))


def _ask_wording(turn: Turn, form: EditMemory) -> str:
    return turn.t("ask-memory", text=memory_text(turn.t, own(turn.tx, turn.learner.id, form.memory_id)))


@routes.form(EditMemory, _ask_wording)
def edit(turn: Turn, text: str, form: EditMemory) -> None:
    memory = own(turn.tx, turn.learner.id, form.memory_id)
    _show_item(turn, distilling.reword(turn.tx, turn.learner, memory, text))


@routes.button(ForgetMemory)
def forget(turn: Turn, tap: ForgetMemory) -> None:
    facts.forget(turn.tx, own(turn.tx, turn.learner.id, tap.memory_id))
    turn.show(turn.t("memory-forgotten"), [turn.button("previous-page", command("memory"))])


def _way(turn: Turn, tried: Procedure) -> str:
    t = turn.t
    told = t(
        "way-record",
        specialist=t(f"specialist-{tried.specialist}"),
        way=way_name(turn.tx, t, tried, tried.way),
        worked=tried.worked,
        tried=tried.worked + tried.failed,
    )
    if tried.retired:
        told += t(
            "in-brackets", text=t("way-retired", way=way_name(turn.tx, t, tried, tried.replacement or ""))
        )
    return told


def _show_ways(turn: Turn) -> None:
    listed = list(enumerate(procedures.of(turn.tx, turn.learner.id)[:10], 1))
    told = lines(*(f"{n}. {_way(turn, tried)}" for n, tried in listed))
    turn.show(
        paragraphs(bold(f"🧠 {turn.t('memory-ways')}"), told or turn.t("no-ways")),
        *grid((button(f"🗑 {n}", Unlearn(tried.id)) for n, tried in listed), 5),
        _tabs(turn, "ways"),
    )


@routes.button(Unlearn)
def unlearn(turn: Turn, tap: Unlearn) -> None:
    procedures.unlearn(turn.tx, turn.learner.id, tap.procedure_id)
    _show_ways(turn)
