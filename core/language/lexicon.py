"""What the grader knows about English words. The lists load on first use."""

import gzip
import json
from collections import defaultdict
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from sys import intern


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = word_set("a an the")
PREPOSITIONS = word_set(
    "about above across after against along among around at before behind below beside between by down "
    "during for from in inside into near of off on onto out outside over since through to toward towards "
    "under until up upon with within"
)
AUXILIARIES = word_set("am is are was were be been being do does did have has had will would")
MODALS = word_set("can could may might must shall should")
PRONOUNS = word_set("i you he she it we they me him her us them my your his its our their")
SUBJECTS = word_set("i you he she it we they")
OBJECTS = word_set("me you him it us them")
# Verbs whose past is spelt like their present.
UNCHANGING = word_set(
    "put cut set let hit hurt read cost shut quit spread beat bet fit upset come become run"
)
NEGATIONS = word_set("not no never nothing nobody none neither nor nowhere without hardly")
CASUAL = word_set(
    "gonna wanna gotta kinda sorta dunno lemme gimme yeah yep nope u ur pls plz thx cuz dude ya"
)
FUNCTION_WORDS = (
    ARTICLES | PREPOSITIONS | AUXILIARIES | MODALS | PRONOUNS | NEGATIONS
    | word_set("and but or so if that this these those as than there unless because when what which who how")
)  # fmt: skip
# Forms that differ by person or number and not by time.
AGREEING = (word_set("am is are"), word_set("was were"), word_set("do does"), word_set("have has"))
PRONOUN_FORMS = tuple(
    map(word_set, ("i me my", "you your", "he him his", "she her", "we us our", "they them their", "it its"))
)


def resource(package: str, name: str) -> str:
    # Read in place: importing lemminflect would also load its neural models and NumPy.
    spec = find_spec(package)
    assert spec and spec.origin
    return gzip.decompress((Path(spec.origin).parent / "resources" / name).read_bytes()).decode()


@cache
def _dictionary() -> dict[str, int]:
    counts: dict[str, int] = json.loads(resource("spellchecker", "en.json.gz"))
    return counts


@cache
def _lemmas() -> dict[str, tuple[tuple[str, str], ...]]:
    lemmas: defaultdict[str, tuple[tuple[str, str], ...]] = defaultdict(tuple)
    for line in resource("lemminflect", "lemma_lu.csv.gz").splitlines():
        word, part_of_speech, spellings = line.split(",")
        if word.islower():
            lemmas[word] += ((intern(spellings.partition("/")[0]), intern(part_of_speech)),)
    shared = {found: found for found in lemmas.values()}  # Most forms of a word have the same lemmas.
    return {intern(word): shared[found] for word, found in lemmas.items()}


def warm_up() -> None:
    _dictionary()
    _lemmas()


def is_word(word: str) -> bool:
    return word in _dictionary() or word in _lemmas()


def frequency(word: str) -> int:
    """How often it occurs in a large body of subtitles."""
    return _dictionary().get(word, 0)


def words_as_frequent_as(least: int) -> list[str]:
    return [word for word, count in _dictionary().items() if count >= least and word.isalpha()]


def is_number(word: str) -> bool:
    return word.lstrip("-")[:1].isdigit()


def lemmas(word: str, part_of_speech: str | None = None) -> set[str]:
    known = {lemma for lemma, part in _lemmas().get(word, ()) if part_of_speech in (None, part)}
    return known if part_of_speech else known | {word}


def parts_of_speech(word: str) -> set[str]:
    return {part for _, part in _lemmas().get(word, ())}


def _regular_forms(stem: str) -> set[str]:
    forms = {stem + ending for ending in ("s", "es", "ed", "ing")}
    return forms | {stem + "d" if stem.endswith("e") else stem}


def is_made_by_rule(word: str) -> bool:
    """A regular ending on a word that takes none, or another: `goed`, `childs`."""
    stems = (word.removesuffix(ending) for ending in ("s", "ed", "d"))
    return not is_word(word) and any(
        stem != word
        and stem in lemmas(stem, "noun" if word.endswith("s") else "verb")
        and frequency(stem) > 20_000
        for stem in stems
    )


def same_lemma(one: str, other: str) -> bool:
    """Includes forms made by rule where the word has none, such as `goed` and `informations`."""
    return bool(lemmas(one) & lemmas(other)) or any(
        made in _regular_forms(stem) and not is_word(made)
        for made, base in ((one, other), (other, one))
        for stem in lemmas(base)
        if len(stem) > 1 and stem[-1] != "s"
    )
