"""Answering by voice note, and /say."""

from dataclasses import replace
from functools import partial

from adapters.decks.cells import check_size
from adapters.speech.listeners import check_note
from bot import suggestions
from bot.commands import late_marks, listen, quiz
from bot.commands.learn import tapped_card
from bot.registry import button, command, form, task
from bot.services import Services
from bot.turn import Handler, Turn
from core.care.distress import InDanger
from core.chat import Incoming, Text, bold, italic, lines, shorten
from core.collection import editing
from core.errors import Refusal
from core.language.normalise import UNSPACED
from core.language.verdicts import Grade, Verdict
from core.learners.model import Learner
from core.lesson import morning
from core.marking import prompts
from core.marking.spoken import judge_spoken
from core.quiz import flow
from core.quiz.store import Phase, Quiz, quizzes
from core.review.model import StudyCard
from core.review.store import study_card
from core.speech import pronunciation, store
from core.speech.model import LONGEST_NOTE, Hearing
from core.threads import in_thread

MOST_WAITING_NOTES = 60
MOST_REPEATS = 2


def check_note_limits(turn: Turn, studied: StudyCard) -> None:
    listener, file = turn.services.listener, turn.event.file
    if listener is None or file is None:
        raise Refusal("voice-off")
    if file.seconds > LONGEST_NOTE:
        raise Refusal("note-too-long", limit=LONGEST_NOTE)
    check_size(file.size)
    if studied.card.private and listener.is_online:
        raise Refusal("private-voice")


def queue_note(turn: Turn, studied: StudyCard, purpose: str, *details: object) -> None:
    """`purpose` names the task that hears it, which is given the card and the details."""
    check_note_limits(turn, studied)
    turn.later("check-note", ":".join(map(str, (purpose, studied.id, *details))))


@task("check-note")
async def check(services: Services, learner: Learner, event: Incoming) -> Handler:
    """A step of its own, so that a bad file is refused without waiting behind other people's notes."""
    await in_thread(check_note, await services.fetch(event))

    def pass_on(turn: Turn) -> None:
        kind, _, argument = turn.argument.partition(":")
        turn.later(kind, argument, lane="hearing", most=MOST_WAITING_NOTES)
        if services.listener and not services.listener.is_ready:
            turn.say(turn.t("warming-up"), expects_text=True)

    return pass_on


async def hear(services: Services, learner: Learner, event: Incoming, ask: prompts.Ask) -> Hearing:
    studied = await services.db.run(study_card, learner.id, int(event.action.partition(":")[0]))
    if services.listener is None or (studied.card.private and services.listener.is_online):
        raise Refusal("private-voice" if services.listener else "voice-off")
    prompt = prompts.build(studied, ask)
    return await services.hear(event, prompt.language, prompt.spoken_forms)


def take_note(turn: Turn) -> bool:
    """Returns whether there was anything for the note to go to."""
    name, _, turn.argument = turn.learner.awaiting.partition(":")
    current = flow.current(turn.tx, turn.learner, turn.event.sent_at)
    if name == "say.note":
        queue_note(turn, tapped_card(turn), "shadowing")
    elif current is None or current.phase in (Phase.DONE, Phase.PAUSED):
        return False
    elif awaited := quiz.awaited_answer(turn, current):
        studied, latency = awaited
        item, timed = current.item, "" if latency is None else latency
        queue_note(turn, studied, "spoken-answer", item.ask, current.step, timed, int(item.hinted))
    return True


def screen_unheard_note(turn: Turn) -> None:
    """A note that answered nothing may still ask for help. It goes to no outside service for that."""
    listener = turn.services.listener
    if listener and not listener.is_online and (note := turn.event.file) and note.seconds <= LONGEST_NOTE:
        check_size(note.size)
        turn.later("screen-note", lane="hearing", most=MOST_WAITING_NOTES)


@task("screen-note")
async def screen_note(services: Services, learner: Learner, event: Incoming) -> Handler:
    try:
        await services.hear(event)
    except InDanger:
        raise
    except Refusal:
        pass  # They have had their reply.
    return lambda turn: None


def heard_line(turn: Turn, heard: Hearing) -> Text:
    return italic(turn.t("heard", text=shorten(heard.transcript, 500))) if heard.transcript else ""


def _record_pronunciation(turn: Turn, studied: StudyCard, result: pronunciation.Pronunciation) -> None:
    attempt = store.Attempt(
        0,
        turn.learner.id,
        studied.id,
        turn.today,
        result.score,
        result.pace,
        result.pauses,
        result.weak_words,
    )
    store.attempts.add(turn.tx, attempt)


def _is_still_asked(current: Quiz, studied: StudyCard, ask: prompts.Ask) -> bool:
    return current.phase == Phase.ASKING and (current.item.card_id, current.item.ask) == (studied.id, ask)


