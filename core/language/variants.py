"""Ways to write one thing: British and American spelling, dates, and times of day."""

import re
from functools import lru_cache

from core.language import lexicon

_WORDS = {
    british: usual
    for pair in [
        "learnt:learned",
        "dreamt:dreamed",
        "burnt:burned",
        "spelt:spelled",
        "smelt:smelled",
        "spoilt:spoiled",
        "spilt:spilled",
        "leant:leaned",
        "leapt:leaped",
        "grey:gray",
        "tyre:tire",
        "cheque:check",
        "programme:program",
        "aluminium:aluminum",
        "aeroplane:airplane",
        "plough:plow",
        "kerb:curb",
        "mould:mold",
        "storey:story",
        "pyjamas:pajamas",
        "jewellery:jewelry",
        "sceptical:skeptical",
        "sceptic:skeptic",
        "cosy:cozy",
        "moustache:mustache",
        "manoeuvre:maneuver",
        "ageing:aging",
        "judgement:judgment",
        "acknowledgement:acknowledgment",
        "whilst:while",
        "amongst:among",
        "mum:mom",
        "maths:math",
        "enrol:enroll",
        "enrolment:enrollment",
        "fulfil:fulfill",
        "fulfilment:fulfillment",
        "instalment:installment",
        "skilful:skillful",
        "wilful:willful",
        "licence:license",
        "defence:defense",
        "offence:offense",
        "pretence:pretense",
        "practise:practice",
        "practised:practiced",
        "practising:practicing",
        "speciality:specialty",
        "artefact:artifact",
        "focussed:focused",
        "focussing:focusing",
        "centred:centered",
        "catalogue:catalog",
        "dialogue:dialog",
        "analogue:analog",
        "tonne:ton",
        "paediatric:pediatric",
        "encyclopaedia:encyclopedia",
    ]
    for british, usual in [pair.split(":")]
}
_ENDINGS = [
    (re.compile(pattern), usual)
    for pattern, usual in (
        (r"(?<=\w{3})(?<!cont)our(?=(?:s|ed|ing|able|ably|ites?|ful|less|hoods?|al|ary|er|ers)?$)", "or"),
        (r"(?<=\w{3})([iy])s(?=(?:e|es|ed|ing|ers?|ations?|ational|able)$)", r"\1z"),
        (r"(?<=\w\w[tb])re(?=s?$)", "er"),
        (r"(?<=\w\w[aeiou])ll(?=(?:ed|ing|ers?|ors?|ous)$)", "l"),
    )
]
MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_MONTH = "|".join(MONTHS)
_SHORT_MONTH = re.compile(
    r"(?<=[\dthds] )(jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?(?! ?\d\d?\b)"
    r"|\b(jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?(?= ?\d)"
)
_DAY = r"(?:the )?([12]?\d|3[01])(?:st|nd|rd|th)?"
_DATES = (
    (re.compile(rf"\b({_MONTH}) {_DAY}\b(?![:.]\d)"), r"\1 \2"),
    (re.compile(rf"(?<![\w:.]){_DAY} (?:of )?({_MONTH})\b(?! \d\d?\b| (?:be|have|not)\b)"), r"\2 \1"),
)
_TWENTY_FOUR_HOURS = re.compile(r"(?<![\d:.])(0\d|1[3-9]|2[0-3]):([0-5]\d)\b(?! ?[ap]\.?m\b|:)")
_AFTER_AN_HOUR = "|".join(
    f"(?<=at {hour})"
    for hour in [
        "one",
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "ten",
        "eleven",
        "twelve",
    ]
)
_PARTS_OF_DAY = {"in the morning": "am", "in the afternoon": "pm", "in the evening": "pm"}


@lru_cache(8192)
def american(word: str) -> str:
    if (stem := word.removesuffix("s")) in _WORDS or word in _WORDS:
        return _WORDS.get(word) or f"{_WORDS[stem]}s"
    for pattern, usual in _ENDINGS:
        other = pattern.sub(usual, word)
        # `filled` is not `filed`, and `prise` is not `prize`: the short stems are words of their own.
        is_own = "ll" in word and any(lemma.endswith("ll") for lemma in lexicon.lemmas(word) - {word})
        if other != word and lexicon.is_word(other) and not is_own:
            return other
    return word


def _on_a_twelve_hour_clock(time: re.Match[str]) -> str:
    hour = int(time[1])
    return f"{hour % 12 or 12}:{time[2]} {'pm' if hour >= 12 else 'am'}"


def _spelt_out(month: re.Match[str]) -> str:
    return next(name for name in MONTHS if name.startswith(month[1] or month[2]))


def plain_times(text: str) -> str:
    """`15:00` and `3:00 in the afternoon` are `3:00 pm`. The text is in lower case."""
    text = re.sub(r"\b12(?::00)? (noon|midnight)\b", r"\1", text)
    text = re.sub(r"(?<=at )(?:noon|midday)\b|^noon$", "12 pm", text)
    text = re.sub(r"(?<=at )midnight\b|^midnight$", "12 am", text)
    text = _TWENTY_FOUR_HOURS.sub(_on_a_twelve_hour_clock, text)
    for words, sign in _PARTS_OF_DAY.items():
        text = re.sub(rf"(?:(?<=\d)|(?<=clock)|{_AFTER_AN_HOUR}) {words}\b", f" {sign}", text)
    return text


def plain_dates(text: str) -> str:
    """`the 3rd of March` and `Mar. 3rd` are `march 3`. The text is in lower case, with numbers as digits."""
    text = _SHORT_MONTH.sub(_spelt_out, text) if re.search(r"\d", text) else text
    for pattern, plain in _DATES:
        text = pattern.sub(plain, text)
    return text
