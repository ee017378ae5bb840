"""How a deck is studied: its manner, its direction and its languages."""

from bot.features.cards.import_report import languages_of
from bot.features.links import ShowDeck
from bot.names import deck_name
from bot.routing.payloads import Payload, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn, grid
from core.cards import manners
from core.cards.model import Deck, Direction, Manner
from core.cards.store import deck_with_id, decks_of
from core.chat import bold, lines, shorten
from core.collection import languages
from core.collection.languages import Pair
from core.errors import Refusal
from core.language import tongues
from core.review.store import first_in_deck

routes = Routes()

PAGE = 10


class ChooseDeck(Payload, name="decks.options"):
    offset: int


class SetManner(Payload, name="deck.manner"):
    deck_id: int
    manner: Manner


class SetDirection(Payload, name="deck.direction"):
    deck_id: int
    direction: Direction


class SetLanguages(Payload, name="deck.languages"):
    deck_id: int


def _name(turn: Turn, deck: Deck) -> str:
    return deck_name(turn.tx, turn.t, deck, turn.learner.id)


@routes.button(ChooseDeck)
def offer_decks(turn: Turn, tap: ChooseDeck) -> None:
    held = decks_of(turn.tx, turn.learner.id)[tap.offset : tap.offset + PAGE]
    turn.show(turn.t("ask-which-deck"), *([button(_name(turn, deck), ShowDeck(deck.id))] for deck, _ in held))


def _direction_name(turn: Turn, direction: Direction, pair: Pair | None) -> str:
    if direction in (Direction.USUAL, Direction.BOTH):
        return turn.t(f"direction-{direction}")
    sides = [turn.t("side-text"), turn.t("side-meaning")]
    if pair and pair.text != pair.meaning:
        sides = [tongues.name_of(code, turn.learner.language) for code in pair]
    shown, asked = sides if direction == Direction.TO_MEANING else sides[::-1]
    return turn.t("direction-one", shown=shown, asked=asked)


@routes.button(ShowDeck)
def show_options(turn: Turn, tap: ShowDeck) -> None:
    t = turn.t
    chosen = manners.subscription_to(turn.tx, turn.learner.id, tap.deck_id)
    deck = deck_with_id(turn.tx, tap.deck_id)
    assert deck
    pair = languages.of_deck(turn.tx, deck.id)
    offered = [each for each in Manner if each != Manner.WORDS or manners.could_be_words(turn.tx, deck.id)]
    directions = {each: _direction_name(turn, each, pair) for each in Direction}

    def ticked(label: str, is_chosen: bool) -> str:
        return f"● {label}" if is_chosen else label

    turn.show(
        lines(
            bold(_name(turn, deck)),
            languages_of(t, pair) if pair else "",
            t("deck-is-studied", manner=t(f"manner-{chosen.manner}"), direction=directions[chosen.direction]),
        ),
        *grid(
            (button(ticked(t(f"manner-{m}"), m == chosen.manner), SetManner(deck.id, m)) for m in offered), 2
        ),
        *grid(
            (
                button(ticked(name, d == chosen.direction), SetDirection(deck.id, d))
                for d, name in directions.items()
            ),
            2,
        ),
        [
            turn.button("change-languages", SetLanguages(deck.id))
            if deck.owner_id == turn.learner.id
            else None,
            turn.button("all-decks", command("decks")),
        ],
    )


@routes.button(SetManner)
def set_manner(turn: Turn, tap: SetManner) -> None:
    manners.choose_manner(turn.tx, turn.learner.id, tap.deck_id, tap.manner)
    show_options(turn, ShowDeck(tap.deck_id))


@routes.button(SetDirection)
def set_direction(turn: Turn, tap: SetDirection) -> None:
    manners.choose_direction(turn.tx, turn.learner.id, tap.deck_id, tap.direction)
    show_options(turn, ShowDeck(tap.deck_id))


def _ask_languages(turn: Turn, form: SetLanguages) -> str:
    if (studied := first_in_deck(turn.tx, turn.learner.id, form.deck_id)) is None:
        raise Refusal("no-cards")
    card = studied.card
    return turn.t("ask-deck-languages", text=shorten(card.text, 40), meaning=shorten(card.meaning, 40))


@routes.form(SetLanguages, _ask_languages)
def set_languages(turn: Turn, text: str, form: SetLanguages) -> None:
    languages.set_for_deck(turn.tx, turn.learner.id, form.deck_id, languages.parse_pair(text))
    show_options(turn, ShowDeck(form.deck_id))
