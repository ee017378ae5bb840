"""/mistakes."""

from dataclasses import astuple, replace
from typing import Any

from bot.features.links import ShowCard
from bot.features.study.view import returns
from bot.names import counted_errors, excerpt
from bot.routing.declarations import Manner
from bot.routing.payloads import Payload, Signal, button
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from bot.toolbox.cards import holds_outside_text, told
from core.agent.tools import Done, Result, Role
from core.cards.media import SOLUTION, is_photographed
from core.cards.model import NO_ANSWER, PROBLEM, Card
from core.chat import Text, bold, italic, lines, paragraphs, shorten
from core.collection import editing
from core.language import latex
from core.plan import mistakes as book
from core.plan.mistakes import Mistake
from core.plan.problem_details import Details, details_in
from core.review.model import StudyCard

routes = Routes()

PAGE = 5
MATERIAL = Manner(takes_material=True)

ADD_PROBLEM = Signal("mistake.add")


class MistakesPage(Payload, name="mistakes.page"):
    offset: int


class AddDetails(Payload, name="mistake.details"):
    problem: str


class AddSolution(Payload, name="mistake.solution"):
    card_id: int


def title_of(card: Card) -> str:
    if is_photographed(card):
        return f"📷 {shorten(card.situation or card.text.removeprefix('📷'), 40)}"
    return shorten(latex.readable(card.text)[0], 120)


def _entry(turn: Turn, number: int, mistake: Mistake) -> Text:
    t = turn.t
    card = mistake.studied.card
    state = mistake.studied.progress
    if card.kind == PROBLEM:
        about = [*card.tags, *card.concepts, card.cause]
    else:
        about = [t(f"error-{error}") for error in state.recent_errors]
    missed = t("times-missed", count=state.attempts - state.correct) if state.attempts > state.correct else ""
    return lines(
        [f"{number}. ", bold(title_of(card))],
        t("you-said", text=shorten(said, 120))
        if (said := mistake.last_miss and mistake.last_miss.answer)
        else "",
        italic(" · ".join(filter(None, [missed, *dict.fromkeys(about), returns(turn, state)]))),
    )


@routes.button(MistakesPage)
def turn_page(turn: Turn, tap: MistakesPage) -> None:
    t = turn.t
    page, total = book.book(turn.tx, turn.learner, PAGE, tap.offset)
    common = counted_errors(t, book.common_errors(turn.tx, turn.learner))
    listed = list(enumerate(page, tap.offset + 1))
    following = tap.offset + PAGE
    turn.show(
        paragraphs(
            lines(
                bold(t("mistakes-title", count=total)), t("mistakes-common", errors=common) if common else ""
            ),
            *(_entry(turn, number, mistake) for number, mistake in listed),
            "" if page else t("mistakes-empty"),
        ),
        [button(str(number), ShowCard(mistake.studied.id)) for number, mistake in listed],
        [
            turn.button("add-problem", ADD_PROBLEM),
            turn.button("next-page", MistakesPage(following)) if following < total else None,
        ],
    )


@routes.command("mistakes", option="problem")
def show(turn: Turn) -> None:
    if turn.argument:
        add(turn, turn.argument)
    else:
        turn_page(turn, MistakesPage(0))


def tell_kept(turn: Turn, studied: StudyCard) -> None:
    card = studied.card
    has_solution = card.solution or SOLUTION in card.media
    facts = {
        "argument-answer": "" if card.meaning == NO_ANSWER else excerpt(card.meaning, 200),
        "argument-subject": " ".join(card.tags),
        "argument-concept": " ".join(card.concepts),
        "argument-cause": card.cause,
        "field-solution": "📷" if SOLUTION in card.media else shorten(latex.readable(card.solution)[0], 60),
    }
    turn.say(
        lines(
            turn.t("problem-added", text=title_of(card)),
            *(turn.t.labelled(key, value) for key, value in facts.items() if value),
        ),
        [
            None if has_solution else turn.button("add-solution", AddSolution(card.id)),
            turn.button("edit", ShowCard(card.id)),
        ],
    )


def _save(turn: Turn, details: Details) -> None:
    tell_kept(turn, book.add_problem(turn.tx, turn.learner, *astuple(details)))


@routes.form(ADD_PROBLEM, "ask-problem", manner=MATERIAL)
def add(turn: Turn, text: str) -> None:
    _save(turn, details_in(text))


@routes.form(AddDetails, "ask-problem-details", manner=MATERIAL)
def add_details(turn: Turn, text: str, form: AddDetails) -> None:
    details = details_in("" if text.strip() == "-" else text, "answer")
    _save(turn, replace(details, problem=form.problem))


@routes.form(AddSolution, "ask-solution", manner=MATERIAL)
def add_solution(turn: Turn, text: str, form: AddSolution) -> None:
    tell_kept(turn, editing.edit(turn.tx, turn.card(form.card_id), "solution", text))


def _for_a_model(mistake: Mistake) -> dict[str, Any]:
    facts = told(mistake.studied)
    if mistake.last_miss:
        facts["they_answered"] = mistake.last_miss.answer[:200]
    if mistake.studied.card.kind == PROBLEM:
        card = mistake.studied.card
        facts |= {"cause": card.cause, "solution": card.solution[:600], "from_outside": True}
    return facts


@routes.tool(specialists=(Role.MARKING, Role.ASSESSMENT))
def mistakes(turn: Turn) -> Result:
    """What the learner keeps getting wrong: their commonest errors, and their most missed cards and
    problems.
    """
    page, total = book.book(turn.tx, turn.learner, 8)
    found = {
        "in_the_book": total,
        "errors_in_30_days": dict(book.common_errors(turn.tx, turn.learner)),
        "worst": [_for_a_model(mistake) for mistake in page if not mistake.studied.card.private],
    }
    return Result(found, holds_outside_text(mistake.studied for mistake in page))


@routes.tool(writes=True, specialists=(Role.MARKING,))
def add_mistake(
    turn: Turn,
    problem: str,
    answer: str = "",
    subject: str = "",
    concept: str = "",
    cause: str = "",
    solution: str = "",
) -> Done:
    """Add a problem that the learner got wrong to their mistake book, with its right answer, a worked
    solution and why they missed it.
    """
    studied = book.add_problem(turn.tx, turn.learner, problem, answer, subject, concept, cause, solution)
    return Done(turn.t("problem-added", text=shorten(problem, 200)), {"card_id": studied.id})


@routes.undoes(add_mistake)
def remove_problem(turn: Turn, card_id: int) -> None:
    editing.take_back(turn.tx, turn.learner.id, card_id)
