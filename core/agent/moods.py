"""How someone says that they feel, from 1 to 5. When in doubt it gives none, and the learner is asked."""

import re

from core.language.normalise import fold

_WORDS = {
    1: "awful|terrible|horrible|miserable|很糟|糟透|糟糕|很差|差极|坏透|痛苦",
    2: "unhappy|unwell|sad|down|low|tired|stressed|bad|exhausted|upset|anxious|angry|worried|lonely"
    "|累|低落|烦|压力|难过|难受|伤心|郁闷|焦虑|生气|沮丧|紧张|糟|差(?!不多)",
    3: "ok|okay|so-so|alright|一般|还行|还好|还可以|凑合|平静|差不多",
    # Before another word, 好 means "very": 好累.
    4: r"good|happy|fine|well|glad|不错|开心|高兴|愉快|快乐|舒服|好(?![^\W的了啊呀哦多些])",
    5: r"great|fantastic|wonderful|amazing|excellent|(?:很|特别|非常|超级?)好(?![^\W的了啊呀哦])|好极|棒",
}
_FEELING = re.compile(
    "(?<![a-z])(?:" + "|".join(f"(?P<level{level}>{words})" for level, words in _WORDS.items()) + ")(?![a-z])"
)
_CLAUSE_END = re.compile(r"[,.;!?。、]|\band\b")
_CONTRAST = re.compile(r"\b(?:but|though|now)\b|但是?|不过|可是|现在")
_NEGATION = re.compile(
    r"\b(?:not|no|never|hardly|barely|nothing|neither|nor|less|far from|cannot|(?:do|does|is|was|ca|ai)nt)\b"
    r"|n't\b|不(?!起来)|没"
)
# Wishes and comparisons name a feeling that is not the one they have.
_UNREAL = re.compile(
    r"\b(?:wish|want|hope|used to|better|could be|should|pretend\w*)\b|希望|想要?|假装|本来|要是|如果"
)
_PLEASANT = {4, 5}
_UNPLEASANT = {1, 2}


def _levels(clause: str) -> list[int]:
    levels = []
    start = 0
    for found in _FEELING.finditer(clause):
        level = int(str(found.lastgroup).removeprefix("level"))
        # In "not happy or relaxed", one negation covers both.
        lead = clause[: found.start()] if clause.isascii() else clause[start : found.start()]
        is_denied_after = clause.startswith("不起来", found.end())
        if len(_NEGATION.findall(lead)) % 2 or is_denied_after:
            level = 3 if level in _UNPLEASANT else 2
        levels.append(level)
        start = found.end()
    return levels


def mood_in(text: str) -> int | None:
    said = fold(text)
    if said in list("12345"):
        return int(said)
    if _UNREAL.search(said := said.replace("anything but", "not")):
        return None
    for part in reversed(_CONTRAST.split(said)):  # What follows a "but" is what counts.
        levels = {level for clause in _CLAUSE_END.split(part) for level in _levels(clause)}
        if levels & _PLEASANT and levels & _UNPLEASANT:
            return None
        if levels:
            return max(levels) if levels & _PLEASANT else min(levels)
    return None
