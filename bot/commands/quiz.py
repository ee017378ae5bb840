"""The evening quiz and the next day's review."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import PurePath

from bot import quiz_view as view
from bot.commands import ask, feedback, learn, stuck, tests
from bot.registry import button, command, job
from bot.turn import Handler, Row, Turn
from bot.wording import LANGUAGES, wording
from core.agent.intents import intent_of, parts_of
from core.cards.media import PICTURE, SOUND, media
from core.cards.model import MEDIA, Card
from core.chat import Attachment, Incoming, Kind, Span, Style, Text, kind_of_file, lines, paragraphs
from core.classroom import sittings
from core.db.engine import Tx
from core.errors import Refusal
from core.language.normalise import fold
from core.language.verdicts import Grade, Verdict
from core.learners import pushes
from core.learners.model import Learner
from core.lesson import morning, selection
from core.lesson.store import days, today
from core.marking import prompts
from core.plan import day as planning
from core.quiz import flow
from core.quiz.store import Phase, Purpose, Quiz, quizzes
from core.review.model import Review, StudyCard
from core.review.store import IN_PLAY, UNSEEN, find_card, study_card, study_cards

_BIGGEST_CUE = 5 * 2**20


def open_quiz(turn: Turn) -> Quiz | None:
    quiz = flow.current(turn.tx, turn.learner, turn.tx.now)
    return quiz if quiz and quiz.phase != Phase.DONE else None


def this_step(turn: Turn) -> Quiz:
    """The open quiz, provided that the button tapped belongs to its present step."""
    quiz = open_quiz(turn)
    if quiz is None:
        raise Refusal("only-in-a-quiz" if sittings.waiting(turn.tx, turn.learner) else "no-quiz")
    if turn.event.kind == Kind.TAP and turn.argument and turn.number() != quiz.step:
        raise Refusal("stale-button")
    return quiz


def cue_of(tx: Tx, card: Card) -> Attachment | None:
    """The card's picture, or the sound that is its whole question."""
    sort = PICTURE if PICTURE in card.media else SOUND if card.kind == MEDIA else ""
    file = media.get(tx, card.id, sort, 0) if sort else None
    if file is None or len(file.content) > _BIGGEST_CUE:
        return None
    return Attachment(
        PurePath(file.name).name, file.content, is_picture=kind_of_file(file.name) == Kind.PHOTO
    )


def go_on(turn: Turn, quiz: Quiz, lead: Text = "", last_buttons: Row = ()) -> None:
    """Ask the next prompt, or finish."""
    quiz, studied = flow.next_prompt(turn.tx, quiz)
    if studied is None:
        _finish(turn, quiz, lead, last_buttons)
        return
    prompt = prompts.build(studied, quiz.item.ask)
    controls = [turn.button(name, name, quiz.step) for name in ("hint", "skip", "stop")]
    sent = turn.say(
        paragraphs(lead, view.numbered(turn, quiz, prompt)),
        controls,
        expects_text=True,
        attachment=cue_of(turn.tx, studied.card),
    )
    quizzes.put(turn.tx, replace(quiz, outbox_id=sent))
    if prompt.ask == prompts.Ask.LISTEN:
        turn.politely(lambda turn: turn.later("listening-prompt", f"{studied.id}:normal:{quiz.step}"))


def _finish(turn: Turn, quiz: Quiz, lead: Text, buttons: Row) -> None:
    quizzes.put(turn.tx, quiz)
    morning.unlock(turn.tx, turn.learner)
    turn.say(paragraphs(lead, view.summary(turn, quiz)), [turn.button("more", "more"), *buttons])
    for item in [item for item in quiz.items if item.stuck and item.verdict != Verdict.CORRECT][:2]:
        if studied := find_card(turn.tx, turn.learner.id, item.card_id):
            turn.if_possible(partial(stuck.offer_help, studied=studied))
    planning.note_quiz_finished(turn.tx, turn.learner)
    pushes.once(turn.tx, turn.learner, "care", turn.tx.now + 60)
    day = today(turn.tx, turn.learner)
    held_back = morning.hold_on(turn.tx, turn.learner, day) is not None
    if not day.taught and not (held_back and day.card_ids):
        turn.if_possible(learn.show_lesson)
    else:
        learn.offer_rerating(turn)
        feedback.propose_replacements(turn)
    tests.remind(turn)


