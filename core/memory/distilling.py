"""Finding facts and notable moments in what a learner said and answered."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from core.cards.model import checked_side, tidy
from core.chat import shorten
from core.db.engine import Tx
from core.errors import Refusal
from core.language import lexicon
from core.language.normalise import fold, written_words
from core.language.plain import as_typed, plain, split_as_typed
from core.language.terms import terms_of
from core.language.verdicts import Error, Verdict
from core.learners.model import Learner
from core.memory import facts, history
from core.memory.facts import RELATIONS, Claim, is_daily_figure
from core.memory.history import exchanges
from core.memory.store import Evidence, Life, Memory, Sort, graves_of, keep, memories, of_sort, set_life
from core.review import rules
from core.review.model import Review
from core.review.store import find_card, reviews

REVIEW_DAYS = 30
_NEW_FOR_DAYS = 3
_SLIPS_A_DAY = 2
_END = r"(?=[,.;!?。]| (?:and|but|so|because|now|these days)\b|$)"
_I_AM = r"\bi(?:'m| am) (?:now |currently |still )?"
_SAID = [
    (relation, re.compile(pattern, re.I))
    for relation, pattern in (
        (
            "works-in",
            rf"(?:\bi (?:now |still )?work|{_I_AM}working|\bmy (?:new )?job(?: is)?) (?:in|at"
            rf"|for) (.{{2,40}}?){_END}",
        ),
        ("works-in", r"我(?:现在|目前)?(?:在|从事|是做|做)(\w{2,12}?)(?:行业|公司)?的?(?:工作|上班)"),
        ("works-as", rf"(?:\bi (?:now )?work|{_I_AM}working) as (.{{2,40}}?){_END}"),
        ("works-as", r"我是一?[名个位]?(\w{0,8}(?:师|员|经理|医生|学生|会计))"),
        ("lives-in", rf"\bi(?: now| still|'ve| have)? (?:live in|moved to) (.{{2,40}}?){_END}"),
        ("lives-in", rf"我(?:现在|已经)?(?:住在|搬到了?)(\w{{2,10}}?)了?{_END}"),
        ("preparing-for", rf"{_I_AM}(?:preparing|studying|revising) for (.{{2,40}}?){_END}"),
        ("preparing-for", rf"我正?在(?:准备|备考)(\w{{2,12}}?){_END}"),
        (
            "confuses",
            r"\bi (?:\w+ )?(?:confus(?:e|ing)|mix(?:ing)? up) ['\"]?(\w+)['\"]? (?:with|and) ['\"]?(\w+)",
        ),
        ("confuses", r"(?:分不清|搞混) ?([a-z]+) ?[和跟与] ?([a-z]+)"),
        (
            "dislikes",
            rf"(?:\bi (?:really )?(?:hate|dislike|don't like|do not like) |我很?(?:不喜欢"
            rf"|讨厌))(.{{2,40}}?){_END}",
        ),
        ("likes", rf"(?:\bi (?:really )?(?:like|love|prefer|enjoy) |我[很更]?喜欢)(.{{2,40}}?){_END}"),
    )
]
_SUPPOSED = re.compile(
    r"\b(?:if|translate|say|sentence|correct|means?|wish|suppose)\b|如果|假如|翻译|怎么说|什么意思|[\"“]\s*(?:i|我)",
    re.I,
)
_NOTABLE = re.compile(
    r"\b(?:i|my)\b.{0,40}\b(?:passed|failed|promot\w+|interview\w*|job offer|presentation|finally"
    r"|first time|graduat\w+)\b"
    r"|我.{0,20}(?:通过了|考过|挂了|升职|面试|录取|演讲|终于|第一次|毕业)",
    re.I,
)


def claims_in(text: str, day: date) -> list[Claim]:
    """A sentence that is only being asked about says nothing of the learner."""
    found = []
    for sentence in split_as_typed(text, r"(?<=[.!?。])\s*"):
        readable = plain(sentence)
        for relation, pattern in () if _SUPPOSED.search(readable) else _SAID:
            if (said := pattern.search(readable)) and all(map(terms_of, said.groups())):
                groups = range(1, pattern.groups + 1)
                nodes = tuple(sorted(as_typed(sentence, said, group).strip() for group in groups))
                found.append(Claim(relation, nodes, Evidence(day, shorten(sentence, 160))))
    return found


def remember(tx: Tx, learner: Learner, text: str) -> Memory:
    """What the learner asks to have remembered needs no second day."""
    if len(text := checked_side(text, "no-text")) > facts.LONGEST:
        raise Refusal("too-long", limit=facts.LONGEST)
    evidence = Evidence(learner.day(tx.now), text)
    understood = claims_in(text, evidence.day)
    is_all_of_it = len(understood) == 1 and not re.search(r"[,，;；.。] ?\w| (?:and|but|so|because) ", text)
    claim = understood[0] if is_all_of_it else Claim(facts.NOTE, (text,), evidence)
    if is_daily_figure(text) or not (fact := facts.weigh(tx, learner.id, claim, asked_for=True)):
        raise Refusal("daily-figure")
    return fact


def reword(tx: Tx, learner: Learner, memory: Memory, text: str) -> Memory:
    if memory.sort != Sort.FACT:
        return keep(tx, replace(memory, text=checked_side(text, "no-text"), life=Life.ACTIVE, used_at=tx.now))
    fact = remember(tx, learner, text)
    if fact.id != memory.id:
        memories.remove(tx, memory.id)
    return fact


def note_episode(tx: Tx, learner: Learner, text: str, at: float) -> None:
    text = shorten(text, facts.LONGEST)
    known = memories.count(tx, memories.c.learner_id == learner.id, memories.c.text == text)
    if not (known or graves_of(tx, learner.id, text)):
        keep(tx, Memory(0, learner.id, Sort.EPISODE, text, at, (Evidence(learner.day(at), text),)))


def is_notable(text: str) -> bool:
    return _NOTABLE.search(text) is not None and not _SUPPOSED.search(text)


def _swapped(expected: str, answer: str) -> tuple[str, ...]:
    """The two words, if the answer differs from the card in one real word."""
    meant = set(written_words(expected))
    given = set(written_words(answer))
    pair = tuple(sorted(meant ^ given))
    is_swap = len(meant - given) == len(given - meant) == 1 and all(map(lexicon.is_word, pair))
    return pair if is_swap and not lexicon.same_lemma(*pair) and not set(pair) & lexicon.ARTICLES else ()


def _claims_from(tx: Tx, learner: Learner, answered: Sequence[Review]) -> Iterator[Claim]:
    slips = Counter[tuple[date, Error]]()
    for review in answered:
        is_miss = review.verdict in (Verdict.PARTIAL, Verdict.WRONG)
        if not is_miss or not (studied := find_card(tx, learner.id, review.card_id)) or studied.card.private:
            continue
        evidence = Evidence(review.day, f"{shorten(review.answer, 120)} → {shorten(studied.card.text, 120)}")
        if pair := _swapped(studied.card.text, review.answer):
            yield Claim("confuses", pair, evidence)
        for error in set(review.errors) - {Error.WORD_CHOICE}:
            slips[review.day, error] += 1
            if slips[review.day, error] == _SLIPS_A_DAY:
                yield Claim("slips-on", (error.replace("_", " "),), evidence)


def from_reviews(tx: Tx, learner: Learner) -> None:
    since = learner.day(tx.now) - timedelta(REVIEW_DAYS)
    answered = rules.standing(reviews.where(tx, reviews.c.learner_id == learner.id, reviews.c.day >= since))
    # Earlier ones were weighed on earlier nights.
    for claim in _claims_from(
        tx, learner, [r for r in answered if (learner.day(tx.now) - r.day).days <= _NEW_FOR_DAYS]
    ):
        facts.weigh(tx, learner.id, claim)
    for fact in of_sort(tx, learner.id, Sort.FACT, Life.ACTIVE):
        # Live data outranks memory: a month of answers without the slip ends it.
        is_outgrown = fact.evidence[-1].day < since and len(answered) >= REVIEW_DAYS
        if fact.relation in ("confuses", "slips-on") and is_outgrown and not fact.asked_for:
            set_life(tx, fact, Life.RETIRED)
    misses = Counter[int]()
    for review in answered:
        is_breakthrough = review.verdict == Verdict.CORRECT and misses.pop(review.card_id, 0) >= 3
        misses[review.card_id] += review.verdict in (Verdict.PARTIAL, Verdict.WRONG)
        if (
            is_breakthrough
            and (studied := find_card(tx, learner.id, review.card_id))
            and not studied.card.private
        ):
            note_episode(tx, learner, f"❌❌❌ → ✅ {studied.card.text}", review.at)


def undistilled(tx: Tx, learner_id: int) -> list[history.Exchange]:
    waiting = (exchanges.c.learner_id == learner_id, exchanges.c.distilled.is_(False))
    return exchanges.where(tx, *waiting, order=[exchanges.c.id], limit=200)


def from_talk(tx: Tx, learner: Learner, said: Sequence[history.Exchange], suggested: Any = None) -> None:
    """A model's suggestion counts only with a quotation that the learner really typed."""
    listed = [s for s in suggested[:20] if isinstance(s, dict)] if isinstance(suggested, list) else []
    for exchange in said:
        if not exchanges.set_where(tx, exchanges.c.id == exchange.id, distilled=True):
            continue  # Forgotten meanwhile.
        day = learner.day(exchange.at)
        claims = claims_in(exchange.typed, day)
        for item in listed:
            relation, about, quote = (
                tidy(str(item.get(name) or "")) for name in ("relation", "about", "quote")
            )
            is_grounded = (
                len(quote) >= 4
                and fold(quote) in fold(exchange.typed)
                and not graves_of(tx, learner.id, quote)
            )
            if RELATIONS.get(relation, "").count("{}") == 1 and 0 < len(about) <= 120 and is_grounded:
                replaces = item["replaces"] if type(item.get("replaces")) is int else 0
                claims.append(Claim(relation, (about,), Evidence(day, shorten(quote, 160)), replaces))
        for claim in claims:
            facts.weigh(tx, learner.id, claim)
        if is_notable(exchange.typed):
            note_episode(tx, learner, exchange.typed, exchange.at)
