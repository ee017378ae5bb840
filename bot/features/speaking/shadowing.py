"""/say: hear a card, say it back, and get a score. A sound that keeps slipping is drilled."""

from bot import suggestions
from bot.features.links import Speed
from bot.features.speaking import notes, sounds
from bot.features.speaking.listening import SayCard, SaySlowly, Speak, button_to_next
from bot.routing.declarations import Manner
from bot.routing.payloads import Payload, Signal, button
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Row, Turn, grid
from bot.services import Services
from core.cards.model import Card
from core.chat import Attachment, Button, Incoming, Kind, Text, bold, italic, lines, paragraphs
from core.collection import editing
from core.errors import Refusal
from core.language import phonetics
from core.language.normalise import UNSPACED, readings
from core.learners.model import Learner
from core.lesson import morning
from core.marking.correction import correction
from core.marking.prompts import Ask
from core.review.store import met_first, study_card
from core.speech import pronunciation, store, weak_sounds
from core.speech.model import Hearing
from core.speech.pronunciation import Pronunciation
from core.speech.unmending import as_said, possible_slip

routes = Routes()

_MOST_SEARCHED = 300
_MOST_SOUNDS = 8

SAY_TODAYS = Signal("say.today")
SHOW_SOUNDS = Signal("say.sounds")


class FindCardToSay(Payload, name="say"):
    query: str


class Drill(Payload, name="say.drill"):
    sound: str


class FindDrill(Payload, name="say-drill"):
    sound: str


class AwaitNote(Payload, name="say.note"):
    card_id: int
    sound: str = ""  # That is being drilled.


class ScoreNote(Payload, name="shadowing"):
    card_id: int
    sound: str = ""


def _shadow(turn: Turn, card_id: int, speed: Speed = "normal", sound: str = "") -> None:
    studied = turn.card(card_id)
    if turn.services.listener is None:
        raise Refusal("voice-off")
    turn.expect(AwaitNote(studied.id, sound))
    turn.later(Speak(studied.id, speed, "shadow"))


@routes.command("say", option="card", suggest=suggestions.cards)
def say(turn: Turn) -> None:
    if turn.argument:
        turn.look_up(FindCardToSay(turn.argument))
    elif sound := _weakest_sound(turn):
        turn.look_up(FindDrill(sound))
    else:
        say_todays(turn)


@routes.button(SAY_TODAYS)
def say_todays(turn: Turn) -> None:
    cards = morning.todays_cards(turn.tx, turn.learner) or morning.lesson(turn.tx, turn.learner).cards
    if not cards:
        raise Refusal("no-cards")
    weakest = min(cards, key=lambda studied: store.last_score(turn.tx, turn.learner.id, studied.id) or -1)
    _shadow(turn, weakest.id)


@routes.reading(FindCardToSay)
def find_card_to_say(turn: Turn, asked: FindCardToSay) -> Handler:
    [studied] = editing.matches(turn.tx, turn.learner.id, asked.query, 1)
    return lambda turn: _shadow(turn, studied.id)


def _weakest_sound(turn: Turn, text: str = "") -> str:
    """Of those in the text, if one is given."""
    weak = (r.sound for r in weak_sounds.tracked(turn.tx, turn.learner.id, turn.today) if r.is_weak)
    return next((sound for sound in weak if not text or weak_sounds.words_with(sound, text)), "")


def _drill_button(turn: Turn, sound: str) -> Button:
    return button(turn.t("drill-sound", sound=sounds.symbol_of(sound)), Drill(sound))


@routes.button(Drill)
def drill(turn: Turn, tap: Drill) -> None:
    if tap.sound not in phonetics.SYMBOLS:
        raise Refusal("stale-button")
    turn.look_up(FindDrill(tap.sound))


@routes.reading(FindDrill)
def find_drill(turn: Turn, asked: FindDrill) -> Handler:
    cards = [studied.card for studied in met_first(turn.tx, turn.learner.id, _MOST_SEARCHED)]
    card = weak_sounds.card_for(turn.tx, turn.learner.id, turn.today, asked.sound, cards)
    if card is None:
        return say_todays

    def start(turn: Turn) -> None:
        t = turn.t
        words = t.listed(weak_sounds.words_with(asked.sound, card.text))
        heading = t("drill-heading", sound=sounds.symbol_of(asked.sound), words=words)
        others = [turn.button("my-sounds", SHOW_SOUNDS), turn.button("say-todays", SAY_TODAYS)]
        turn.say(lines(bold(heading), sounds.tip_for(t, asked.sound)), others, expects_text=True)
        _shadow(turn, card.id, sound=asked.sound)

    return start


