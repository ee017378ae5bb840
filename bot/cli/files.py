"""Subcommands that read or write a file."""

import json
import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import Progress

from adapters.decks.choosing import Ambiguous, Choices
from adapters.decks.guessing import Reading, read_with_care
from adapters.decks.reading import size_limit
from adapters.decks.running_text import RunningText
from adapters.ecdict import SOURCE as ECDICT_SOURCE
from adapters.ecdict import Dictionary
from adapters.language.tagger import GrammarModel
from adapters.scene_files import BUILT_IN, SceneFiles, Shelf
from adapters.speech.listeners import LocalListener
from bot.cli.app import app, as_learner, configured, read_file, show
from bot.cli.check import check_lines
from bot.cli.grade import grade_lines
from bot.features.cards import import_report
from bot.features.cards.exporting import exported
from bot.features.cards.importing import deck_name_for
from bot.running import loop
from bot.services import Services, make_listener, make_speaker
from bot.services.text_models import TextModels
from bot.wording import Wording, wording
from core.accounts.archive.model import Archive
from core.accounts.archive.unpacking import take_in
from core.chat import Reply, spans_of
from core.collection import importing, receipts, undoing
from core.collection.importing import Guess
from core.collection.languages import parse_pair
from core.errors import Refusal, SetupError
from core.learners.model import Learner


def _read_asking(
    t: Wording, read: Callable[[Choices], Reading | Archive], columns: list[str]
) -> Reading | Archive:
    choices = {given.rpartition("=")[0]: given.rpartition("=")[2] for given in columns}
    while True:
        try:
            return read(choices)
        except RunningText:
            raise SetupError(t("running-text-option")) from None
        except Ambiguous as doubt:
            question = Reply(spans_of(import_report.question_about(t, doubt))).text
            if not sys.stdin.isatty():
                raise SetupError(f"{question}\n{t('columns-option')}") from None
            choices[doubt.subject] = input(f"{question} ")


def _confirm(t: Wording, reading: Reading, *, yes: bool) -> None:
    preview = Reply(spans_of(import_report.preview(t, reading))).text
    if Guess.LANGUAGES in reading.guesses:
        preview += f"\n\n{t('languages-option')}"
    if yes or not (reading.needs_an_answer or sys.stdin.isatty()):
        print(f"{preview}\n", file=sys.stderr)
    elif not sys.stdin.isatty():
        raise SetupError(f"{preview}\n\n{t('yes-option')}")
    elif not typer.confirm(f"{preview}\n\n{t('is-it-read-rightly')}"):
        raise SetupError(t("import-declined"))


def _read_deck_file(file: Path) -> bytes:
    with nullcontext(sys.stdin.buffer) if str(file) == "-" else file.open("rb") as stream:
        limit = size_limit(start := stream.read(400))
        if (file.is_file() and file.stat().st_size > limit) or len(
            content := start + stream.read(limit)
        ) > limit:
            raise Refusal("file-too-big", limit=limit // 2**20)
    return content


@app.command("import")
def import_(
    context: typer.Context,
    file: Path,
    report: Annotated[Path | None, typer.Option(help="Write every line's outcome to this CSV file.")] = None,
    columns: Annotated[
        list[str] | None, typer.Option(help="The text's and the meaning's: 1,3 or NOTE_TYPE=Word,Meaning.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Accept whatever had to be guessed.")] = False,
    languages: Annotated[str, typer.Option(help="The text's and the meaning's: es,en.")] = "",
) -> None:
    """Import an Anki package, a table, a word list or a Mynah archive."""

    async def work(services: Services, learner: Learner) -> None:
        t, name = wording(learner.language), deck_name_for(file.name)
        given = parse_pair(languages) if languages else None
        read = partial(
            read_with_care, _read_deck_file(file), look_up=services.look_up_for(learner), given=given
        )
        if isinstance(found := _read_asking(t, read, columns or []), Archive):
            count, _ = await take_in(services.db, learner, found, name)
            print(t("archive-imported", count=count))
            return
        if found.guesses and found.cards:
            _confirm(t, found, yes=yes)
        with Progress(console=Console(stderr=True)) as progress:
            bar = progress.add_task(t("import-progress"), total=1)
            staged = await importing.stage(
                services.db, learner, name, found.rows, lambda s: progress.update(bar, completed=s)
            )
            staged.word_decks.clear()  # `mynah learn` and `test` teach it, until /words takes it up.
            await services.db.run(importing.publish, learner, staged)
            progress.update(bar, completed=1)
        show(import_report.describe(t, staged, most=20))
        if report:
            report.write_bytes(import_report.full_report(t, staged))
        elif max(staged.count("merged"), staged.count("skipped")) > 20:
            print(t("report-option"))

    as_learner(context, work)


@app.command()
def undo_import(
    context: typer.Context,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Even if its cards have been answered since.")
    ] = False,
) -> None:
    """Take back the latest import. Run it again for the one before."""

    async def work(services: Services, learner: Learner) -> None:
        t = wording(learner.language)
        [(latest, _, _)] = await services.db.run(receipts.latest, learner.id) or [(0, 0, "")]
        receipt = await services.db.read(receipts.held, learner.id, latest)
        if not yes and (answered := await services.db.read(undoing.answered_since, receipt)):
            raise SetupError(
                f"{t('undo-loses-answers', name=receipt.name, count=answered)} {t('undo-option')}"
            )
        await undoing.undo(services.db, receipt)
        print(t("import-undone", name=receipt.name, count=len(receipt.traces.card_ids)))

    as_learner(context, work)


