"""Checking a whole draft. Its layout, names, links and figures come back as they were."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from core.correcting.checker import Checked
from core.errors import Refusal
from core.language import lexicon
from core.language.normalise import has_han, language_of
from core.language.patterns import Pattern
from core.language.sentences import SENTENCE_END, words_in
from core.slips.store import Slip
from core.work import prose
from core.work.tone import Remark

MOST_WORDS = 1000
LONGEST = 12_000  # Characters, for a text that has few spaces.
LEAST_CHANCE = 0.5  # Of each change. With less, the sentence is pointed out and left alone.
_SURE = 0.6
_STILL_DOUBTFUL = 0.7
_SHORTEST_CHECKED = 3
_LONGEST_TERM = 8
_A_DRAFT_ERRS = 0.3  # In this share of its sentences. Good English is flagged in about one in ten.
_UNTOUCHABLE = re.compile(r"`[^`]+`|(?<!\S)\S*(?:[@/\\_=#]|\w\.\w)\S*\w|\d[\d,.:%]*\d|\d|[\u3400-\u9fff]+")
_NAME = re.compile(r"\b(?!The |I\b)[A-Z][a-z]+(?: [A-Z][a-z]+)+|(?<= )(?!I\b)[A-Z][a-z]+")
_WIDE = {"，": ",", "。": ".", "？": "?", "！": "!", "；": ";", "：": ":"}
# Read as part of the sentence that follows it, a greeting misleads the grammar model.
_GREETING = re.compile(r"(?:(?:Dear|Hi|Hello)\b[^,]{0,30}, +(?=[A-Z]))?")
_KEEPING_GAPS = re.compile(f"({SENTENCE_END.pattern})")


@dataclass
class Review:
    corrected: str = ""
    slips: list[Slip] = field(default_factory=list)
    sound: list[str] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)  # As they stand in the corrected text.
    remarks: list[Remark] = field(default_factory=list)
    is_tidied: bool = False  # Capitals or punctuation were changed.

    @property
    def seems_their_own(self) -> bool:
        """Rather than something that they were sent."""
        return len(self.slips) >= _A_DRAFT_ERRS * (len(self.slips) + len(self.sound))


def fits(text: str) -> bool:
    return len(text) <= LONGEST and len(text.split()) <= MOST_WORDS


def check_size(text: str) -> None:
    if not fits(text):
        raise Refusal("draft-too-long", limit=MOST_WORDS)


def is_a_polish_of(draft: str, polished: str) -> bool:
    """A language model's version is thrown away if it has lost a figure or a link, or grown out of bounds."""
    facts = (part for part in _UNTOUCHABLE.findall(draft) if len(part) > 1 and not has_han(part))
    return 0 < len(polished.strip()) <= 2 * len(draft) + 300 and all(part in polished for part in facts)


def _tidied(line: str) -> str:
    """What a Chinese keyboard and a phone leave behind."""
    line = re.sub(r"(?<=[A-Za-z\d)]) *([，。？！；：]) *", lambda mark: f"{_WIDE[mark[1]]} ", line).rstrip()
    line = re.sub(r"(?<=[a-z]) +([,.?!])(?= |$)", r"\1", line)
    return re.sub(r"(?<!\S)i(?=['’](?:m|ll|ve|d)\b| [a-z])", "I", line)


def _capitalised(sentence: str) -> str:
    return re.sub(r"^[a-z](?=[a-z'’]*[ ,])", lambda letter: letter[0].upper(), sentence)


def _with_really(checked: Checked) -> Checked:
    """The model mends `very like` by dropping a word, which weakens it."""
    for place, finding in enumerate(checked.findings):
        verb = finding.wrong.removeprefix("very ")
        if (
            finding.pattern == Pattern.VERY_VERB
            and finding.right == verb
            and checked.corrected.count(f" {verb} ") == 1
        ):
            findings = (
                *checked.findings[:place],
                replace(finding, right=f"really {verb}"),
                *checked.findings[place + 1 :],
            )
            return replace(
                checked,
                corrected=checked.corrected.replace(f" {verb} ", f" really {verb} "),
                findings=findings,
            )
    return checked


