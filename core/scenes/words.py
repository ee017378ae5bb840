"""Whether a reply is the learner's own English."""

import re
from collections.abc import Sequence

from core.language import lexicon
from core.language.normalise import compatible
from core.language.sentences import sentences_in, words_in

_SHORTEST_ECHO = 3


def is_gibberish(text: str) -> bool:
    """Mostly no English words, or the same few over and over."""
    words = words_in(text)
    known = [
        word
        for word in words
        if word.isdecimal()
        or word in ("i", "a", "ok")
        or (len(word) > 1 and lexicon.frequency(word.split("'")[0]))
    ]
    return 2 * len(known) <= len(words) or (len(words) >= 4 and 3 * len(set(words)) <= len(words))


def own_words(reply: str, on_screen: Sequence[str], fitting: Sequence[str] = ()) -> str:
    """The reply without the sentences that it pastes from the screen. A greeting may fairly be said back."""
    reply = compatible(reply)
    wholes = set(map(words_in, on_screen))
    runs = wholes | {words_in(part) for text in on_screen for part in sentences_in(text)}
    fair = [words_in(part) for example in fitting for part in sentences_in(example)]
    echoed = False
    for run in sorted(runs, key=lambda run: (-len(run), run)):
        is_telling = len(run) >= _SHORTEST_ECHO or (len(run) > 1 and run in wholes)
        if is_telling and not any(words[: len(run)] == run for words in fair):
            pattern = r"\W+".join(re.escape(word).replace("'", "'?") for word in run)
            # Only where it stands as a sentence: "What's the plan" is in "I know what's the plan".
            reply, count = re.subn(rf"(?i)(?<!\w )\b{pattern}\b(?! \w)[.?!…”\"]*", "", reply)
            echoed = echoed or count > 0
    left = sentences_in(reply)
    if echoed:
        left = [sentence for sentence in left if words_in(sentence) not in runs]
    return " ".join(left)
