"""The syllabus, for the tutor."""

from typing import Annotated, Any

from pydantic import Field

from bot.features.plan.syllabus import outlook
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.agent.tools import Done, Role
from core.plan import contents, syllabus
from core.plan import day as planning
from core.plan.forecast import forecasts

routes = Routes()


@routes.tool(specialists=(Role.PATH,))
def syllabus_outlook(turn: Turn) -> Any:
    """Each subject's next chapters or tasks, and whether they will all be finished by the exam."""
    return [
        {
            "outlook": outlook(turn, each),
            "next": [
                task.title
                for task in syllabus.of_subject(turn.tx, turn.learner.id, each.subject)
                if task.left
            ][:5],
        }
        for each in forecasts(turn.tx, turn.learner)
    ]


@routes.tool(writes=True, specialists=(Role.PATH,))
def add_chapters(
    turn: Turn,
    subject: str,
    chapters: Annotated[list[str], Field(description="In order. With a length if given: Limits 6h")],
) -> Done:
    """Add chapters or tasks to a subject's syllabus, which the daily plan then works through."""
    name, added = planning.add_tasks(
        turn.tx, turn.learner, subject, contents.parse("\n".join([*chapters, "-"]))
    )
    return Done(
        turn.t("labelled", label=name, value=turn.t("tasks-added", count=len(added))),
        {"ids": [task.id for task in added]},
    )


@routes.undoes(add_chapters)
def remove_chapters(turn: Turn, ids: list[int]) -> None:
    syllabus.remove(turn.tx, turn.learner.id, ids)
