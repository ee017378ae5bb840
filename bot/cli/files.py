"""Subcommands that read or write a file."""

import asyncio
import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from adapters.decks import export
from adapters.decks.table import read_rows
from adapters.speech.listeners import LocalListener
from bot.cli.app import app, as_learner, configured, read_file, show
from bot.cli.grade import grade_lines
from bot.commands import transfer
from bot.services import Services, make_listener
from bot.wording import wording
from core.cards import importing
from core.learners.model import Learner


@app.command("import")
def import_(
    context: typer.Context,
    file: Path,
    report: Annotated[Path | None, typer.Option(help="Write every line's outcome to this CSV file.")] = None,
) -> None:
    """Import cards from a CSV or TSV file."""

    async def work(services: Services, learner: Learner) -> None:
        t, rows = wording(learner.language), read_rows(read_file(file))
        with Progress(console=Console(stderr=True)) as progress:
            bar = progress.add_task(t("import-progress"), total=1)
            name = transfer.deck_name_for(file.name)
            staged = await importing.stage(
                services.db, learner, name, rows, lambda s: progress.update(bar, completed=s)
            )
            await services.db.run(importing.publish, learner, staged)
            progress.update(bar, completed=1)
        show(transfer.describe(t, staged, most=20))
        if report:
            report.write_bytes(transfer.full_report(t, staged))
        elif max(staged.count("merged"), staged.count("skipped")) > 20:
            print(t("report-option"))

    as_learner(context, work)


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

    as_learner(context, work)


@app.command()
def grade(file: Path) -> None:
    """Grade JSON Lines of prompt, expected, and answer or audio; - reads standard input."""
    settings = configured()

    async def all_graded() -> bool:
        whole = True
        async for result in grade_lines(read_file(file), make_listener(settings), file.parent):
            print(json.dumps(result, ensure_ascii=False), flush=True)
            if "error" in result:
                whole = False
                print(result["error"], file=sys.stderr)
        return whole

    raise typer.Exit(0 if asyncio.run(all_graded()) else 1)


@app.command()
def fetch() -> None:
    """Fetch the speech model now, so that the first voice note need not wait for it."""
    if isinstance(listener := make_listener(configured()), LocalListener):
        listener.load()
    print("Ready.")
