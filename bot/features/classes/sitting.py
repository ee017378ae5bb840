"""Asking the questions of a test or of homework, and ending it."""

from bot.features.care.danger import CARRY_ON
from bot.features.classes.marks import total
from bot.features.study.moments import RESUME, STOP
from bot.features.study.quiz import open_quiz
from bot.names import concept_name, concept_note
from bot.routing.payloads import Payload, Signal, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn, grid
from core.chat import Button, Text, bold, italic, lines, paragraphs
from core.classroom import beliefs, items, next_step, sittings
from core.classroom.homework import marks_of
from core.classroom.items import Item
from core.classroom.sittings import Sitting
from core.errors import Refusal

routes = Routes()

BANDS = ("gaps", "shaky", "strong", "untested")
DO_NOT_KNOW = "-"

ASK_AGAIN = Signal("test.again")


class TypeAnswer(Payload, name="test.answer"):
    step: int


class PickOption(Payload, name="test.pick"):
    step: int
    letter: str


class StopSitting(Payload, name="test.stop"):
    step: int


def explanation(turn: Turn, concept: str) -> Text:
    examples = next_step.cards_on(turn.tx, turn.learner.id, concept, most=2)
    next_step.note_explained(turn.tx, turn.learner.id, concept)
    return lines(
        bold(f"💡 {concept_name(turn.t, concept)}"),
        next_step.teachers_explanation(turn.tx, turn.learner.id, concept) or concept_note(turn.t, concept),
        *(f"• {studied.card.text} — {studied.card.meaning}" for studied in examples),
    )


def _stop_button(turn: Turn, sitting: Sitting) -> Button:
    """Homework can be taken up again, and a test cannot."""
    return turn.button("stop" if sitting.homework_id else "end-test", StopSitting(sitting.step))


def ask_item(turn: Turn, sitting: Sitting, item: Item, lead: Text = "") -> None:
    helps = [explanation(turn, concept) for concept in sittings.concepts_to_explain(turn.tx, sitting, item)]
    place = sittings.place_in_homework(turn.tx, sitting, item)
    number = f"{place[0]}/{place[1]}" if place else f"{len(sitting.asked)}."
    options = item.lettered_options
    how = turn.t("translate-it" if item.is_a_card else "type-your-answer")
    question = lines(
        [f"{number}  ", bold(items.question_as_read(turn.tx, item, turn.learner.language))],
        lines(*(f"{letter}. {option}" for letter, option in options.items())) or italic(how),
    )
    sent = turn.ask(
        TypeAnswer(sitting.step),
        paragraphs(lead, *helps, question),
        *grid((button(letter, PickOption(sitting.step, letter)) for letter in options), 4),
        [turn.button("do-not-know", PickOption(sitting.step, DO_NOT_KNOW)), _stop_button(turn, sitting)],
    )
    sittings.note_asked(turn.tx, sitting, sent)


def gap_report(turn: Turn) -> Text:
    t = turn.t
    outlook = next_step.outlook_of(turn.tx, turn.learner.id)
    names: dict[str, list[str]] = {band: [] for band in BANDS}
    for concept in sorted(outlook.concepts, key=outlook.mastery.__getitem__):
        names[beliefs.band_of(outlook.profile.mastery.get(concept))].append(concept_name(t, concept))
    return lines(*(t.labelled(f"band-{band}", t.listed(names[band][:20])) for band in BANDS if names[band]))


def _finish(turn: Turn, sitting: Sitting, lead: Text) -> None:
    t = turn.t
    answered = sittings.answers_in(turn.tx, sitting)
    if not (answered or sitting.homework_id or lead):
        raise Refusal("nothing-to-test")
    if sitting.homework_id and not sittings.assignment_of(turn.tx, sitting):
        turn.say(paragraphs(lead, t("homework-not-open")))
        return
    sittings.conclude(turn.tx, turn.learner, sitting)
    earned = marks_of(answered)
    if sitting.homework_id:
        result = total(t, "homework-done", earned)
    else:
        result = bold(t("test-done", score=f"{earned.share.right:g}", count=earned.share.count))
    report = gap_report(turn) if sitting.purpose in ("placement", "weekly") else ""
    turn.say(paragraphs(lead, result, report), [turn.button("my-path", command("path"))])


def go_on(turn: Turn, sitting: Sitting, lead: Text = "") -> None:
    sitting, item = sittings.next_item(turn.tx, sitting)
    if item:
        ask_item(turn, sitting, item, lead)
    else:
        _finish(turn, sitting, lead)


def remind(turn: Turn) -> None:
    if sitting := sittings.waiting(turn.tx, turn.learner):
        told = turn.t("homework-waits" if sitting.homework_id else "test-waits")
        turn.say(
            told, [turn.button("show-question", ASK_AGAIN), _stop_button(turn, sitting)], expects_text=True
        )


@routes.button(ASK_AGAIN)
def ask_again(turn: Turn) -> None:
    sitting = sittings.unfinished(turn.tx, turn.learner.id)
    if sitting is None:
        raise Refusal("stale-button")
    if item := sittings.open_item(turn.tx, sitting):
        ask_item(turn, sitting, item)
    else:
        go_on(turn, sitting, turn.t("card-gone"))


@routes.on(CARRY_ON)
def ask_what_waits(turn: Turn) -> bool:
    if sittings.waiting(turn.tx, turn.learner) is None:
        return False
    ask_again(turn)
    return True


@routes.on(RESUME)
def resume(turn: Turn) -> bool:
    """An open quiz goes before a sitting that was put down."""
    if ask_what_waits(turn):
        return True
    if open_quiz(turn) or not sittings.was_put_down_today(turn.tx, turn.learner):
        return False
    ask_again(turn)
    return True


def _stop(turn: Turn, sitting: Sitting) -> None:
    if sitting.homework_id:
        sittings.put_down(turn.tx, sitting)
        turn.say(turn.t("homework-kept"))
    else:
        _finish(turn, sittings.end_early(turn.tx, sitting), turn.t("test-stopped"))


@routes.button(StopSitting)
def stop(turn: Turn, tap: StopSitting) -> None:
    _stop(turn, sittings.at_step(turn.tx, turn.learner.id, tap.step))


@routes.on(STOP)
def stop_what_waits(turn: Turn) -> bool:
    sitting = sittings.waiting(turn.tx, turn.learner)
    if sitting:
        _stop(turn, sitting)
    return sitting is not None