@routes.button(SHOW_SOUNDS)
def show_sounds(turn: Turn) -> None:
    records = weak_sounds.tracked(turn.tx, turn.learner.id, turn.today)[:_MOST_SOUNDS]
    if not records:
        raise Refusal("no-weak-sounds")
    if turn.left_form.startswith(AwaitNote.name):  # The card above still waits to be said.
        turn.expect(Signal(turn.left_form))
    listed = lines(bold(turn.t("my-sounds")), *(sounds.progress_of(turn.t, record) for record in records))
    told = paragraphs(listed, italic(turn.t("sounds-key", count=weak_sounds.CLEAR_AFTER)))
    turn.say(told, *grid((_drill_button(turn, record.sound) for record in records), 3))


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
    notes.check_then_hear(turn, turn.card(form.card_id), ScoreNote(form.card_id, form.sound))


def _what_to_work_on(turn: Turn, card: Card, heard: Hearing, result: Pronunciation) -> Text:
    if result.weak_words:
        return turn.t("work-on", words=turn.t.listed(result.weak_words))
    slip = possible_slip(heard)
    if slip and readings(slip)[0] != readings(card.text)[0]:
        return lines(turn.t("mind-the-small-parts"), correction(slip, card.text))
    return turn.t("all-clear")


def _scores(turn: Turn, card: Card, heard: Hearing, result: Pronunciation, before: int | None) -> Text:
    t = turn.t
    return lines(
        [bold(t("score", score=result.score)), "" if before is None else t("last-time", score=before)],
        notes.heard_line(turn, heard, as_said(heard)),
        _what_to_work_on(turn, card, heard, result),
        t("pace-characters" if card.text_language in UNSPACED else "pace-words", pace=result.pace),
        t("pauses", count=result.pauses),
        italic(t("rough-score")) if result.is_rough else "",
    )


def _about_sound(turn: Turn, sound: str) -> tuple[Text, Row]:
    if sound not in phonetics.SYMBOLS:
        return "", []
    record = weak_sounds.record_of(turn.tx, turn.learner.id, turn.today, sound)
    is_tracked = record in weak_sounds.tracked(turn.tx, turn.learner.id, turn.today)
    overview = turn.button("my-sounds", SHOW_SOUNDS) if is_tracked else None
    return sounds.progress_of(turn.t, record) if is_tracked else "", [_drill_button(turn, sound), overview]


@routes.task(ScoreNote)
async def score(services: Services, learner: Learner, event: Incoming, asked: ScoreNote) -> Handler:
    heard = await notes.hear_card(services, learner, event, asked.card_id, Ask.LISTEN)
    if not heard.transcript:
        raise Refusal("heard-nothing")
    card = (await services.db.run(study_card, learner.id, asked.card_id)).card
    result = pronunciation.assess(heard, card.text, card.text_language)
    word = result.weakest if card.text_language == "en" else None
    sound = (
        await services.speaker.speak(f"{sounds.bare(word)}.", "en", slow=True, private=card.private)
        if word
        else None
    )

    def report(turn: Turn) -> None:
        studied = turn.card(asked.card_id)
        before = store.last_score(turn.tx, turn.learner.id, studied.id)
        drilled = asked.sound or _weakest_sound(turn, card.text)
        store.record(turn.tx, turn.learner.id, studied.id, turn.today, result)
        progress, drills = _about_sound(turn, drilled or (word.slip.sound if word and word.slip else ""))
        turn.say(
            paragraphs(
                _scores(turn, card, heard, result, before),
                sounds.about_word(turn.t, word) if word else "",
                progress,
            ),
            [turn.button("once-more", SayCard(studied.id)), turn.button("slower", SaySlowly(studied.id))],
            drills,
            [button_to_next(turn, studied, SayCard)],
            attachment=Attachment("mynah.ogg", sound, is_voice=True) if sound else None,
        )

    return report
