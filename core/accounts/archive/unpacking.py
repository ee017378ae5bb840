"""Taking an archive in. It is checked whole first, and each step can be repeated without effect."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from core.accounts.archive.model import Archive, ArchivedCard, ArchivedDeck, archived_tables, rows_by_table
from core.cards import starter
from core.cards.media import attach_media
from core.cards.model import Deck, Subscription, key_of, tidy
from core.cards.store import cards, decks, own_deck, subscriptions
from core.collection import receipts
from core.collection.receipts import Traces
from core.db.archiving import Archived
from core.db.engine import Database, Tx
from core.db.records import Records
from core.focus import Pomodoro, pomodoros, stints
from core.learners import agenda
from core.learners.model import Learner
from core.learners.store import learners
from core.plan.goal import goals
from core.review import rules
from core.review.model import Progress, Review
from core.review.store import card_log, progress, reviews
from core.speech.store import attempts
from core.teaching import skills

_BATCH = 50


def _deck_for(tx: Tx, learner: Learner, archived: ArchivedDeck, traces: Traces) -> Deck:
    held = {each.deck_id: each for each in subscriptions.where(tx, subscriptions.c.learner_id == learner.id)}
    kind = archived.deck.kind
    name = tidy(archived.deck.name)[:200]
    if kind == "starter":
        deck = starter.install(tx)
    elif kind in ("own", "mistakes"):
        deck = own_deck(tx, learner.id, kind)
    else:
        same = decks.first(tx, decks.c.owner_id == learner.id, decks.c.kind == "import", decks.c.name == name)
        deck = same or decks.add(tx, Deck(0, learner.id, name, "import"))
    if deck.id in held:
        traces.subscriptions.append(held[deck.id])
    else:
        traces.deck_ids.append(deck.id)
    chosen = Subscription(
        learner.id, deck.id, archived.active, manner=archived.manner, direction=archived.direction
    )
    subscriptions.put(tx, chosen)
    return deck


def _take_card(tx: Tx, learner: Learner, deck: Deck, entry: ArchivedCard, traces: Traces) -> tuple[int, bool]:
    """The card's id here, and whether anything was new."""
    text = tidy(entry.card.text)
    wanted = replace(entry.card, deck_id=deck.id, text=text, text_key=key_of(text))
    same = (
        cards.c.source_key == wanted.source_key
        if deck.kind == "starter"
        else cards.c.text_key == wanted.text_key
    )
    card = cards.first(tx, cards.c.deck_id == deck.id, same)
    if card is None:
        card = cards.add(
            tx, replace(wanted, deck_id=own_deck(tx, learner.id).id) if deck.kind == "starter" else wanted
        )
        attach_media(tx, card.id, {(m.sort, m.place): m for m in entry.media}.values())
        traces.card_ids.append(card.id)
        _take_history(tx, learner, card.id, entry, [])
        return card.id, True
    with traces.watching_history(tx, learner.id, card.id):
        return card.id, _take_history(tx, learner, card.id, entry, card_log(tx, learner.id, card.id))


def _take_history(tx: Tx, learner: Learner, card_id: int, entry: ArchivedCard, logged: list[Review]) -> bool:
    """Whether any answer was new."""
    theirs: dict[str, Any] = {"learner_id": learner.id, "card_id": card_id}
    # A review keeps its global id, with a suffix in case the learner who exported it is here too.
    here = {review.id.partition("@")[0]: review.id for review in logged}
    arriving = {base: review for review in entry.reviews if (base := review.id.partition("@")[0]) not in here}
    here |= {base: f"{base}@{card_id}.{learner.id}" for base in arriving}
    fresh = [
        replace(r, id=here[base], replaces=r.replaces and here.get(r.replaces.partition("@")[0]), **theirs)
        for base, r in arriving.items()
    ]
    reviews.add_many(tx, fresh)
    old = progress.get(tx, learner.id, card_id)
    if old and old.attempts:
        progress.put(tx, rules.replay(old, logged + fresh) if fresh else old)
    elif (state := replace(entry.progress, **theirs)) != Progress(learner.id, card_id):
        edits = {name: value for name, value in state.edits.items() if name not in ("id", "deck_id")}
        progress.put(tx, replace(state, edits=edits))
    if entry.pronunciations and not attempts.count(
        tx, attempts.c.learner_id == learner.id, attempts.c.card_id == card_id
    ):
        attempts.add_many(tx, entry.pronunciations, theirs)
    return bool(fresh)


