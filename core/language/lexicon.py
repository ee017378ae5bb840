"""What the grader knows about English words. The lists load on first use."""

import gzip
import json
from collections import defaultdict
from functools import cache
from importlib.util import find_spec
from pathlib import Path


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
PREPOSITIONS = _words(
    "about above across after against along among around at before behind below beside between by down "
    "during for from in inside into near of off on onto out outside over since through to toward towards "
    "under until up upon with within"
)
AUXILIARIES = _words("am is are was were be been being do does did have has had will would")
MODALS = _words("can could may might must shall should")
PRONOUNS = _words("i you he she it we they me him her us them my your his its our their")
SUBJECTS = _words("i you he she it we they")
OBJECTS = _words("me you him it us them")
# Verbs whose past is spelt like their present.
UNCHANGING = _words("put cut set let hit hurt read cost shut quit spread beat bet fit upset come become run")
NEGATIONS = _words("not no never nothing nobody none neither nor nowhere without hardly")
CASUAL = _words("gonna wanna gotta kinda sorta dunno lemme gimme yeah yep nope u ur pls plz thx cuz dude ya")
FUNCTION_WORDS = (
    ARTICLES | PREPOSITIONS | AUXILIARIES | MODALS | PRONOUNS | NEGATIONS
    | _words("and but or so if that this these those as than there unless because when what which who how")
)  # fmt: skip
# Forms that differ by person or number and not by time.
AGREEING = (_words("am is are"), _words("was were"), _words("do does"), _words("have has"))
PRONOUN_FORMS = tuple(
    map(_words, ("i me my", "you your", "he him his", "she her", "we us our", "they them their", "it its"))
)


def _resource(package: str, name: str) -> str:
    # Read in place: importing lemminflect would also load its neural models and NumPy.
    spec = find_spec(package)
    assert spec and spec.origin
    return gzip.decompress((Path(spec.origin).parent / "resources" / name).read_bytes()).decode()


@cache
def _dictionary() -> frozenset[str]:
    return frozenset(json.loads(_resource("spellchecker", "en.json.gz")))


@cache
def _lemmas() -> dict[str, tuple[tuple[str, str], ...]]:
    lemmas: defaultdict[str, tuple[tuple[str, str], ...]] = defaultdict(tuple)
    for line in _resource("lemminflect", "lemma_lu.csv.gz").splitlines():
        word, part_of_speech, spellings = line.split(",")
        if word.islower():
            lemmas[word] += ((spellings.partition("/")[0], part_of_speech),)
    return dict(lemmas)


def warm_up() -> None:
    _dictionary()
    _lemmas()


def is_word(word: str) -> bool:
    return word in _dictionary() or word in _lemmas()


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


def same_lemma(one: str, other: str) -> bool:
    """Includes forms made by rule where the word has none, such as `goed` and `informations`."""
    return bool(lemmas(one) & lemmas(other)) or any(
        made in _regular_forms(stem) and not is_word(made)
        for made, base in ((one, other), (other, one))
        for stem in lemmas(base)
        if len(stem) > 1 and stem[-1] != "s"
    )
