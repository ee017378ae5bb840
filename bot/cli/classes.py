"""`mynah diagnose` and `mynah demo`."""

import asyncio
import json
import sys
import tempfile
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from adapters.decks.scores import paired, read_grid
from bot.cli.app import app, configured, read_file
from bot.features.classes.teacher import console_link
from bot.running import loop
from bot.running.serving import until_stopped
from bot.running.terminal import system_language
from bot.running.wiring import open_services
from bot.settings import Settings
from bot.wording import wording
from core.classroom.beliefs import GAP


@app.command()
def diagnose(responses: Path, skills: Path, as_json: Annotated[bool, typer.Option("--json")] = False) -> None:
    """Fit DINA to a table of pupils × items and a table of items × skills."""
    import numpy as np

    from core.classroom.dina import fit_dina

    answers = read_grid(responses.name, read_file(responses))
    needs = paired(answers, read_grid(skills.name, read_file(skills)))
    fitted = fit_dina(np.array(answers.values), np.array(needs.values))
    if as_json:
        figures = {name: getattr(fitted, name).round(4).tolist() for name in ("slip", "guess", "mastery")}
        print(
            json.dumps(
                figures | {"items": needs.rows, "skills": needs.columns, "pupils": answers.rows},
                ensure_ascii=False,
            )
        )
        return
    t = wording(system_language())
    for skill, share in zip(needs.columns, fitted.mastery.mean(axis=0), strict=True):
        print(t("diagnosed-skill", name=skill, share=round(100 * float(share))))
    for item, slip, guess in zip(needs.rows, fitted.slip, fitted.guess, strict=True):
        print(t("diagnosed-item", name=item, slip=f"{slip:.2f}", guess=f"{guess:.2f}"))
    for pupil, mastery in zip(answers.rows, fitted.mastery, strict=True):
        gaps = ", ".join(skill for skill, belief in zip(needs.columns, mastery, strict=True) if belief < GAP)
        print(t("diagnosed-pupil", name=pupil, gaps=gaps or "-"))


@app.command()
def demo(browser: Annotated[bool, typer.Option(help="Open it in the browser.")] = True) -> None:
    """Open the console on a simulated class, in a throwaway database."""
    from bot.console.demo import simulate_class
    from bot.console.server import listening

    async def work(settings: Settings) -> None:
        with open_services(settings) as services:
            services.is_demo = True
            teacher = await simulate_class(services, system_language())
            async with listening(services):
                link = await services.db.run(console_link, services, teacher)
                print(f"{wording(teacher.language)('demo-banner')}\n{link}", flush=True)
                if browser and sys.stdout.isatty():
                    await asyncio.to_thread(webbrowser.open, link)
                await until_stopped(asyncio.Event().wait())

    with tempfile.TemporaryDirectory() as folder:
        loop.run(work(configured().throwaway(Path(folder))))
