"""Blanking the names and figures in a sentence from someone's work."""

import re

from core.language import glossary, lexicon

NAME = "[name]"
FIGURE = "[number]"
_ADDRESS = re.compile(r"\S+@\S+\w|(?:https?://|www\.)\S+\w|@\w+|[\u3400-\u9fff]+")
_FIGURE = re.compile(
    r"[$€£¥#]?[\w-]*\d(?:[\w-]|[.,:/]\d)*%?(?: (?:thousand|million|billion|percent))?"
    r"|\b(?:[a-z-]+ )(?:hundred|thousand|million|billion|percent)\b"
)
_CAPITALISED = re.compile(r"(?<![\w\[])[^\W\d_]*[A-Z][^\W\d_]*(?:['’](?!s\b)[A-Za-z]+)?")
_TIMES = lexicon.word_set(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may june july "
    "august september october november december english chinese"
)
_OPENERS = lexicon.word_set(
    "hi hello hey dear ok okay yes thanks sorry please where why while although whether here people everyone "
    "everybody everything someone something anyone anything ask tell call email contact ping let thank send "
    "give invite remind meet see loop"
)
# After a sentence's first word, these show that it is someone's name, though it is also a word.
_DOES_SOMETHING = re.compile(r"(?:['’]s| (?:will|said|says|asked|and [A-Z]|[A-Z][a-z]))|:")


def _is_a_name(found: re.Match[str]) -> bool:
    word = re.split("['’]", found[0])[0].lower()
    if word == "i" or word in _TIMES or (found[0].isupper() and glossary.entry_for(found[0])):
        return False
    before = found.string[: found.start()]
    if re.search(r"\w", before) and not re.search(r"[:\"“] ?$", before):
        return True
    if word in lexicon.FUNCTION_WORDS | _OPENERS or re.search("['’]", found[0]):
        return False

    is_a_subject = _DOES_SOMETHING.match(found.string, found.end())
    return not lexicon.parts_of_speech(word) or bool(is_a_subject)


def masked(sentence: str) -> str:
    sentence = _FIGURE.sub(FIGURE, _ADDRESS.sub(NAME, sentence))
    sentence = _CAPITALISED.sub(lambda found: NAME if _is_a_name(found) else found[0], sentence)
    return re.sub(rf"(?:{re.escape(NAME)}\.? )+{re.escape(NAME)}", NAME, sentence)
