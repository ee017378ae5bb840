"""Small differences that change what a Chinese sentence says, and that an embedding barely sees."""

import re
from collections import Counter
from itertools import product

from rapidfuzz.distance import Indel

from core.language import dictionary
from core.language.chinese_words import glosses, words_in
from core.language.lexicon import is_number, word_set
from core.language.normalise import characters, fold

# Each line holds terms that exclude each other. Terms joined by a slash are one.
_CONTRASTS = [
    [set(term.split("/")) for term in line.split()]
    for line in (
        "早/提前/提早/超前 晚/迟/推迟/延期/延后/落后/延迟/迟到 按时/准时/如期",
        "增加/增长/上升/提高/上涨/涨/加/添加 减少/下降/降低/下跌/降/减/削减/删/删掉/删除/去掉/砍掉",
        "之前/以前/前 之后/以后/后",
        "前天 昨天/昨晚 今天/今晚/今早 明天/明早/明晚 后天",
        "去年 今年 明年",
        "上周/上星期 本周/这周 下周/下星期",
        "早上/上午/早晨 中午 下午 晚上/傍晚",
        "春天/春季 夏天/夏季 秋天/秋季 冬天/冬季",
        "秒 分钟 小时/钟头 天 周/星期/礼拜 月 季度 年",
        "总是/一直/每次 经常/常常/常 有时/偶尔/有时候 很少 从不/从来",
        "至少/最少/起码 最多/至多/顶多",
        "全部/所有 大部分/多数/大多数 一半 少数",
        "同意/赞成/支持/批准/接受/通过 反对/拒绝/否决/驳回",
        "开始/启动/开工 结束/完成/完工/停止 取消 暂停",
        "必须/一定/肯定 可能/也许/或许",
        "谁 为什么/为啥/为何 哪里/哪儿 多久",
        "这次/本次 下次 上次",
        "他 她",
    )
]
# One of these in the place of another changes the sentence, though any of them may come or go.
_EXCLUSIVE = [set(line) for line in ("也还又才只都", "我你他她", "这那哪", "借还", "和或", "把被")]
_OPPOSITES = word_set(
    "早晚 早迟 多少 大小 高低 长短 快慢 好坏 好差 上下 前后 左右 买卖 进出 来去 开关 增减 加减 升降 涨跌 "
    "涨降 内外 新旧 难易 远近 冷热 轻重 强弱 输赢 对错 真假 男女 东西 南北 收发 接送 问答 始终 先后 松紧 "
    "贵贱 深浅 胖瘦 爱恨"
)
_NOT_NEGATING = re.compile(
    r"(\w)[不没]\1|不错|不过|不好意思|对不起|差不多|要不|不然|不少|不得不|不得了|不管|不久|不断|不仅|不但|不如|不妨|"
    r"不客气|不同|不一样|说不定|了不起|没问题|没错|没关系|没准|非常|除非|无论|无聊|无线|未来|"
    r"[特区分告性级类识个差送道]别|何不|只要[不没]|别[人的墅]|[不没][\W呢啊]*$"
)
_ASKING = re.compile(
    "(?P<why>为什么|为啥|为何|干嘛|(?:什么|啥)原因|原因是[什啥]么?)|(?P<when>(?:什么|啥)时[候间]|何时|几点|几号|哪一?天|周几)"
    "|(?P<length>多久|多长时间|多少时间)|(?P<who>谁|哪位|什么人)|(?P<where>哪里|哪儿|什么地方|在哪)"
    "|(?P<amount>多少|多大|多高|几(?!乎))|(?P<how>怎么样?|如何|怎样|咋)|(?P<what>什么|啥|哪)"
)
_NOT_COUNTING = re.compile(
    "十分(?!钟)|万一|千万(?=[别不要])|一五一十|万分|百度|零[食件售钱]|这两天|过两天|两样|两句|两把刷子|[咱我你他她]们?(?:俩|两个人?)"
)


def negated(text: str) -> list[str]:
    """What follows each negation."""
    text = _NOT_NEGATING.sub(" ", fold(text))
    return re.findall(r"(?:没有|没法|无法|[不没别未无非勿])[太再要用能会是]?(\w{0,2})", text)


def numbers(text: str) -> Counter[str]:
    """一 comes and goes too freely to count, unless it names a day, a month or an hour."""
    text = _NOT_COUNTING.sub(" ", fold(text)).replace("仨", "三").replace("俩", "两")
    text = re.sub("(?<![个点])半个?(?:小时|钟头)", "30分钟", text)
    text = re.sub("(?<=周)[日天]|(?<=星期|礼拜)[日天]", "7", text)
    counted = Counter(item for item in characters(text) if is_number(item) and item != "1")
    return counted + Counter(
        "1" for _ in re.findall("(?:周|星期|礼拜)[一1](?!起|直|定|下|共)|(?<![十\\d])[一1][月号]", text)
    )


