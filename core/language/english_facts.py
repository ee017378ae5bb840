"""Small differences that change what an English sentence says, and that a model often overlooks."""

from collections import Counter
from difflib import SequenceMatcher
from itertools import pairwise

from core.language import dictionary, lexicon
from core.language.normalise import Words
from core.language.variants import MONTHS

# Each line holds terms that exclude each other. Terms joined by a slash are one.
_CONTRASTS = [
    [set(term.split("/")) for term in line.split()]
    for line in (
        "monday tuesday wednesday thursday friday saturday sunday",
        " ".join(month for month in MONTHS if month != "may"),
        "spring summer autumn/fall winter",
        "yesterday today/tonight tomorrow",
        "morning noon afternoon evening/night/tonight",
        "last/previous/past next/following/coming",
        "second minute hour day/daily week/weekly month/monthly quarter/quarterly year/yearly/annual",
        "always usually/often sometimes/occasionally seldom/rarely",
        "before/ahead/early/earlier after/behind/late/later",
        "more/over less/fewer/under",
        "least most",
        "start/begin/beginning finish/end/complete",
        "who why where",
        "dollar/dollars euro/euros pound/pounds yuan",
    )
]
_OPPOSED = [
    [set(side.split(",")) for side in line.split(" | ")]
    for line in (
        "in,within,inside | out of,outside,outside of,beyond",
        "by,before,until | after",
        "on | off",
        "up | down",
        "for | against",
        "above,over | below,under",
    )
]
_BE = lexicon.word_set("am is are was were be been get got")
_MUTUAL = lexicon.word_set("meet agree talk speak chat work marry match")
_PEOPLE = [
    set(term.split())
    for term in ("i me my mine we us our ours", "you your yours", "he him his", "she her", "they them their")
]


def numbers(words: Words) -> Counter[str]:
    """`One` and `first` come and go too freely to count."""
    words = tuple("2" if word in ("both", "couple", "twice") else word for word in words)
    return Counter(word for word in words if lexicon.is_number(word) and word not in ("1", "1st"))


def is_negative(words: Words) -> bool:
    return sum(word in lexicon.NEGATIONS for word in words) % 2 == 1


def _lemmas(words: Words) -> set[str]:
    return {lemma for word in words for lemma in lexicon.lemmas(word)}


def _differ(terms: list[set[str]], ours: set[str], theirs: set[str]) -> bool:
    meant, given = ({n for n, term in enumerate(terms) if term & side} for side in (ours, theirs))
    return bool(meant - given and given - meant)


def has_contrast(expected: Words, answer: Words) -> bool:
    halves = [
        {word for last, word in pairwise(side) if lexicon.is_number(last)} for side in (expected, answer)
    ]
    return _differ([{"am"}, {"pm"}], *halves) or any(
        _differ(terms, _lemmas(expected), _lemmas(answer)) for terms in _CONTRASTS
    )


def has_opposed_prepositions(expected: Words, answer: Words) -> bool:
    """One stands in the other's place, which is no slip of grammar: `in scope`, `out of scope`."""
    opcodes = SequenceMatcher(None, expected, answer, autojunk=False).get_opcodes()
    swaps = [({" ".join(expected[i:j])}, {" ".join(answer[k:m])}) for _, i, j, k, m in opcodes]
    return any(_differ(terms, *swap) for terms in _OPPOSED for swap in swaps)


def _roles(words: Words, verb: str) -> tuple[Words, Words] | None:
    """What comes before the verb and after it, unless it is passive."""
    place = next((n for n, word in enumerate(words) if verb in lexicon.lemmas(word, "verb")), 0)
    is_passive = bool(_BE.intersection(words[:place])) and not words[place].endswith("ing")
    return None if is_passive or not place else (words[:place], words[place + 1 :])


def has_swapped_roles(expected: Words, answer: Words) -> bool:
    """`We need the client's help` and `The client needs our help`."""
    shared = (_lemmas(expected) & _lemmas(answer)) - lexicon.FUNCTION_WORDS - _MUTUAL

    def names(words: Words) -> set[str]:
        people = {min(forms) for forms in _PEOPLE if forms.intersection(words)}
        return people | (_lemmas(words) & shared)

    for verb in shared:
        if (ours := _roles(expected, verb)) and (theirs := _roles(answer, verb)):
            doer, done_to, other_doer, other_done_to = map(names, (*ours, *theirs))
            is_about_people = (doer ^ other_doer) - shared
            if is_about_people and (doer - other_doer) & other_done_to and (other_doer - doer) & done_to:
                return True
    return False


def is_reversed(expected: Words, answer: Words) -> bool:
    """The two are alike but for one word, such as a day, which excludes the other."""
    if has_opposed_prepositions(expected, answer):
        return True
    swapped = [pair for pair in zip(expected, answer, strict=False) if pair[0] != pair[1]]
    if len(expected) != len(answer) or len(swapped) != 1:
        return False
    return set(swapped[0]) == {"am", "pm"} or has_contrast(swapped[0][:1], swapped[0][1:])


def has_other_person(expected: Words, answer: Words) -> bool:
    return _differ(_PEOPLE, set(expected), set(answer))


def has_antonym(expected: Words, answer: Words) -> bool:
    added = _lemmas(answer) - _lemmas(expected)
    return any(dictionary.antonyms(word) & added for word in set(expected) - set(answer))