def _count_late(turn: Turn, studied: StudyCard, prompt: prompts.Prompt, heard: Hearing) -> None:
    """They went on while the note waited. It was an answer all the same."""
    if not heard.transcript:
        raise Refusal("late-note-unheard")
    judged = judge_spoken(heard, prompt.language, partial(flow.judge, turn.tx, studied, prompt))
    grade, sentence = judged or (Grade(Verdict.UNSURE, prompt.accepted[0]), heard.transcript)
    review = flow.new_review(turn.learner, studied.id, turn.event.sent_at, prompt.ask, sentence, grade)
    review = replace(review, spoken=True, hinted=turn.part(4) == "1")
    try:
        review, state = flow.record_late(turn.tx, turn.learner, studied, review)
    except Refusal as answered_since:
        turn.say(lines(heard_line(turn, heard), turn.t.refusal(answered_since)), expects_text=True)
        return
    late_marks.report(turn, replace(studied, progress=state), review, grade, heard_line(turn, heard))


@task("spoken-answer")
async def spoken_answer(services: Services, learner: Learner, event: Incoming) -> Handler:
    ask = prompts.Ask(event.action.split(":")[1])
    heard = await hear(services, learner, event, ask)

    def report(turn: Turn) -> None:
        current, studied = flow.current(turn.tx, turn.learner, event.sent_at), tapped_card(turn)
        prompt = prompts.build(studied, ask)
        if current is None or not _is_still_asked(current, studied, ask):
            _count_late(turn, studied, prompt, heard)
            return
        item = current.item
        judged = judge_spoken(heard, prompt.language, lambda text: flow.judge(turn.tx, studied, prompt, text))
        if judged is None and (item.repeats < MOST_REPEATS or not heard.transcript):
            again = turn.t("say-again" if heard.transcript else "heard-nothing")
            sent = turn.say(lines(heard_line(turn, heard), again), expects_text=True)
            current = flow.with_item(current, current.position, repeats=item.repeats + bool(heard.transcript))
            quizzes.put(turn.tx, replace(current, outbox_id=sent))  # The clock starts again.
            return
        judged = judged or (Grade(Verdict.UNSURE, prompt.accepted[0]), heard.transcript)
        latency = float(turn.part(3)) if turn.part(3) else None
        answered = flow.spoken_answer(
            turn.tx, turn.learner, current, studied, judged, event.sent_at, latency, heard.seconds
        )
        if judged[0].verdict == Verdict.CORRECT and heard.fits and item.ask != prompts.Ask.MEANING:
            _record_pronunciation(
                turn, studied, pronunciation.assess(heard, judged[0].expected, prompt.language)
            )
        quiz.report(turn, studied, answered, heard_line(turn, heard))

    return report


@command("say", option="card", suggest=suggestions.cards)
def say(turn: Turn) -> None:
    if turn.argument:
        cards = list(editing.search(turn.tx, turn.learner.id, turn.argument, limit=1)[0])
    else:
        cards = morning.todays_cards(turn.tx, turn.learner) or list(
            morning.lesson(turn.tx, turn.learner).cards
        )
        cards.sort(key=lambda studied: store.last_score(turn.tx, turn.learner.id, studied.id) or -1)
    if not cards:
        raise Refusal("no-match", query=shorten(turn.argument, 40)) if turn.argument else Refusal("no-cards")
    _shadow(turn, cards[0])


@button("say.card")
def say_card(turn: Turn) -> None:
    _shadow(turn, tapped_card(turn))


def _shadow(turn: Turn, studied: StudyCard, slow: bool = False) -> None:
    if turn.services.listener is None:
        raise Refusal("voice-off")
    turn.change(awaiting=f"say.note:{studied.id}", awaiting_since=turn.tx.now)
    turn.later("speak", f"{studied.id}:{'slow' if slow else 'normal'}:shadow")


@button("say.slow")
def say_slowly(turn: Turn) -> None:
    _shadow(turn, tapped_card(turn), slow=True)


@form("say.note", lambda turn: turn.t("now-you"))
def typed_instead(turn: Turn, text: str) -> None:
    raise Refusal("voice-needed")


@task("shadowing")
async def shadowing(services: Services, learner: Learner, event: Incoming) -> Handler:
    heard = await hear(services, learner, event, prompts.Ask.LISTEN)

    def report(turn: Turn) -> None:
        if not heard.transcript:
            raise Refusal("heard-nothing")
        t, studied = turn.t, tapped_card(turn)
        language = studied.card.text_language
        result = pronunciation.assess(heard, studied.card.text, language)
        before = store.last_score(turn.tx, learner.id, studied.id)
        _record_pronunciation(turn, studied, result)
        weak = t("list-separator").join(result.weak_words)
        turn.say(
            lines(
                [
                    bold(t("score", score=result.score)),
                    "" if before is None else t("last-time", score=before),
                ],
                heard_line(turn, heard),
                t("work-on", words=weak) if weak else t("all-clear"),
                t("pace-characters" if language in UNSPACED else "pace-words", pace=result.pace),
                t("pauses", count=result.pauses),
                "" if heard.fits else italic(t("rough-score")),
            ),
            [turn.button("once-more", "say.card", studied.id), turn.button("slower", "say.slow", studied.id)],
            [listen.next_card_button(turn, studied, "say.card")],
        )

    return report
