"""A list of picks that waits for the learner's ticks, and the one write that adds them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import sqlalchemy as sa
from pydantic import TypeAdapter

from core.cards.model import HAND_ADDED_UTILITY, key_of
from core.cards.store import cards, own_deck
from core.collection import editing
from core.db.engine import Tx
from core.errors import Refusal
from core.language import glossary
from core.language.sentences import words_in
from core.learners.model import Learner
from core.marking.prompts import BLANK
from core.queues import pending
from core.review.store import JOINED, KEPT, SEEN, count_cards, find_card
from core.work.masking import masked
from core.work.picking import Pick

PAGE = 8
MOST = 5 * PAGE
_PURPOSE = "picks"
_MOST_SENTENCES = 3000
_IN_VIEW = 1800  # Seconds.


@dataclass(frozen=True)
class PickList:
    picks: tuple[Pick, ...]
    known: int  # Left out, since they have them.
    text_id: int
    can_be_checked: bool
    ticked: frozenset[int] = frozenset()
    is_masked: bool = False
    is_private: bool = True
    added: tuple[int, ...] = ()
    id: int = 0
    touched_at: float = 0.0

    def sentence_of(self, pick: Pick) -> str:
        return masked(pick.sentence) if self.is_masked else pick.sentence

    @property
    def has_details(self) -> bool:
        return any(masked(pick.sentence) != pick.sentence for pick in self.picks)


_codec = TypeAdapter(PickList)


def not_theirs(tx: Tx, learner_id: int, picks: Sequence[Pick]) -> list[Pick]:
    """They have one if it is a card, or is in a card that they have met. For a read-only connection."""
    texts = sa.select(cards.c.text_key).select_from(JOINED).where(KEPT)
    keys = [key_of(pick.text) for pick in picks]
    had = set(tx.execute(texts.where(cards.c.text_key.in_(keys)), {"me": learner_id}).scalars())
    for text in tx.execute(
        texts.where(SEEN, cards.c.kind == "").limit(_MOST_SENTENCES), {"me": learner_id}
    ).scalars():
        had.update(words_in(text), (key_of(use.entry.shown) for use in glossary.uses_in(text)))
    return [pick for pick in picks if key_of(pick.text) not in had]


def save(tx: Tx, learner_id: int, listed: PickList) -> PickList:
    listed = replace(listed, touched_at=tx.now)
    pending.amend(
        tx, pending.held(tx, learner_id, _PURPOSE, listed.id), **_codec.dump_python(listed, mode="json")
    )
    return listed


def begin(tx: Tx, learner_id: int, blank: PickList) -> PickList:
    """Only what is in view starts ticked, and a rough meaning waits to be looked at."""
    ticked = frozenset(number for number, pick in enumerate(blank.picks[:PAGE]) if not pick.is_rough)
    held = pending.hold(tx, learner_id, _PURPOSE)
    return save(tx, learner_id, replace(blank, ticked=ticked, id=held.id))


def held(tx: Tx, learner_id: int, list_id: int) -> PickList:
    return _codec.validate_python(pending.held(tx, learner_id, _PURPOSE, list_id).details)


def latest(tx: Tx, learner_id: int) -> PickList | None:
    found = pending.latest(tx, learner_id, _PURPOSE)
    return _codec.validate_python(found.details) if found else None


def tick_only(tx: Tx, learner_id: int, numbers: Sequence[int]) -> PickList | None:
    """Of the list that is in front of them, if it has those numbers."""
    listed = latest(tx, learner_id)
    if listed is None or listed.added or tx.now - listed.touched_at > _IN_VIEW:
        return None
    fits = numbers and all(0 <= number < len(listed.picks) for number in numbers)
    return save(tx, learner_id, replace(listed, ticked=frozenset(numbers))) if fits else None


def still_open(tx: Tx, learner_id: int, list_id: int) -> PickList:
    listed = held(tx, learner_id, list_id)
    if listed.added:
        raise Refusal("stale-button")
    return listed


def tick(tx: Tx, learner_id: int, list_id: int, number: int, *, is_on: bool) -> PickList:
    listed = still_open(tx, learner_id, list_id)
    if number >= len(listed.picks):
        raise Refusal("stale-button")
    ticked = listed.ticked | {number} if is_on else listed.ticked - {number}
    return save(tx, learner_id, replace(listed, ticked=ticked))


def choose(tx: Tx, learner_id: int, list_id: int, *, is_masked: bool, is_private: bool) -> PickList:
    return save(
        tx,
        learner_id,
        replace(still_open(tx, learner_id, list_id), is_masked=is_masked, is_private=is_private),
    )


def _slot(sentence: str, used: str) -> str:
    """The expression stays, and the longer side of it is left for their own words."""
    before, found, after = sentence.partition(used)
    if not found:
        return ""
    if len(after.split()) > 1 or len(before.split()) < 2:
        return f"{re.split('[,;:…] ?', before)[-1]}{used} {BLANK}"
    return f"{BLANK} {used}{after}"


def add_cards(tx: Tx, learner: Learner, picks: Sequence[Pick], *, private: bool) -> list[int]:
    """Those that they have got meanwhile are left as they are."""
    added = []
    deck = own_deck(tx, learner.id)
    for pick in picks:
        is_in_use = len(pick.sentence.split()) > len(pick.used.split())
        card = editing.new_card(
            pick.text,
            pick.meaning,
            alternatives=(pick.used,)
            if pick.used in pick.sentence and key_of(pick.used) not in ("", key_of(pick.text))
            else (),
            examples=(pick.sentence,) if is_in_use else (),
            slot=_slot(pick.sentence, pick.used) if is_in_use and pick.used else "",
            utility=HAND_ADDED_UTILITY,
            private=private,
            hand_added_at=tx.now,
        )
        if not count_cards(tx, learner.id, cards.c.text_key == card.text_key):
            added.append(cards.add(tx, replace(card, deck_id=deck.id)).id)
    return added


def take_back(tx: Tx, learner_id: int, card_ids: Sequence[int]) -> int:
    """Returns how many stay, because they have been studied since."""
    found = [studied for card_id in card_ids if (studied := find_card(tx, learner_id, card_id))]
    for studied in found:
        if not studied.progress.attempts:
            editing.delete(tx, studied)
    return sum(bool(studied.progress.attempts) for studied in found)


def add_ticked(tx: Tx, learner: Learner, list_id: int) -> PickList:
    listed = still_open(tx, learner.id, list_id)
    if not listed.ticked:
        raise Refusal("nothing-ticked")
    chosen = (listed.picks[number] for number in sorted(listed.ticked))
    picks = [replace(pick, sentence=listed.sentence_of(pick)) for pick in chosen]
    added = add_cards(tx, learner, picks, private=listed.is_private)
    if not added:
        raise Refusal("card-exists")
    return save(tx, learner.id, replace(listed, added=tuple(added)))


def undo(tx: Tx, learner_id: int, list_id: int) -> tuple[PickList, int]:
    """The list is open again. Also gives how many cards stay."""
    listed = held(tx, learner_id, list_id)
    if not listed.added:
        raise Refusal("stale-button")
    return save(tx, learner_id, replace(listed, added=())), take_back(tx, learner_id, listed.added)
