"""The common requests, understood by rules in English and Chinese."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from core.agent.moods import mood_in as mood_in
from core.days import parse_time
from core.errors import Refusal
from core.language.normalise import digits, language_of
from core.language.plain import as_typed, plain

MOST_PARTS = 4
_MOST_JOINTS = 12
_LONGEST_PART = 1500


@dataclass(frozen=True)
class Intent:
    """A tool and its arguments; or `/command`, with its `argument`."""

    name: str
    arguments: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class _Match:
    """Indexed, it gives plain text for a rule to read. Whatever is stored comes from `typed`."""

    found: re.Match[str]
    source: str

    def __getitem__(self, group: str) -> str:
        return self.found[group]

    def typed(self, group: str) -> str:
        text = as_typed(self.source, self.found, group).strip().lstrip(":：,， ").rstrip(",， ")
        quoted = _QUOTED.fullmatch(text)
        return quoted[1].strip() if quoted else text


Reader = Callable[[_Match], Intent | None]
_QUOTED = re.compile(r"""["“‘「『']([^"“”「」『』]*)["”’」』']""")
_OPENING = re.compile(
    r"(?:(?:please|pls|hi|hey|ok|okay|mynah|(?:can|could|would|will) you|i(?: would|'d) like to|i want to"
    r"|let's)\b[, ]*|(?:请|麻烦你?|帮我|能不能|可以|我想|我要|你好)[, ]*)*",
    re.I,
)
_CLOSING = re.compile(r"(?:,? please|吧|好吗|一下|谢谢)?[?!.。 ]*$", re.I)
# After dictated words, only a courtesy that is set apart is not one of them.
_CLOSING_APART = re.compile(r"(?:, ?(?:please|好吗|谢谢)[?!.。 ]*)?$", re.I)
_DICTATED = ("save_note", "remember", "add_mistake", "add_card")
_AND = re.compile(
    r"(?:[,;.?!] *| +)(?:and then|and also|then|and|also) +(?=(?:please )?(?:add|move|change|set|show|tell"
    r"|start|quiz"
    r"|log|note|save|remember|schedule|look|define|explain|what|how|give|list|make|test|review|edit)\b)"
    r"|[,;。?!] *(?:然后|再|并且|还有|另外|顺便)|然后|并且|\n+(?=\d[.)、] ?\D)",
    re.I,
)


def _time(found: _Match) -> Intent | None:
    which = "evening" if re.search("quiz|evening|test|测|晚", found["what"], re.I) else "morning"
    said = re.sub(r"o'?clock|tonight|整|钟", "", found["when"].lower()).replace("in the morning", "am")
    said = re.sub(r"in the (?:evening|afternoon)|at night", "pm", said)
    said = re.sub(r"half past (\d+)", r"\1:30", digits(said))
    try:
        at = parse_time(said)
    except Refusal:
        return None
    # "Move my quiz to nine" means the evening.
    bare = not re.search(r"am|a\.m|早|上午|凌晨|^\s*0", said)
    hour = at.hour + 12 if which == "evening" and bare and 0 < at.hour < 12 else at.hour
    return Intent("change_time", {"which": which, "time": f"{hour:02}:{at.minute:02}"})


def _card(found: _Match) -> Intent:
    sides = [found.typed("text"), found.typed("meaning")]
    text, meaning = sides[::-1] if [language_of(side) for side in sides] == ["zh", "en"] else sides
    return Intent("add_card", {"text": text, "meaning": meaning})


def _mood(found: _Match) -> Intent | None:
    return Intent("log_mood", {"level": level}) if (level := mood_in(found["how"])) else None


def _review(found: _Match) -> Intent | None:
    when = digits(found["when"].lower())
    named = {"today": 0, "今天": 0, "tomorrow": 1, "明天": 1, "后天": 2, "next week": 7, "下周": 7}
    counted = re.search(r"\d{1,3}", when)
    if (days := int(counted[0]) if counted else named.get(when)) is None:
        return None
    return Intent("schedule_review", {"card": found.typed("card"), "in_days": days})


def _with(name: str, argument: str = "") -> Reader:
    return lambda found: Intent(name, {argument: found.typed("it")} if argument else {})


