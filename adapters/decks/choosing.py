"""Where columns are ambiguous, the learner chooses."""

import re
from collections.abc import Mapping, Sequence

from core.errors import Refusal
from core.language.normalise import fold

# What was typed for each note type or sheet; the empty name stands for any.
Choices = Mapping[str, str]


class Ambiguous(Exception):
    def __init__(self, subject: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        super().__init__(subject)
        self.subject, self.headings, self.rows = subject, headings, rows[:3]


def chosen_columns(choices: Choices, subject: str, headings: Sequence[str]) -> tuple[int, int] | None:
    """The text's column and the meaning's, from two numbers or two names."""
    if not (typed := choices.get(subject) or choices.get("")):
        return None
    known = {fold(name): column for column, name in enumerate(headings)} | {
        str(n + 1): n for n in range(len(headings))
    }
    words = [word.strip() for word in re.split("," if "," in fold(typed) else r"\s+", fold(typed))]
    if len(words) != 2 or not all(word in known for word in words) or known[words[0]] == known[words[1]]:
        raise Refusal("bad-columns", most=len(headings))
    return known[words[0]], known[words[1]]
