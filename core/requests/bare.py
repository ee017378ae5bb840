"""Messages of a word or two that stand for a button."""

import re

from core.language.normalise import fold

_LONGEST = 80
_UNDO = re.compile(
    r"(?:请|帮我)?(?:撤销|撤回|改回[去来]|还原)(?:刚才|上一步|一下)?(?:的|那个)?(?:操作)?吧?|"
    r"(?:please )?undo(?: that| it)?|change it back"
)
_CANCEL = re.compile(r"取消(?:刚才)?的?吧?|cancel(?: that| it)?")
_NEVER_MIND = re.compile(r"那?(?:算了|不用了|不[加改弄]了)吧?|never ?mind|forget it")
_NUMBERS = re.compile(
    r"(?:我?只?[要选]|勾选?|only |just |add |pick )?(?:第?\d\d?(?!\d)[ ,、和个]*+(?:and )?)++"
    r"(?:就[行好]了?| only)?"
)
_PURPOSES = {
    "interviews": "面试|求职|找工作|interview",
    "meetings": "开会|会议|meeting",
    "email": "邮件|e-?mail",
    "exam": "考试|考研|备考|雅思|托福|[四六]级|exam|ielts|toefl",
    "own": "自己的|own (?:deck|cards|list)",
}


def _is(pattern: re.Pattern[str], text: str) -> bool:
    return len(text) <= _LONGEST and pattern.fullmatch(fold(text).strip(" .!~。")) is not None


def asks_to_undo(text: str) -> bool:
    return _is(_UNDO, text)


def says_cancel(text: str) -> bool:
    return _is(_CANCEL, text)


def calls_it_off(text: str) -> bool:
    return says_cancel(text) or _is(_NEVER_MIND, text)


def numbers_chosen(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d\d?", fold(text))] if _is(_NUMBERS, text) else []


def letter_chosen(text: str) -> str:
    found = re.fullmatch(r"(?:我?选|是|it'?s )? ?([ab])\W*吧?", fold(text))
    return found[1].upper() if found else ""


def purpose_named(text: str) -> str:
    """In answer to "What are you here for?"."""
    named = [purpose for purpose, words in _PURPOSES.items() if re.search(words, fold(text))]
    return named[0] if len(named) == 1 and len(text) <= _LONGEST else ""
