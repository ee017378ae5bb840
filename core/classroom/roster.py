"""The pupils as their teacher sees them, and what they are stuck on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import sqlalchemy as sa

from core.cards.model import key_of
from core.classroom import beliefs, markbook, profile, standings
from core.classroom.beliefs import Noise
from core.classroom.profile import Observation, Profile
from core.classroom.standings import Standing, total_of
from core.classroom.store import Pupil, former_pupils, lists, pupils, responses
from core.db.engine import Database, Tx
from core.groups.store import groups, members
from core.learners.store import learners
from core.shares import Share

_FEWEST_MISSES = 2


@dataclass(frozen=True)
class Seat:
    pupil: Pupil
    name: str
    profile: Profile
    standing: Standing = field(default_factory=lambda: Standing(0, 0))


def _told_apart(names: Mapping[int, str], longer: Mapping[int, str]) -> dict[int, str]:
    counts = Counter(map(key_of, names.values()))
    return {number: longer[number] if counts[key_of(name)] > 1 else name for number, name in names.items()}


def _enrolled(tx: Tx, group_id: int) -> list[tuple[Pupil, str]]:
    """Each with a name that no other has: their full name if need be, and then their number."""
    is_them = (members.c.group_id == pupils.c.group_id) & (members.c.learner_id == pupils.c.learner_id)
    query = sa.select(pupils.table, members.c.name).outerjoin(members.table, is_them)
    rows = tx.execute(query.where(pupils.c.group_id == group_id).order_by(pupils.c.learner_id))
    found = [(Pupil(*row[:-1]), row[-1]) for row in rows]
    names = {each.learner_id: each.given_name or name or f"#{each.learner_id}" for each, name in found}
    full = {each.learner_id: each.given_name or each.full_name or names[each.learner_id] for each, _ in found}
    names = _told_apart(names, full)
    names = _told_apart(names, {number: f"{name} #{number}" for number, name in names.items()})
    return [(pupil, names[pupil.learner_id]) for pupil, _ in found]


def names_in(tx: Tx, group_id: int) -> dict[int, str]:
    """By learner, in the order of the names."""
    named = sorted(_enrolled(tx, group_id), key=lambda pair: key_of(pair[1]))
    return {pupil.learner_id: name for pupil, name in named}


def names_of_former(tx: Tx, group_id: int) -> list[str]:
    gone = former_pupils.where(tx, former_pupils.c.group_id == group_id, order=[former_pupils.c.learner_id])
    return [each.given_name or each.full_name or learners.glance(tx, each.learner_id).name for each in gone]


def seats(tx: Tx, group_id: int) -> list[Seat]:
    """With their figures, and none of their answers."""
    group = groups.require(tx, group_id)
    table = standings.standings
    kept = {standing.learner_id: standing for standing in table.where(tx, table.c.group_id == group_id)}
    found = []
    for pupil, name in _enrolled(tx, group_id):
        standing = kept.get(pupil.learner_id) or standings.worked_out(tx, group, pupil)
        found.append(Seat(pupil, name, Profile([], standing.mastery), standing))
    return found


def with_answers_on(tx: Tx, group_id: int, bare: Sequence[Seat], concepts: Iterable[str]) -> list[Seat]:
    columns = responses.c
    seen = (columns.at, columns.item, columns.concepts, markbook.SCORE, columns.guess, columns.question)
    query = markbook.selecting(group_id, columns.learner_id, *seen).where(
        sa.or_(sa.false(), *(lists(columns.concepts, concept) for concept in concepts)),
        markbook.SCORE.is_not(None),
        ~columns.is_repeat,
    )
    theirs = defaultdict[int, list[Observation]](list)
    for learner_id, *observed in tx.execute(query.order_by(columns.at, columns.id)):
        theirs[learner_id].append(Observation(*observed))
    return [replace(s, profile=Profile(theirs[s.pupil.learner_id], s.profile.mastery)) for s in bare]


def seat_of(tx: Tx, pupil: Pupil, fits: Mapping[str, Noise] | None = None) -> Seat:
    fits = profile.fits_of(tx, [pupil.group_id]) if fits is None else fits
    known = profile.profile_from(profile.observations(tx, pupil.learner_id, pupil), fits)
    standing = standings.of(tx, groups.require(tx, pupil.group_id), pupil)
    return Seat(pupil, names_in(tx, pupil.group_id)[pupil.learner_id], known, standing)


async def seats_in(db: Database, group_id: int) -> list[Seat]:
    """With their latest answers, which are slow to read for a large class."""
    found = []
    for seat in await db.read(seats, group_id):
        seen = await db.read(profile.observations, seat.pupil.learner_id, seat.pupil)
        found.append(replace(seat, profile=Profile(seen, seat.profile.mastery)))
    return found


def share_on(among: Iterable[Seat], concept: str) -> Share:
    return total_of(filter(None, (seat.standing.concepts.get(concept) for seat in among)))


def gaps_of(seats: Sequence[Seat], concepts: Iterable[str]) -> list[tuple[str, list[Seat]]]:
    """Each concept that pupils are stuck on, with who is, the commonest first. A few answers make no gap."""
    gaps = []
    for concept in concepts:
        stuck = [seat for seat in seats if seat.profile.mastery.get(concept, 1) < beliefs.GAP]
        theirs = share_on(stuck, concept)
        if theirs.count - theirs.right >= _FEWEST_MISSES and share_on(seats, concept).is_telling:
            gaps.append((concept, stuck))
    return sorted(gaps, key=lambda gap: (-len(gap[1]), share_on(seats, gap[0]).value))
