"""A learner's cards in a scene: which ones it calls for, and which they used."""

import re
from collections.abc import Iterator, Sequence

from core.db.engine import Tx
from core.language import lexicon
from core.language.normalise import readings
from core.language.verdicts import Grade, Verdict
from core.learners.model import Learner
from core.marking.prompts import BLANK, Ask
from core.review import log
from core.review.model import StudyCard
from core.review.store import IN_PLAY, SEEN, find_card, progress, study_cards

MOST_WANTED = 40
_MOST_COMPARED = 2000
_WEAK_BELOW = 3.0
_SHORTEST_FRAME = 3
_LONGEST_FILLING = 8


def _in_english(found: Sequence[StudyCard]) -> list[StudyCard]:
    return [studied for studied in found if studied.card.text_language == "en" and not studied.card.kind]


def met_so_far(tx: Tx, learner_id: int, most: int = _MOST_COMPARED) -> list[StudyCard]:
    """Those that are due soonest come first."""
    return _in_english(study_cards(tx, learner_id, IN_PLAY, SEEN, order=[progress.c.due_day], limit=most))


def due_and_weak(tx: Tx, learner: Learner) -> list[StudyCard]:
    is_due = progress.c.due_day <= learner.day(tx.now)
    wanted = is_due | (progress.c.mastery < _WEAK_BELOW)
    order = [is_due.desc(), progress.c.mastery]
    return _in_english(study_cards(tx, learner.id, IN_PLAY, SEEN, wanted, order=order, limit=MOST_WANTED))


def _frames(studied: StudyCard) -> Iterator[list[tuple[str, ...]]]:
    """Runs of words that must all be there, in order: a whole wording, or what stands round its slot."""
    for text in studied.texts:
        yield from ([reading] for reading in readings(text))
    parts = studied.card.slot.split(BLANK)
    around = [readings(part)[0] for part in parts]
    if len(parts) == 2 and sum(map(len, around)) >= _SHORTEST_FRAME:
        yield around


def _is_distinctive(frame: Sequence[Sequence[str]]) -> bool:
    """Nobody recalls a card by saying "can we have"."""
    words = [word for run in frame for word in run]
    return len(words) > 3 or any(word not in lexicon.FUNCTION_WORDS for word in words)


def _as_pattern(run: Sequence[str]) -> str:
    return "".join(f"{re.escape(word)} " for word in run)


def _lemmatised(reading: Sequence[str], like: Sequence[str]) -> list[str]:
    return [like[0] if word != like[0] and lexicon.same_lemma(word, like[0]) else word for word in reading]


def is_used_in(studied: StudyCard, sentence: str) -> bool:
    """A card that is a word or a phrase, and no sentence, may have its first word in any form."""
    is_a_phrase = not studied.card.slot and studied.card.text[-1:].isalpha()
    said = {word for reading in readings(sentence) for word in reading}
    for frame in filter(_is_distinctive, _frames(studied)):
        if not said.issuperset([word for run in frame for word in run][1:]):
            continue
        pattern = f"(?:\\S+ ){{1,{_LONGEST_FILLING}}}".join(map(_as_pattern, frame))
        for reading in readings(sentence):
            words = _lemmatised(reading, frame[0]) if is_a_phrase else reading
            if re.search(f" {pattern}", f" {' '.join(words)} "):
                return True
    return False


def recalled(
    candidates: Sequence[StudyCard], sound_sentences: Sequence[str], shown: Sequence[str]
) -> list[tuple[StudyCard, str]]:
    """Each card that they used with nothing to copy it from, and the sentence that has it."""
    found = []
    for studied in candidates:
        sentence = next((sentence for sentence in sound_sentences if is_used_in(studied, sentence)), None)
        if sentence and not any(is_used_in(studied, text) for text in shown):
            found.append((studied, sentence))
    return found


def count_as_review(tx: Tx, learner: Learner, card_id: int, sentence: str) -> None:
    """A card has one graded answer a day, so a second use adds nothing."""
    studied = find_card(tx, learner.id, card_id)
    if studied and studied.progress.graded_day != learner.day(tx.now):
        right = Grade(Verdict.CORRECT, studied.card.text)
        review = log.new_review(learner, card_id, tx.now, Ask.SITUATION, sentence, right)
        log.record(tx, studied.progress, review, was_asked=False)
