"""/me."""

from dataclasses import asdict
from typing import Any

from bot.figures import share_line, tally
from bot.names import concept_name, counted_errors, memory_text, skill_name
from bot.routing.payloads import Signal, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from core.agent.specialists import GENERAL
from core.agent.tools import Role
from core.chat import Text, bold, italic, lines, paragraphs
from core.classroom.profile import profile_of
from core.memory.store import Life, Sort, of_sort
from core.plan import mistakes
from core.plan.stats import stats_of
from core.quiz import timing
from core.shares import Share
from core.slips import rates
from core.teaching.skills import attached_to, shelf_of

routes = Routes()

MOST_SHOWN = 20

DRAW_PROFILE = Signal("me")


def _concepts(turn: Turn) -> Text:
    t = turn.t
    shares = list(profile_of(turn.tx, turn.learner.id).shares().items())
    telling = [share_line(t, concept_name(t, name), share) for name, share in shares if share.is_telling]
    thin = [f"{concept_name(t, name)} {tally(share)}" for name, share in shares if not share.is_telling]
    return lines(
        bold(t("me-title")),
        *telling[:MOST_SHOWN],
        t("me-too-few", listed=t.listed(thin[:MOST_SHOWN])) if thin else "",
        "" if shares else t("me-empty"),
    )


def _grammar(turn: Turn) -> Text:
    t = turn.t
    shares = rates.by_area(turn.tx, turn.learner.id, turn.today)
    listed = [share_line(t, t(f"area-{area}"), share) for area, share in shares.items()]
    return (
        lines(bold(t("me-grammar", days=rates.AREA_DAYS)), *listed, italic(t("me-range"))) if listed else ""
    )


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
    told = paragraphs(_concepts(turn), _grammar(turn), _pace(turn), _preferences(turn))
    buttons = [turn.button("my-path", command("path")), turn.button("take-placement", command("placement"))]
    return lambda turn: turn.say(told, buttons)


def _for_a_model(share: Share) -> dict[str, Any]:
    return {"right": share.right, "answers": share.count, "range": [round(end, 2) for end in share.range]}


@routes.tool(specialists=(Role.PATH, Role.ASSESSMENT))
def learner_profile(turn: Turn) -> Any:
    """The learner's level: for each concept and area of grammar, answers right, and the likely range."""
    known = profile_of(turn.tx, turn.learner.id)
    concepts = {
        name: _for_a_model(share) | {"mastery": round(known.mastery[name], 2)}
        for name, share in list(known.shares().items())[:30]
    }
    areas = rates.by_area(turn.tx, turn.learner.id, turn.today)
    return concepts | {f"{area} in own sentences": _for_a_model(share) for area, share in areas.items()}
