"""The things that people say around a quiz, in their usual words, whatever the card."""

import re
from typing import Literal

from core.language.normalise import fold
from core.language.plain import as_typed, plain
from core.language.verdicts import Verdict

OwnVerdict = Literal[Verdict.CORRECT, Verdict.PARTIAL, Verdict.WRONG]


def _any_of(*phrases: str) -> re.Pattern[str]:
    polite = r"(?:(?:sorry|oh|ok|please|不好意思|抱歉|那|先|请|你|啊|哦)\W*)*"
    return re.compile(f"{polite}(?:{'|'.join(phrases)})[哈啊哦呀吧呢呗啦了]*")


_WAIT = _any_of(
    r"wait(?: (?:a|one) (?:moment|minute|min|second|sec|bit))?|hold on|hang on|brb|be right back",
    r"(?:just |give me )?(?:a|one) (?:moment|minute|min|second|sec)|let me think",
    r"i'?m (?:busy|in a meeting|driving)",
    r"(?:稍?等|再等)(?:一?下|等|一?会儿?|我一?[下会]儿?|我?\w{1,2}分钟)|稍等|(?:让?我)?再?想一?[想下]|马上回?来",
    r"我?(?:现在|正|还|先)?[在要得]?去?(?:开个?会|忙一?下?|开车|[接打回]个?电话|吃个?饭|上个?厕所|洗手间)",
    r"我?(?:现在)?有点?急?[事忙]儿?|\w{1,4}[叫找喊]我",
    r"(?:等一?[下会]儿?|[一待]会儿?|晚点儿?|回头)再?(?:答|做|说|来|回|继续)",
)
_STOP = _any_of(
    r"that'?s (?:all|enough) for (?:today|now)|i'?m done for today|let'?s stop(?: here)?",
    r"(?:今天)?[先就]+到这[里儿]?|我?(?:今天)?先?不想?[做学练答]了|明天再[做学练答]|停一?下|暂停|结束",
)
_BACK = _any_of(r"(?:i'?m )?(?:back|ready)|go on|continue|我?回来[了啦]|好[了啦]|继续|开完会了|可以了")
_NEXT = _any_of(r"next one|go on|continue|下一?[个题道]|继续|[知明][道白]了|懂了")
_GO_ON = _any_of(
    r"(?:(?:go|move|skip) (?:on )?to )?(?:the )?next(?: one| question| card)?(?: meanwhile| please)?",
    r"(?:let'?s )?(?:go|move|carry) on|continue|keep going",
    r"我?[先想要]*(?:做|答|来|看|出|换|进入?)?(?:下一?[个题道]题?|后面的|别的)|继续做?|往下做?|我?不想?等了",
)
_HOW_LONG = _any_of(
    r"hello|hey|anyone there|(?:are )?you (?:still )?(?:there|done|ready|listening)(?: yet)?|still waiting",
    r"(?:is it )?(?:done|ready|marked) yet|how (?:much )?long(?:er)?(?: will it take| is the wait)?",
    r"did you (?:get|hear|receive) (?:it|that|me|my \w+(?: note)?)|why (?:is it )?so slow",
    r"(?:was|is) (?:my|the) (?:last|previous) (?:one|answer) (?:right|correct)",
    r"(?:语音|结果)?(?:[批改听判]*[好完]|[听收]到|出来?|轮到我)了?[没吗嘛么]有?",
    r"(?:怎么|咋|为什么|为啥)?还?(?:没有?|不)(?:好|完|听完?|[批改]+[好完]?|回复?我?|反应|出?结果|动静)",
    r"(?:大概)?还?[要得需]*等?多(?:久|长时间)\w{0,3}|(?:怎么|咋)?(?:这么|那么|好|太|真)[慢久]|快一?点儿?",
    r"还?在[吗不]在?|(?:人|结果|分数)呢|喂+|卡[住死]?了[吗没]?",
    r"我?(?:上一?[题道个条]题?|刚才那?[题道个条句]?)[说答]?的?(?:对了?[吗没]|对不对|怎么样|结果呢)",
)
_UNDO = _any_of(
    r"undo|that was(?:n'?t| not) my answer|撤[销回]|[按发点]错了|我?刚才(?:那句|那个|的)?不是(?:答案|回答)"
)
_HINT = _any_of(
    r"[?？]+|(?:a |any |give me a )?(?:hint|clue)s?(?: please)?|huh|what",
    r"(?:能不能|能|可以)?(?:再?给我?)?一?[个点些]?提示(?:一下|下)?吗?|[没不]看?懂|看不懂",
    r"(?:这个?句?题?)?(?:是?什么意思|啥意思|怎么说|怎么答)|(?:第一个单?[词字]|开头)是(?:什么|啥)",
)
_WHY = _any_of(
    r"why|how come|why (?:not|is (?:it|that|this|mine|my answer) (?:wrong|not right))",
    r"what'?s wrong(?: with (?:it|that|mine))?|what (?:is|was) wrong|where is the (?:mistake|error)",
    r"explain(?: please)?|再?(?:解释|讲)一?下",
    r"我?这?[句个]?(?:为什么|为啥|为何|凭什么|凭啥)(?:不对|错|不行|算错)?",
    r"我?这?[句个]?(?:(?:哪里?|哪儿)(?:错|不对|有问题)|错在?哪[里儿]?)",
)
_WHY_AT_LENGTH = re.compile(
    r"why\b.+|.*(?:为什么|为啥|为何|凭什么|不对吗|不行吗|不可以吗|错了吗|区别|解释|[没不]看?懂).*"
)
_OWN_VERDICTS: dict[OwnVerdict, re.Pattern[str]] = {
    Verdict.CORRECT: _any_of(
        r"i was right|i'?m right|right|yes|我?(?:觉得|认为)?我?(?:答|算|是|说的)?(?:对|没错)的?"
    ),
    Verdict.PARTIAL: _any_of(r"almost|nearly|差一?点|算?半对"),
    Verdict.WRONG: _any_of(
        r"i missed it|i was wrong|wrong|no|我?(?:觉得|认为)?我?[答算是]?(?:错|不对|不算对)的?"
    ),
}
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


