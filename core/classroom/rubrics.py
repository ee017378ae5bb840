"""A draft mark against a teacher's rubric. Each point says what it was judged by."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from core.cards.model import tidy
from core.classroom import point_meaning, scoring
from core.classroom.required_phrases import Required, required_by
from core.classroom.store import Basis, Piece, Point
from core.errors import Refusal
from core.language.sentences import sentences_in, words_in
from core.marking.readers import Likeness
from core.slips.store import Slip

MOST_POINTS = 10
LONGEST_POINT = 300
_SURE = 0.75  # That a point was made, or that it was not. Otherwise it gets half.
_ERRORS_FOR_NOTHING = 20  # In a hundred words.
_STEADY_PACE = 100  # Words a minute.
_FEWEST_JUDGED = 10  # Words. With fewer, having no errors shows nothing.

_BULLET = re.compile(r"^(?:[-*•]|\(?\d{1,2}[.、)](?!\d))\s*")
_WEIGHT = re.compile(r"(?i)(\d+(?:\.\d+)?) ?(?:分(?!钟|鐘)|%|points?\b|marks?\b|pts?\b)|\((\d+(?:\.\d+)?)\)")
_LENGTH = re.compile(r"(?i)(\d+)(?: ?(?:[-–—~到至]|to|and) ?(\d+))? ?(?:words|个?单?[词字]|個?單?詞)")
_AT_MOST = re.compile(
    r"(?i)at most|no more than|under|less than|fewer than|up to|max|不超[过過]|以[内內]|最多"
)
_SOUND = re.compile(r"(?i)pronunciation|[发發语語]音")
_FLUENCY = re.compile(r"(?i)fluen|\bpace\b|流利|流[畅暢]|[语語]速")
_GRAMMAR = re.compile(
    r"(?i)gramma|accura|spelling|\berrors?\b|correct tense|"
    r"[语語]法|拼[写寫]|[时時][态態]正|[语語]言[准準]"
)
# Qualities of the whole, and forms to use, which no sentence's meaning shows.
_FOR_THE_TEACHER = re.compile(
    r"(?i)structur|organi[sz]|coheren|cohesi|vocabular|\btone\b|polite|formal|style|register|format|logic|"
    r"paragraph|linking|\bus(?:es?|ing)\b|clarity|creativ|^(?:content|task \w+)\W*$|"
    r"[分三两兩四\d]段|[结結][构構]|[连連][贯貫接]|"
    r"[词詞][汇彙]|[语語][气氣调調]|[礼禮]貌|得[体體]|格式|[逻邏][辑輯]|[条條]理|段落|句[式型]|[使运運]用|[书書][写寫]规|"
    r"[内內]容(?:完整|充[实實]|切[题題]|\W*$)|要[点點][齐齊]全"
)
_WORDINGS = re.compile(r"[^:]+:\s*[A-Za-z][A-Za-z'’ -]{0,30}(?:/[A-Za-z'’ -]{1,30})*")


def checked(typed: str) -> tuple[str, ...]:
    """A point on each line, or between semicolons if there is just one line."""
    lines = typed.strip().splitlines()
    parts = re.split("[;；]", lines[0]) if len(lines) == 1 else lines
    points = tuple(dict.fromkeys(filter(None, (_BULLET.sub("", tidy(part)) for part in parts))))
    if not 1 <= len(points) <= MOST_POINTS or max(map(len, points)) > LONGEST_POINT:
        raise Refusal("bad-rubric", most=MOST_POINTS, longest=LONGEST_POINT)
    return points


def _plain(line: str) -> str:
    return unicodedata.normalize("NFKC", line)


def _unweighted(line: str) -> str:
    return re.sub(r"\(\s*\)", "", _WEIGHT.sub("", _plain(line))).strip(" ,:-")


def _weights(rubric: Sequence[str]) -> list[float]:
    """A point with no weight has the mean of the others."""
    found = [_WEIGHT.search(_plain(line)) for line in rubric]
    given = [float(weight[1] or weight[2]) if weight else 0.0 for weight in found]
    usual = fmean([weight for weight in given if weight] or [1])
    return [weight or round(usual, 1) for weight in given]


def full_marks(rubric: Sequence[str]) -> float:
    return round(sum(_weights(rubric)), 1)


def _basis_of(line: str, *, is_spoken: bool) -> Basis:
    asked = _unweighted(line)
    has_wordings = _WORDINGS.fullmatch(asked)
    if required_by(asked) or (has_wordings and "/" in asked):
        return Basis.WORDS
    if _LENGTH.search(asked):
        return Basis.LENGTH
    if _SOUND.search(asked) or _FLUENCY.search(asked):
        return Basis.SPEECH if is_spoken else Basis.TEACHER
    if _GRAMMAR.search(asked):
        return Basis.GRAMMAR
    if _FOR_THE_TEACHER.search(asked):
        return Basis.TEACHER
    return Basis.WORDS if has_wordings else Basis.MEANING


def blank_points(rubric: Sequence[str], *, is_spoken: bool) -> list[Point]:
    weighted = zip(rubric, _weights(rubric), strict=True)
    return [Point(line, weight, _basis_of(line, is_spoken=is_spoken)) for line, weight in weighted]


def _by_length(point: Point, words: int) -> Point:
    asked = _LENGTH.search(_plain(point.text))
    assert asked
    least = int(asked[1])
    most = int(asked[2] or 0) or words
    if not asked[2] and _AT_MOST.search(point.text):
        most = least
        least = 0
    score = words / least if words < least else min(1, most / max(1, words))
    return replace(point, score=score, evidence=str(words))


def _by_grammar(point: Point, words: int, slips: Sequence[Slip]) -> Point:
    errors = sum(len(slip.findings) for slip in slips)
    score = max(0, 1 - 100 * errors / words / _ERRORS_FOR_NOTHING)
    return replace(point, score=score, evidence=f"{errors}/{words}")


def _by_speech(point: Point, words: int, pieces: Sequence[Piece]) -> Point:
    if _SOUND.search(point.text):
        scores = [piece.sound for piece in pieces if piece.sound is not None]
        if not scores:
            return replace(point, basis=Basis.TEACHER)
        return replace(point, score=fmean(scores) / 100, evidence=f"{fmean(scores):.0f}/100")
    pace = 60 * words / sum(piece.seconds for piece in pieces)
    return replace(point, score=min(1, pace / _STEADY_PACE), evidence=f"{pace:.0f}")


def _by_phrases(point: Point, required: Required, text: str) -> Point:
    used = required.used_in(text)
    if len(used) < required.needed and required.are_examples:
        return replace(point, basis=Basis.TEACHER)
    return replace(point, score=min(1, len(used) / required.needed), evidence=", ".join(used))


def _by_words(point: Point, sentences: Sequence[str], likeness: Likeness | None) -> Point:
    """Words can show that a point was made, but not that it was missed."""
    asked = _unweighted(point.text)
    if required := required_by(asked):
        return _by_phrases(point, required, " ".join(sentences))
    showing = next((each for each in sentences if scoring.is_met(asked, scoring.words_said(each))), "")
    if showing:
        return replace(point, score=1, evidence=showing)
    guessed = _by_meaning(point, sentences, likeness)
    # With none of the teacher's wordings, a doubt earns nothing.
    return guessed if guessed.score == 1 else replace(guessed, score=0, evidence="")


def _by_meaning(point: Point, sentences: Sequence[str], likeness: Likeness | None) -> Point:
    if not (likeness and sentences):
        return replace(point, basis=Basis.TEACHER)
    signs = point_meaning.signs_of(_unweighted(point.text), sentences, likeness)
    if signs.chance <= 1 - _SURE:
        return replace(point, basis=Basis.MEANING)
    score = 1 if signs.chance >= _SURE else 0.5
    return replace(point, basis=Basis.MEANING, score=score, evidence=signs.sentence)


def drafted(
    rubric: Sequence[str], pieces: Sequence[Piece], slips: Sequence[Slip] | None, likeness: Likeness | None
) -> tuple[Point, ...]:
    """`slips` is None if the grammar could not be checked. Too slow for a transaction."""
    text = "\n".join(piece.text for piece in pieces)
    sentences = sentences_in(text)
    words = len(words_in(text))

    def judged(point: Point) -> Point:
        match point.basis:
            case Basis.WORDS:
                return _by_words(point, sentences, likeness)
            case Basis.MEANING:
                return _by_meaning(point, sentences, likeness)
            case Basis.LENGTH:
                return _by_length(point, words)
            case Basis.SPEECH:
                return _by_speech(point, words, pieces)
            case Basis.GRAMMAR if slips is not None and words >= _FEWEST_JUDGED:
                return _by_grammar(point, words, slips)
        return replace(point, basis=Basis.TEACHER)

    return tuple(map(judged, blank_points(rubric, is_spoken=any(piece.seconds for piece in pieces))))


def with_opinion(points: Sequence[Point], scores: Any) -> tuple[Point, ...]:
    """A language model's scores stand where nothing was counted or heard. Any that are malformed void all."""
    is_listed = isinstance(scores, list) and len(scores) == len(points)
    if not (is_listed and all(isinstance(score, int | float) and 0 <= score <= 1 for score in scores)):
        return tuple(points)
    return tuple(
        replace(point, basis=Basis.MODEL, score=float(score), evidence="")
        if point.basis in (Basis.MEANING, Basis.TEACHER)
        and not (_SOUND.search(point.text) or _FLUENCY.search(point.text))
        else point
        for point, score in zip(points, scores, strict=True)
    )


def mark_of(points: Sequence[Point]) -> float:
    """Over those that could be judged."""
    judged = [point for point in points if point.basis != Basis.TEACHER]
    return round(fmean([p.score for p in judged], [p.weight for p in judged]), 4) if judged else 0.0


def settled(points: Sequence[Point], typed: Sequence[float | None]) -> tuple[Point, ...]:
    """With the teacher's mark for each. One that they left empty takes its draft."""
    if len(typed) != len(points):
        raise Refusal("form-is-stale")
    marked = []
    for point, given in zip(points, typed, strict=True):
        given = point.given if given is None else given
        if given is None and point.basis == Basis.TEACHER:
            raise Refusal("point-needs-mark", point=point.text)
        if given is not None and given > point.weight:
            raise Refusal("mark-too-high", most=f"{point.weight:g}")
        marked.append(replace(point, given=round(point.score * point.weight if given is None else given, 1)))
    return tuple(marked)
