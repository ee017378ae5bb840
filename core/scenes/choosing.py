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
from core.language.sentences import words_in
from core.learners import purposes
from core.learners.model import Learner
from core.marking.readers import Likeness
from core.review.model import StudyCard
from core.review.store import SEEN, count_cards, progress
from core.scenes import phrases, store
from core.scenes.script import Scene

OFFERED_ON = (1, 3)  # Tuesday and Thursday.
_FIRST = "stand-up-on-track"  # For someone with no cards yet.
_RESTED = 6  # A scene waits until this many others have been played.
_LEAST_SHARE = 0.75
_SAME_THEME = 0.15
_LEAST_RELEVANCE = 0.35
_AS_RELEVANT = 0.06
_SHORTEST_DESCRIPTION = {"words": 10, "characters": 18}
# Mastered cards, and the level that so many suggest.
_LEVELS = ((400, "B2"), (20, "B1"), (0, "A2"))
_NEXT_LEVEL = {"A2": "B1", "B1": "B2", "B2": "C1"}

_ASKING = re.compile(
    r"(?:请|帮|陪|跟|和|带)我|我[想要]|演练|排练|彩排|角色|扮演|你来?[当演]|能不能|情景对话|模拟|练[习练]?|一下|一[场次]|英[语文]|口语|怎么|吧|吗"
    r"|\b(?:(?:can|could|shall) (?:we|you|i)|let's|help me|with me|please|i (?:want|need) to"
    r"|i'd like to|rehears\w+|role-? ?play|practi[cs]e|mock|speaking|english)\b"
)

KindNames = Callable[[str], Sequence[str]]


@dataclass(frozen=True)
class Choice:
    scene: Scene
    cards: list[StudyCard]


@dataclass(frozen=True)
class Fitting:
    """The scenes that a request may mean. There are none if it is about something else."""

    scenes: list[Scene]
    is_exact: bool  # It asked for no more than a scene, or a kind of scene.


@lru_cache(512)
def _vocabulary(examples: tuple[str, ...]) -> frozenset[object]:
    rows = list(map(words_in, examples))
    return frozenset(unit for words in rows for unit in (*words, *pairwise(words)))


@lru_cache(4096)
def _units(frame: str) -> tuple[frozenset[str], list[tuple[str, str]]]:
    runs = [words_in(part) for part in frame.split("___")]
    content = (word for run in runs for word in run if word.split("'")[0] not in lexicon.FUNCTION_WORDS)
    return frozenset(content), [pair for run in runs for pair in pairwise(run)]


def called_for(scene: Scene, cards: Sequence[StudyCard]) -> list[StudyCard]:
    """Those whose own words, apart from the slot's, are in its examples."""
    known = _vocabulary(scene.examples)
    found = []
    for studied in cards:
        content, pairs = _units(studied.card.slot or studied.card.text)
        if content and known >= content and sum(pair in known for pair in pairs) >= _LEAST_SHARE * len(pairs):
            found.append(studied)
    return found


def for_cards(tx: Tx, learner: Learner, scenes: Sequence[Scene]) -> Choice:
    wanted = phrases.due_and_weak(tx, learner)
    played = [rehearsal.scene for rehearsal in store.latest(tx, learner.id, 10 * _RESTED)]
    resting = list(dict.fromkeys(played))[:_RESTED]
    today = learner.day(tx.now)
    is_soon = purposes.is_soon(learner, today)

    def weight(studied: StudyCard) -> float:
        return 2 if studied.progress.due_day and studied.progress.due_day <= today else 1

    def rank(choice: Choice) -> tuple[int, bool, float, int, bool]:
        key = choice.scene.key
        alike = sum(weight(studied) for studied in wanted if studied.card.theme in choice.scene.themes)
        fit = sum(map(weight, choice.cards)) + min(0.9, _SAME_THEME * alike)
        rest = resting.index(key) if key in resting else _RESTED
        is_their_aim = choice.scene.kind in purposes.scene_kinds_for(learner)
        # With their date near, a scene of their own kind is better again than one of another.
        return (
            rest + _RESTED * (is_their_aim and is_soon),
            is_their_aim,
            fit,
            -played.count(key),
            key == _FIRST,
        )

    return max((Choice(scene, called_for(scene, wanted)) for scene in scenes), key=rank)


