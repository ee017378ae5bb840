"""Telling an answer from the other things that people say at a prompt."""

import re
from enum import Enum, auto

from rapidfuzz.distance import Indel

from core.language import chinese_facts, lexicon
from core.language.normalise import UNSPACED, Words, characters, fold, has_han, language_of, readings
from core.language.plain import as_typed, plain
from core.language.terms import terms_of
from core.language.verdicts import Verdict
from core.marking import by_rules, prompts
from core.marking.prompts import Prompt

_ALIKE = 0.5
_WAIT = re.compile(
    r"(?:(?:sorry|oh|ok|please|不好意思|抱歉|先|请|你|啊|哦)\W*)*"
    r"(?:wait(?: (?:a|one) (?:moment|minute|min|second|sec|bit))?|hold on|hang on|brb|be right back"
    r"|(?:just |give me )?(?:a|one) (?:moment|minute|min|second|sec)|let me think"
    r"|i'?m (?:busy|in a meeting|driving)"
    r"|(?:稍?等|再等)(?:一?下|等|一?会儿?|我一?[下会]儿?|我?\w{1,2}分钟)|稍等|(?:让?我)?再?想一?[想下]|马上回?来"
    r"|我?(?:现在|正|还)?(?:在|要|得)(?:去)?(?:开个?会|忙|开车|接个?电话|打电话|吃饭)呢?了?|我?(?:现在)?有点(?:事|忙)儿?"
    r"|(?:等一?[下会]儿?|[一待]会儿?|晚点儿?|回头)再?(?:答|做|说|来|回|继续))"
    r"(?:[哈啊哦呀吧]|\W.{0,30})?"
)
_BACK = re.compile(r"(?:i'?m )?(?:back|ready)|go on|continue|我?回来[了啦]|好[了啦]|继续吧|开完会了|可以了")
_HINT = re.compile(
    r"[?？]+|(?:a |any |give me a )?(?:hint|clue)s?(?: please)?|huh|what|"
    r"(?:能不能|能|可以)?(?:给我?)?[个点]?提示(?:一下|下)?[吗吧呗]?|[没不]看?懂|看不懂"
    r"|(?:这个?句?题?)?(?:是?什么意思|啥意思|怎么说|怎么答)[啊呀呢]?"
)
_WHY = re.compile(
    r"why|how come|why (?:not|is (?:it|that|this|mine|my answer) (?:wrong|not right))"
    r"|what'?s wrong(?: with (?:it|that|mine))?|what (?:is|was) wrong|where is the (?:mistake|error)"
    r"|explain(?: please)?|解释一?下"
    r"|我?这?(?:为什么|为啥|为何)(?:不对|错了?|不行|算错)?[啊呀呢]?|我?(?:哪里?|哪儿)(?:错了|不对|有问题)[啊呀呢]?"
    r"|我?错在?哪[里儿]?了?[啊呀呢]?"
)
_WHY_AT_LENGTH = re.compile(
    r"why\b.+|.*(?:为什么|为啥|为何|不对吗|不行吗|不可以吗|错了吗|有什么区别|有啥区别).*"
)
_TERM = r"[\"“'‘「]?(?P<term>{})[\"”'’」]?"
_LATIN = _TERM.format("[a-z][a-z' -]{0,40}?")
_ABOUT_A_TERM = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:请问|那|这里的?|这个)?,? ?{_LATIN} ?(?:这个词|在这里|这里)?"
        r"(?:是?(?:什么|啥)意思|是啥|是什么|怎么理解|怎么用|指的?是?什么)\w?",
        rf"(?:什么|啥)[是叫] ?{_LATIN}",
        rf"what(?: does| do|'s| is)?(?: the word| the meaning of)? {_LATIN} means?(?: here)?",
        rf"what(?:'s| is) the meaning of {_LATIN}",
        rf"(?:请问|那)?{_TERM.format('[^ -~]{1,10}?')}(?:用?英[语文])?(?:该|应该)?"
        r"(?:怎么|咋)(?:说|拼|写|讲|翻译?|表达)\w?",
        rf"how (?:do (?:i|you)|to|can i) (?:say|spell) {_TERM.format('.{1,30}?')}(?: in english)?",
    )
]
_LEADS_ON = (
    lexicon.ARTICLES | lexicon.MODALS | {"to", "of", "and", "but", "because", "if", "my", "our", "your"}
)


class Aside(Enum):
    WAIT = auto()
    HINT = auto()
    WHY = auto()
    QUESTION = auto()


def _bare(text: str) -> str:
    return fold(text).strip(" .!?,~。…") or fold(text)


def items_of(prompt: Prompt, text: str) -> Words:
    return characters(text) if prompt.language in UNSPACED else readings(text)[0]