def _terms(text: str) -> set[str]:
    """With the unit after a number, which the dictionary may hold as one word with it."""
    text = re.sub("半个?(?:小时|钟头)", "30分钟", fold(text)).replace("每一", "每")
    units = re.findall(r"[\d一二两三四五六七八九十半几]个?(分钟|小时|星期|季度|[秒天周月年])", text)
    return {*words_in(text), *units}


def _own_words(text: str, other: str) -> set[str]:
    return set(words_in(text)) - set(words_in(other))


def _are_opposites(one: str, other: str) -> bool:
    differing = [a + b for a, b in zip(one, other, strict=False) if a != b]
    if len(one) == len(other) and len(differing) == 1 and {differing[0], differing[0][::-1]} & _OPPOSITES:
        return not glosses(one) & glosses(other)
    return min(len(one), len(other)) > 1 and any(
        dictionary.antonyms(gloss) & glosses(other, 2) for gloss in glosses(one, 2) if gloss.isalpha()
    )


def _contrast(ours: set[str], theirs: set[str]) -> bool:
    for terms in _CONTRASTS:
        meant, given = ({n for n, term in enumerate(terms) if term & side} for side in (ours, theirs))
        if meant - given and given - meant:
            return True
    return False


def has_contrast(expected: str, answer: str) -> bool:
    return _contrast(_terms(expected), _terms(answer))


def has_opposite(expected: str, answer: str) -> bool:
    pairs = product(_own_words(expected, answer), _own_words(answer, expected))
    return any(_are_opposites(*pair) for pair in pairs)


def has_exchange(expected: str, answer: str) -> bool:
    """A character that excludes the card's stands in its place, with the same neighbour."""
    meant, given = (
        f"^{''.join(characters(text.replace('您', '你').replace('咱', '我')))}$"
        for text in (expected, answer)
    )
    for i, j in product(range(1, len(meant) - 1), range(1, len(given) - 1)):
        pair = {meant[i], given[j]}
        is_framed = meant[i - 1] == given[j - 1] and meant[i + 1] == given[j + 1]
        is_new = given[j - 1 : j + 2] not in meant and meant[i - 1 : i + 2] not in given
        if (
            is_framed
            and is_new
            and len(pair) == 2
            and any(pair <= group for group in (*_EXCLUSIVE, *map(set, _OPPOSITES)))
        ):
            return True
    return False


def negates_the_same_thing(expected: str, answer: str) -> bool:
    """One denies what the other says in so many words. `为时过早` and `还不好说` differ only in manner."""
    ours = negated(expected)
    theirs = negated(answer)
    if len(ours) % 2 == len(theirs) % 2:
        return False
    denied, other = (ours, answer) if len(ours) > len(theirs) else (theirs, expected)
    return any(not after or after[0] in fold(other) for after in denied)


def _people(text: str) -> list[str]:
    return re.findall("[我你他她]", fold(text).replace("您", "你").replace("咱", "我").replace("其他", ""))


def has_other_people(expected: str, answer: str) -> bool:
    ours = set(_people(expected))
    theirs = set(_people(answer))
    return bool(ours - theirs and theirs - ours)


def contradicts(expected: str, answer: str) -> bool:
    """A negation and an opposite cancel out: 别忘了 is 记得."""
    ours = numbers(expected)
    theirs = numbers(answer)
    adds_one = (
        bool(theirs - ours) and Indel.normalized_similarity(characters(expected), characters(answer)) > 0.5
    )
    is_denied = len(negated(expected)) % 2 != len(negated(answer)) % 2
    is_reversed = (
        not is_denied if has_opposite(expected, answer) else negates_the_same_thing(expected, answer)
    )
    return (
        bool(ours - theirs)
        or adds_one
        or is_reversed
        or has_exchange(expected, answer)
        or has_contrast(expected, answer)
    )


def _asked_for(text: str) -> set[str]:
    return {found.lastgroup or "" for found in _ASKING.finditer(fold(text))}


def asks_another_thing(expected: str, answer: str) -> bool:
    ours = _asked_for(expected)
    theirs = _asked_for(answer)
    return bool(ours and theirs and not ours & theirs)


def has_swapped_roles(expected: str, answer: str) -> bool:
    """Each begins with someone or something that the other has later, and no passive accounts for it."""
    ours, theirs = (words_in(text.replace("您", "你").replace("咱", "我")) for text in (expected, answer))
    if not (ours and theirs) or ours[0] == theirs[0] or bool("被" in expected) != bool("被" in answer):
        return False
    return ours[0] in theirs[2:] and theirs[0] in ours[2:] and bool(_people(ours[0] + theirs[0]))


def is_question(text: str) -> bool:
    return bool(re.search(r"[?？吗]|(\w)[不没]\1|什么|怎么|多少|多久|[谁哪啥咋几]|如何|是否|能否", text))
