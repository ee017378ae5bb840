"""/decks."""

from bot.commands import learn
from bot.names import deck_name
from bot.registry import button, command
from bot.turn import Turn
from core.cards import sharing, starter
from core.cards.store import cards, decks_of, study_only, subscriptions
from core.chat import Button, Span, Style, bold, italic, lines, paragraphs, platform_of
from core.review.store import count_cards

PAGE = 10


def follow(turn: Turn) -> None:
    deck = sharing.follow_code(turn.tx, turn.learner.id, turn.argument)
    turn.say(turn.t("deck-followed", deck=deck_name(turn.tx, turn.t, deck, turn.learner.id)))


@command("decks", option="code")
def list_decks(turn: Turn) -> None:
    if turn.argument:
        follow(turn)
    show_decks(turn)


def show_decks(turn: Turn, offset: int = 0) -> None:
    t, held = turn.t, decks_of(turn.tx, turn.learner.id)
    page = held[offset : offset + PAGE]
    labels = [
        f"{'✅' if active else '⬜'} {deck_name(turn.tx, t, deck, turn.learner.id)}" for deck, active in page
    ]
    sizes = [count_cards(turn.tx, turn.learner.id, cards.c.deck_id == deck.id) for deck, _ in page]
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
            turn.button("share-deck", "decks.share")
            if any(d.owner_id == turn.learner.id for d, _ in held)
            else None,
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
    turn.politely(learn.show_lesson)


@button("decks.share")
def offer_to_share(turn: Turn) -> None:
    own = [deck for deck, _ in decks_of(turn.tx, turn.learner.id) if deck.owner_id == turn.learner.id][-20:]
    choices = ([Button(deck_name(turn.tx, turn.t, d, turn.learner.id), f"deck.share:{d.id}")] for d in own)
    turn.show(turn.t("ask-share"), *choices)


@button("deck.share")
def share(turn: Turn) -> None:
    deck = sharing.share(turn.tx, turn.learner.id, turn.number())
    link = turn.services.links.get(platform_of(turn.event.chat))
    turn.show(
        lines(
            turn.t("deck-shared"),
            link(deck.share_code) if link else "",
            Span(f"/decks {deck.share_code}", Style.CODE),
        ),
        [turn.button("withdraw-link", "deck.unshare", deck.id)],
    )


@button("deck.unshare")
def withdraw(turn: Turn) -> None:
    sharing.withdraw_link(turn.tx, turn.learner.id, turn.number())
    turn.show(turn.t("link-withdrawn"))