_REMINDER = (
    r"(?P<what>(?:evening |morning |daily )?(?:quiz|test|cards|lesson)"
    r"|(?:evening|morning)(?: push| reminder)?)"
)
_RULES: list[tuple[str, Reader]] = [
    (
        rf"(?:move|change|set|shift|push|reschedule) (?:my |the )?{_REMINDER}(?: time)? (?:to|for|at) "
        r"(?P<when>.+)",
        _time,
    ),
    (
        r"(?!.*[别不])把?(?P<what>.{0,6}(?:测验|测试|小测|卡片|早上|晚上|早间|晚间).{0,5}?)(?:改|调|换|挪|设|推迟|提前)(?:到|成|为|在)(?P<when>.+)",
        _time,
    ),
    (
        r"(?:add|save|make) (?:that|this|it)(?: word)?(?: (?:as|into|to))?(?: a| my)?(?: new)?(?: "
        r"(?:flash)?cards?)?"
        r"|把?(?:它|这个词?|那个词?)(?:加|存|做|添加)(?:成|为|到|进|入)?卡片里?",
        _with("add_last"),
    ),
    (
        r"add(?: a)?(?: new)?(?: card)?(?: for)?:? (?P<text>.+?),? ?(?:\||=|\b(?:which means|meaning"
        r"|means)\b) ?(?P<meaning>.+?)"
        r"(?: (?:as a card|to my cards))?",
        _card,
    ),
    (r"(?:添加|加|新建)(?:一?[张个])?卡片:? ?(?P<text>.+?),? ?(?:\||=|意思是) ?(?P<meaning>.+)", _card),
    (
        r"(?:schedule |review |bring back )(?:a review of )?(?P<card>.+?)(?: again| for review)?(?: for)? "
        r"(?P<when>today|tomorrow|next week|in \w+ days?)",
        _review,
    ),
    (r"(?P<when>今天|明天|后天|下周|\w{1,3}天后)(?:让我)?再?复习(?!什么|哪|多少) ?(?P<card>.+)", _review),
    (
        r"(?:add|put) (?:this )?(?:to|in) (?:my |the )?mistake book: ?(?P<it>.+)",
        _with("add_mistake", "problem"),
    ),
    (r"(?:加|记|添加)[到入进]错题本: ?(?P<it>.+)", _with("add_mistake", "problem")),
    (r"(?:remember that|remember:|记住:?) ?(?P<it>.+)", _with("remember", "fact")),
    (
        r"(?:note that|note:|(?:save|take|make|add) a note(?: that)?:?|(?:记一下|记下|记个笔记|笔记:):?) ?"
        r"(?P<it>.+)",
        _with("save_note", "text"),
    ),
    (r"(?:log my mood(?: as)?:?|my mood is|i feel|i'?m feeling|i am feeling) (?P<how>[\w ',-]{1,40})", _mood),
    (r"(?:记录)?我?(?:今天)?的?心情:? ?(?P<how>[\w,]{1,12})", _mood),
    (
        r"(?:quiz|test) me(?: now)?|(?:start|begin|take) (?:a |the |my )?(?:quiz|test)(?: now)?|考考我|开始"
        r"(?:测验|测试)",
        _with("start_quiz"),
    ),
    (r"(?:start (?:a |the |my )?)?review(?: now)?|(?:开始)?复习", _with("/review")),
    (
        r".*(?:keep getting wrong|get wrong|got wrong|my (?:\w+ )?mistakes|mistake book|weak (?:spots|points)"
        r"|老是?错|总是?错|常错|经常错|错题|薄弱).*",
        _with("/mistakes"),
    ),
    (
        r".*(?:what(?:'s| is) due|(?:cards|reviews) (?:are )?due|due (?:cards|reviews)|need to review|复习"
        r"(?:什么|哪|多少)|到期).*",
        _with("/due"),
    ),
    (
        r".*(?:how am i doing|my (?:progress|stats|streak)|学得怎么样|我的(?:学习)?进度|学习情况).*",
        _with("/stats"),
    ),
    (
        r".*(?:(?:my|today's) (?:study )?plan(?: for today)?|what should i (?:study|do) today|今天的?"
        r"(?:学习)?计划|今天学什么)",
        _with("/plan"),
    ),
    (
        r"(?!.*(?:\b(?:writ|draft|edit|check|fix|polish|translat)|[写改译]|润色)).*(?:(?:my|weekly) report"
        r"|周报|学习报告)",
        _with("/report"),
    ),
    (r".*(?:my settings|(?:what time|when) is my (?:quiz|test)|我的设置|测验是?几点).*", _with("/settings")),
    (r"(?:(?:show|give) (?:me )?)?today's cards|(?:看看?)?今天的卡片", _with("/learn")),
    (
        r"(?:find|search|show)(?: me)?(?: my)? cards? (?:about|with|for|on) (?P<it>.+)",
        _with("/cards", "argument"),
    ),
    (r"(?:找|搜索?)(?:一下)?(?:关于|有关)?(?P<it>.+?)的卡片", _with("/cards", "argument")),
    (r"what does (?:the word )?(?P<it>.{1,40}?) mean", _with("dictionary", "word")),
    (
        r"(?:define|look up|(?:what(?:'s| is) the )?meaning of|查一下|查查?) ?(?P<it>[\"'“]?[a-z][a-z "
        r"'\"”-]{0,40})",
        _with("dictionary", "word"),
    ),
    (
        r"(?P<it>[\"“]?[a-zà-ÿ][a-zà-ÿ '\"”-]{0,40}?) ?(?:是什么意思|什么意思|啥意思)",
        _with("dictionary", "word"),
    ),
    (r"(?P<it>\w{0,4}[ぁ-ヿ]{1,10}) ?(?:是什么意思|什么意思|啥意思)", _with("dictionary", "word")),
    (
        r"what do you (?:know|remember) about me|你(?:记得|记住了?|了解)(?:我的?|关于我的)?(?:什么|哪些)\w*",
        _with("/memory"),
    ),
    # Wanting to practise means a scene, unless it is refused, asked about, or said of something else.
    (
        r"(?P<it>(?!.*\b(?:don'?t want|stop|mean|cards?|words|vocabulary|grammar|spelling|pronunciation)\b)"
        r"(?:(?:.*\b(?:(?:can|could|shall) (?:we|you|i)|let's|help me|(?:want|need|like) to) )?"
        r"(?:rehearse|role-? ?play|practi[cs]e(?! makes| is)|(?:do |run )?a (?:role-? ?play|rehearsal|mock))"
        r"\b.*|.*\bpretend (?:to be|you'?re|you are)\b.*))",
        _with("/rehearse", "argument"),
    ),
    (
        r"(?P<it>(?!.*(?:[别不没](?:想|要|用)?再?(?:陪我)?[练演模]|[练演拟]了|意思|英[语文]怎么说"
        r"|单词|卡片|语法|发音|听力|拼写|题))"
        r".*(?:(?:陪|跟|和|带|帮)我.{0,4}(?:练|对话|模拟)|演练|排练|彩排|扮演|情景对话|你来?[当演](?!然|时)"
        r"|(?:模拟|练习?)(?:一?下|一?[个场次]|练|英[语文]|面试|站会|开?会|谈判|对话|口语|闲聊|汇报|$)).*)",
        _with("/rehearse", "argument"),
    ),
    (r"help|what can you do|帮助|你能做什么|你会什么", _with("/help")),
]
_COMPILED = [(re.compile(pattern, re.I | re.S), read) for pattern, read in _RULES]


