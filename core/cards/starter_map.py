"""The starter pack's concept map, which is model-written. A card has its theme, and the grammar it uses."""

import re
from itertools import islice

PREREQUISITES: dict[str, tuple[str, ...]] = {
    "prepositions": (),
    "questions": (),
    "modal verbs": (),
    "continuous": (),
    "future": ("modal verbs",),
    "present perfect": ("continuous",),
    "phrasal verbs": ("prepositions",),
    "conditionals": ("future",),
    "small talk": ("questions",),
    "requests": ("questions", "modal verbs"),
    "status update": ("continuous", "prepositions"),
    "planning": ("future", "prepositions"),
    "meetings": ("requests",),
    "scope": ("planning",),
    "feedback": ("modal verbs",),
    "alignment": ("meetings",),
    "risk": ("conditionals", "status update"),
    "disagreement": ("feedback", "alignment"),
    "email": ("requests",),
    "presentations": ("meetings",),
    "engineering": ("status update", "phrasal verbs"),
    "incidents": ("risk", "present perfect"),
    "negotiation": ("conditionals", "disagreement"),
    "interviews": ("present perfect", "small talk"),
}
_GRAMMAR = {
    "conditionals": r"\b(?:if|unless|as long as)\b",
    "present perfect": r"(?:'ve|\bhave|\bhas)(?:n't)? (?:you |we )?"
    r"(?:\w+ed|been|made|run|done|got|had|taken|sent)\b",
    "phrasal verbs": r"\b(?:look|narrow|roll|sum|hand|follow|wrap|set|push|bring|catch"
    r"|point|sign|move|cut|go|come|run)\w* (?:\w+ )?(?:into|down|back|up|over|out|off)\b",
    "continuous": r"(?:'m|'re|\bis|\bare) (?:\w+ )?(?!\w*thing)\w+ing\b",
    "future": r"'ll\b|\bwill\b|\bwon't\b",
    "modal verbs": r"\b(?:can|could|may|might|should|would)\b",
    "questions": r"\?",
    "prepositions": r"\b(?:by|on|for|with|until|at|in)\b",
}


def concepts_for(theme: str, text: str) -> tuple[str, ...]:
    """The most demanding grammar only: an item that needs many concepts says little about any."""
    return (theme, *islice((name for name, pattern in _GRAMMAR.items() if re.search(pattern, text, re.I)), 1))
