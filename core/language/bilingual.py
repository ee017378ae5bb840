"""The English-Chinese dictionary that needs no download: CC-CEDICT, CMUdict and Mynah's own glossary."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from core.language import dictionary as wordnet
from core.language import entries, glossary, lexicon, phonetics, usual_senses
from core.language.cedict import Rendering
from core.language.phonetics import Phones

MOST_SENSES = 4
_FAR_RARER = 2.2  # In log-odds, than the first.
_WELL_ATTESTED = 3.3
_ATTESTED = 1.8
_PARTICLES = ("on", "to", "of", "with", "for", "in")
_WORDNET_PARTS = (("n.", "noun"), ("n/", "noun"), ("v", "verb"), ("a.", "adj"), ("adj", "adj"), ("ad", "adv"))
_NAMES = {"noun": "n.", "verb": "v.", "adj": "adj.", "adv": "adv."}


@dataclass(frozen=True)
class Entry:
    word: str
    reading: str
    meaning: str
    source: str


LookUp = Callable[[str], Entry | None]


def _stress_of(phones: Phones) -> int:
    vowels = [phone for phone in phones if phone not in phonetics.CONSONANTS]
    return next((place for place, vowel in enumerate(vowels) if vowel.endswith("1")), 0)


def reading_of(english: str) -> str:
    """Both ways, for a word such as `record`. Empty if any of its words cannot be worked out."""
    ways = [phonetics.ways_to_say(word) for word in english.split()[:6]]
    if len(ways) == 1:
        by_stress = {_stress_of(phones): phones for phones in reversed(ways[0])}
        return ", ".join(phonetics.in_ipa(by_stress[place]) for place in sorted(by_stress))
    return " ".join(phonetics.in_ipa(each[0]) for each in ways) if all(ways) else ""


def _stand_ins(english: str) -> Iterator[str]:
    """The word itself, and then what CC-CEDICT may list in its place: `rely on`, `noodles`, `truck`."""
    yield english
    yield from (english.replace("-", ""), english.rstrip("."), f"{english}s")
    yield from sorted(lexicon.lemmas(english.lower()) - {english})
    yield from (f"{english} {particle}" for particle in _PARTICLES)
    for sense in wordnet.senses_of(english)[:1]:
        yield from sense.synonyms
    for part in ("noun", "verb", "adj"):
        yield from sorted(wordnet.relatives(english.lower(), part))


def usual_words(english: str) -> list[Rendering]:
    ranked = next(filter(None, map(usual_senses.ranked, _stand_ins(english))), [])
    jargon = at_work(english)
    usual: dict[str, Rendering] = {}
    for score, option in ranked:
        is_a_new_part = all(held.is_verb != option.is_verb for held in usual.values())
        is_likely = score >= min(ranked[0][0] - _FAR_RARER, _ATTESTED if is_a_new_part else _WELL_ATTESTED)
        # 桌 adds nothing to 桌子.
        if is_likely and not any(option.chinese in held for held in usual):
            usual[option.chinese] = option
    return sorted(usual.values(), key=lambda option: option.chinese not in jargon)[:MOST_SENSES]


def _under_parts_of_speech(english: str, options: list[Rendering]) -> str:
    """CC-CEDICT marks only verbs. The rest are named where the English word can be just one other thing."""
    parts = {sense.part for sense in wordnet.senses_of(english)}
    others = parts - {"verb"} or parts
    other = _NAMES[min(others)] if len(others) == 1 else ""
    grouped: dict[str, list[str]] = {} if other else {"": []}
    for option in options:
        grouped.setdefault("v." if option.is_verb and "verb" in parts else other, []).append(option.chinese)
    return " ".join(f"{name} {'；'.join(words)}".strip() for name, words in grouped.items() if words)


def at_work(english: str) -> str:
    entry = glossary.entry_for(english)
    return entry.meaning if entry else ""


def built_in(english: str) -> Entry | None:
    if not re.search("[A-Za-z]", english):
        return None
    written = glossary.small_words().get(english) or glossary.word_meanings().get(english.lower())
    if written:
        return Entry(english, reading_of(english), written, "Mynah")
    if usual := usual_words(english):
        return Entry(english, reading_of(english), _under_parts_of_speech(english, usual), "CC-CEDICT")
    if jargon := at_work(english):
        return Entry(english, reading_of(english), jargon, "Mynah")
    defined = (
        Entry(english, reading_of(english), each.definition, "WordNet") for each in wordnet.senses_of(english)
    )
    return next(defined, None)


def _senses_as_meant(english: str, meaning: str) -> list[wordnet.Sense]:
    """The commonest few, of the part of speech that the meaning gives first."""
    senses = wordnet.senses_of(english, 3)
    named = next((part.name for part in entries.parts_of(meaning) if part.name), "")
    part = next((part for start, part in _WORDNET_PARTS if named.startswith(start)), named)
    return [sense for sense in senses if not named or sense.part == part][:3]


def example_of(english: str, meaning: str = "") -> str:
    """WordNet's first that has the word itself in it, a sentence if there is one."""
    stem = re.escape(re.sub("(?<=...)[ey]$", "", english))
    examples = (each for sense in _senses_as_meant(english, meaning) for each in sense.examples)
    with_it = [each for each in examples if re.search(rf"(?i)\b{stem}", each) and len(each) <= 120]
    return next((each for each in with_it[:3] if len(each.split()) > 3), next(iter(with_it), ""))


def definition_of(english: str, meaning: str = "") -> str:
    return next((sense.definition for sense in _senses_as_meant(english, meaning)), "")
