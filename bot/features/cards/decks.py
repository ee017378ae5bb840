"""/decks."""

from bot.features.cards.deck_options import ChooseDeck
from bot.features.links import OFFER_EXAMS
from bot.features.study.lesson import show_lesson
from bot.names import deck_name
from bot.routing.payloads import Payload, Signal, button
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.cards import sharing, starter
from core.cards.model import Deck
from core.cards.store import decks_of, study_only, toggle_active
from core.chat import Span, Style, bold, italic, lines, paragraphs, platform_of
from core.language.normalise import has_han
from core.review.store import count_in_deck

routes = Routes()

PAGE = 10
_MOST_OFFERED_TO_SHARE = 20

OFFER_TO_SHARE = Signal("decks.share")
ADD_STARTER = Signal("deck.starter")


class DecksPage(Payload, name="decks.page"):
    offset: int


class ToggleDeck(Payload, name="deck.toggle"):
    deck_id: int
    offset: int


class OnlyThisDeck(Payload, name="deck.only"):
    deck_id: int


class ShareDeck(Payload, name="deck.share"):
    deck_id: int


class UnshareDeck(Payload, name="deck.unshare"):
    deck_id: int


def _name(turn: Turn, deck: Deck) -> str:
    return deck_name(turn.tx, turn.t, deck, turn.learner.id)


def follow(turn: Turn) -> None:
    """The deck whose code follows the command."""
    deck = sharing.follow_code(turn.tx, turn.learner.id, turn.argument)
    turn.say(turn.t("deck-followed", deck=_name(turn, deck)))


@routes.command("decks", option="code")
def list_decks(turn: Turn) -> None:
    if turn.argument and not has_han(turn.argument):  # 考研 is a deck's name, and no code.
        follow(turn)
    show_decks(turn)


def show_decks(turn: Turn, offset: int = 0) -> None:
    t = turn.t
    held = decks_of(turn.tx, turn.learner.id)
    labels = {
        deck.id: f"{'✅' if active else '⬜'} {_name(turn, deck)}"
        for deck, active in held[offset : offset + PAGE]
    }
    listed = (
        t("deck-line", deck=label, count=count_in_deck(turn.tx, turn.learner.id, deck_id))
        for deck_id, label in labels.items()
    )
    owns_one = any(deck.owner_id == turn.learner.id for deck, _ in held)
    has_starter = any(deck.kind == "starter" for deck, _ in held)
    turn.show(
        paragraphs(bold(t("decks-title")), lines(*listed), t("decks-help"), italic(t("starter-credit"))),
        *([button(label, ToggleDeck(deck_id, offset))] for deck_id, label in labels.items()),
        [
            turn.button("deck-options", ChooseDeck(offset)) if held else None,
            turn.button("exam-decks", OFFER_EXAMS),
        ],
        [
            turn.button("share-deck", OFFER_TO_SHARE) if owns_one else None,
            None if has_starter else turn.button("use-starter", ADD_STARTER),
            turn.button("previous-page", DecksPage(max(0, offset - PAGE))) if offset else None,
            turn.button("next-page", DecksPage(offset + PAGE)) if offset + PAGE < len(held) else None,
        ],
    )


@routes.button(DecksPage)
def turn_page(turn: Turn, tap: DecksPage) -> None:
    show_decks(turn, tap.offset)


@routes.button(ToggleDeck)
def toggle(turn: Turn, tap: ToggleDeck) -> None:
    toggle_active(turn.tx, turn.learner.id, tap.deck_id)
    show_decks(turn, tap.offset)


@routes.button(ADD_STARTER)
def add_starter(turn: Turn) -> None:
    starter.choose(turn.tx, turn.learner.id)
    show_decks(turn)


@routes.button(OnlyThisDeck)
def only_this_deck(turn: Turn, tap: OnlyThisDeck) -> None:
    study_only(turn.tx, turn.learner.id, tap.deck_id)
    turn.politely(show_lesson)


@routes.button(OFFER_TO_SHARE)
def offer_to_share(turn: Turn) -> None:
    own = [deck for deck, _ in decks_of(turn.tx, turn.learner.id) if deck.owner_id == turn.learner.id]
    choices = ([button(_name(turn, deck), ShareDeck(deck.id))] for deck in own[-_MOST_OFFERED_TO_SHARE:])
    turn.show(turn.t("ask-share"), *choices)


@routes.button(ShareDeck)
def share(turn: Turn, tap: ShareDeck) -> None:
    deck = sharing.share(turn.tx, turn.learner.id, tap.deck_id)
    link = turn.services.links.get(platform_of(turn.event.chat))
    turn.show(
        lines(
            turn.t("deck-shared"),
            link(deck.share_code) if link else "",
            Span(f"/decks {deck.share_code}", Style.CODE),
        ),
        [turn.button("withdraw-link", UnshareDeck(deck.id))],
    )


@routes.button(UnshareDeck)
def withdraw(turn: Turn, tap: UnshareDeck) -> None:
    sharing.withdraw_link(turn.tx, turn.learner.id, tap.deck_id)
    turn.show(turn.t("link-withdrawn"))
