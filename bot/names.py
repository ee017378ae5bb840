"""How decks, themes, days and the like are named to a learner."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, time

from bot.wording import LANGUAGES, Wording, wording
from core.cards.model import LEFT, LONGEST_SIDE, RETIRED, Card, Deck, tidy
from core.cards.store import deck_with_id
from core.chat import Text, bold, lines, shorten
from core.db.engine import Tx
from core.language import bilingual, latex
from core.language.normalise import UNSPACED
from core.learners import purposes
from core.learners.model import Learner
from core.learners.store import learner_with_id
from core.lesson.selection import Theme
from core.memory import procedures
from core.memory.facts import NOTE
from core.memory.procedures import Procedure
from core.memory.store import Memory
from core.teaching import skills
from core.teaching.builtin import Skill


def deck_name(tx: Tx, t: Wording, deck: Deck, viewer_id: int) -> str:
    if deck.kind in (LEFT, RETIRED):
        name = t("deck-shared-once") if deck.name in ("own", "mistakes") else shorten(deck.name, 40)
        return t("deck-deleted-from", name=name) if deck.kind == RETIRED else name
    if deck.kind == "own" and viewer_id != deck.owner_id:
        assert deck.owner_id
        return t("deck-of", name=shorten(learner_with_id(tx, deck.owner_id).name, 30) or "?")
    return t(f"deck-{deck.kind}") if deck.kind in ("starter", "own", "mistakes") else shorten(deck.name, 50)


def excerpt(side: str, length: int) -> str:
    """Formulas are written out first, since half of one could not be read."""
    return shorten(latex.readable(side)[0] if len(side) > length else side, length)


def reading_of(reading: str, language: str) -> str:
    return reading and (f"（{reading}）" if language in UNSPACED else f"  /{reading}/")


def headword(card: Card, most: int = LONGEST_SIDE) -> Text:
    return [bold(shorten(card.text, most)), reading_of(card.reading, card.text_language)]


def word_entry(card: Card, sign: str = "") -> Text:
    """An English word that came with no phonetics or example gets the dictionary's."""
    is_english = card.text_language == "en"
    reading = card.reading or (bilingual.reading_of(card.text) if is_english else "")
    example = next(iter(card.examples), "") or (
        bilingual.example_of(card.text, card.meaning) if is_english else ""
    )
    defined = bilingual.definition_of(card.text, card.meaning) if is_english and not example else ""
    return lines(
        [headword(replace(card, reading=reading)), sign],
        shorten(" / ".join(card.meanings[:4]), 300),
        f"“{shorten(example, 200)}”" if example else defined and f"= {shorten(defined, 120)}",
        shorten(card.solution, 200),
    )


def clock(t: Wording, at: time | None) -> str:
    return t("off") if at is None else f"{at:%H:%M}"


def theme_name(tx: Tx, t: Wording, theme: Theme) -> str:
    key = f"theme-{theme.name.replace(' ', '-')}"
    if t.has(key):
        return t(key)
    if name := shorten(theme.name, 50):
        return name
    deck = deck_with_id(tx, theme.deck_id)
    return deck_name(tx, t, deck, theme.learner_id) if deck else ""


def theme_names(tx: Tx, theme: Theme) -> list[str]:
    """All that it may be asked for by."""
    key = f"also-{theme.name.replace(' ', '-')}"
    others = (name for t in map(wording, LANGUAGES) if t.has(key) for name in t(key).split(", "))
    return [*(theme_name(tx, wording(language), theme) for language in LANGUAGES), *others]


def when(t: Wording, day: date, today: date) -> str:
    return t("when-today") if day <= today else t("when-in-days", days=(day - today).days)


def length_of(t: Wording, minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    parts = (t("hours", count=hours) if hours else "", t("minutes", count=rest) if rest else "")
    return " ".join(filter(None, parts))


def counted_errors(t: Wording, counts: Iterable[tuple[str, int]]) -> str:
    return t.listed(f"{t(f'error-{error}')} ×{count}" for error, count in counts)


def skill_name(t: Wording, skill: Skill) -> str:
    return t(f"skill-name-{skill.key}") if skill.id < 0 else shorten(tidy(skill.name), 60)


def way_name(tx: Tx, t: Wording, tried: Procedure, way: str) -> str:
    """`way` is the procedure's own, or its replacement."""
    if tried.sort == procedures.TOOLS_USED:
        return way or t("way-other-tools")
    held = skills.on_shelf(tx, skills.shelf_of(tx, learner_id=tried.learner_id))
    return next((skill_name(t, s) for s in held if str(skills.place_of_skill(s)) == way), t("way-plain"))


def memory_text(t: Wording, memory: Memory) -> str:
    if memory.relation in ("", NOTE):
        return memory.text
    error = f"error-{memory.nodes[0].replace(' ', '_')}"
    first = t(error) if memory.relation == "slips-on" and t.has(error) else memory.nodes[0]
    return t(f"fact-{memory.relation}", one=first, other=memory.nodes[-1])


def concept_name(t: Wording, concept: str) -> str:
    for kind in ("theme", "concept-is"):
        key = f"{kind}-{concept.replace(' ', '-')}"
        if t.has(key):
            name = t(key)
            return name[:1].upper() + name[1:]
    return shorten(concept, 60)


def concept_note(t: Wording, concept: str) -> str:
    key = f"concept-note-{concept.replace(' ', '-')}"
    return t(key) if t.has(key) else ""


def kind_names(kind: str) -> list[str]:
    """What a kind of scene is called, in every language."""
    return [wording(language)(f"scene-kind-{kind}") for language in LANGUAGES]


def aim_of(t: Wording, learner: Learner, today: date) -> str:
    """What they are here for, and the days that are left."""
    if not (purpose := learner.preferences.purpose):
        return ""
    left = purposes.days_left(learner, today)
    name = t(f"purpose-{purpose}")
    return name if left is None else t("home-days-left", purpose=name, days=left)
