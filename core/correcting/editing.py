"""Choosing among the model's guesses, and making those changes to a sentence."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from core.correcting.tags import UNKNOWN, Action, Guess
from core.language.inflection import Form, inflect
from core.language.lexicon import word_set
from core.language.patterns import Finding, Pattern

# Places this near share one doubt: `have question` lacks either `a` or `-s`, and the model splits its vote.
_REACH = 4
_PART_OF_THE_SAME = 0.3
_OFTEN_A_CHOICE = 0.85  # The model prefers the commoner of two prepositions that are both right.
# How the card's own pairs of words bear on a change that makes them, or breaks them.
_TOWARDS_THE_CARD = 4.0
_AWAY_FROM_THE_CARD = 0.15
_SOUNDS_LIKE_A_VOWEL = re.compile(
    r"(?!e[uw]|one\b|once|u[bkrst][aeiou]|uni(?![mn]|de)|unanim)[aeiou]|h(?:our|onest|onou?r|eir)"
)
_QUESTION_WORDS = word_set("what when where which who whom whose why how whether if")

Pairs = Collection[tuple[str, str]]


@dataclass(frozen=True)
class Change:
    place: int  # Gaps are even, and the word after gap `2n` is `2n + 1`.
    guess: Guess
    words: str | None  # What stands there afterwards. None if the model cannot say.


def pairs_in(words: Sequence[str]) -> list[tuple[str, str]]:
    return list(pairwise(["", *(word.strip().lower() for word in words if re.search(r"\w", word)), ""]))


def _words_for(guess: Guess, word: str) -> str | None:
    if isinstance(guess.tag, Form):
        return inflect(word, guess.tag)
    if guess.tag in (Action.REPLACE, Action.INSERT):
        return None if guess.filler in (UNKNOWN, word) else guess.filler
    return ""


def _weighed(change: Change, words: Sequence[str], known: Pairs) -> Change:
    if not known or change.words is None or change.guess.tag in (Action.MOVE, Action.LAND):
        return change
    before = set(pairs_in(words))
    after = set(
        pairs_in([*words[: change.place // 2], *change.words.split(), *words[(change.place + 1) // 2 :]])
    )
    factor = 1.0
    if all(pair in known for pair in before - after):
        factor = _AWAY_FROM_THE_CARD
    elif all(pair in known for pair in after - before):
        factor = _TOWARDS_THE_CARD
    chance = change.guess.chance
    return replace(
        change, guess=change.guess._replace(chance=chance * factor / (1 - chance + chance * factor))
    )


def possible_changes(
    words: Sequence[str], guesses: tuple[list[list[Guess]], list[list[Guess]]], known: Pairs
) -> list[Change]:
    """The likeliest first."""
    on_words, on_gaps = guesses
    changes = [
        *(
            Change(2 * number + 1, guess, _words_for(guess, words[number].strip().lower()))
            for number, row in enumerate(on_words)
            for guess in row
        ),
        *(
            Change(2 * number, guess, _words_for(guess, ""))
            for number, row in enumerate(on_gaps)
            for guess in row
        ),
    ]
    if not _QUESTION_WORDS.intersection(word.strip().lower() for word in words):
        # `You can drive?` is a question as it stands.
        changes = [change for change in changes if change.guess.pattern != Pattern.QUESTION_ORDER]
    return sorted((_weighed(change, words, known) for change in changes), key=lambda c: -c.guess.chance)


def _doubt(lead: Change, near: Sequence[Change]) -> float:
    """Rivals add to it. The other parts of one repair, which have its name, do not."""
    rivals = (c for c in near if c.place == lead.place or c.guess.pattern != lead.guess.pattern)
    doubt = min(1.0, sum(change.guess.chance for change in rivals))
    return doubt * _OFTEN_A_CHOICE if lead.guess.pattern == Pattern.PREPOSITION_WRONG else doubt


def _whole_repair(lead: Change, changes: Sequence[Change]) -> list[Change]:
    """`to talk` becomes `talking` by two tags, and moved words need a place to land."""
    likeliest = {change.place: change for change in reversed(changes)}
    if lead.guess.tag in (Action.MOVE, Action.LAND):
        moved = next((change for change in changes if change.guess.tag == Action.MOVE), None)
        parts = _run(moved, likeliest) if moved else []
        spanned = range(parts[0].place - 1, parts[-1].place + 2) if parts else range(0)
        landing = next((c for c in changes if c.guess.tag == Action.LAND and c.place not in spanned), None)
        return [*parts, landing] if parts and landing else [replace(lead, words=None)]
    return _run(lead, likeliest)


def _run(lead: Change, likeliest: dict[int, Change]) -> list[Change]:
    """The unbroken run of changes around it that have its name."""
    run = [lead]
    for direction in (-1, 1):
        last = lead
        while joined := [
            other
            for step in (1, 2)
            if (other := likeliest.get(last.place + direction * step))
            and other.guess.pattern == lead.guess.pattern
            and other.guess.chance >= _PART_OF_THE_SAME * lead.guess.chance
            and _belong_together(lead, other)
        ]:
            last = joined[0]
            run.append(last)
    return sorted(run, key=lambda change: change.place)


def _belong_together(lead: Change, other: Change) -> bool:
    """Of two small words in a row that might each go or be added, only one is meant, unless it is sure."""
    if Action.MOVE in (lead.guess.tag, other.guess.tag):
        return lead.guess.tag == other.guess.tag
    return (
        other.words is not None
        and other.guess.tag != Action.LAND
        and lead.guess.chance + other.guess.chance > 1
    )


def repairs(changes: Sequence[Change]) -> Iterator[tuple[float, list[Change]]]:
    """For each doubtful stretch: how doubtful it is, and the changes that mend it."""
    left = list(changes)
    while left:
        lead = left[0]
        near = [change for change in left if abs(change.place - lead.place) <= _REACH]
        doubt = _doubt(lead, near)
        usable = (c for c in near if c.words is not None and c.guess.chance > lead.guess.chance / 3)
        repair = _whole_repair(next(usable, lead), left)
        yield doubt, repair
        taken = [lead.place, *(change.place for change in repair)]
        left = [change for change in left if all(abs(change.place - place) > _REACH for place in taken)]


def chance_of(repair: Sequence[Change]) -> float:
    """That it is the right way to mend the place: nought, if it needs a word that the model lacks."""
    is_whole = all(change.words is not None for change in repair)
    return max(change.guess.chance for change in repair) if is_whole else 0.0


def finding_of(repair: Sequence[Change], words: Sequence[str]) -> Finding:
    """With a neighbouring word where one side would be empty, so that the place can be seen."""
    start = min(change.place for change in repair) // 2
    end = (max(change.place for change in repair) + 1) // 2
    pattern = max(repair, key=lambda change: change.guess.chance).guess.pattern
    if any(change.guess.tag in (Action.INSERT, Action.DELETE) for change in repair) or start == end:
        is_last = end >= len(words) or not re.search(r"\w", words[end])
        start = max(0, start - 1) if is_last or pattern.startswith(("prep", "be_", "poss", "inf")) else start
        end = end if is_last else end + 1
    if start and words[start].startswith("'"):
        start -= 1
    wrong = "".join(words[start:end]).strip()
    if any(change.words is None for change in repair):
        return Finding(pattern, wrong)
    shifted = [replace(change, place=change.place - 2 * start) for change in repair]
    return Finding(pattern, wrong, applied(words[start:end], [shifted], is_whole=start == 0))


def _swapped(text: str, old: str, new: str) -> str | None:
    padded = f" {text} "
    return padded.replace(f" {old} ", f" {new} ", 1).strip() if f" {old} " in padded else None


def _in_one_step(first: Finding, then: Finding) -> Finding | None:
    if first.right is None or then.right is None:
        return None
    if right := _swapped(first.right, then.wrong, then.right):
        return replace(first, right=right)
    wrong = _swapped(then.wrong, first.right, first.wrong)
    return replace(first, wrong=wrong, right=then.right) if wrong else None


def joined(earlier: Sequence[Finding], later: Sequence[Finding]) -> list[Finding]:
    """A change to what was changed before is one finding, so that it quotes the learner's own words."""
    findings = list(earlier)
    for then in later:
        for place, first in enumerate(findings[: len(earlier)]):
            if both := _in_one_step(first, then):
                findings[place] = both
                break
        else:
            findings.append(then)
    return [finding for finding in findings if finding.wrong != finding.right]


