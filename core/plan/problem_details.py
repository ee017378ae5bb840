"""What a learner writes about a problem: between bars, under labels, or as a photo's caption."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace

from core.cards.model import tidy
from core.language.normalise import fold
from core.plan.subjects import COMMON

_LABELS = {
    "problem": "题目|題目|problem|question",
    "answer": "(?:正确|正確|参考|參考)?答案|(?:right |correct )?answer",
    "subject": "科目|学科|學科|subject",
    "concept": "知识点|知識點|考点|考點|concept|topic",
    "cause": "错因|錯因|(?:错误|錯誤)?原因|cause|reason",
    "solution": "解析|解答|解法|思路|(?:解题|解題)?(?:过程|過程)|(?:worked )?solution",
}
_LABEL = re.compile(
    rf"(?i)(?<![A-Za-z的])(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _LABELS.items())})"
    r"(?: *[:：] *|(?<=[^\x00-\x7f])(?:应该是|应为|是|为|為|选|選| +|(?=[A-D\d-]))| is )"
)
_NAMES_THE_BOOK = re.compile(
    r"(?i)^/mistakes\b"
    r"|(?:(?:请|帮我|幫我|把)?(?:这道?题|這道?題)?(?:加|记|記|放|存|收)[入到进進]?(?:一下)?)?[错錯][题題](?:本|集)?[里裡]?"
    r"|(?:(?:please )?(?:add|save|put|keep)(?: this| it)?(?: one| problem)? (?:to|in) |for )?"
    r"(?:my |the )?mistakes? book"
    r"|^mistake\b(?! in)"
)
_GOT_IT_WRONG = re.compile(r"(?i)(?:这道?题|這道?題)?我?又?做[错錯]了|i got (?:this|it)(?: one)? wrong")
_ASKS = re.compile(r"(?i)[?？]|怎么|怎麼|为什么|為什麼|讲|講|\b(?:how|why|explain)\b")
_RIGHT_CHOICE = re.compile(r"(?<![^,，。;； ])(?:应该?|應該?)?[选選] ?([A-E]{1,5})(?![A-Za-z了])")
_OWN_CHOICE = re.compile(r"(?<![^,，。;； ])(?:我|[错錯误誤])[选選写寫填算][了的成]?是?[^,，。;；]+")
_REMARK = re.compile(
    r"(?:[,，。;；]|(?<=[A-E]) +)\s*([^,，。;；]*(?:[错錯漏忘]|粗心|不会|不會|[没沒][看想记記]|多[选選]).*)$"
)
_EDGES = " \n,，;；:：。|｜"
_LONGEST_DETAIL = 200
_LONGEST_ANSWER = 12  # Before a remark. A longer one is prose, which may itself speak of errors.


@dataclass(frozen=True)
class Details:
    problem: str = ""
    answer: str = ""
    subject: str = ""
    concept: str = ""
    cause: str = ""
    solution: str = ""


def _between_bars(text: str, most: int) -> list[str]:
    """A bar inside a formula, as in |x|, has no space on both sides."""
    spaced = re.split(r"\s\|(?=\s)|｜", text, maxsplit=most - 1)
    if len(spaced) == 1 and text.count("|") == 1 and "\\" not in text:
        return re.split(r"(?<=\S)\|(?=\S)", text, maxsplit=most - 1)
    return spaced


def _labels_in(text: str, first: str) -> Iterator[re.Match[str]]:
    """A problem or a solution may itself say "the answer is", so within those a label has to stand out."""
    within = first
    for label in _LABEL.finditer(text):
        has_colon, before = label[0].strip()[-1] in ":：", text[: label.start()][-1:]
        if within == "solution":
            is_one = has_colon and (before == "\n" or label.lastgroup in ("cause", "subject", "concept"))
        elif within == "problem" and before:
            is_one = has_colon or (before in "\n ,，;；" and not label[0].isascii())
        else:
            is_one = True
        if is_one:
            within = str(label.lastgroup)
            yield label


def details_in(text: str, first: str = "problem") -> Details:
    """`first` is the field that text with no label begins with."""
    labels = list(_labels_in(text, first))
    names = [each.name for each in fields(Details)]
    names = names[names.index(first) :]
    given = dict(
        zip(names, _between_bars(text[: labels[0].start()] if labels else text, len(names)), strict=False)
    )
    for label, after in zip(labels, [*labels[1:], None], strict=False):
        given[str(label.lastgroup)] = text[label.end() : after.start() if after else None]
    edges = _EDGES.replace("|", "") if labels else " \n"
    found = Details(
        **{
            name: value.strip(edges.replace("。", "") if name == "solution" else edges).removesuffix(" |")
            for name, value in given.items()
        }
    )
    short = {name: tidy(getattr(found, name))[:_LONGEST_DETAIL] for name in ("subject", "concept", "cause")}
    return replace(found, **short)


def _labelled(caption: str) -> str:
    """选C gives the answer, where nothing else does."""
    return caption if details_in(caption).answer else _RIGHT_CHOICE.sub(r"答案\1", caption, 1)


def with_remarks_as_cause(details: Details) -> Details:
    """In 我选了B，答案是C，特征值算错了 the answer is only C."""
    own, remark = _OWN_CHOICE.search(details.problem), _REMARK.search(details.answer[:_LONGEST_DETAIL])
    if remark and (len(details.answer) >= _LONGEST_DETAIL or remark.start() > _LONGEST_ANSWER):
        remark = None
    causes = (own[0] if own else "", remark[1] if remark else "", details.cause)
    return replace(
        details,
        problem=_OWN_CHOICE.sub("", details.problem, 1).strip(_EDGES) if own else details.problem,
        answer=details.answer[: remark.start()] if remark else details.answer,
        cause="，".join(filter(None, causes))[:_LONGEST_DETAIL],
    )


def is_for_the_book(caption: str) -> bool:
    """A question about the photo is for the tutor, unless the book is named."""
    is_told = _GOT_IT_WRONG.search(caption) or details_in(_labelled(caption)).answer
    return bool(_NAMES_THE_BOOK.search(caption) or (is_told and not _ASKS.search(caption)))


def of_caption(caption: str, subjects: Sequence[str]) -> Details:
    """Words with no label name the subject, or else are the problem's title."""
    text = _GOT_IT_WRONG.sub(" ", _NAMES_THE_BOOK.sub(" ", _labelled(caption))).strip(_EDGES.replace("|", ""))
    has_no_title = len(_between_bars(text, 2)) > 1 and not _LABEL.search(text)
    details = with_remarks_as_cause(details_in(text, "answer" if has_no_title else "problem"))
    title = details.problem.strip(f"{_EDGES}.")
    known = sorted([*subjects, *COMMON], key=len, reverse=True)
    named = next((name for name in known if re.match(rf"{re.escape(fold(name))}(?![a-z])", fold(title))), "")
    if named and not details.subject:
        return replace(
            details, subject=title[: len(named)], problem=title[len(named) :].lstrip("的题題").strip(_EDGES)
        )
    return replace(details, problem=title)
