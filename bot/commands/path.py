"""/me, /path and the next step."""

import zlib
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from bot.commands import learn, quiz, tests
from bot.names import concept_name, memory_text, skill_name
from bot.registry import button, command
from bot.turn import Turn, grid
from bot.wording import Wording
from core.chat import Button, Text, bold, italic, lines, paragraphs
from core.classroom import next_step, path, sittings
from core.classroom.steps import Move
from core.classroom.store import Choice
from core.errors import Refusal
from core.learners import preferences
from core.lesson import morning
from core.memory.store import Life, Sort, of_sort
from core.plan import mistakes
from core.plan.stats import stats_of
from core.plan.track import track_of, tracks
from core.quiz import timing
from core.review.store import UNSEEN
from core.teaching.skills import attached_to, shelf_of

MOST_SHOWN = 20


def _bar(share: float) -> str:
    return "▓" * round(5 * share) + "░" * (5 - round(5 * share))


@command("me")
def me(turn: Turn) -> None:
    t, tx, learner = turn.t, turn.tx, turn.learner
    known, figures, chosen = (
        next_step.outlook_of(tx, learner.id).profile,
        stats_of(tx, learner, 0),
        learner.preferences,
    )
    concepts = (
        t(
            "concept-line",
            bar=_bar(belief),
            name=concept_name(t, name),
            share=round(100 * belief),
            right=sum(s.score for s in known.on(name)),
            count=len(known.on(name)),
        )
        for name, belief in sorted(known.mastery.items(), key=lambda pair: pair[1])[:MOST_SHOWN]
    )
    errors = t("list-separator").join(
        f"{t(f'error-{error}')} ×{count}" for error, count in mistakes.common_errors(tx, learner)
    )
    liked = [
        memory_text(t, fact)
        for fact in of_sort(tx, learner.id, Sort.FACT, Life.ACTIVE)
        if fact.relation in ("likes", "dislikes")
    ]
    style = attached_to(tx, shelf_of(tx, learner_id=learner.id), "questions")
    turn.say(
        paragraphs(
            lines(bold(t("me-title")), lines(*concepts) or t("me-empty")),
            lines(
                bold(t("me-pace")),
                t("stats-week", answers=figures.answers_this_week, correct=figures.correct_this_week),
                ""
                if figures.median_thinking is None
                else t("stats-thinking", seconds=figures.median_thinking),
                t(
                    "me-typing",
                    pace=round(60 / timing.pace(learner.typing_samples)),
                    count=len(learner.typing_samples),
                )
                if learner.typing_samples
                else "",
                t("mistakes-common", errors=errors) if errors else "",
            ),
            lines(
                bold(t("me-preferences")),
                t("sizes", **asdict(chosen.sizes)),
                " → ".join(skill_name(t, s) for s in style),
                *liked[:3],
            ),
        ),
        [turn.button("my-path", "path"), turn.button("take-placement", "placement")],
    )


def _reason(turn: Turn, outlook: next_step.Outlook, stop: path.Stop) -> str:
    if stop.is_free:
        return turn.t("your-choice")
    opens = [s.concept for s in outlook.stops if stop.concept in outlook.concepts.get(s.concept, ())]
    belief = outlook.profile.mastery.get(stop.concept)
    standing = turn.t("band-untested") if belief is None else f"{round(100 * belief)}%"
    return " · ".join(
        [standing, *(turn.t("needed-for", name=concept_name(turn.t, name)) for name in opens[:1])]
    )


@command("path")
def show_path(turn: Turn) -> None:
    t, outlook = turn.t, next_step.outlook_of(turn.tx, turn.learner.id)
    if not outlook.concepts:
        raise Refusal("nothing-to-test")
    stops: Iterator[Text] = (
        [
            f"{number}. ",
            bold(concept_name(t, stop.concept)),
            "  " * bool(stop.concept),
            italic(_reason(turn, outlook, stop)),
        ]
        for number, stop in enumerate(outlook.stops, 1)
    )
    turn.show(
        paragraphs(
            bold(t("path-title")),
            lines(*stops),
            "" if outlook.profile.mastery else t("me-empty"),
        ),
        [turn.button("next-step", "path.next"), turn.button("choose-concepts", "path.choose")],
        [
            turn.button("take-placement", "placement"),
            turn.button(
                "weekly-test-off" if turn.learner.preferences.weekly_test else "weekly-test-on", "path.weekly"
            ),
        ],
    )


@button("path.weekly")
def switch_weekly(turn: Turn) -> None:
    turn.learner = preferences.choose(
        turn.tx, turn.learner, weekly_test=not turn.learner.preferences.weekly_test
    )
    show_path(turn)


@button("path.choose")
def choose(turn: Turn) -> None:
    track, names = (
        track_of(turn.tx, turn.learner.id),
        list(next_step.outlook_of(turn.tx, turn.learner.id).concepts),
    )
    by_digest = {f"{zlib.crc32(name.encode()):x}": name for name in names[:24]}
    if turn.argument in by_digest:
        tracks.put(turn.tx, replace(track, choices=path.with_choice(track.choices, by_digest[turn.argument])))
        show_path(turn)
        return
    offered = (
        Button("✅ " * (name in track.choices) + concept_name(turn.t, name), f"path.choose:{digest}")
        for digest, name in by_digest.items()
    )
    turn.show(turn.t("ask-concept"), *grid(offered, 3))


def why(t: Wording, choice: Choice) -> str:
    about: dict[str, Any] = choice.figures | {"name": concept_name(t, choice.concept)}
    if choice.chooser == "policy":
        return t("chosen-by-policy", factor=t(f"factor-{choice.reason}"), **about)
    return t("chosen-by-teacher") if choice.chooser == "teacher" else t(f"because-{choice.step}", **about)


@button("path.next")
def take_next(turn: Turn) -> None:
    choice, again = next_step.choose_next(turn.tx, turn.learner), [turn.button("next-step", "path.next")]
    lead = lines(bold(turn.t(f"move-{choice.step}")), italic(why(turn.t, choice)))
    if choice.step == Move.EXPLAIN and choice.concept:
        turn.say(paragraphs(lead, tests.explanation(turn, choice.concept)), again)
    elif choice.step == Move.TEST:
        tests.go_on(turn, sittings.begin_sitting(turn.tx, turn.learner.id, "check", choice.concept), lead)
    else:
        turn.say(lead)
    if choice.step == Move.REVIEW:
        quiz.start_review(turn)
    elif choice.step == Move.NEW:
        new = next_step.cards_on(
            turn.tx, turn.learner.id, choice.concept, UNSEEN, most=max(1, turn.learner.preferences.sizes.new)
        )
        learn.show_lesson(turn, morning.extra_lesson(turn.tx, turn.learner, new))
