"""The word, theme, card or note that a request is about, cut out exactly as it was typed."""

import re

from core.language import glossary
from core.language.normalise import has_han
from core.language.plain import as_typed, plain
from core.language.sentences import words_in
from core.requests.passages import HAN, QUOTED, SHORTEST, quoted_in

_TERM = re.compile(r"[A-Za-z][A-Za-z'&/-]*(?: +[A-Za-z][A-Za-z'&/-]*)*")
_LONGEST_READ = 300  # Of a request, by the patterns that look all through it.
_HOW_TO_SAY = [
    r".*?\bhow (?:do|would|can|should|could|to)(?: i| you| we| people)? ?(?:politely )?(?:say|express|put"
    r"|translate):? (?P<it>.+?)"
    r"(?: in english| politely| at work| nicely)*\W*",
    r".*?\b(?:english (?:word )?for|way (?:to say|of saying)|translate(?: this)?(?: "
    r"(?:in)?to english)?):? (?P<it>.+?)"
    r"(?: (?:in|into|to) english)?\W*",
    r"(?:请问|问一?下)?,?(?:用?英[语文]里?)?(?:怎么|咋|如何)(?:用英[语文])?(?:说|讲|表达)[:, ]*"
    r"(?P<it>[^?]{2,})\W*",
    r"(?:请|帮我)*翻译(?:一下|下|成英[语文])*[:, ]*(?P<it>.{2,})",
]
# In Chinese what is wanted mostly comes first, between these.
_BEFORE_IT = re.compile(r"(?:请问|问一?下|请|帮我|把|我?想(?:[跟和对]\w{1,5}?)?(?:说|表达)|[:, ])*")
_ASKS_HOW = re.compile(
    r"(?<=.)(?:怎么|咋|如何|怎样)(?:用英[语文])?(?:说|讲|表达|翻|写)|(?<=.)(?:[的用]?英[语文]|翻译)"
)
_AFTER_IT = re.compile(r"(?:这[句个]话?词?|老外|外国人|一般|应?该|要|[, 的]|地道){1,6}$")
_THEME = [
    r".*\b(?:about|on|for|related to) (?:the )?(?P<it>[a-z -]+?)(?: topic| theme| please| today)*\W*",
    r".*?(?:关于|跟|和|与)(?P<it>\w+?)(?:有关|相关|方面)?的.*",
    r".*(?:学|看|来|要|换)(?:一?[点些下]|几[个张句]|[到成])?(?P<it>\w{2,6}?)(?:方面|主题|相关|场景|类|常用|用的).*",
    r".*(?:学|看|来|要)(?:一?[点些下]|几[个张句])(?P<it>\w{2,4}?)的?(?:卡片?|字卡|英语|表达|句子|短语)\W*",
    r".*[学看](?:一?[点些下])?(?P<it>\w{2,4})\W*",
    r".*\b(?:learn|study) (?P<it>[a-z]+)\W*",
    r".*\b(?:some|me|learn|study) (?P<it>(?!some)[a-z]+(?: talk)?) (?:cards|phrases|english|vocab\w*)\W*",
]
_NO_THEME = re.compile(
    r"today|new|my|the|more|morning|some|now|me$|your|今[天日]|新|别的|其他|早上|.*(?:[卡习吧词了呢的啊]|英[语文]|东西)|english|something|cards|words"
)
_SEARCHED = [
    r".*\b(?:for|about|with|containing|on|card) (?:the (?:word|phrase) )?(?P<it>[a-z' -]+?)(?: in (?:it"
    r"|my \w+)| cards?| please)*\W*",
    r".*(?:关于|讲|带|含|有关|跟)(?P<it>\w+?)(?:有关|相关)?的.*",
]
_MEANT = [
    r".*\bwhat (?:does|do|is|'s) (?:the (?:word|phrase) )?(?P<it>.+?) (?:actually |really |even )?(?:mean"
    r"|stand for).*",
    r".*\b(?:meaning of|definition of|mean by|define|explain|look up|what means?) (?P<it>[a-z' -]+?)"
    r"(?: in \w+| please| for me)?\W*",
    r"(?P<it>[a-z' -]+?),? (?:is )?(?:means? what|what (?:is )?mean\w*|meaning)\W*",
    r"what(?: is|'s) (?:an? )?(?P<it>[a-z' -]+?)\W*",
]
_ADDED = (
    r".*?\b(?:add|put|save|card (?:for|of)|remember)(?: a card| the (?:word|phrase))?:? (?P<it>[a-z' -]+?)"
    r"(?:,| (?:to|in|into|as) (?:my|a|the|cards?)\b| means?\b| which| ?[^\x00-\x7f=(]|\W*$).*"
)
_MEANING = re.compile(
    rf"(?:意思是|意思|意为|释义是?|就是|中文是?|\bmeans?\b|meaning(?: is)?|sense of|=|\()[: \"“]*"
    rf"(?P<it>[{HAN}][{HAN};、/]*)"
)
_NOTED = re.compile(
    r"(?is).{2,40}?(?::(?!\d)| [-–—] |\bthat (?=\w+ )|(?:一下|笔记|备忘|下来|记着|一笔|记下),)\s*"
    r"(?P<it>.{2,})"
)