def _is_a_name(word: str, words: Sequence[str]) -> bool:
    return word == "I" or word[1:] != word[1:].lower() or f" {word}" in words


def applied(words: Sequence[str], chosen: Sequence[Sequence[Change]], *, is_whole: bool = True) -> str:
    slots = [part for word in words for part in ("", word)] + [""]
    slots[1] = f" {slots[1].strip()}"
    is_capitalised = is_whole and words[0][:1].isupper()
    opening = list(slots[:2])
    for repair in chosen:
        moved = "".join(slots[change.place] for change in repair if change.guess.tag == Action.MOVE)
        for change in repair:
            if change.words is not None:
                slots[change.place] = moved if change.guess.tag == Action.LAND else _fitted(change.words)
    if is_capitalised and slots[:2] != opening and not _is_a_name(words[0], words):
        slots = [
            slot.replace(opening[1], opening[1].lower(), 1) if slot.startswith(opening[1]) else slot
            for slot in slots
        ]
    touched = {change.place + step for repair in chosen for change in repair for step in (-2, -1, 0)}
    text = "".join(_agreeing(slots, n) if n in touched else slot for n, slot in enumerate(slots)).strip()
    return text[:1].upper() + text[1:] if is_capitalised else text


def _fitted(words: str) -> str:
    return words if not words or words.startswith("'") else " " + re.sub(r"\bi\b", "I", words)


def article_before(article: str, word: str) -> str:
    return article.removesuffix("n") + ("n" if _SOUNDS_LIKE_A_VOWEL.match(word) else "")


def _agreeing(slots: Sequence[str], number: int) -> str:
    """`a` or `an`, for whatever now follows it."""
    following = "".join(slots[number + 1 :]).strip()
    if not re.search(r"(?i)(?:^| )an?$", slots[number]) or not following[:2].islower():
        return slots[number]
    return article_before(slots[number], following)
