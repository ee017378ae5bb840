"""Hearing a card."""

from contextlib import suppress
from dataclasses import replace

from bot.commands import quiz
from bot.commands.learn import tapped_card
from bot.registry import button, task
from bot.services import Services
from bot.turn import Handler, Turn
from core.cards.media import SOUND, media
from core.chat import Attachment, Button, Incoming, bold, italic, lines, shorten
from core.learners.model import Learner
from core.lesson.store import today
from core.marking.prompts import Ask
from core.quiz import flow
from core.quiz.store import quizzes
from core.review.model import StudyCard
from core.review.store import study_card
from core.threads import in_thread


async def _note(services: Services, learner: Learner, event: Incoming) -> Attachment | None:
    card_id, speed, *_ = event.action.split(":")
    card = (await services.db.run(study_card, learner.id, int(card_id))).card
    if speed != "slow" and (own := await services.db.run(media.get, card.id, SOUND, 0)):
        from adapters.speech.audio import as_voice_note

        with suppress(Exception):  # A file that cannot be played gives way to the usual voice.
            return Attachment("mynah.ogg", await in_thread(as_voice_note, own.content), is_voice=True)
    sound = await services.speaker.speak(
        card.text, card.text_language, slow=speed == "slow", private=card.private
    )
    return Attachment("mynah.ogg", sound, is_voice=True) if sound else None


def next_card_button(turn: Turn, studied: StudyCard, action: str) -> Button | None:
    ids = today(turn.tx, turn.learner).card_ids
    following = ids[ids.index(studied.id) + 1 :] if studied.id in ids else ()
    return turn.button("next-card", action, following[0]) if following else None


@button("listen")
def listen(turn: Turn) -> None:
    turn.later("speak", f"{tapped_card(turn).id}:{'slow' if turn.part(1) == 'slow' else 'normal'}")


@task("speak")
async def speak(services: Services, learner: Learner, event: Incoming) -> Handler:
    note = await _note(services, learner, event)

    def send(turn: Turn) -> None:
        studied, shadowing = tapped_card(turn), turn.part(2) == "shadow"
        notice = "" if note else italic(turn.t("no-private-speech" if studied.card.private else "no-speech"))
        slower = ("say.slow", studied.id) if shadowing else ("listen", studied.id, "slow")
        turn.say(
            lines(bold(shorten(studied.card.text, 400)), notice, turn.t("now-you") if shadowing else ""),
            [
                turn.button("slower", *slower) if note and turn.part(1) != "slow" else None,
                None if shadowing else turn.button("say-it", "say.card", studied.id),
                next_card_button(turn, studied, "say.card" if shadowing else "listen"),
            ],
            attachment=note,
            expects_text=shadowing,
        )

    return send


@task("listening-prompt")
async def listening_prompt(services: Services, learner: Learner, event: Incoming) -> Handler:
    note = await _note(services, learner, event)

    def send(turn: Turn) -> None:
        current = quiz.open_quiz(turn)
        if current is None or current.step != turn.number(2):
            return
        if note is None:
            unheard = flow.with_item(current, current.position, ask=Ask.RECALL, seen=False)
            quiz.go_on(turn, unheard, italic(turn.t("no-speech")))
            return
        slower = turn.button("slower", "listen.prompt", current.step) if turn.part(1) != "slow" else None
        sent = turn.say("🎧", [slower], attachment=note, expects_text=True)
        quizzes.put(turn.tx, replace(current, outbox_id=sent))

    return send


@button("listen.prompt", in_quiz=True)
def repeat_prompt(turn: Turn) -> None:
    current = quiz.this_step(turn)
    turn.later("listening-prompt", f"{current.item.card_id}:slow:{current.step}")
