"""`mynah skills`."""

import sys
from pathlib import Path
from typing import Annotated

import rich.prompt
import typer
from rich.markup import escape

from adapters.decks.cells import decode
from bot.cli.app import app, as_learner, read_file
from bot.services import Services
from bot.wording import wording
from core.cards.model import tidy
from core.errors import Refusal
from core.learners.model import Learner
from core.teaching import exchange, skills
from core.teaching.exchange import OnClash

group = typer.Typer(no_args_is_help=True, help="Import and export teaching skills.")
app.add_typer(group, name="skills")


@group.command("import")
def import_(
    context: typer.Context,
    file: Path,
    on_clash: Annotated[
        OnClash | None, typer.Option(help="For a skill whose id is taken. Without it, you are asked.")
    ] = None,
) -> None:
    """Import a .maic-skill.json file."""
    exchange.check_skill_file(file.name, file.stat().st_size if file.is_file() else 0)
    exchange.check_skill_file(file.name, len(content := read_file(file)))
    arriving = exchange.read_skills(decode(content))

    async def work(services: Services, learner: Learner) -> None:
        t = wording(learner.language)
        shelf = await services.db.run(skills.shelf_of, learner_id=learner.id)
        choices: dict[str, str] = {}
        for skill in await services.db.run(exchange.clashes, shelf, arriving):
            if not (on_clash or sys.stdin.isatty()):
                raise Refusal("clash-needs-option", id=tidy(skill.key))
            question = escape(t("skill-clash", name=tidy(skill.name), id=tidy(skill.key), count=1))
            choices[skill.key] = on_clash or rich.prompt.Prompt.ask(question, choices=list(OnClash))
        print(t("skills-imported", **await services.db.run(exchange.bring_in, shelf, arriving, choices)))

    as_learner(context, work)


@group.command("export")
def export_(
    context: typer.Context,
    file: Path,
    built_in: Annotated[bool, typer.Option("--built-in", help="Include the built-in skills.")] = False,
) -> None:
    """Write your skills to a .maic-skill.json file; - is standard output."""

    async def work(services: Services, learner: Learner) -> None:
        shelf = await services.db.read(skills.shelf_of, learner_id=learner.id)
        chosen = await services.db.read(skills.on_shelf if built_in else skills.own_skills, shelf)
        text = exchange.write_skills(chosen, services.db.clock.now())
        if str(file) == "-":
            print(text)
        else:
            file.write_text(text, "utf-8")
            print(wording(learner.language)("skills-exported", count=len(chosen)))

    as_learner(context, work)