def _is_checkable(sentence: str) -> bool:
    """A name or a term in it may be in Chinese."""
    count = len(re.findall("[A-Za-z']+", sentence))
    chinese = re.findall(r"[\u3400-\u9fff]+", sentence)
    is_english = count > 2 * len(chinese) and all(len(run) <= _LONGEST_TERM for run in chinese)
    return count >= _SHORTEST_CHECKED and (is_english if chinese else language_of(sentence) == "en")


def _is_safe(sentence: str, checked: Checked) -> bool:
    facts = (*_UNTOUCHABLE.findall(sentence), *_NAME.findall(sentence))
    # Chat leaves out "I" as readily as "you", so a missing subject would be a guess.
    is_chat = not lexicon.CASUAL.isdisjoint(words_in(sentence))
    guesses_who = is_chat and any(finding.pattern == Pattern.PRONOUN_MISSING for finding in checked.findings)
    keeps_the_facts = all(part in checked.corrected for part in facts) and not guesses_who
    is_likely = all(chance >= LEAST_CHANCE for chance in checked.chances if chance)
    return keeps_the_facts and is_likely and words_in(checked.corrected) != words_in(sentence)


@dataclass
class _Reviewer:
    check: Callable[[str], Checked]
    remark_on: Callable[[str], Remark | None]
    review: Review = field(default_factory=Review)

    def _mended(self, sentence: str) -> str:
        review = self.review
        checked = _with_really(self.check(sentence))
        if not checked.findings:
            review.sound.append(sentence)
            return sentence
        if not _is_safe(sentence, checked):
            review.doubtful.append(sentence)
            return sentence
        made = tuple(finding for finding in checked.findings if finding.right is not None)
        review.slips.append(
            Slip(sentence, checked.corrected, made, is_private=True, is_sure=checked.sureness >= _SURE)
        )
        if made != checked.findings or checked.doubt_left >= _STILL_DOUBTFUL:
            review.doubtful.append(checked.corrected)
        return checked.corrected

    def _sentence(self, typed: str, *, is_an_item: bool) -> str:
        if not _is_checkable(typed):
            return typed
        sentence = typed if is_an_item else _capitalised(typed)
        self.review.is_tidied |= sentence != typed
        mended = self._mended(sentence)
        if remark := self.remark_on(mended):
            self.review.remarks.append(remark)
        return mended

    def _line(self, line: str) -> str:
        marker = prose.BULLET.match(line)
        assert marker  # It may be empty.
        body = line[marker.end() :].rstrip()
        tidied = body if has_han(body) else _tidied(body)
        self.review.is_tidied |= tidied != body
        greeting = _GREETING.match(tidied)
        assert greeting  # Likewise.
        pieces = _KEEPING_GAPS.split(tidied[greeting.end() :])
        return (
            marker[0]
            + greeting[0]
            + "".join(self._sentence(piece, is_an_item=bool(marker[0].strip())) for piece in pieces)
        )

    def lines(self, text: str) -> Iterator[str]:
        is_code = False
        for line in prose.reflowed(text).split("\n"):
            is_code ^= line.lstrip().startswith("```")
            is_a_name = (
                all(word[0].isupper() for word in re.findall(r"[A-Za-z][\w'’]*", line)) and not line.isupper()
            )
            yield line if is_code or is_a_name or prose.NOT_THE_TEXT.match(line) else self._line(line)


def review_of(
    text: str, check: Callable[[str], Checked], remark_on: Callable[[str], Remark | None]
) -> Review:
    """Too slow for a transaction."""
    check_size(text)
    reviewer = _Reviewer(check, remark_on)
    review = reviewer.review
    review.corrected = "\n".join(reviewer.lines(text.strip()))
    if not (review.slips or review.sound or review.doubtful):
        raise Refusal("nothing-to-check")
    return review
