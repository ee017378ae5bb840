"""Compare an answer with one accepted sentence, in a language written with spaces."""

from collections import Counter
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from rapidfuzz.distance import OSA, Prefix

from core.language import lexicon as lx
from core.language import tongues
from core.language.normalise import Words, fold, readings, written_words
from core.language.verdicts import Error, Grade, Verdict

_ENDING = 3  # Letters, which in most languages carry person, tense or case.
_CLOSED_CLASSES = (
    (lx.ARTICLES, Error.ARTICLE),
    (lx.PREPOSITIONS, Error.PREPOSITION),
    (lx.AUXILIARIES, Error.TENSE),
    (lx.MODALS, Error.MISSING_NUANCE),
)


@dataclass
class Differences:
    errors: list[Error] = field(default_factory=list)
    typos: int = 0
    # Words that differ in a way that rules cannot judge: they may be another good wording.
    doubtful: int = 0


def _has_the_ending(meant: str, typed: str) -> bool:
    return meant[-_ENDING:] == typed[-_ENDING:]


def _is_typo(meant: str, typed: str, language: str) -> bool:
    if lx.is_number(meant) or lx.is_number(typed):
        return False
    if language != "en":
        is_a_slip = len(meant) >= 6 and OSA.distance(meant, typed) == 1 and _has_the_ending(meant, typed)
        return is_a_slip and not tongues.may_be_a_word(typed, language)
    if lx.is_word(typed) or typed in lx.CASUAL or lx.same_lemma(meant, typed):
        return False
    if len(meant) < 3:
        return meant == typed
    return OSA.distance(meant, typed) <= (2 if len(meant) >= 8 else 1)


def _form_error(meant: str, typed: str) -> Error | None:
    """The error, if the two are forms of one word."""
    if any({meant, typed} <= forms for forms in (*lx.AGREEING, *lx.PRONOUN_FORMS)):
        return Error.OTHER_GRAMMAR
    if not lx.same_lemma(meant, typed):
        return None
    shorter, longer = sorted((meant, typed), key=len)
    plural = longer in (f"{shorter}s", f"{shorter}es", f"{shorter[:-1]}ies")
    return Error.TENSE if not plural and lx.lemmas(meant, "verb") else Error.OTHER_GRAMMAR


def _foreign_error(meant: str, typed: str) -> Error | None:
    """Another ending on the stem, or a word that is a letter away."""
    stem = Prefix.similarity(meant, typed)
    if stem >= 3 and stem >= min(len(meant), len(typed)) - _ENDING and meant[-2:] != typed[-2:]:
        return Error.OTHER_GRAMMAR
    return Error.WORD_CHOICE if OSA.distance(meant, typed) == 1 else None


def _substitution(meant: str, typed: str, language: str) -> Error | None:
    if language != "en":
        return _foreign_error(meant, typed)
    if typed in lx.CASUAL:
        return None
    if error := _form_error(meant, typed):
        return error
    for words, error in _CLOSED_CLASSES:
        if {meant, typed} <= words:
            return error
    if OSA.distance(meant, typed) <= (2 if len(meant) > 3 else 1) or {meant, typed} <= lx.PRONOUNS:
        return Error.WORD_CHOICE
    return None


def _unmatched(
    expected: Words, answer: Words, found: Differences, language: str, hyphens: bool
) -> list[list[str]]:
    """Judge the words that stand in each other's place; returns the rest, [missing, extra]."""
    missing: list[str] = []
    extra: list[str] = []
    for tag, i, j, k, m in SequenceMatcher(None, expected, answer, autojunk=False).get_opcodes():
        meant = list(expected[i:j])
        typed = list(answer[k:m])
        if tag == "equal":
            continue
        spacing = "".join(meant) == "".join(typed) and not any(map(lx.is_number, meant + typed))
        if spacing and (hyphens or not all(map(lx.is_word, meant + typed))):
            continue
        for word in list(meant):
            if typo := next((other for other in typed if _is_typo(word, other, language)), None):
                found.typos += 1
                meant.remove(word)
                typed.remove(typo)
        for word in list(meant):
            for other in typed:
                moved = (
                    word in answer[:k] + answer[m:] and other in expected and word not in lx.FUNCTION_WORDS
                )
                if not moved and (error := _substitution(word, other, language)):
                    found.errors.append(error)
                    meant.remove(word)
                    typed.remove(other)
                    break
        missing += meant
        extra += typed
    return [missing, extra]


