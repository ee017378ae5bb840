"""Telling which subject a learner means."""

import re
from collections.abc import Sequence

from core.language.normalise import fold

# Those that are examined by themselves, and so are no chapter of another.
MAIN = (
    *("数学", "英语", "政治", "专业课", "物理", "化学", "生物", "语文", "历史", "地理"),
    *("maths", "math", "physics", "chemistry", "biology"),
)
COMMON = (*MAIN, "高数", "线代", "线性代数", "概率", "概率论")


def _is_shortened_in(name: str, said: str) -> bool:
    """Chinese keeps a name's first character and one more: 高数 for 高等数学."""
    return len(name) > 2 and not name.isascii() and any(name[0] + other in said for other in name[1:])


def named_in(text: str, subjects: Sequence[str]) -> str:
    said, longest_first = fold(text), sorted(subjects, key=len, reverse=True)
    in_full = (
        name for name in longest_first if re.search(rf"(?<![a-z]){re.escape(fold(name))}(?![a-z])", said)
    )
    shortened = (name for name in longest_first if _is_shortened_in(fold(name), said))
    return next(in_full, "") or next(shortened, "")


def sections_of(text: str, first: str, subjects: Sequence[str]) -> list[tuple[str, str]]:
    """A subject's name on a line of its own begins that subject's list."""
    known = set(map(fold, (*subjects, *MAIN)))
    lines = [line for line in text.splitlines() if line.strip()]
    names = [name if fold(name := line.strip(" #*【】:：")) in known else "" for line in lines]
    sections: list[tuple[str, list[str]]] = [(first, [])]
    for line, name, after in zip(lines, names, [*names[1:], "none"], strict=False):
        if name and not after:
            sections.append((name, []))
        else:
            sections[-1][1].append(line)
    return [(name, "\n".join(listed)) for name, listed in sections if listed] or [(first, text)]
