"""The part of a request that it is about, cut out exactly as it was typed."""

import re

from core.language import glossary
from core.language.normalise import digits, has_han
from core.language.plain import as_typed, plain
from core.language.sentences import words_in
from core.requests.meaning import guess_at

_HAN = "\u3400-\u9fff"
_QUOTED = re.compile(
    r"""["“「『](?P<it>[^"“”「」『』]+)["”」』]|(?<!\w)['‘](?P<single>\w.*?[\w.?!])'(?!\w)""", re.S
)
_LATIN = re.compile(rf"[A-Za-z][^{_HAN}。“”「」]*")
_TERM = re.compile(r"[A-Za-z][A-Za-z'&/-]*(?: +[A-Za-z][A-Za-z'&/-]*)*")
_ASKING_ENDS = re.compile(r":(?!\d|//)\s*|\n+|(?<=[.?!])\s+|\s+[-–—]\s+")
_NAMES_THE_TEXT = re.compile(
    r"(?i).{0,50}?\b(?:this|my|the|these|following)(?: (?:sentence|text|draft|e?mail|message|english"
    r"|grammar|paragraph)s?)+,? "
    r"|(?:please )?(?:check|fix|correct|proofread|polish)(?: this)?,? "
)
_SHORTEST_TEXT = 3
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
    rf"(?P<it>[{_HAN}][{_HAN};、/]*)"
)
_NOTED = re.compile(
    r"(?is).{2,40}?(?::(?!\d)| [-–—] |\bthat (?=\w+ )|(?:一下|笔记|备忘|下来|记着|一笔|记下),)\s*"
    r"(?P<it>.{2,})"
)
_SCRIPTS = {
    "zh-hant": r"繁体|正体|traditional",
    "zh": r"简体|simplified|中文|汉语|chinese|mandarin|普通话",
    "en": r"英[文语]|english",
}
_UNWANTED = re.compile(
    r"看不懂|不[要用好懂]|别|太[难差]|累|不习惯|\b(?:not|no|poor|bad|hard|instead of|can'?t|don'?t|stop)\b"
)


def _first(patterns: list[str], text: str) -> str:
    matches = (re.fullmatch(pattern, plain(text[:_LONGEST_READ]), re.I | re.S) for pattern in patterns)
    return next((as_typed(text, found, "it").strip(" ,，:：") for found in matches if found), "")


def quoted_in(text: str) -> str:
    quotes = (as_typed(text, found, found.lastgroup or 0) for found in _QUOTED.finditer(plain(text)))
    return max(quotes, key=len, default="").strip()


def _among_chinese(text: str) -> str:
    runs = [run for run in _LATIN.finditer(text) if len(words_in(run[0])) >= _SHORTEST_TEXT]
    if not runs:
        return ""
    start = runs[0].start() if has_han(text.lstrip()[:1]) else 0
    end = runs[-1].end() if has_han(text.rstrip(" ?？。!！")[-1:]) else len(text)
    return text[start:end].strip(' \n，,"')


def _after_the_asking(text: str, action: str) -> str:
    """The asking is whichever end of the message sounds more like it."""
    cuts = list(_ASKING_ENDS.finditer(text))
    if not cuts:
        asking = _NAMES_THE_TEXT.match(text)
        return text[asking.end() :] if asking else ""
    colon = next((cut for cut in cuts[:3] if cut[0].startswith(":")), cuts[0])
    ends = {text[: colon.start()]: text[colon.end() :], text[cuts[-1].end() :]: text[: cuts[-1].start()]}
    rest = ends[max(ends, key=lambda end: guess_at(end).chances.get(action, 0))]
    return "" if guess_at(rest).action == action and len(cuts) == 1 and ":" not in text else rest


def text_in(request: str, action: str) -> str:
    """The English that is to be checked or picked from. Empty if it is still to come."""
    quoted = quoted_in(request)
    if 3 * len(quoted) >= len(request) or (
        len(words_in(quoted)) >= _SHORTEST_TEXT and len(request) - len(quoted) < 80
    ):
        text = quoted
    else:
        text = _among_chinese(request) if has_han(request) else _after_the_asking(request.strip(), action)
    return text.strip() if len(words_in(text)) >= _SHORTEST_TEXT else ""


def asking_around(request: str) -> str:
    """What is left without a passage of English. Empty if there is no such passage, or nothing else."""
    passage = (
        _among_chinese(request) if has_han(request) else quoted_in(request) or request.partition(": ")[2]
    )
    return request.replace(passage, " ").strip(' \n"“”') if len(words_in(passage)) > _SHORTEST_TEXT else ""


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
    chinese = re.findall(rf"[{_HAN}][{_HAN}，、]*", request)
    if chinese and len(words_in(request)) >= _SHORTEST_TEXT:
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
    if sum(not has_han(found[0]) for found in _QUOTED.finditer(plain(request))) > 1:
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
        rf"{re.escape(plain(text))}\W+(?P<it>(?![这那加存收做放记帮给])[{_HAN}]{{2,8}})(?:[ ,)”]|$)",
        plain(request),
    )
    found = _MEANING.search(plain(request)) or beside
    entry = glossary.entry_for(text)
    return text, as_typed(request, found, "it") if found else (entry.meaning if entry else "")


def note_in(request: str) -> str:
    found = _NOTED.fullmatch(plain(request))
    return as_typed(request, found, "it").strip() if found else ""


def language_in(request: str) -> str:
    """The one that is asked for, and not one that is complained of."""
    clauses = re.split(r"[,.;!?。]|(?<=[^\x00-\x7f]) |(?=instead of)", plain(request).lower())
    wanted = [clause for clause in clauses if not _UNWANTED.search(clause)]
    wanted = [
        re.sub(r".*(?:\bto\b|[成为到回])(?=.)", "", clause) if re.search(r"from|[把从]", clause) else clause
        for clause in wanted
    ]
    named = [code for code, names in _SCRIPTS.items() if any(re.search(names, clause) for clause in wanted)]
    is_one = len(named) == 1 or (
        named == ["zh-hant", "zh"] and not re.search("简体|simplified", " ".join(wanted))
    )
    return named[0] if is_one else ""


def size_in(request: str) -> tuple[str, int] | None:
    """Which daily size, and what it is to be. "Five more" names none."""
    said = digits(plain(request).lower())
    found = re.findall(
        r"(?<![多少加减\d])(?<!by )(\d\d?) ?(?!more|less|fewer)(new|个新|张新|cards?|words?|张|个单?词"
        r"|questions?|[道题])",
        said,
    )
    if len(found) != 1 or re.search(
        r"\d\d? ?\w{0,9} ?(?:太|is too|are too|too m)|[多少][^,到成为]{0,2}\d", said
    ):
        return None
    [(count, unit)] = found
    if re.match("question|[道题]", unit):
        return "quiz", int(count)
    return "new" if re.search("new|新", said) else "cards", int(count)
