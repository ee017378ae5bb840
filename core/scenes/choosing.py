"""Which scene: the one that calls for a learner's due and weak cards, among those that fit their request."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from core.db.engine import Tx
from core.language import lexicon
from core.language.normalise import fold, has_han
from core.learners.model import Learner
from core.marking.readers import Likeness
from core.review.model import StudyCard
from core.review.store import SEEN, count_cards, progress
from core.scenes import phrases, store
from core.scenes.script import Scene
from core.scenes.words import words_in

OFFERED_ON = (1, 3)  # Tuesday and Thursday.
_RESTED = 6  # A scene waits until this many others have been played.
_LEAST_SHARE = 0.75
_SAME_THEME = 0.15
_LEAST_RELEVANCE = 0.45
_AS_RELEVANT = 0.06
_SHORTEST_DESCRIPTION = {"words": 10, "characters": 18}
# Mastered cards, and the level that so many suggest.
_LEVELS = ((400, "B2"), (20, "B1"), (0, "A2"))
_NEXT_LEVEL = {"A2": "B1", "B1": "B2", "B2": "C1"}

KindNames = Callable[[str], Sequence[str]]


@dataclass(frozen=True)
class Choice:
    scene: Scene
    cards: list[StudyCard]


@lru_cache(512)
def _vocabulary(examples: tuple[str, ...]) -> frozenset[object]:
    rows = list(map(words_in, examples))
    return frozenset(unit for words in rows for unit in (*words, *pairwise(words)))


def calls_for(scene: Scene, studied: StudyCard) -> bool:
    """Its examples have the card's own words, apart from those of the slot."""
    runs = [words_in(part) for part in (studied.card.slot or studied.card.text).split("___")]
    content = {word for run in runs for word in run if word.split("'")[0] not in lexicon.FUNCTION_WORDS}
    pairs = [pair for run in runs for pair in pairwise(run)]
    known = _vocabulary(scene.examples)
    return (
        bool(content)
        and known >= content
        and sum(map(known.__contains__, pairs)) >= _LEAST_SHARE * len(pairs)
    )


def for_cards(tx: Tx, learner: Learner, scenes: Sequence[Scene]) -> Choice:
    wanted = phrases.due_and_weak(tx, learner)
    played = [rehearsal.scene for rehearsal in store.latest(tx, learner.id, 10 * _RESTED)]
    resting = list(dict.fromkeys(played))[:_RESTED]
    today = learner.day(tx.now)

    def weight(studied: StudyCard) -> float:
        return 2 if studied.progress.due_day and studied.progress.due_day <= today else 1

    def rank(choice: Choice) -> tuple[int, float, int, bool]:
        key = choice.scene.key
        alike = sum(weight(studied) for studied in wanted if studied.card.theme in choice.scene.themes)
        fit = sum(map(weight, choice.cards)) + min(0.9, _SAME_THEME * alike)
        rest = resting.index(key) if key in resting else _RESTED
        return rest, fit, -played.count(key), choice.scene.kind == "small-talk"

    return max(
        (Choice(s, [studied for studied in wanted if calls_for(s, studied)]) for s in scenes), key=rank
    )


def for_the_evening(tx: Tx, learner: Learner, scenes: Sequence[Scene]) -> Choice | None:
    """Not for someone whose cards no scene would practise, or who has rehearsed today."""
    today = learner.day(tx.now)
    if today.weekday() not in OFFERED_ON or any(
        learner.day(r.began_at) == today for r in store.latest(tx, learner.id, 1)
    ):
        return None
    choice = for_cards(tx, learner, scenes)
    themes = {studied.card.theme for studied in phrases.met_so_far(tx, learner.id, phrases.MOST_WANTED)}
    return choice if choice.cards or any(themes & set(scene.themes) for scene in scenes) else None


def _terms(text: str) -> set[str]:
    """English words by their first letters, and Chinese as pairs of characters."""
    text = fold(text).replace("-", "")
    english = {word[:6] for word in words_in(text) if word not in lexicon.FUNCTION_WORDS and len(word) > 2}
    return english | {a + b for run in re.findall(r"[^\W\da-z]+", text) for a, b in pairwise(run)}


def _relevance(
    request: str, scenes: Sequence[Scene], names_of: KindNames, likeness: Likeness | None
) -> Mapping[str, float]:
    language = "zh" if has_han(request) else "en"
    titles = {scene.key: _terms(f"{scene.title.en} {scene.title.zh}") for scene in scenes}
    counts = Counter(term for terms in titles.values() for term in terms)
    asked = _terms(request)
    relevance = {}
    for scene in scenes:
        is_named = any(terms and terms <= asked for terms in map(_terms, names_of(scene.kind)))
        shared = min(1.0, sum(counts[term] ** -0.5 for term in asked & titles[scene.key]) / 2)
        about = [text.read_in(language) for text in (scene.title, scene.setting)]
        alike = max(likeness(request, text) for text in about) if likeness else 0.25
        relevance[scene.key] = 0.4 * is_named + 0.4 * shared + 0.7 * alike
    return relevance


def titled(request: str, scenes: Sequence[Scene]) -> list[Scene]:
    return [s for s in scenes if fold(request) in filter(None, map(fold, (s.key, s.title.en, s.title.zh)))]


def fitting(
    request: str, scenes: Sequence[Scene], names_of: KindNames, likeness: Likeness | None
) -> list[Scene]:
    """The scenes that a request may mean. There are none if it is about something else."""
    wanted = fold(request)
    if not wanted:
        return list(scenes)
    if named := titled(request, scenes):
        return named
    if of_a_kind := [s for s in scenes if wanted in map(fold, (s.kind, *names_of(s.kind)))]:
        return of_a_kind
    relevance = _relevance(request, scenes, names_of, likeness)
    least = max(_LEAST_RELEVANCE, max(relevance.values()) - _AS_RELEVANT)
    return [scene for scene in scenes if relevance[scene.key] >= least]


def is_a_description(request: str) -> bool:
    """It says more than which kind of scene."""
    if has_han(request):
        return len(re.findall(r"\w", request)) >= _SHORTEST_DESCRIPTION["characters"]
    return len(words_in(request)) >= _SHORTEST_DESCRIPTION["words"]


def level_of(tx: Tx, learner_id: int, *, is_harder: bool) -> str:
    mastered = count_cards(tx, learner_id, SEEN, progress.c.mastery >= 3)
    level = next(name for least, name in _LEVELS if mastered >= least)
    return _NEXT_LEVEL[level] if is_harder else level