def nearness(prompt: Prompt, text: str) -> float:
    """To the nearest right answer, from 0 to 1."""
    given = items_of(prompt, text)
    return max(Indel.normalized_similarity(items_of(prompt, right), given) for right in prompt.spoken_forms)


def is_in_its_language(prompt: Prompt, text: str) -> bool:
    return has_han(text) if prompt.language in UNSPACED else language_of(text) not in UNSPACED


def resembles_an_answer(prompt: Prompt, text: str) -> bool:
    if prompts.judge(prompt, text)[0].verdict in (Verdict.CORRECT, Verdict.PARTIAL):
        return True
    return is_in_its_language(prompt, text) and nearness(prompt, text) >= _ALIKE


def may_be_an_answer(prompt: Prompt, text: str) -> bool:
    """In their own words too: it is in the right language, and has something of the card's in it."""
    if not is_in_its_language(prompt, text):
        return False
    if prompt.language in UNSPACED:
        return resembles_an_answer(prompt, text) or not by_rules.is_unrelated(
            prompt.accepted, text, prompt.cue
        )
    return resembles_an_answer(prompt, text) or bool(
        set(terms_of(text)) & set(terms_of(" ".join(prompt.accepted)))
    )


def term_asked_about(text: str) -> str:
    for pattern in _ABOUT_A_TERM:
        if found := pattern.fullmatch(plain(text).rstrip(" ?!.。")):
            return as_typed(text, found, "term")
    return ""


def says_they_are_back(text: str) -> bool:
    return bool(_BACK.fullmatch(_bare(text)))


def asks_why(text: str, *, at_length: bool) -> bool:
    """A longer question may be about anything, unless it follows a correction."""
    return bool(_WHY.fullmatch(_bare(text)) or (at_length and _WHY_AT_LENGTH.fullmatch(_bare(text))))


def _kind_of(prompt: Prompt, text: str) -> Aside | None:
    bare = _bare(text)
    if _HINT.fullmatch(bare):
        return Aside.HINT
    if _WHY.fullmatch(bare):
        return Aside.WHY
    if _WAIT.fullmatch(bare):
        return Aside.WAIT
    if term_asked_about(text):
        return Aside.QUESTION
    if prompt.language in UNSPACED:
        is_a_question = not has_han(text) and fold(text).endswith("?")
    else:
        is_a_question = has_han(text) and chinese_facts.is_question(text)
    return Aside.QUESTION if is_a_question else None


def aside_in(prompt: Prompt, text: str) -> Aside | None:
    """None for an answer. A card may itself say `wait a moment`, or ask what something means."""
    kind = _kind_of(prompt, text) if len(text) <= 200 else None
    if kind is None or prompts.judge(prompt, text)[0].verdict == Verdict.CORRECT:
        return None
    card_is_the_same = kind != Aside.HINT and any(
        _kind_of(prompt, right) == kind for right in prompt.accepted
    )
    card_is_the_same |= kind == Aside.QUESTION and bool(re.search("意思|怎么说| mean|you say", prompt.cue))
    quotes_the_cue = (term := term_asked_about(text)) and fold(term) in fold(prompt.cue)
    is_an_answer = card_is_the_same or (resembles_an_answer(prompt, text) and not term_asked_about(text))
    return None if is_an_answer and is_in_its_language(prompt, text) and not quotes_the_cue else kind


def is_unfinished(prompt: Prompt, text: str) -> bool:
    """The first half of an answer: it breaks off, or is only how a right one begins."""
    if not is_in_its_language(prompt, text) or re.search(r"(?<!\.)[.?!。？！]$", text.strip()):
        return False
    given = items_of(prompt, text)
    rights = [items_of(prompt, right) for right in prompt.spoken_forms]
    if len(given) < 2 or prompts.judge(prompt, text)[0].verdict == Verdict.CORRECT:
        return False
    begins_one = any(right[: len(given)] == given and len(right) - len(given) >= 2 for right in rights)
    breaks_off = given[-1] in _LEADS_ON or text.strip().endswith((",", "，", "...", "…"))
    return begins_one or (breaks_off and len(given) < len(rights[0]))


def joined(prompt: Prompt, first: str, second: str) -> str:
    return ("" if prompt.language in UNSPACED else " ").join([first.strip().rstrip(".…"), second.strip()])


def starts_afresh(prompt: Prompt, first: str, second: str) -> bool:
    """They have thought better of the first half, and sent a whole answer, or have given up."""
    is_whole = nearness(prompt, second) > nearness(prompt, joined(prompt, first, second))
    return is_whole or not is_in_its_language(prompt, second)


def continues(prompt: Prompt, first: str, second: str) -> bool:
    """Whether the two together are more of an answer than either is."""
    if not (is_in_its_language(prompt, first) and is_in_its_language(prompt, second)):
        return False
    together = nearness(prompt, joined(prompt, first, second))
    return together > max(nearness(prompt, first), nearness(prompt, second))