def _begin(turn: Turn, purpose: Purpose, chosen: Sequence[StudyCard]) -> None:
    go_on(turn, flow.begin(turn.tx, turn.learner, purpose, chosen))


def _start(turn: Turn, purpose: Purpose) -> None:
    if (quiz := open_quiz(turn)) and quiz.purpose == purpose:
        go_on(turn, quiz)
        return
    choose = selection.quiz_cards if purpose == Purpose.QUIZ else selection.review_cards
    if chosen := choose(turn.tx, turn.learner, turn.today):
        _begin(turn, purpose, chosen)
    elif today(turn.tx, turn.learner).taught:
        turn.say(turn.t(f"nothing-to-{purpose}"), [turn.button("more", "more")])
    else:
        lesson = morning.lesson(turn.tx, turn.learner)
        turn.say(turn.t(f"{purpose}-after-cards"))
        learn.show_lesson(turn, lesson)


@command("quiz", in_quiz=True)
def start_quiz(turn: Turn) -> None:
    _start(turn, Purpose.QUIZ)


@command("review", in_quiz=True)
def start_review(turn: Turn) -> None:
    _start(turn, Purpose.REVIEW)


@command("more", in_quiz=True)
def more(turn: Turn) -> None:
    """Whatever helps most: due cards, untested ones, new ones, and then plain practice."""
    tx, learner = turn.tx, turn.learner
    if quiz := open_quiz(turn):
        go_on(turn, quiz)
    elif due := selection.review_cards(tx, learner, turn.today):
        _begin(turn, Purpose.REVIEW, due)
    elif untested := selection.quiz_cards(tx, learner, turn.today):
        _begin(turn, Purpose.QUIZ, untested)
    elif not today(tx, learner).taught:
        learn.show_lesson(turn)
    elif lesson := morning.extra_lesson(tx, learner):
        learn.show_lesson(turn, lesson)
    elif known := selection.practice_cards(tx, learner):
        _begin(turn, Purpose.PRACTICE, known)
    else:
        raise Refusal("no-cards")


def evening_is_wanted(tx: Tx, learner: Learner) -> bool:
    day, quiz = today(tx, learner), flow.current(tx, learner, tx.now)
    if day.evening_off or (quiz and flow.is_under_way(tx, quiz)):
        return False
    if selection.quiz_cards(tx, learner, day.day):
        return True
    return not (day.taught or day.round_decks) and bool(study_cards(tx, learner.id, IN_PLAY, UNSEEN, limit=1))


@job("evening", backs_off=True)
def evening_push(turn: Turn) -> None:
    if evening_is_wanted(turn.tx, turn.learner):
        count = len(selection.quiz_cards(turn.tx, turn.learner, turn.today))
        turn.say(
            turn.t("evening-quiz", count=count, minutes=math.ceil(count / 2)),
            [
                turn.button("start", "quiz"),
                turn.button("in-an-hour", "evening.later", str(turn.today)),
                turn.button("skip-today", "evening.skip", str(turn.today)),
            ],
        )


@button("evening.later")
def snooze(turn: Turn) -> None:
    if turn.argument != str(turn.today) or turn.learner.day(turn.tx.now + pushes.SNOOZE) != turn.today:
        raise Refusal("too-late-to-snooze")
    pushes.once(turn.tx, turn.learner, "evening", turn.tx.now + pushes.SNOOZE)
    turn.show(turn.t("snoozed"), [turn.button("start", "quiz")])


@button("evening.skip")
def skip_today(turn: Turn) -> None:
    if turn.argument == str(turn.today):
        days.put(turn.tx, replace(today(turn.tx, turn.learner), evening_off=True))
    turn.show(turn.t("skipped-today"))


def _next_button(turn: Turn, quiz: Quiz) -> Row:
    return [turn.button("resume" if quiz.phase == Phase.PAUSED else "next", "next", quiz.step)]


