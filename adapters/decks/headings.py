"""What a column's heading says that it holds."""

import re
from collections.abc import Iterable

from core.language.normalise import fold

_HEADINGS = {
    "text": "text english en eng front word words sentence phrase term question expression vocabulary "
    "headword palabra mot wort 英文 英语 单词 句子 原文 正面 短语 词汇 词语 "
    "问题 文本 生词 单字 词条 词组 题目 単语",
    "meaning": "meaning meanings chinese zh cn cmn back translation trans definition answer mandarin "
    "significado traduction bedeutung 中文 汉语 释义 意思 含义 翻译 译文 背面 答案 解释 词义 意味",
    "reading": "reading phonetic phonetics pronunciation ipa pinyin kana furigana hiragana romaji "
    "音标 读音 发音 拼音 假名 注音 英式音标 美式音标 英音 美音 読み よみ かな ふりがな",
    "part": "pos partofspeech 词性 词类",
    "solution": "solution workedsolution 解析 解答",
    "alternatives": "alternatives alternative 其他说法",
    "other_meanings": "othermeanings",
    "tags": "tags tag theme topic category 标签 主题 分类",
    "examples": "examples example examplesentence 例句",
    "situation": "situation scenario 场景 情境",
    "slot": "slot",
    "concepts": "concepts concept 知识点",
    "kind": "kind",
    "utility": "utility 实用度",
    "private": "private 私密",
    "one_way": "oneway",
    "text_language": "textlanguage",
    "meaning_language": "meaninglanguage",
}
_FIELD_OF = {heading: name for name, headings in _HEADINGS.items() for heading in headings.split()}


def field_of(cell: str) -> str | None:
    """`Meaning`, `meaning (中文)` and `中文释义` all head the same column."""
    words = re.findall(r"[a-z]+|[\u4e00-\u9fff]{1,2}|[\u3040-\u30ff]+", fold(cell[:40]))
    if not words or re.search(r"[.!?。！？]", cell):
        return None
    return _FIELD_OF.get("".join(words)) or (
        _FIELD_OF[words[0]] if all(w in _FIELD_OF for w in words) else None
    )


def name_both_sides(cells: Iterable[str]) -> bool:
    return {"text", "meaning"} <= set(map(field_of, cells))
