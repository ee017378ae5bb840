"""Two members in one scene. The script judges the lead, and gives the counterpart their cues."""

from dataclasses import dataclass, replace

from core.db.engine import Tx
from core.errors import Refusal
from core.groups.store import Group, groups, members
from core.learners.model import Learner
from core.scenes import play, store
from core.scenes.play import Said, Step
from core.scenes.script import Scene
from core.scenes.store import Duet, Part, Rehearsal, Stage, duets, rehearsals

_OPEN = (Stage.WAITING, Stage.PLAYING)


@dataclass(frozen=True)
class Pair:
    id: int
    group: Group
    lead: Rehearsal
    counterpart: Rehearsal | None

    @property
    def parts(self) -> list[Rehearsal]:
        return [part for part in (self.lead, self.counterpart) if part]

    @property
    def is_open(self) -> bool:
        return self.group.is_open and all(part.stage in _OPEN for part in self.parts)

    def part_of(self, learner_id: int) -> Rehearsal:
        for part in self.parts:
            if part.learner_id == learner_id:
                return part
        raise Refusal("duet-not-yours")


def with_id(tx: Tx, duet_id: int) -> Pair:
    duet = duets.get(tx, duet_id)
    if duet is None:
        raise Refusal("stale-button")
    counterpart = rehearsals.get(tx, duet.counterpart_id) if duet.counterpart_id else None
    return Pair(duet.id, groups.require(tx, duet.group_id), rehearsals.require(tx, duet.lead_id), counterpart)


def pair_of(tx: Tx, rehearsal: Rehearsal) -> Pair | None:
    duet = duets.first(tx, (duets.c.lead_id == rehearsal.id) | (duets.c.counterpart_id == rehearsal.id))
    return with_id(tx, duet.id) if duet else None


def name_of(tx: Tx, pair: Pair, part: Rehearsal) -> str:
    member = members.get(tx, pair.group.id, part.learner_id)
    return member.name if member else "?"


def invite(tx: Tx, group: Group, learner: Learner, scene: Scene) -> Pair:
    lead = store.begin(tx, replace(play.opening(learner, tx.now, scene, Part.LEAD), stage=Stage.WAITING))
    return with_id(tx, duets.add(tx, Duet(0, group.id, lead.id)).id)


def join(tx: Tx, pair: Pair, learner: Learner, scene: Scene) -> Pair:
    if pair.lead.learner_id == learner.id:
        raise Refusal("duet-needs-another")
    if not pair.is_open or tx.now - pair.lead.touched_at > store.WAITS_FOR:
        raise Refusal("duet-over")
    if pair.counterpart:
        raise Refusal("duet-taken")
    opening = play.opening(learner, tx.now, scene, Part.COUNTERPART)
    counterpart = store.begin(tx, replace(opening, beat="", brief=replace(opening.brief, goals={})))
    duets.set(tx, pair.id, counterpart_id=counterpart.id)
    return with_id(tx, pair.id)


def turn_of(pair: Pair, learner_id: int) -> Rehearsal:
    part = pair.part_of(learner_id)
    if not pair.is_open:
        raise Refusal("duet-over")
    if part.stage != Stage.PLAYING:
        raise Refusal("duet-not-your-turn")
    return part


def after_cue(rehearsal: Rehearsal, said: Said) -> Step:
    """Whatever English the counterpart chooses for their cue will do."""
    return Step(play.answered(rehearsal, said, {}))


def pass_turn(tx: Tx, pair: Pair, step: Step) -> Pair:
    """Only a cue is stored as the line, so that neither keeps the other's words."""
    assert pair.counterpart
    store.save(tx, replace(step.rehearsal, stage=Stage.WAITING))
    if step.rehearsal.part == Part.LEAD:
        store.save(tx, replace(pair.counterpart, stage=Stage.PLAYING, line=step.says))
    else:
        store.save(tx, play.seen(replace(pair.lead, stage=Stage.PLAYING), pair.counterpart.line))
    return with_id(tx, pair.id)


def end(tx: Tx, pair: Pair) -> list[Rehearsal]:
    """Returns the parts that now await a debrief."""
    ending = [part for part in pair.parts if part.stage in (*_OPEN, Stage.ENDED)]
    saved = [
        store.save(tx, replace(part, stage=Stage.ENDED if part.step else Stage.DROPPED)) for part in ending
    ]
    return [part for part in saved if part.step]