@app.command("export")
def export_(context: typer.Context, file: Path) -> None:
    """Export by the ending: .csv, .tsv, .apkg, .json (a whole archive), or .jsonl and - (JSON Lines)."""

    async def work(services: Services, learner: Learner) -> None:
        content, count = await exported(
            services.db, learner, "jsonl" if str(file) == "-" else file.suffix.lower()[1:]
        )
        if str(file) == "-":
            sys.stdout.buffer.write(content)
        else:
            file.write_bytes(content)
            print(wording(learner.language)("exported", count=count))

    as_learner(context, work)


def _printed(result: dict[str, Any]) -> bool:
    """Whether the line could be read."""
    print(json.dumps(result, ensure_ascii=False), flush=True)
    if "error" in result:
        print(result["error"], file=sys.stderr)
    return "error" not in result


@app.command()
def check(file: Path) -> None:
    """Find and correct errors in English, a sentence to a line; - reads standard input."""
    model = GrammarModel(configured().grammar_base)
    content = read_file(file)
    if not model.load():
        print("Without the grammar model, rules find few errors and correct only spelling.", file=sys.stderr)
    outcomes = [_printed(result) for result in check_lines(content, model.tag if model.load() else None)]
    raise typer.Exit(0 if all(outcomes) else 1)


@app.command()
def grade(file: Path) -> None:
    """Grade JSON Lines of prompt, expected, and answer or audio; - reads standard input."""
    settings = configured()

    async def all_graded() -> bool:
        whole = True
        async for result in grade_lines(
            read_file(file), make_listener(settings), TextModels.of(settings), file.parent
        ):
            whole &= _printed(result)
        return whole

    raise typer.Exit(0 if loop.run(all_graded()) else 1)


@app.command()
def scenes(files: Annotated[list[Path] | None, typer.Argument()] = None) -> None:
    """Check scene files. With none, list the scenes on offer, and say where to add your own."""
    shelf = Shelf({}, {})
    if files:
        shelf.add(files)
    else:
        kept = SceneFiles(configured().scenes_folder)
        shelf = kept.shelf()
        print(f"Mynah's own are in {BUILT_IN}. Put yours in {kept.folder.resolve()}.", file=sys.stderr)
    for scene in shelf.scenes.values():
        print(
            scene.key,
            scene.title.en,
            scene.title.zh,
            f"{len(scene.turns)} turns",
            f"{len(scene.examples)} examples",
            sep="\t",
        )
    for file, fault in shelf.faults.items():
        print(f"{file}: {fault}", file=sys.stderr)
    raise typer.Exit(1 if shelf.faults else 0)


@app.command()
def fetch(
    ecdict: Annotated[
        bool, typer.Option("--ecdict", help="Fetch only ECDICT, a large dictionary with exam decks.")
    ] = False,
    ecdict_from: Annotated[
        str, typer.Option(help="Take it from this ecdict.csv, stardict.db or address.")
    ] = "",
) -> None:
    """Fetch the speech and text models and local voices now, so that nobody's first use has to wait."""
    settings = configured()
    if ecdict or ecdict_from:
        count = Dictionary(settings.ecdict_file).install(ecdict_from or ECDICT_SOURCE, settings.proxy)
        print(f"ECDICT is ready, with {count:,} entries.")
        return
    if isinstance(listener := make_listener(settings), LocalListener):
        listener.load()
        if listener.sounds.name != "off" and not listener.sounds.load():
            raise typer.Exit(1)
    if not all(model.load() for model in TextModels.of(settings).switched_on):
        raise typer.Exit(1)
    make_speaker(settings).fetch()
    print("Ready.")
