"""Hearing a card."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from bot.features.links import Listen, ReadPromptAloud, Speed
from bot.features.study import quiz
from bot.routing.payloads import Payload, Signal
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.cards.media import sound_of
from core.cards.model import Card
from core.chat import Attachment, Button, Incoming, bold, italic, lines, shorten
from core.language.normalise import language_of
from core.learners.model import Learner
from core.lesson.store import today
from core.quiz import flow, steps
from core.review.model import StudyCard
from core.review.store import study_card
from core.threads import in_thread

routes = Routes()


class Speak(Payload, name="speak"):
    card_id: int
    speed: Speed
    purpose: Literal["", "shadow"] = ""


class SayCard(Payload, name="say.card"):
    card_id: int


class SaySlowly(Payload, name="say.slow"):
    card_id: int


class RepeatPrompt(Payload, name="listen.prompt"):
    step: int


async def note_of(services: Services, card: Card, speed: Speed = "normal") -> Attachment | None:
    if speed == "normal" and (own := await services.db.run(sound_of, card.id)):
        from adapters.speech.audio import as_voice_note

        with suppress(Exception):  # A file that cannot be played gives way to the usual voice.
            return Attachment("mynah.ogg", await in_thread(as_voice_note, own.content), is_voice=True)
    # A voice has to guess how a lone kanji word is read.
    is_kana = card.text_language == language_of(card.reading) == "ja"
    sound = await services.speaker.speak(
        card.reading if is_kana else card.text, card.text_language, slow=speed == "slow", private=card.private
    )
    return Attachment("mynah.ogg", sound, is_voice=True) if sound else None


async def _note(services: Services, learner: Learner, card_id: int, speed: Speed) -> Attachment | None:
    return await note_of(services, (await services.db.run(study_card, learner.id, card_id)).card, speed)


def button_to_next(
    turn: Turn, studied: StudyCard, payload_for: Callable[[int], Payload | Signal]
) -> Button | None:
    ids = today(turn.tx, turn.learner).card_ids
    if studied.id not in ids[:-1]:
        return None
    return turn.button("next-card", payload_for(ids[ids.index(studied.id) + 1]))


@routes.button(Listen)
def listen(turn: Turn, tap: Listen) -> None:
    turn.later(Speak(turn.card(tap.card_id).id, tap.speed))


@routes.task(Speak)
async def speak(services: Services, learner: Learner, event: Incoming, asked: Speak) -> Handler:
    note = await _note(services, learner, asked.card_id, asked.speed)
    is_shadowing = asked.purpose == "shadow"

    def send(turn: Turn) -> None:
        studied = turn.card(asked.card_id)
        silent = "no-private-speech" if studied.card.private else "no-speech"
        slower = SaySlowly(studied.id) if is_shadowing else Listen(studied.id, "slow")
        turn.say(
            lines(
                bold(shorten(studied.card.text, 400)),
                "" if note else italic(turn.t(silent)),
                turn.t("now-you") if is_shadowing else "",
            ),
            [
                turn.button("slower", slower) if note and asked.speed == "normal" else None,
                None if is_shadowing else turn.button("say-it", SayCard(studied.id)),
                button_to_next(turn, studied, SayCard if is_shadowing else Listen),
            ],
            attachment=note,
            expects_text=is_shadowing,
        )

    return send


@routes.task(ReadPromptAloud)
async def read_prompt_aloud(
    services: Services, learner: Learner, event: Incoming, asked: ReadPromptAloud
) -> Handler:
    note = await _note(services, learner, asked.card_id, asked.speed)

    def send(turn: Turn) -> None:
        current = quiz.open_quiz(turn)
        if current is None or current.step != asked.step:
            return
        if note is None:
            quiz.go_on(turn, steps.without_listening(current), italic(turn.t("no-speech")))
            return
        slower = turn.button("slower", RepeatPrompt(current.step)) if asked.speed == "normal" else None
        flow.restart_clock(turn.tx, current, turn.say("🎧", [slower], attachment=note, expects_text=True))

    return send


@routes.button(RepeatPrompt, in_quiz=True)
def repeat_prompt(turn: Turn, tap: RepeatPrompt) -> None:
    current = quiz.this_step(turn)
    turn.later(ReadPromptAloud(current.item.card_id, "slow", tap.step))
