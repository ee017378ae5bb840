"""What to tell a learner about a mark: their sentence corrected, and the errors by name."""

from difflib import SequenceMatcher

from core.language import lexicon as lx
from core.language.inflection import Form, inflect
from core.language.normalise import Words, language_of, readings
from core.language.patterns import Error, Finding, Pattern
from core.language.verdicts import Grade, Verdict

_BE = frozenset(("am", "is", "are", "was", "were", "be"))
_DO = frozenset(("do", "does", "did"))
# For each kind of small word: the pattern when it is missing, extra, or the wrong one.
_SMALL_WORDS = (
    (lx.ARTICLES, Pattern.ARTICLE_MISSING, Pattern.ARTICLE_EXTRA, Pattern.ARTICLE_WRONG),
    (lx.PREPOSITIONS, Pattern.PREPOSITION_MISSING, Pattern.PREPOSITION_EXTRA, Pattern.PREPOSITION_WRONG),
    (_BE, Pattern.BE_MISSING, Pattern.BE_EXTRA, Pattern.TENSE),
    (_DO, Pattern.AUXILIARY, Pattern.EXTRA_WORD, Pattern.TENSE),
    (lx.AUXILIARIES, Pattern.TENSE, Pattern.TENSE, Pattern.TENSE),
    (lx.PRONOUNS, Pattern.PRONOUN_MISSING, Pattern.EXTRA_WORD, Pattern.PRONOUN),
)


def _of_forms(right: str, wrong: str, before: Words) -> Pattern:
    last = before[-1] if before else ""
    helpers = set(before[-2:])
    if right.endswith("ing"):
        return (
            Pattern.CONTINUOUS
            if helpers & (_BE | {"been"}) or _BE.intersection(before[-3:])
            else Pattern.GERUND
        )
    if right in lx.lemmas(right, "verb") and (last in ("to", "will", "would") or helpers & (lx.MODALS | _DO)):
        return Pattern.BASE_FORM
    if right == inflect(wrong, Form.PARTICIPLE) and helpers & (_BE | {"have", "has", "had", "been"}):
        return Pattern.PARTICIPLE
    if max(right, wrong, key=len).endswith("s"):
        if last in lx.SUBJECTS or not lx.lemmas(right, "noun"):
            return Pattern.AGREEMENT
        if not lx.lemmas(right, "verb") or last in lx.ARTICLES or lx.is_number(last):
            return Pattern.PLURAL if len(right) > len(wrong) else Pattern.SINGULAR
        return Pattern.GRAMMAR
    return Pattern.TENSE if lx.lemmas(right, "verb") else Pattern.GRAMMAR


def _named(right: Words, wrong: Words, before: Words, after: Words) -> Pattern:
    both = {*right, *wrong}
    if both & lx.CASUAL:
        return Pattern.REGISTER
    if right == ("to",) and not wrong and after and after[0] in lx.lemmas(after[0], "verb"):
        return Pattern.INFINITIVE
    if right and wrong and any(both <= forms for forms in lx.AGREEING):
        return Pattern.AGREEMENT
    for words, missing, extra, other in _SMALL_WORDS:
        if both <= words:
            return other if right and wrong else (missing if right else extra)
    if right and wrong and lx.same_lemma(right[-1], wrong[-1]):
        return _of_forms(right[-1], wrong[-1], before) if len(right) == len(wrong) == 1 else Pattern.TENSE
    if right and wrong:
        return Pattern.WORD_CHOICE
    return Pattern.MISSING_WORD if right else Pattern.EXTRA_WORD


def differences(answer: str, card: str) -> tuple[Finding, ...]:
    """For an answer so near the card that each difference is an error."""
    pairs = ((meant, given) for meant in readings(card) for given in readings(answer))
    meant, given = max(pairs, key=lambda pair: SequenceMatcher(None, *pair).ratio())
    if sorted(meant) == sorted(given):
        return (Finding(Pattern.WORD_ORDER, ""),)
    return tuple(
        Finding(
            _named(meant[i:j], given[k:m], meant[:i], meant[j:]), " ".join(given[k:m]), " ".join(meant[i:j])
        )
        for tag, i, j, k, m in SequenceMatcher(None, meant, given, autojunk=False).get_opcodes()
        if tag != "equal"
    )


def findings_in(answer: str, grade: Grade) -> tuple[Finding, ...]:
    """The model's, or else what the card shows."""
    if grade.findings or grade.verdict != Verdict.PARTIAL or grade.corrected or language_of(answer) != "en":
        return grade.findings
    found = differences(answer, grade.expected)
    return found if len(found) <= max(grade.distance, 1) <= 4 else ()


def faults_in(answer: str, grade: Grade) -> tuple[Finding, ...]:
    """Those that make it bad English, and not only other than the card's."""
    is_only_other = set(grade.errors) <= {Error.MISSING_NUANCE, Error.TOO_CASUAL, Error.WORD_CHOICE}
    return grade.findings or (() if is_only_other else findings_in(answer, grade))


def corrected(answer: str, grade: Grade) -> str:
    """The answer with the least change that makes it right; the card, where that is not known."""
    if grade.verdict in (Verdict.CORRECT, Verdict.UNSURE):
        return grade.expected if grade.typo else grade.corrected or answer
    is_mended = grade.verdict == Verdict.PARTIAL and grade.corrected not in ("", answer)
    return grade.corrected if is_mended else grade.expected
