"""Running the bot, and studying in the terminal."""

import json
import sys
from dataclasses import asdict, replace
from typing import Annotated

import typer

from bot.cli.app import Limit, app, as_learner, show, with_services
from bot.features.study import lesson as lessons
from bot.features.study import quiz
from bot.features.study.stats import describe
from bot.routing.turn import Handler, Turn
from bot.running.serving import serve, serve_http
from bot.running.terminal import learner_at, sitting, system_language
from bot.running.wiring import in_background, ticking
from bot.services import Services
from bot.wording import wording
from core.collection import editing
from core.db.engine import Tx
from core.learners.model import Learner
from core.lesson import morning
from core.lesson.store import today
from core.plan.stats import stats_of
from core.quiz import flow
from core.quiz.store import Phase


def _resize(turn: Turn, **sizes: int | None) -> None:
    """For this turn only: nothing is saved."""
    chosen = turn.learner.preferences
    resized = replace(chosen.sizes, **{name: size for name, size in sizes.items() if size})
    turn.learner = replace(turn.learner, preferences=replace(chosen, sizes=resized))


async def _chat(services: Services, who: str) -> None:
    learner = await services.db.run(learner_at, who)
    async with sitting(services, who) as here:
        if sys.stdin.isatty():
            print(wording(learner.language)("terminal-help"), end="\n\n")
            await here.type("/start")
        await here.converse()


@app.command()
def run(context: typer.Context) -> None:
    """Serve the configured platforms; with no token, talk in the terminal."""

    async def work(services: Services) -> None:
        if services.settings.has_platform:
            await serve(services, lambda line: print(line, flush=True))
            return
        print(wording(system_language())("no-token"), end="\n\n")
        async with ticking(services), in_background(serve_http(services)):
            await _chat(services, context.obj)

    with_services(work)


@app.command()
def chat(context: typer.Context) -> None:
    """Talk in the terminal. Also reads piped lines."""
    with_services(lambda services: _chat(services, context.obj))


def _study(context: typer.Context, opening: Handler, *, answers: bool = True) -> None:
    def over(tx: Tx) -> bool:
        current = flow.current(tx, learner_at(tx, context.obj), tx.now)
        return not answers or current is None or current.phase in (Phase.DONE, Phase.PAUSED)

    async def work(services: Services) -> None:
        async with sitting(services, context.obj) as here:
            await here.call(opening)
            await here.converse(over)

    with_services(work)


@app.command()
def learn(
    context: typer.Context,
    theme: Annotated[str, typer.Option(help="A tag or a deck.")] = "",
    limit: Limit = None,
) -> None:
    """Show today's cards."""

    def opening(turn: Turn) -> None:
        _resize(turn, cards=limit)
        wanted = lessons.named_theme(turn, theme) if theme else None
        lessons.show_lesson(turn, morning.lesson(turn.tx, turn.learner, wanted))

    _study(context, opening, answers=False)


@app.command()
def test(context: typer.Context, limit: Limit = None) -> None:
    """Take today's quiz."""

    def opening(turn: Turn) -> None:
        _resize(turn, quiz=limit)
        day = today(turn.tx, turn.learner)
        if not day.taught and morning.hold_on(turn.tx, turn.learner, day) is None:
            lessons.show_lesson(turn)
        quiz.start_quiz(turn)

    _study(context, opening)


@app.command()
def review(context: typer.Context, limit: Limit = None) -> None:
    """Review the cards that were missed or are due."""

    def opening(turn: Turn) -> None:
        _resize(turn, review=limit)
        quiz.start_review(turn)

    _study(context, opening)


@app.command()
def add(
    context: typer.Context, text: Annotated[str, typer.Option()], meaning: Annotated[str, typer.Option()]
) -> None:
    """Add one card."""

    async def work(services: Services, learner: Learner) -> None:
        studied, result = await services.db.run(editing.add_by_hand, learner, text, meaning)
        print(wording(learner.language)(f"card-{result}", text=studied.card.text))

    as_learner(context, work)


@app.command()
def stats(
    context: typer.Context,
    top: Annotated[int, typer.Option(min=0, max=1000, help="How many top-priority cards to list.")] = 5,
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Show progress."""

    async def work(services: Services, learner: Learner) -> None:
        figures = await services.db.read(stats_of, learner, top)
        if as_json:
            listed = [editing.as_record(studied) | {"priority": studied.priority} for studied in figures.top]
            print(json.dumps(asdict(replace(figures, top=[])) | {"top": listed}, ensure_ascii=False))
        else:
            show(describe(wording(learner.language), figures))

    as_learner(context, work)