def _first(patterns: list[str], text: str) -> str:
    matches = (re.fullmatch(pattern, plain(text[:_LONGEST_READ]), re.I | re.S) for pattern in patterns)
    return next((as_typed(text, found, "it").strip(" ,，:：") for found in matches if found), "")


def _before_the_asking(request: str) -> str:
    said = plain(request)
    before = _BEFORE_IT.match(said)
    assert before  # It may be empty.
    asking = _ASKS_HOW.search(said, before.end() + 1)
    if asking is None:
        return ""
    after = _AFTER_IT.search(said[: asking.start()], before.end() + 1)
    return request[before.end() : (after or asking).start()].strip()


def wanted_in_english(request: str) -> str:
    if quoted := quoted_in(request):
        return quoted
    chinese = re.findall(rf"[{HAN}][{HAN}，、]*", request)
    if chinese and len(words_in(request)) >= SHORTEST:
        return str(max(chinese, key=len))
    return _first(_HOW_TO_SAY, request.strip()) or _before_the_asking(request[:_LONGEST_READ])


def _latin_term(request: str) -> str:
    return str(max(_TERM.findall(request.replace("’", "'")), key=len, default=""))


def term_in(request: str) -> str:
    """The English word or phrase that is asked about."""
    term = quoted_in(request) or (_latin_term(request) if has_han(request) else _first(_MEANT, request))
    known = sorted((use.entry.shown for use in glossary.uses_in(term or request)), key=len)
    return known[-1] if known and (not term or len(term.split()) > 2) else term


def theme_in(request: str) -> str:
    theme = _first(_THEME, request)
    return "" if _NO_THEME.match(plain(theme).lower()) else theme


def searched_in(request: str) -> str:
    return quoted_in(request) or (has_han(request) and _latin_term(request)) or _first(_SEARCHED, request)


def card_in(request: str) -> tuple[str, str]:
    """Its text and its meaning. Either may be empty."""
    if sum(not has_han(found[0]) for found in QUOTED.finditer(plain(request))) > 1:
        return "", ""
    quoted = quoted_in(request)
    text = (
        ("" if has_han(quoted) else quoted)
        or _first([_ADDED], request)
        or (_latin_term(request) if has_han(request) else "")
    )
    if text.lower() in ("it", "this", "that", "a card", "a new card", "a word", "card", "new card", "cards"):
        return "", ""
    beside = re.search(
        rf"{re.escape(plain(text))}\W+(?P<it>(?![这那加存收做放记帮给])[{HAN}]{{2,8}})(?:[ ,)”]|$)",
        plain(request),
    )
    found = _MEANING.search(plain(request)) or beside
    entry = glossary.entry_for(text)
    return text, as_typed(request, found, "it") if found else (entry.meaning if entry else "")


def note_in(request: str) -> str:
    found = _NOTED.fullmatch(plain(request))
    return as_typed(request, found, "it").strip() if found else ""