def awaited_answer(turn: Turn, quiz: Quiz) -> tuple[StudyCard, float | None] | None:
    """The card that this message answers and how long it took; or None, having said why it is no answer."""
    if quiz.phase != Phase.ASKING:
        turn.say(
            turn.t("quiz-paused" if quiz.phase == Phase.PAUSED else "tap-next"), _next_button(turn, quiz)
        )
        return None
    try:
        latency = flow.latency_of(turn.tx, quiz, turn.event)
    except Refusal as refusal:
        if refusal.key != "quiz-paused":
            turn.say(turn.t.refusal(refusal), expects_text=True)
            return None
        return awaited_answer(turn, quizzes.put(turn.tx, replace(quiz, phase=Phase.PAUSED)))
    if studied := find_card(turn.tx, turn.learner.id, quiz.item.card_id):
        return studied, latency
    go_on(turn, quiz, turn.t("card-gone"))
    return None


def is_for_the_tutor(turn: Turn, quiz: Quiz) -> bool:
    """Between prompts, or in a paused quiz, a request is still a request.

    A late answer is told about the pause.
    """
    text = turn.event.text
    if quiz.phase == Phase.ASKING and flow.is_under_way(turn.tx, quiz):
        return False
    if any(map(intent_of, parts_of(text))):
        return True
    could_be_late = quiz.phase == Phase.ASKING and not text.endswith(("?", "？"))
    return not could_be_late and turn.services.models.serves(turn.tx, turn.learner)


def message_address(event: Incoming) -> str:
    return f"{event.chat}/{event.message_id}"


@cache
def _controls() -> dict[str, Handler]:
    by_label = {"hint": hint, "skip": skip, "stop": stop, "next": resume, "resume": resume}
    return {fold(wording(tongue)(key)): control for key, control in by_label.items() for tongue in LANGUAGES}


def _control_named(turn: Turn, quiz: Quiz) -> Handler | None:
    """A button's own word, typed, is that button, unless it is the answer."""
    if (control := _controls().get(fold(turn.event.text).strip(".!。"))) is None:
        return None
    if quiz.phase == Phase.ASKING and (studied := find_card(turn.tx, quiz.learner_id, quiz.item.card_id)):
        grade, _ = prompts.judge(prompts.build(studied, quiz.item.ask), turn.event.text)
        if grade.verdict == Verdict.CORRECT:
            return None
    return control


def take_text(turn: Turn) -> bool:
    """Returns whether there was a quiz for the text to go to."""
    quiz = flow.current(turn.tx, turn.learner, turn.event.sent_at)
    if quiz is None or quiz.phase == Phase.DONE:
        return False
    if control := _control_named(turn, quiz):
        turn.argument = ""
        control(turn)
        return True
    if is_for_the_tutor(turn, quiz):
        return False
    if awaited := awaited_answer(turn, quiz):
        (studied, latency), event = awaited, turn.event
        quiz = flow.with_item(quiz, quiz.position, typed_in=message_address(event))
        report(
            turn,
            studied,
            flow.answer(turn.tx, turn.learner, quiz, studied, event.text, event.sent_at, latency),
        )
    return True


def needs_second_opinion(turn: Turn, studied: StudyCard, review: Review, grade: Grade) -> bool:
    prompt = prompts.build(studied, prompts.Ask(review.prompt))
    if prompts.deserves_a_look(prompt, grade, review.answer, spoken=review.spoken):
        return True
    doubtful = review.verdict == Verdict.UNSURE and not studied.card.private
    return doubtful and turn.services.models.serves(turn.tx, turn.learner)


def report(turn: Turn, studied: StudyCard, answered: flow.Answered, lead: Text = "") -> None:
    review = answered.review
    if needs_second_opinion(turn, studied, review, answered.grade):
        quizzes.put(turn.tx, answered.quiz)
        turn.consult("second-opinion", review.id)
        if lead:
            turn.say(lead)
    else:
        show_verdict(turn, studied, answered, lead)


