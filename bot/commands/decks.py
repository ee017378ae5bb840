"""/decks."""

from bot.commands import learn
from bot.names import deck_name
from bot.registry import button, command
from bot.turn import Turn
from core.cards import starter
from core.cards.store import cards, decks_of, study_only, subscriptions
from core.chat import Button, bold, italic, lines, paragraphs

PAGE = 10


@command("decks")
def show_decks(turn: Turn, offset: int = 0) -> None:
    t, held = turn.t, decks_of(turn.tx, turn.learner.id)
    page = held[offset : offset + PAGE]
    labels = [f"{'✅' if active else '⬜'} {deck_name(t, deck)}" for deck, active in page]
    sizes = [cards.count(turn.tx, cards.c.deck_id == deck.id) for deck, _ in page]
    has_starter = any(deck.kind == "starter" for deck, _ in held)
    turn.show(
        paragraphs(
            bold(t("decks-title")),
            lines(
                *(t("deck-line", deck=label, count=size) for label, size in zip(labels, sizes, strict=True))
            ),
            t("decks-help"),
            italic(t("starter-credit")),
        ),
        *(
            [Button(label, f"deck.toggle:{deck.id}:{offset}")]
            for label, (deck, _) in zip(labels, page, strict=True)
        ),
        [
            None if has_starter else turn.button("use-starter", "deck.starter"),
            turn.button("previous-page", "decks.page", max(0, offset - PAGE)) if offset else None,
            turn.button("next-page", "decks.page", offset + PAGE) if offset + PAGE < len(held) else None,
        ],
    )


@button("decks.page")
def turn_page(turn: Turn) -> None:
    show_decks(turn, turn.number())


@button("deck.toggle")
def toggle(turn: Turn) -> None:
    if held := subscriptions.get(turn.tx, turn.learner.id, turn.number()):
        subscriptions.change(turn.tx, held, active=not held.active)
    show_decks(turn, turn.number(1))


@button("deck.starter")
def add_starter(turn: Turn) -> None:
    starter.choose(turn.tx, turn.learner.id)
    show_decks(turn)


@button("deck.only")
def only_this_deck(turn: Turn) -> None:
    study_only(turn.tx, turn.learner.id, turn.number())
    learn.show_lesson(turn)
