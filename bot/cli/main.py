"""The `mynah` command."""

import asyncio
import io
import json
import sys
from collections.abc import Awaitable, Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from adapters.decks import export
from adapters.decks.cells import check_size
from adapters.decks.table import read_rows
from adapters.speech.listeners import LocalListener
from adapters.terminal.platform import LOCAL_LEARNER
from bot.app import open_services, ticking
from bot.cli.grade import grade_lines
from bot.cli.terminal import learner_at, sitting, system_language
from bot.commands import learn as lessons
from bot.commands import quiz, transfer
from bot.commands.stats import describe
from bot.logs import configure_logging
from bot.serve import serve
from bot.services import Services, make_listener
from bot.settings import Settings, load_settings
from bot.turn import Handler, Turn
from bot.wording import wording
from core.cards import editing, importing
from core.chat import Reply, Text, spans_of
from core.db.engine import Tx
from core.errors import Refusal, SetupError
from core.learners.model import Learner
from core.lesson import morning
from core.lesson.store import today
from core.quiz import flow
from core.quiz.store import Phase
from core.review.stats import stats_of

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
Limit = Annotated[
    int | None, typer.Option(min=1, max=200, help="How many cards, in place of the usual number.")
]


@app.callback()
def options(
    context: typer.Context,
    learner: Annotated[str, typer.Option(help="Act for this person, as telegram:ID.")] = LOCAL_LEARNER,
) -> None:
    """Mynah, a study companion."""
    context.obj = learner


def _settings() -> Settings:
    settings = load_settings()
    configure_logging(settings.log_level, settings.secrets)
    return settings


def _with_services(work: Callable[[Services], Awaitable[None]]) -> None:
    settings = _settings()

    async def opened() -> None:
        with open_services(settings) as services:
            await work(services)

    asyncio.run(opened())


def _as_learner(context: typer.Context, work: Callable[[Services, Learner], Awaitable[None]]) -> None:
    async def found(services: Services) -> None:
        await work(services, await services.db.run(learner_at, context.obj))

    _with_services(found)


def _print(text: Text) -> None:
    print(Reply(spans_of(text)).text)


def _read(file: Path) -> bytes:
    if str(file) == "-":
        return sys.stdin.buffer.read(importing.MOST_BYTES + 1)
    check_size(file.stat().st_size)
    return file.read_bytes()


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
        async with ticking(services):
            await _chat(services, context.obj)

    _with_services(work)


@app.command()
def chat(context: typer.Context) -> None:
    """Talk in the terminal. Also reads piped lines."""
    _with_services(lambda services: _chat(services, context.obj))


def _study(context: typer.Context, opening: Handler, *, answers: bool = True) -> None:
    def over(tx: Tx) -> bool:
        current = flow.current(tx, learner_at(tx, context.obj), tx.now)
        return not answers or current is None or current.phase in (Phase.DONE, Phase.PAUSED)

    async def work(services: Services) -> None:
        async with sitting(services, context.obj) as here:
            await here.call(opening)
            await here.converse(over)

    _with_services(work)


@app.command()
def learn(
    context: typer.Context,
    theme: Annotated[str, typer.Option(help="A tag or a deck.")] = "",
    limit: Limit = None,
) -> None:
    """Show today's cards."""

    def opening(turn: Turn) -> None:
        _resize(turn, cards=limit)
        turn.argument = theme
        lessons.learn(turn)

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

    _as_learner(context, work)


@app.command()
def stats(
    context: typer.Context,
    top: Annotated[int, typer.Option(min=0, max=1000, help="How many top-priority cards to list.")] = 5,
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Show progress."""

    async def work(services: Services, learner: Learner) -> None:
        figures = await services.db.run(stats_of, learner, top)
        if as_json:
            listed = [editing.as_record(studied) | {"priority": studied.priority} for studied in figures.top]
            print(json.dumps(asdict(replace(figures, top=[])) | {"top": listed}, ensure_ascii=False))
        else:
            _print(describe(wording(learner.language), figures))

    _as_learner(context, work)


@app.command("import")
def import_(
    context: typer.Context,
    file: Path,
    report: Annotated[Path | None, typer.Option(help="Write every line's outcome to this CSV file.")] = None,
) -> None:
    """Import cards from a CSV or TSV file."""

    async def work(services: Services, learner: Learner) -> None:
        t, rows = wording(learner.language), read_rows(_read(file))
        with Progress(console=Console(stderr=True)) as progress:
            bar = progress.add_task(t("import-progress"), total=1)
            name = transfer.deck_name_for(file.name)
            staged = await importing.stage(
                services.db, learner, name, rows, lambda s: progress.update(bar, completed=s)
            )
            await services.db.run(importing.publish, learner, staged)
            progress.update(bar, completed=1)
        _print(transfer.describe(t, staged, most=20))
        if report:
            report.write_bytes(transfer.full_report(t, staged))
        elif max(staged.count("merged"), staged.count("skipped")) > 20:
            print(t("report-option"))

    _as_learner(context, work)


@app.command("export")
def export_(context: typer.Context, file: Path) -> None:
    """Export cards and progress: CSV, .tsv, or JSON Lines for .jsonl and for - (standard output)."""

    async def work(services: Services, learner: Learner) -> None:
        records, ending = await transfer.card_records(services.db, learner), file.suffix.lower()
        if str(file) == "-":
            sys.stdout.buffer.write(export.as_json_lines(records))
            return
        separator = "\t" if ending == ".tsv" else ","
        file.write_bytes(
            export.as_json_lines(records) if ending == ".jsonl" else export.as_csv(records, separator)
        )
        print(wording(learner.language)("exported", count=len(records)))

    _as_learner(context, work)


@app.command()
def grade(file: Path) -> None:
    """Grade JSON Lines of prompt, expected, and answer or audio; - reads standard input."""
    settings = _settings()

    async def all_graded() -> bool:
        whole = True
        async for result in grade_lines(_read(file), make_listener(settings), file.parent):
            print(json.dumps(result, ensure_ascii=False), flush=True)
            if "error" in result:
                whole = False
                print(result["error"], file=sys.stderr)
        return whole

    raise typer.Exit(0 if asyncio.run(all_graded()) else 1)


@app.command()
def fetch() -> None:
    """Fetch the speech model now, so that the first voice note need not wait for it."""
    if isinstance(listener := make_listener(_settings()), LocalListener):
        listener.load()
    print("Ready.")


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8-sig" if stream is sys.stdin else "utf-8", errors="replace")
    try:
        app()
    except SetupError as fault:
        sys.exit(str(fault))
    except Refusal as refusal:
        sys.exit(wording(system_language()).refusal(refusal))
    except OSError as failure:
        sys.exit(f"{failure.filename or 'mynah'}: {failure.strerror}")
