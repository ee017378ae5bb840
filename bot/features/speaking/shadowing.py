"""/say: hear a card, say it back, and get a score."""

from bot import suggestions
from bot.features.links import Speed
from bot.features.speaking import notes
from bot.features.speaking.listening import SayCard, SaySlowly, Speak, button_to_next
from bot.routing.declarations import Manner
from bot.routing.payloads import Payload
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.chat import Incoming, Kind, bold, italic, lines
from core.collection import editing
from core.errors import Refusal
from core.language.normalise import UNSPACED
from core.learners.model import Learner
from core.lesson import morning
from core.marking.prompts import Ask
from core.speech import pronunciation, store

routes = Routes()


class FindCardToSay(Payload, name="say"):
    query: str


class AwaitNote(Payload, name="say.note"):
    card_id: int


class ScoreNote(Payload, name="shadowing"):
    card_id: int


def _shadow(turn: Turn, card_id: int, speed: Speed = "normal") -> None:
    studied = turn.card(card_id)
    if turn.services.listener is None:
        raise Refusal("voice-off")
    turn.expect(AwaitNote(studied.id))
    turn.later(Speak(studied.id, speed, "shadow"))


@routes.command("say", option="card", suggest=suggestions.cards)
def say(turn: Turn) -> None:
    if turn.argument:
        turn.look_up(FindCardToSay(turn.argument))
        return
    cards = morning.todays_cards(turn.tx, turn.learner) or morning.lesson(turn.tx, turn.learner).cards
    if not cards:
        raise Refusal("no-cards")
    weakest = min(cards, key=lambda studied: store.last_score(turn.tx, turn.learner.id, studied.id) or -1)
    _shadow(turn, weakest.id)


@routes.reading(FindCardToSay)
def find_card_to_say(turn: Turn, asked: FindCardToSay) -> Handler:
    [studied] = editing.matches(turn.tx, turn.learner.id, asked.query, 1)
    return lambda turn: _shadow(turn, studied.id)


@routes.button(SayCard)
def say_card(turn: Turn, tap: SayCard) -> None:
    _shadow(turn, tap.card_id)


@routes.button(SaySlowly)
def say_slowly(turn: Turn, tap: SaySlowly) -> None:
    _shadow(turn, tap.card_id, "slow")


@routes.form(AwaitNote, "now-you", manner=Manner(stays_open=True))
def typed_instead(turn: Turn, text: str, form: AwaitNote) -> None:
    raise Refusal("voice-needed")


@routes.accepts(AwaitNote, Kind.VOICE)
def take_note(turn: Turn, form: AwaitNote) -> None:
    notes.check_then_hear(turn, turn.card(form.card_id), ScoreNote(form.card_id))


@routes.task(ScoreNote)
async def score(services: Services, learner: Learner, event: Incoming, asked: ScoreNote) -> Handler:
    heard = await notes.hear_card(services, learner, event, asked.card_id, Ask.LISTEN)
    if not heard.transcript:
        raise Refusal("heard-nothing")

    def report(turn: Turn) -> None:
        t = turn.t
        studied = turn.card(asked.card_id)
        language = studied.card.text_language
        result = pronunciation.assess(heard, studied.card.text, language)
        before = store.last_score(turn.tx, turn.learner.id, studied.id)
        store.record(turn.tx, turn.learner.id, studied.id, turn.today, result)
        turn.say(
            lines(
                [
                    bold(t("score", score=result.score)),
                    "" if before is None else t("last-time", score=before),
                ],
                notes.heard_line(turn, heard),
                t("work-on", words=t.listed(result.weak_words)) if result.weak_words else t("all-clear"),
                t("pace-characters" if language in UNSPACED else "pace-words", pace=result.pace),
                t("pauses", count=result.pauses),
                "" if heard.fits else italic(t("rough-score")),
            ),
            [turn.button("once-more", SayCard(studied.id)), turn.button("slower", SaySlowly(studied.id))],
            [button_to_next(turn, studied, SayCard)],
        )

    return report