def _bare(text: str) -> str:
    return fold(text).strip(" .!?,~。…") or fold(text)


def _says(phrase: re.Pattern[str], text: str) -> bool:
    """In any of its clauses."""
    bare = _bare(text)
    return len(bare) <= 60 and any(map(phrase.fullmatch, (bare, *re.split(r" ?[,.!?。…~]+ ?", bare))))


def asks_for_time(text: str) -> bool:
    return _says(_WAIT, text)


def asks_to_stop(text: str) -> bool:
    return _says(_STOP, text)


def asks_for_a_hint(text: str) -> bool:
    return _says(_HINT, text)


def asks_to_undo(text: str) -> bool:
    return _says(_UNDO, text)


def asks_for_the_next(text: str) -> bool:
    return bool(_NEXT.fullmatch(_bare(text)))


def would_go_on(text: str) -> bool:
    """Rather than wait for a mark."""
    return asks_for_the_next(text) or _says(_GO_ON, text)


def asks_how_long(text: str) -> bool:
    """Until a mark comes."""
    return _says(_HOW_LONG, text)


def says_they_are_back(text: str) -> bool:
    return bool(_BACK.fullmatch(_bare(text)))


def asks_why(text: str, *, at_length: bool) -> bool:
    """A longer question may be about anything, unless it follows a correction."""
    return bool(_WHY.fullmatch(_bare(text)) or (at_length and _WHY_AT_LENGTH.fullmatch(_bare(text))))


def own_verdict(text: str, *, was_asked: bool) -> OwnVerdict | None:
    """Unless they were asked for one, a bare `right` only agrees with the correction."""
    bare = _bare(text)
    said = next((verdict for verdict, phrase in _OWN_VERDICTS.items() if phrase.fullmatch(bare)), None)
    return said if was_asked or (said == Verdict.CORRECT and bare.startswith(("i", "我"))) else None


def term_asked_about(text: str) -> str:
    for pattern in _ABOUT_A_TERM:
        if found := pattern.fullmatch(plain(text).rstrip(" ?!.。")):
            return as_typed(text, found, "term")
    return ""
