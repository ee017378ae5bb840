"""/me."""

from dataclasses import asdict
from typing import Any

from bot.names import concept_name, counted_errors, memory_text, skill_name
from bot.routing.payloads import Signal, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from core.agent.specialists import GENERAL
from core.agent.tools import Role
from core.chat import Text, bold, lines, paragraphs
from core.classroom.profile import Profile, profile_of
from core.memory.store import Life, Sort, of_sort
from core.plan import mistakes
from core.plan.stats import stats_of
from core.quiz import timing
from core.teaching.skills import attached_to, shelf_of

routes = Routes()

MOST_SHOWN = 20

DRAW_PROFILE = Signal("me")


def _bar(share: float) -> str:
    filled = round(5 * share)
    return "▓" * filled + "░" * (5 - filled)


def _weakest_first(known: Profile) -> list[tuple[str, float]]:
    return sorted(known.mastery.items(), key=lambda pair: pair[1])


def _concepts(turn: Turn) -> Text:
    t = turn.t
    known = profile_of(turn.tx, turn.learner.id)
    listed = (
        t(
            "concept-line",
            bar=_bar(belief),
            name=concept_name(t, name),
            share=round(100 * belief),
            right=sum(seen.score for seen in known.on(name)),
            count=len(known.on(name)),
        )
        for name, belief in _weakest_first(known)[:MOST_SHOWN]
    )
    return lines(bold(t("me-title")), lines(*listed) or t("me-empty"))


def _pace(turn: Turn) -> Text:
    t = turn.t
    figures = stats_of(turn.tx, turn.learner, 0)
    samples = turn.learner.typing_samples
    errors = counted_errors(t, mistakes.common_errors(turn.tx, turn.learner))
    return lines(
        bold(t("me-pace")),
        t("stats-week", answers=figures.answers_this_week, correct=figures.correct_this_week),
        "" if figures.median_thinking is None else t("stats-thinking", seconds=figures.median_thinking),
        t("me-typing", pace=round(60 / timing.pace(samples)), count=len(samples)) if samples else "",
        t("mistakes-common", errors=errors) if errors else "",
    )


def _preferences(turn: Turn) -> Text:
    t = turn.t
    facts = of_sort(turn.tx, turn.learner.id, Sort.FACT, Life.ACTIVE)
    tastes = [memory_text(t, fact) for fact in facts if fact.relation in ("likes", "dislikes")]
    style = attached_to(turn.tx, shelf_of(turn.tx, learner_id=turn.learner.id), GENERAL)
    return lines(
        bold(t("me-preferences")),
        t("sizes", **asdict(turn.learner.preferences.sizes)),
        " → ".join(skill_name(t, skill) for skill in style),
        *tastes[:3],
    )


@routes.command("me")
def me(turn: Turn) -> None:
    turn.look_up(DRAW_PROFILE)


@routes.reading(DRAW_PROFILE)
def draw_profile(turn: Turn) -> Handler:
    told = paragraphs(_concepts(turn), _pace(turn), _preferences(turn))
    buttons = [turn.button("my-path", command("path")), turn.button("take-placement", command("placement"))]
    return lambda turn: turn.say(told, buttons)


@routes.tool(specialists=(Role.PATH, Role.ASSESSMENT))
def learner_profile(turn: Turn) -> Any:
    """The learner's level: mastery of each concept from 0 to 1, with the number of answers behind it."""
    known = profile_of(turn.tx, turn.learner.id)
    return {
        name: {"mastery": round(belief, 2), "answers": len(known.on(name))}
        for name, belief in _weakest_first(known)[:30]
    }