def _read(typed: str, closing: re.Pattern[str]) -> Intent | None:
    text = plain(typed)
    opening = _OPENING.match(text)
    ending = closing.search(text)
    assert opening and ending  # Each may be empty.
    for pattern, read in _COMPILED:
        found = pattern.fullmatch(text, opening.end(), ending.start())
        if found and (intent := read(_Match(found, typed))):
            return intent
    return None


def intent_of(part: str) -> Intent | None:
    if len(part := part.strip()) > _LONGEST_PART:
        return None
    whole = _read(part, _CLOSING_APART)
    return whole if whole and whole.name in _DICTATED else _read(part, _CLOSING)


def _runs_on(head: str, joint: str, rest: str) -> bool:
    """In "note: call him and then add the figures", the second half is the note's."""
    intent = intent_of(head)
    if intent is None or intent.name not in _DICTATED or intent_of(_AND.split(plain(rest))[0]):
        return False
    return ":" in plain(head) or not joint.isascii()


def parts_of(request: str) -> list[str]:
    """Each as it was typed."""
    parts = list[str]()
    start = 0
    for joint in islice(_AND.finditer(plain(request)), _MOST_JOINTS):
        head = request[start : joint.start()]
        if len(parts) < MOST_PARTS - 1 and not _runs_on(head, joint[0], request[joint.end() :]):
            parts.append(head)
            start = joint.end()
    return [part.strip() for part in (*parts, request[start:]) if part.strip()] or [request]


def is_a_known_request(text: str) -> bool:
    return any(map(intent_of, parts_of(text)))
