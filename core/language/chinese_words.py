"""Whether two Chinese sentences say the same in other words, by CC-CEDICT's English glosses."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache

from core.language import cedict, lexicon
from core.language.normalise import fold, has_han, written_words

# Words that colour a sentence and leave its sense.
_LIGHT = frozenset(
    [*"的了啊呀吧呢哦嘛啦着地得儿个些就都很也还把请", "一下", "一个", "一些", "一点", "正在", "已经"]
)
_ALIKE = [
    *(
        "你 您",
        "吗 么",
        "我们 咱们",
        "和 跟 与 同",
        "能 可以 能够",
        "会 将 将会",
        "想 想要 要",
        "没 没有",
        "别 不要",
    ),
    *(
        "这 这个 这种",
        "那 那个 那种",
        "这里 这儿 这边",
        "那里 那儿 那边",
        "哪 哪里 哪儿",
        "怎么 怎样 如何",
        "为什么 为何",
    ),
    *(
        "非常 十分 特别",
        "可能 也许 或许",
        "但 但是 可是 不过",
        "如果 要是 假如",
        "应该 应当 该",
        "周 星期 礼拜",
        "时 时候",
        "点 点钟",
        "大约 约 大概",
    ),
]
_PLAIN = {word: words.split()[0] for words in _ALIKE for word in words.split()}
# These may be left out, though not put in each other's place.
_OPTIONAL = {"它", "任何", "来", "是", "在", "过", "会", "时", "钟", "中", "里", "一点儿"}
_SMALL = {"我", "我们", "你", "你们", "吗", "这", "那", "有", "能", "想", "和", "给", "对", "到", "一", "下"}
_GRUNTS = set("哈呵嘿嗯额呃哼嘻唉哎哇咦噢喔")
_TIME_WORDS = ("今天", "明天", "昨天", "现在", "每天", "今晚", "昨晚", "目前")
# A dictionary relates these to much else, and changing one changes the sentence.
_FIXED = re.compile(r"[\d一二两三四五六七八九十百千万我你他她它不没别未无非]")
_LONGEST_WORD = 4
# Names, whose pinyin has a capital, are left out. Days of the week are not.
_ENTRY = re.compile(r"\S+ (\S+) \[(?:[a-z]|(?<=周. \[)|(?<=星期. \[)).*?\] /(.*)/")


@cache
def _entries() -> dict[str, str]:
    entries: dict[str, str] = {}
    for line in cedict.lines():
        if (entry := _ENTRY.match(line)) and len(entry[1]) <= _LONGEST_WORD:
            entries[entry[1]] = f"{entries.get(entry[1], '')}/{entry[2]}"
    return entries


def _senses(entry: str) -> list[str]:
    senses = re.split("[/;]", re.sub(r"\(.*?\)|CL:[^/]*", "", entry))
    return [sense.strip().removeprefix("to ") for sense in senses if sense.strip()]


def first_glosses(word: str, most: int) -> list[str]:
    """The first few senses, which are the common ones."""
    return _senses(_entries().get(word, ""))[:most]


@lru_cache(8192)
def glosses(word: str, most: int = 4) -> frozenset[str]:
    return frozenset(first_glosses(word, most))


@lru_cache(1024)
def words_in(text: str) -> tuple[str, ...]:
    """The longest words first, from the end, which errs less in Chinese than from the start."""
    text = re.sub(r"[\W_]", "", fold(text))
    words: list[str] = []
    while text:
        word = next((text[-n:] for n in range(_LONGEST_WORD, 1, -1) if text[-n:] in _entries()), text[-1])
        if len(word) == 2 and word[1] in "了的" and len(text) > 2 and text[-3:-1] in _entries():
            word = word[1]  # 推迟了 ends in 了, not in 迟了.
        words.insert(0, word)
        text = text.removesuffix(word)
    return tuple(words)


def _cut(text: str) -> list[str]:
    text = re.sub(r"(\w)[不没]\1(.*)", r"\1\2吗", re.sub(r"[\W_]", "", fold(text)))
    text = re.sub(r"(\w)一\1", r"\1", re.sub(r"(?<=[是有了这那])一(?=[本张只件条杯位辆])", "", text))
    words = words_in(text)
    kept = [_PLAIN.get(word, word) for word in words if word not in _LIGHT]
    return sorted(kept, key=lambda word: word not in _TIME_WORDS)


def _renders(word: str, cue: str) -> set[str]:
    """The words of the English prompt that this word can translate."""
    asked = {
        lemma
        for said in written_words(cue)
        if said not in lexicon.FUNCTION_WORDS
        for lemma in lexicon.lemmas(said)
    }
    return asked & glosses(word, 20)


def words_for(term: str, translation: str) -> list[str]:
    """Those of a translation's words that can stand for an English word."""
    return [word for word in dict.fromkeys(words_in(translation)) if len(word) > 1 and _renders(word, term)]


def _are_synonyms(ours: Sequence[str], theirs: Sequence[str], cue: str) -> bool:
    if not (ours and theirs):
        return _OPTIONAL.issuperset([*ours, *theirs])
    one, other = ("".join(c for c in "".join(side) if c not in _LIGHT) for side in (ours, theirs))
    if one == other:
        return True
    if _FIXED.findall(one) != _FIXED.findall(other):
        return False
    pairs = zip(ours, theirs, strict=True) if len(ours) == len(theirs) else [(one, other)]
    return all(glosses(a) & glosses(b) or _renders(a, cue) & _renders(b, cue) for a, b in pairs)


def say_the_same(expected: str, answer: str, cue: str = "") -> bool:
    meant = _cut(expected)
    given = _cut(answer)
    edits = [
        (meant[i:j], given[k:m])
        for tag, i, j, k, m in SequenceMatcher(None, meant, given, autojunk=False).get_opcodes()
        if tag != "equal"
    ]
    return bool(meant and given) and all(_are_synonyms(*edit, cue) for edit in edits)


def content_of(text: str) -> list[str]:
    return [word for word in _cut(text) if word not in _OPTIONAL and word not in _SMALL]


def _gloss_words(word: str) -> set[str]:
    return {
        part for gloss in glosses(word, 6) for part in gloss.split() if len(part) > 3
    } - lexicon.FUNCTION_WORDS


def unmatched(text: str, other: str, cue: str = "") -> list[str]:
    """Its content words that the other lacks, and has nothing of like meaning for."""
    theirs = _cut(other)
    meanings = {
        gloss for word in theirs for gloss in (*glosses(word), *_renders(word, cue), *_gloss_words(word))
    }
    return [
        word
        for word in content_of(text)
        if word not in "".join(theirs)
        and not meanings & {*glosses(word), *_renders(word, cue), *_gloss_words(word)}
    ]


def is_noise(text: str) -> bool:
    """Grunts and stray keys, with no word in them. An embedding puts those near everything."""
    return not any(
        has_han(word) and len(set(word)) > len(word) // 2 and word not in _GRUNTS for word in content_of(text)
    )
