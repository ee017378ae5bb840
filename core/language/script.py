"""Traditional Chinese, which is made from the Simplified that Mynah's own text is written in."""

import re
from functools import cache, lru_cache
from typing import Any

from core.language.normalise import has_han, simplified

TRADITIONAL = "zh_Hant"
# Where one Simplified character stands for two, OpenCC takes the rarer in these places.
_MISREAD = re.compile("(?<![標書抽牙])籤|嚮(?=導師)|(?<![一兩幾\\d])隻(?=[能影有是要會])|(?<=被)髮")
_MEANT = {"籤": "簽", "嚮": "向", "隻": "只", "髮": "發"}
# These have one sense, so they are safe in a card too.
_TERMS = {
    "屏幕": "螢幕", "項目": "專案", "信號": "訊號", "賬號": "帳號", "崗位": "職位", "軟件": "軟體",
    "網絡": "網路", "視頻": "影片", "視頻會": "視訊會", "服務器": "伺服器", "數據庫": "資料庫",
    "硬盤": "硬碟", "內存": "記憶體", "鏈接": "連結", "信息": "資訊", "打印機": "印表機",
}  # fmt: skip
_MAINLAND = re.compile("|".join(sorted(_TERMS, key=len, reverse=True)))


@cache
def _converter(name: str) -> Any:
    import opencc

    return opencc.OpenCC(name)


def _converted(name: str, text: str) -> str:
    text = _converter(name).convert(text)
    text = _MISREAD.sub(lambda found: _MEANT[found[0]], text)
    return _MAINLAND.sub(lambda found: _TERMS[found[0]], text)


def in_taiwans_terms(text: str) -> str:
    """設定 for 设置. That suits an interface, but would change what some cards mean."""
    return _converted("s2twp", text)


@lru_cache(4096)
def _traditional(text: str) -> str:
    return _converted("s2tw", text) if has_han(text) else text


def in_script_of(language: str, text: str) -> str:
    """Only for Mynah's own content. A learner's text, which may be Japanese, stays as they wrote it."""
    return _traditional(text) if language == TRADITIONAL else text


def chinese_of(text: str) -> str:
    """Which Chinese it is written in."""
    return "zh" if simplified(text) == text else TRADITIONAL