def for_the_evening(tx: Tx, learner: Learner, scenes: Sequence[Scene]) -> Choice | None:
    """Not for someone whose cards no scene would practise, or who has rehearsed today."""
    today = learner.day(tx.now)
    is_the_day = today.weekday() in OFFERED_ON or purposes.is_soon(learner, today)
    if not is_the_day or any(learner.day(r.began_at) == today for r in store.latest(tx, learner.id, 1)):
        return None
    choice = for_cards(tx, learner, scenes)
    themes = {studied.card.theme for studied in phrases.met_so_far(tx, learner.id, phrases.MOST_WANTED)}
    return choice if choice.cards or any(themes & set(scene.themes) for scene in scenes) else None


def _terms(text: str) -> set[str]:
    """English words by their first letters, and Chinese as pairs of characters."""
    text = fold(text).replace("-", "")
    english = {word[:6] for word in words_in(text) if word not in lexicon.FUNCTION_WORDS and len(word) > 2}
    return english | {a + b for run in re.findall(r"[^\W\da-z]+", text) for a, b in pairwise(run)}


def _topic_of(request: str) -> str:
    """Without the asking itself, which would make every request resemble an interview."""
    return " ".join(_ASKING.sub(" ", fold(request)).split()).strip(" ,.?!。")


def _relevance(topic: str, scenes: Sequence[Scene], likeness: Likeness | None) -> Mapping[str, float]:
    """Shared words count by their rarity, and more in a title than elsewhere."""
    language = "zh" if has_han(topic) else "en"

    def texts_of(scene: Scene) -> list[str]:
        goals = " ".join(goal.read_in(language) for goal in scene.goals.values())
        return [scene.title.read_in(language), goals, scene.setting.read_in(language)]

    asked = _terms(topic)
    shared = {scene.key: [asked & _terms(text) for text in texts_of(scene)] for scene in scenes}
    counts = Counter(term for found in shared.values() for term in set().union(*found))
    relevance = {}
    for scene in scenes:
        in_title, *elsewhere = shared[scene.key]
        rarity = sum((1 + (term in in_title)) * counts[term] ** -0.5 for term in in_title.union(*elsewhere))
        alike = sorted(likeness(topic, text) for text in texts_of(scene))[-2:] if likeness else [0.25, 0.25]
        relevance[scene.key] = sum(alike) / 2 + 0.15 * min(2.5, rarity)
    return relevance


def _titled(request: str, scenes: Sequence[Scene]) -> list[Scene]:
    return [s for s in scenes if fold(request) in filter(None, map(fold, (s.key, s.title.en, s.title.zh)))]


def fitting(request: str, scenes: Sequence[Scene], names_of: KindNames, likeness: Likeness | None) -> Fitting:
    if named := _titled(request, scenes):
        return Fitting(named, is_exact=True)
    topic = _topic_of(request)
    asked = _terms(topic)

    def is_named(kind: str) -> bool:
        return any(terms and terms <= asked for terms in map(_terms, (kind, *names_of(kind))))

    of_a_kind = [scene for scene in scenes if is_named(scene.kind) or not topic]
    if of_a_kind and not _is_a_description(request):
        return Fitting(of_a_kind, is_exact=True)
    relevance = _relevance(topic, scenes, likeness)
    candidates = of_a_kind or [scene for scene in scenes if relevance[scene.key] >= _LEAST_RELEVANCE]
    best = max((relevance[scene.key] for scene in candidates), default=0.0)
    return Fitting(
        [scene for scene in candidates if relevance[scene.key] >= best - _AS_RELEVANT], is_exact=False
    )


def _is_a_description(request: str) -> bool:
    """It says more than which kind of scene."""
    if has_han(request):
        return len(re.findall(r"\w", request)) >= _SHORTEST_DESCRIPTION["characters"]
    return len(words_in(request)) >= _SHORTEST_DESCRIPTION["words"]


def level_of(tx: Tx, learner_id: int, *, is_harder: bool) -> str:
    mastered = count_cards(tx, learner_id, SEEN, progress.c.mastery >= 3)
    level = next(name for least, name in _LEVELS if mastered >= least)
    return _NEXT_LEVEL[level] if is_harder else level
