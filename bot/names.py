"""How decks, themes and days are named to a learner."""

from datetime import date, time

from bot.wording import Wording
from core.cards.model import LEFT, RETIRED, Deck, tidy
from core.cards.store import decks
from core.chat import shorten
from core.db.engine import Tx
from core.learners.store import learners
from core.lesson.selection import Theme
from core.memory.facts import NOTE
from core.memory.store import Memory
from core.teaching.builtin import Skill


def deck_name(tx: Tx, t: Wording, deck: Deck, viewer_id: int) -> str:
    if deck.kind in (LEFT, RETIRED):
        name = t("deck-shared-once") if deck.name in ("own", "mistakes") else shorten(deck.name, 40)
        return t("deck-deleted-from", name=name) if deck.kind == RETIRED else name
    if deck.kind == "own" and viewer_id != deck.owner_id:
        return t("deck-of", name=shorten(learners.require(tx, deck.owner_id).name, 30) or "?")
    return t(f"deck-{deck.kind}") if deck.kind in ("starter", "own", "mistakes") else shorten(deck.name, 50)


def clock(t: Wording, at: time | None) -> str:
    return t("off") if at is None else f"{at:%H:%M}"


def theme_name(tx: Tx, t: Wording, theme: Theme) -> str:
    key = f"theme-{theme.name.replace(' ', '-')}"
    return (
        t(key)
        if t.has(key)
        else shorten(theme.name, 50) or deck_name(tx, t, decks.require(tx, theme.deck_id), theme.learner_id)
    )


def when(t: Wording, day: date, today: date) -> str:
    return t("when-today") if day <= today else t("when-in-days", days=(day - today).days)


def skill_name(t: Wording, skill: Skill) -> str:
    return t(f"skill-name-{skill.key}") if skill.id < 0 else shorten(tidy(skill.name), 60)


def memory_text(t: Wording, memory: Memory) -> str:
    if memory.relation in ("", NOTE):
        return memory.text
    error = f"error-{memory.nodes[0].replace(' ', '_')}"
    first = t(error) if memory.relation == "slips-on" and t.has(error) else memory.nodes[0]
    return t(f"fact-{memory.relation}", one=first, other=memory.nodes[-1])


def concept_name(t: Wording, concept: str) -> str:
    keys = (f"{kind}-{concept.replace(' ', '-')}" for kind in ("theme", "concept-is"))
    return next((t(key)[:1].upper() + t(key)[1:] for key in keys if t.has(key)), shorten(concept, 60))


def concept_note(t: Wording, concept: str) -> str:
    key = f"concept-note-{concept.replace(' ', '-')}"
    return t(key) if t.has(key) else ""
