"""Check a sentence by itself, or beside the card that it answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

from rapidfuzz.distance import OSA

from core.correcting import editing, spelling
from core.correcting.tags import Tagger
from core.correcting.words import spaced, words_of
from core.language import grammar, lexicon
from core.language.normalise import readings, with_apostrophes
from core.language.patterns import Finding, Pattern
from core.language.plain import plain
from core.language.verdicts import Error

LONGEST_TEXT = 2000
# The doubt at which a sentence is reported. docs/benchmarks.md says how it was chosen.
THRESHOLD = 0.82
# For a further error in the same pass, and in a later one. Beside a card, errors left in cost more.
_FURTHER = {"alone": (0.65, 0.8), "beside a card": (0.5, 0.6)}
_LATER_CHANCE = 0.5
_MOST_PASSES = 3
_MOST_WORDS = 50
_ORDINARY = 400  # Occurrences.
_LIGHT_VERB = re.compile(
    r"\b(?:have|has|had|takes?|took) (?P<wrong>an? (?P<noun>\w+) (?:my|your|our|his|their|the))"
    r" (?!next|following|same|other|whole|day|week)(?P<first>\w+)(?: (?P<second>\w+))?(?: ?[,.?!]|$)"
)
_BY_RULE = {
    Error.ARTICLE: Pattern.ARTICLE_WRONG,
    Error.PREPOSITION: Pattern.PREPOSITION_EXTRA,
    Error.TENSE: Pattern.TENSE,
}


@dataclass(frozen=True)
class Checked:
    corrected: str  # As it was typed, if nothing is found or nothing can be mended.
    findings: tuple[Finding, ...] = ()
    doubt: float = 0.0  # The model's greatest, whether or not it led to a finding.
    chances: tuple[float, ...] = ()  # That each of the model's repairs is the right one.
    doubt_left: float = 0.0

    @property
    def sureness(self) -> float:
        """That the correction is whole and right."""
        return prod(self.chances) * (1 - 0.75 * self.doubt_left)

    @property
    def errors(self) -> tuple[Error, ...]:
        return tuple(dict.fromkeys(finding.pattern.error for finding in self.findings))


def _respelled(text: str, expected: set[str]) -> Checked:
    findings: list[Finding] = []
    for word in reversed(words_of(text)):
        is_a_name = word.start > 0 and word.text[0].isupper()
        written = word.text[0].lower() + word.text[1:]
        meant = None if is_a_name else spelling.meant_by(written, expected)
        # `goed` is for the model, and a capital at the start may be a name's.
        if (
            meant
            and not lexicon.is_made_by_rule(written)
            and (
                word.text.islower()
                or meant in expected
                or (len(meant) > 5 and OSA.distance(written, meant) == 1)
            )
        ):
            meant = meant if word.text.islower() else meant.capitalize()
            findings.insert(0, Finding(Pattern.SPELLING, word.text, meant))
            text = text[: word.start] + meant + text[word.end :]
    return Checked(text, tuple(findings))


def _with_a_or_an(text: str) -> Checked:
    """Only before an ordinary word: `plan a is` has a letter, and `an sla` is spelt out."""
    findings = []

    def agreeing(found: re.Match[str]) -> str:
        article, word = found.groups()
        is_ordinary = (
            len(word) > 2 and lexicon.frequency(word) > _ORDINARY and word not in lexicon.FUNCTION_WORDS
        )
        is_a_letter = article == "A" and found.start() > 0
        right = editing.article_before(article, word) if is_ordinary and not is_a_letter else article
        if right != article:
            findings.append(Finding(Pattern.A_OR_AN, found[0], f"{right} {word}"))
        return f"{right} {word}"

    return Checked(re.sub(r"(?<!\S)([Aa]n?) ([a-z]+)\b", agreeing, text), tuple(findings))


def _after_a_light_verb(text: str) -> Checked:
    """`Have a try the new tool`: a verb made a noun takes no object. The model lets it pass."""
    for found in _LIGHT_VERB.finditer(text.lower()):
        verbs = lexicon.lemmas(found["second"] or "", "verb")
        # As in `a plan my team likes` or `a plan the users like`.
        is_a_clause = verbs and (found["second"] not in verbs or found["first"].endswith(("s", "people")))
        if lexicon.lemmas(found["noun"], "verb") and not is_a_clause:
            return Checked(text, (Finding(Pattern.PREPOSITION_MISSING, found["wrong"]),), doubt=1.0)
    return Checked(text)


def _errors_expected(repairs: Sequence[tuple[float, list[editing.Change]]]) -> float:
    """Several middling doubts count for more than one. Only the greatest do, or length alone would."""
    return sum(sorted((doubt for doubt, _ in repairs), reverse=True)[:3])


def _by_model(text: str, tagger: Tagger, known: editing.Pairs, threshold: float) -> Checked:
    findings: list[Finding] = []
    doubts = []
    chances: list[float] = []
    versions = [text]
    further, later = _FURTHER["beside a card" if known else "alone"]
    for _ in range(_MOST_PASSES):
        words = spaced(text)
        repairs = list(editing.repairs(editing.possible_changes(words, tagger(words), known)))
        doubts.append(greatest := max((doubt for doubt, _ in repairs), default=0.0))
        is_faulty = greatest >= later if findings else _errors_expected(repairs) >= threshold
        if not is_faulty:
            break
        chosen = [repair for doubt, repair in repairs if doubt >= min(greatest, further)]
        # Guessing on top of a guess soon makes nonsense.
        chosen = [repair for repair in chosen if not findings or editing.chance_of(repair) >= _LATER_CHANCE]
        mended = editing.applied(words, chosen)
        if not mended or mended in versions[:-1]:
            break
        findings = editing.joined(findings, [editing.finding_of(repair, words) for repair in chosen])
        chances += map(editing.chance_of, chosen)
        if mended == text:
            break
        versions.append(text := mended)
    return Checked(text, tuple(dict.fromkeys(findings)), doubts[0], tuple(chances), doubts[-1])


def _by_rules(text: str, known: editing.Pairs) -> Checked:
    """They find few errors, and mend none."""
    faults = min(map(grammar.faults, readings(text)), key=len)
    findings = [
        Finding(_BY_RULE.get(error, Pattern.GRAMMAR), words)
        for error, words in sorted(faults)
        if tuple(words.split()) not in known
    ]
    return Checked(text, tuple(findings))


def _pieces(text: str) -> Iterator[str]:
    """A text that is too long for the model goes sentence by sentence."""
    for sentence in re.split(r"(?<=[.?!]) +", text) if len(words_of(text)) > _MOST_WORDS else [text]:
        starts = [word.start for word in words_of(sentence)[::_MOST_WORDS]]
        yield from (
            sentence[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=False)
        )


def check(
    text: str, tagger: Tagger | None, wordings: Sequence[str] = (), threshold: float = THRESHOLD
) -> Checked:
    """`wordings` are known to be right, so a change towards them is favoured over one away from them."""
    right = [spaced(plain(wording)) for wording in wordings]
    known = {pair for words in right for pair in editing.pairs_in(words)}
    respelled = _respelled(with_apostrophes(" ".join(plain(text).split())), {word for word, _ in known})
    agreed = _with_a_or_an(respelled.corrected)
    parts = [
        _by_model(piece, tagger, known, threshold) if tagger else _by_rules(piece, known)
        for piece in _pieces(agreed.corrected)
    ]
    if not any(part.findings for part in parts) and (light := _after_a_light_verb(agreed.corrected)).findings:
        parts = [light]
    plainer = (*agreed.findings, *respelled.findings)
    findings = (*(finding for part in parts for finding in part.findings), *plainer)
    is_mended = any(finding.right is not None for finding in findings)
    return Checked(
        " ".join(part.corrected for part in parts) if is_mended else text,
        findings,
        max((part.doubt for part in parts), default=0.0),
        tuple(chance for part in parts for chance in part.chances),
        max((part.doubt_left for part in parts), default=0.0),
    )
