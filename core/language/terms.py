"""The words that a text is found by."""

import re

from core.language import lexicon
from core.language.normalise import fold

_COMMON = lexicon.FUNCTION_WORDS | {"s", "t", "m", "ve", "re", "ll", "d", "where", "why", "some", "any"}
_PARTICLES = "的了是我你吗呢吧啊很"


def terms_of(text: str) -> list[str]:
    """English lemmas, and every pair of neighbouring characters in Chinese, which has no spaces.

    C++ and C# are words of their own.
    """
    found: list[str] = []
    for han, word in re.findall(r"([\u3400-\u9fff]+)|([^\W_\u3400-\u9fff]+(?:\+\+|#)?)", fold(text)):
        if word and word not in _COMMON:
            found.append(min(lexicon.lemmas(word), key=lambda lemma: (len(lemma), lemma)))
        for run in re.split(f"[{_PARTICLES}]", han) if len(han) > 2 else [han]:
            found += [run[start : start + 2] for start in range(len(run) - (len(run) > 1))]
    return list(dict.fromkeys(found))