def _differences(expected: Words, answer: Words, language: str, hyphens: bool) -> Differences:
    found = Differences()
    missing, extra = map(Counter, _unmatched(expected, answer, found, language, hyphens))
    if moved := missing & extra:
        found.errors.append(Error.WORD_ORDER)
    dropped = list((missing - moved).elements())
    added = list((extra - moved).elements())
    if casual := lx.CASUAL.intersection(added):
        found.errors.append(Error.TOO_CASUAL)
        # The casual word stands for up to two of the card's: `gonna` for `going to`.
        dropped = dropped[2 * len(casual) :]
        added = [word for word in added if word not in casual]
    rephrased = any(word not in lx.FUNCTION_WORDS for word in added)
    for word, was_dropped in [(word, True) for word in dropped] + [(word, False) for word in added]:
        if word in lx.ARTICLES:
            found.errors.append(Error.ARTICLE)
        elif word in lx.PREPOSITIONS:
            found.errors.append(Error.OTHER_GRAMMAR if word == "to" and rephrased else Error.PREPOSITION)
        elif word in lx.AUXILIARIES:
            marks_time = (
                word in ("will", "would", "have", "has", "had", "did", "been") or Error.TENSE in found.errors
            )
            found.errors.append(Error.TENSE if marks_time else Error.OTHER_GRAMMAR)
        elif was_dropped and not rephrased and language == "en" and word != "that":
            found.errors.append(Error.OTHER_GRAMMAR if word in lx.PRONOUNS else Error.MISSING_NUANCE)
        else:
            found.doubtful += 1
    return found


def facts(words: Words) -> tuple[int, list[str]]:
    return sum(word in lx.NEGATIONS for word in words), [word for word in words if lx.is_number(word)]


def _wording(words: Words) -> set[str]:
    return {w for w in words if w not in lx.NEGATIONS | lx.AUXILIARIES and not lx.is_number(w)}


def _shared(expected: Words, answer: Words) -> float:
    """How much of the card's content the answer has, from 0 to 1."""
    content = [word for word in expected if word not in lx.FUNCTION_WORDS] or list(expected)
    given = {lemma for word in answer for lemma in lx.lemmas(word)}
    present = sum(
        bool(lx.lemmas(w) & given) or any(OSA.distance(w, o) < len(w) / 3 for o in answer) for w in content
    )
    return present / max(len(content), 1)


def _judge(text: str, expected: Words, answer: Words, language: str, hyphens: bool) -> Grade:
    found = _differences(expected, answer, language, hyphens)
    errors = tuple(dict.fromkeys(found.errors))
    distance = len(found.errors) + found.doubtful
    negations, numbers = facts(expected)
    given_negations, given_numbers = facts(answer)
    if distance == 0 and negations == given_negations and found.typos <= 1 + len(expected) // 4:
        return Grade(Verdict.CORRECT, text, typo=found.typos > 0)
    # `a` may stand for `one`, and moved numbers may mean the same.
    recounted = Counter(n for n in numbers if n != "1") != Counter(n for n in given_numbers if n != "1")
    recounted = (recounted or numbers != given_numbers) and (recounted or len(numbers) == len(given_numbers))
    if distance and (negations != given_negations or recounted) and _wording(expected) == _wording(answer):
        return Grade(Verdict.WRONG, text, (Error.WORD_CHOICE,), changed_fact=True, distance=distance)
    shared = _shared(expected, answer)
    # Another good wording may keep none of the card's content words, but it seldom keeps no word at all.
    unrelated = shared == 0 and len(set(expected) & set(answer)) <= len(expected) // 5
    fragment = shared < 0.5 and len(answer) <= len(expected) / 2
    if unrelated if found.doubtful else fragment:
        return Grade(Verdict.WRONG, text, (Error.WORD_CHOICE,), distance=distance + len(expected))
    if found.doubtful or not errors:
        named = (*errors, Error.WORD_CHOICE) if found.doubtful <= 2 else (Error.WORD_CHOICE,)
        return Grade(Verdict.UNSURE, text, tuple(dict.fromkeys(named)), distance=distance)
    too_many = len(found.errors) > max(3, len(expected) // 2)
    return Grade(Verdict.WRONG if too_many else Verdict.PARTIAL, text, errors, distance=distance)


def _bare(text: str) -> list[str]:
    return [word.replace("'", "") for word in written_words(text)]


def compare(expected: str, answer: str, *, english: bool = True, language: str = "") -> Grade:
    """`language` names one that is not English, so that its real words are known."""
    language = "en" if english else language
    if _bare(expected) == _bare(answer) and (_bare(expected) or fold(expected) == fold(answer)):
        return Grade(Verdict.CORRECT, expected)
    hyphens = "-" in expected + answer or not answer.isprintable()
    pairs = [(meant, given) for meant in readings(expected) for given in readings(answer)]
    if any(meant == given != () for meant, given in pairs):
        return Grade(Verdict.CORRECT, expected)
    if not _bare(expected) or not _bare(answer):
        return Grade(Verdict.WRONG, expected, distance=len(expected))
    pairs.sort(key=lambda pair: OSA.distance(*pair))
    grades = [_judge(expected, meant, given, language, hyphens) for meant, given in pairs[:3]]
    return min(grades, key=lambda grade: (grade.verdict != Verdict.CORRECT, grade.distance))