def show_verdict(turn: Turn, studied: StudyCard, answered: flow.Answered, lead: Text) -> None:
    quiz, review = answered.quiz, answered.review
    prompt = prompts.build(studied, quiz.item.ask)
    told = lines(lead, view.verdict(turn, prompt, review.answer, answered.grade, answered.progress))
    if review.verdict == Verdict.CORRECT:
        go_on(turn, quiz, told)
        return
    was_right = turn.button("i-was-right", "mark", review.id, Verdict.CORRECT)
    if review.verdict == Verdict.UNSURE:
        others = [turn.button(f"i-was-{v}", "mark", review.id, v) for v in (Verdict.PARTIAL, Verdict.WRONG)]
        turn.say(told, _next_button(turn, quiz), [was_right, *others])
    elif quiz.position + 1 < len(quiz.items):
        turn.say(told, [*_next_button(turn, quiz), was_right])
    else:
        go_on(turn, quiz, told, [was_right])
        return
    quizzes.put(turn.tx, quiz)


@button("mark", in_quiz=True)
def mark(turn: Turn) -> None:
    if turn.part(1) not in (Verdict.CORRECT, Verdict.PARTIAL, Verdict.WRONG):
        raise Refusal("stale-button")
    verdict = Verdict(turn.part(1))
    quiz, review, state = flow.mark(turn.tx, turn.learner, turn.part(0), verdict)
    told = f"{view.MARKS[verdict]} {turn.t(f'marked-{verdict}')} {view.returns(turn, state)}"
    if quiz and quiz.phase == Phase.WAITING and quiz.item.review_id == review.id:
        go_on(turn, quiz, told)
    else:
        flow.interrupt(turn.tx, turn.learner)
        turn.say(told)


@command("next", in_quiz=True, listed=False)
@command("resume", in_quiz=True)
def resume(turn: Turn) -> None:
    if turn.event.kind == Kind.TAP:
        go_on(turn, this_step(turn))
        return
    if was_paused := turn.learner.paused_on(turn.today):
        turn.change(paused_until=turn.today)
        turn.say(turn.t("pushes-resumed"))
    sitting = sittings.sittings.get(turn.tx, turn.learner.id)
    is_put_down = sitting and sitting.is_open and turn.learner.day(sitting.began_at) == turn.today
    if sittings.waiting(turn.tx, turn.learner) or (is_put_down and not open_quiz(turn)):
        tests.ask_again(turn)
    elif open_quiz(turn) or not was_paused:
        go_on(turn, this_step(turn))


@command("hint", in_quiz=True, listed=False)
def hint(turn: Turn) -> None:
    quiz = this_step(turn)
    if quiz.phase != Phase.ASKING:
        raise Refusal("no-prompt")
    prompt = prompts.build(study_card(turn.tx, turn.learner.id, quiz.item.card_id), quiz.item.ask)
    quizzes.put(turn.tx, flow.with_item(quiz, quiz.position, hinted=True))
    turn.say(["💡 ", Span(prompts.hint(prompt), Style.CODE)], expects_text=True)


@command("skip", in_quiz=True, listed=False)
def skip(turn: Turn) -> None:
    quiz = this_step(turn)
    go_on(turn, flow.skip(quiz), "" if quiz.item.verdict else turn.t("skipped"))


@command("stop", in_quiz=True)
def stop(turn: Turn) -> None:
    if ask.stop_turns(turn):
        turn.say(turn.t("turn-stopped"))
        return
    if sitting := sittings.waiting(turn.tx, turn.learner):
        tests.stop_sitting(turn, sitting)
        return
    if (quiz := open_quiz(turn)) is None:
        raise Refusal("no-quiz")
    quiz = quizzes.put(turn.tx, replace(quiz, phase=Phase.PAUSED, step=quiz.step + 1))
    turn.say(turn.t("stopped"), _next_button(turn, quiz))


@command("undo", in_quiz=True)
def undo(turn: Turn) -> None:
    go_on(turn, flow.undo(turn.tx, flow.current(turn.tx, turn.learner, turn.tx.now)), turn.t("undone"))
