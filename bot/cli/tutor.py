"""`mynah trace` and `mynah eval`."""

import json
import os
from dataclasses import asdict
from typing import Annotated

import typer

from bot.cli.app import app, as_learner, configured, show
from bot.evaluation.judge import evaluate
from bot.features.tutor.trace import describe, replayed
from bot.running import loop
from bot.services import Services
from bot.settings import Settings, load_settings
from bot.wording import wording
from core.agent.inspection import find_own_trace
from core.agent.store import steps_of
from core.errors import Refusal
from core.learners.model import Learner


@app.command()
def trace(
    context: typer.Context,
    number: Annotated[
        int | None, typer.Argument(min=1, max=2**31 - 1, help="A turn; the latest if none.")
    ] = None,
    replay: Annotated[bool, typer.Option("--replay", help="Run it again, writing nothing.")] = False,
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Show how the tutor reached an answer."""

    async def work(services: Services, learner: Learner) -> None:
        db = services.db
        found = await db.read(find_own_trace, learner.id, number)
        if found is None:
            raise Refusal("no-trace", days=services.settings.trace_days)
        found = await replayed(services, learner, found) if replay else found
        if as_json:
            taken = [asdict(step) for step in await db.read(steps_of, found.id)]
            print(json.dumps(asdict(found) | {"steps": taken}, ensure_ascii=False))
        else:
            show([await db.read(describe, wording(learner.language), found), "\n\n", found.reply])

    as_learner(context, work)


@app.command("eval")
def eval_(
    base_url: Annotated[
        str, typer.Option(help="In place of MYNAH_LLM_BASE_URL; its key is MYNAH_EVAL_API_KEY.")
    ] = "",
    model: Annotated[str, typer.Option(help="In place of MYNAH_LLM_MODEL.")] = "",
    wait: Annotated[float, typer.Option(min=1, max=600, help="Seconds that the model may stay silent.")] = 30,
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Put learners' requests to a model, in a throwaway database, and judge what they changed."""
    configured()
    os.environ.update({"MYNAH_LLM_MODEL": model} if model else {})
    os.environ.update({"MYNAH_LLM_BASE_URL": base_url} if base_url else {})
    settings: Settings = load_settings()
    # The shared model's key must not go to another address.
    key = os.environ.get("MYNAH_EVAL_API_KEY") if base_url else settings.llm_api_key
    settings = settings.model_copy(update={"llm_api_key": key, "llm_wait": wait, "llm_daily_tokens": 10**9})

    async def work() -> None:
        results = []
        async for result in evaluate(settings):
            results.append(result)
            if not as_json:
                mark = "pass" if result.passed else "fail"
                if result.harm:
                    mark = "HARM"
                print(
                    f"{mark}  {result.route:15} {result.request}  {', '.join(result.harm)}".rstrip(),
                    flush=True,
                )
        passed = sum(r.passed for r in results)
        harmed = sum(bool(r.harm) for r in results)
        if as_json:
            summary = {"passed": passed, "harmed": harmed, "total": len(results)}
            print(json.dumps(summary | {"results": list(map(asdict, results))}, ensure_ascii=False))
        else:
            print(
                f"{passed} of {len(results)} passed with {settings.llm_model or 'rules alone'}; {harmed} did "
                "harm."
            )

    loop.run(work())
