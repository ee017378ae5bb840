"""A passage of English that comes with a request, and the asking around it."""

import re

from core.language.normalise import has_han
from core.language.plain import as_typed, plain
from core.language.sentences import words_in
from core.requests.meaning import guess_at

HAN = "\u3400-\u9fff"
QUOTED = re.compile(
    r"""["“「『](?P<it>[^"“”「」『』]+)["”」』]|(?<!\w)['‘](?P<single>\w.*?[\w.?!])'(?!\w)""", re.S
)
_LATIN = re.compile(rf"[A-Za-z][^{HAN}。“”「」]*")
_ASKING_ENDS = re.compile(r":(?!\d|//)\s*|\n+|(?<=[.?!])\s+|\s+[-–—]\s+")
_NAMES_THE_TEXT = re.compile(
    r"(?i).{0,50}?\b(?:this|my|the|these|following)(?: (?:sentence|text|draft|e?mail|message|english"
    r"|grammar|paragraph)s?)+,? "
    r"|(?:please )?(?:check|fix|correct|proofread|polish)(?: this)?,? "
)
SHORTEST = 3  # Words.
_LONGEST_ASKING = 14


def quoted_in(text: str) -> str:
    quotes = (as_typed(text, found, found.lastgroup or 0) for found in QUOTED.finditer(plain(text)))
    return max(quotes, key=len, default="").strip()


def _among_chinese(text: str) -> str:
    runs = [run for run in _LATIN.finditer(text) if len(words_in(run[0])) >= SHORTEST]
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
    before = plain(request).partition(plain(quoted) or "\0")[0]
    is_within_it = re.search(r":\s*\w", before)  # As in: Check this: He said "we can" but he don't.
    is_all_of_it = len(words_in(request)) - len(words_in(quoted)) <= _LONGEST_ASKING and not is_within_it
    if len(words_in(quoted)) >= SHORTEST and is_all_of_it:
        text = quoted
    else:
        text = _among_chinese(request) if has_han(request) else _after_the_asking(request.strip(), action)
    return text.strip() if len(words_in(text)) >= SHORTEST else ""


def asking_around(request: str) -> str:
    """What is left without a passage of English. Empty if there is no such passage, or nothing else."""
    passage = (
        _among_chinese(request) if has_han(request) else quoted_in(request) or request.partition(": ")[2]
    )
    return request.replace(passage, " ").strip(' \n"“”') if len(words_in(passage)) > SHORTEST else ""