def _take_skills(tx: Tx, learner: Learner, archive: Archive) -> dict[int, int]:
    shelf = skills.shelf_of(tx, learner_id=learner.id)
    held = {skill.key: skill for skill in skills.own_skills(tx, shelf)}
    ids = {s.id: (held.get(s.key) or skills.save(tx, shelf, replace(s, id=0))).id for s in archive.skills}
    if archive.shelf and not shelf.id:
        attached = {
            name: tuple(ids.get(n, n) for n in chosen) for name, chosen in archive.shelf.attached.items()
        }
        skills.shelves.put(
            tx, replace(shelf, attached=attached, hidden=tuple(ids.get(n, n) for n in archive.shelf.hidden))
        )
    return ids


def _take_rows(
    tx: Tx, learner: Learner, table: Records[Any], rows: Iterable[Any], card_ids: Mapping[int, int]
) -> None:
    assert isinstance(table.archive, Archived)
    identity = operator.attrgetter(*table.archive.same_if)
    known = set(map(identity, table.where(tx, table.c.learner_id == learner.id)))
    for archived in rows:
        row = replace(archived, learner_id=learner.id)
        if "card_id" in table.c and row.card_id is not None:
            if row.card_id not in card_ids:  # They have deleted that card.
                continue
            row = replace(row, card_id=card_ids[row.card_id])
        if identity(row) in known:
            continue
        known.add(identity(row))
        if table is stints:
            row = replace(row, pomodoro_id=pomodoros.add(tx, Pomodoro(0, "", "en", row.ends_at)).id)
        table.add(tx, row)


def _take_rest(
    tx: Tx,
    learner: Learner,
    archive: Archive,
    card_ids: Mapping[int, int],
    deck_ids: Mapping[int | None, int],
) -> None:
    skill_ids = _take_skills(tx, learner, archive)
    moved: dict[str, Callable[[Any], Any]] = {
        "days": lambda d: replace(
            d,
            deck_id=deck_ids.get(d.deck_id),
            card_ids=tuple(card_ids[n] for n in d.card_ids if n in card_ids),
            round_decks=(),
        ),
        "exchanges": lambda e: replace(e, trace_id=0),
        "responses": lambda r: replace(r, group_id=0, homework_id=0, is_untold=False),
        "memories": lambda m: replace(m, vector=None, embedded_by=""),
        "procedures": lambda p: replace(p, way=str(skill_ids.get(int(p.way), 0))) if p.way.isdecimal() else p,
    }
    for name, rows in rows_by_table(archive).items():
        _take_rows(
            tx, learner, archived_tables()[name], map(moved.get(name, lambda same: same), rows), card_ids
        )
    if archive.goal and not goals.get(tx, learner.id):
        goals.put(tx, replace(archive.goal, learner_id=learner.id))
    changes = {name: getattr(archive.learner, name) for name in receipts.SETTINGS} | {
        "zone": learner.zone or archive.learner.zone
    }
    agenda.reschedule(tx, learners.change(tx, learner, **changes))


def _finish(tx: Tx, learner: Learner, traces: Traces, name: str, take_rest: Callable[[Tx], None]) -> int:
    others = [*archived_tables().values(), goals, skills.skills, skills.shelves]
    with traces.watching_rows(tx, learner, others):
        take_rest(tx)
    return receipts.keep(tx, learner.id, name, traces)


async def take_in(db: Database, learner: Learner, archive: Archive, name: str) -> tuple[int, int]:
    """Returns how many cards were added or gained answers, and the receipt that undoes it."""
    card_ids: dict[int, int] = {}
    deck_ids: dict[int | None, int] = {}
    traces = Traces()

    def take(tx: Tx, deck: Deck, batch: Sequence[ArchivedCard]) -> int:
        taken = {entry.card.id: _take_card(tx, learner, deck, entry, traces) for entry in batch}
        card_ids.update({old: new for old, (new, _) in taken.items()})
        return sum(changed for _, changed in taken.values())

    count = 0
    for archived in archive.decks:
        deck = await db.run(_deck_for, learner, archived, traces)
        deck_ids[archived.deck.id] = deck.id
        for start in range(0, len(archived.cards), _BATCH):
            count += await db.run(take, deck, archived.cards[start : start + _BATCH])
    rest = partial(_take_rest, learner=learner, archive=archive, card_ids=card_ids, deck_ids=deck_ids)
    return count, await db.run(_finish, learner, traces, name, rest)


async def unpack(db: Database, learner: Learner, archive: Archive) -> int:
    count, _ = await take_in(db, learner, archive, archive.format)
    return count
