"""A closer look at an answer that is not the card's: its meaning and its form are judged apart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import Indel

from core.correcting.checker import Checked, check
from core.language import chinese_facts, chinese_words, english_facts, synonyms
from core.language.normalise import characters, has_han, language_of, written_words
from core.language.patterns import Finding, Pattern
from core.language.verdicts import Error, Grade, Verdict
from core.marking import by_rules, evidence, weighing
from core.marking.grader import same_signs, senses
from core.marking.readers import Readers

# The chances at which a mark is given; between them it is unsure. See docs/benchmarks.md.
ENGLISH_SAME = 0.72
ENGLISH_OTHER = 0.3
FAULTY = 0.5
# By nearness to the card. A small change to a right sentence is more often a slip than a choice.
SOUND = {0.9: 0.01, 0.8: 0.05, 0.0: 0.35}
CHINESE_SAME = 0.8
CHINESE_OTHER = 0.2
# With the card as further evidence, a smaller doubt than usual is worth following up.
_WORTH_MENDING = 0.3
# They will say the correction aloud, so a doubtful one gives way to the card.
_WORTH_TEACHING = 0.3
_WORTH_NAMING = 0.55  # Below it, the place of an error is shown without a name or a repair.
_MOST_WORDS = 60
# The weights were fitted on sentences. Only a dictionary can vouch for a word.
_LONGEST_TERM = 2
_LONGEST_CHINESE_TERM = 4
_NEAR = 0.6


@dataclass(frozen=True)
class Reading:
    """All that is known of an English answer."""

    card: str  # The wording that it is nearest, once corrected.
    checked: Checked
    is_the_card_in_synonyms: bool
    meaning: evidence.Evidence
    form: evidence.Evidence


def read_english(accepted: Sequence[str], answer: str, rough: Grade, cue: str, readers: Readers) -> Reading:
    checked = check(answer, readers.tagger, accepted, _WORTH_MENDING)
    said = checked.corrected
    card = max(accepted, key=lambda wording: Indel.normalized_similarity(*evidence.aligned(wording, said)))
    said = synonyms.in_the_cards_terms(said, card)
    return Reading(
        card,
        checked,
        not checked.findings and by_rules.is_free_choice(card, said),
        evidence.english_meaning(card, said, accepted, cue, readers),
        evidence.english_form(rough, answer, checked, readers),
    )


def changes_a_fact(card: str, answer: str) -> bool:
    """Whatever the models say. Far from the card, `not on time` may be `late`, and they can judge that."""
    meant, given = evidence.aligned(card, answer)
    is_near = Indel.normalized_similarity(meant, given) >= _NEAR
    is_denied = english_facts.is_negative(meant) != english_facts.is_negative(given)
    return (
        english_facts.numbers(meant) != english_facts.numbers(given)
        or english_facts.has_contrast(meant, given)
        or english_facts.has_opposed_prepositions(meant, given)
        or not same_signs(card, answer)
        or (is_near and is_denied != english_facts.has_antonym(meant, given))
    )


def _corrected(rough: Grade, reading: Reading) -> Grade:
    """Where the rules account for every difference, the card is the surest correction."""
    checked = reading.checked
    if rough.verdict == Verdict.PARTIAL and (rough.distance <= 2 or not checked.findings):
        card = " ".join(written_words(rough.expected))
        agreed = tuple(f for f in checked.findings if f.right and " ".join(written_words(f.right)) in card)
        return replace(rough, findings=agreed)
    if checked.sureness < _WORTH_TEACHING or changes_a_fact(reading.card, checked.corrected):
        first = checked.findings[0]
        if checked.chances and checked.chances[0] < _WORTH_NAMING:
            if rough.verdict == Verdict.PARTIAL:
                return rough
            first = Finding(Pattern.GRAMMAR, first.wrong)
        return replace(rough, verdict=Verdict.PARTIAL, errors=(first.pattern.error,), findings=(first,))
    return replace(
        rough,
        verdict=Verdict.PARTIAL,
        errors=checked.errors,
        corrected=checked.corrected,
        findings=checked.findings,
    )


def weigh_english(reading: Reading, rough: Grade) -> Grade:
    same = weighing.chance("english meaning", reading.meaning)
    faulty = weighing.chance("english form", reading.form)
    if reading.is_the_card_in_synonyms and faulty < SOUND[0.0]:
        return Grade(Verdict.CORRECT, reading.card, reworded=True)
    if english_facts.has_swapped_roles(*evidence.aligned(reading.card, reading.checked.corrected)):
        return replace(rough, verdict=Verdict.WRONG, errors=(Error.WORD_ORDER,))
    if same < ENGLISH_OTHER:
        if rough.verdict == Verdict.PARTIAL:
            return rough
        return replace(rough, verdict=Verdict.WRONG, errors=(Error.WORD_CHOICE,))
    if faulty >= FAULTY and (reading.checked.findings or rough.verdict == Verdict.PARTIAL):
        return _corrected(rough, reading)
    is_sound = faulty < next(limit for near, limit in SOUND.items() if reading.form["nearness"] >= near)
    if same >= ENGLISH_SAME and is_sound and not changes_a_fact(reading.card, reading.checked.corrected):
        return Grade(Verdict.CORRECT, reading.card, reworded=True)
    return replace(rough, verdict=Verdict.UNSURE)


def _english(accepted: Sequence[str], answer: str, rough: Grade, cue: str, readers: Readers) -> Grade:
    card = rough.expected
    if by_rules.is_free_choice(card, answer):
        return Grade(Verdict.CORRECT, card, reworded=True)
    length = max(len(written_words(card)), len(written_words(answer)))
    if length <= _LONGEST_TERM and evidence.are_synonyms(card.lower(), answer.lower()):
        return Grade(Verdict.CORRECT, card, reworded=True) if readers.judge else rough
    if not (readers.judge or readers.likeness) or not _LONGEST_TERM < length <= _MOST_WORDS:
        return by_rules.english(rough, answer)
    return weigh_english(read_english(accepted, answer, rough, cue, readers), rough)


def nearest_chinese(wordings: Sequence[str], answer: str, readers: Readers) -> str:
    likeness = readers.likeness or Indel.normalized_similarity
    return max(wordings, key=lambda wording: likeness(wording, answer))


def weigh_chinese(card: str, answer: str, found: evidence.Evidence, rough: Grade) -> Grade:
    same = weighing.chance("chinese meaning", found)
    is_contradicted = chinese_facts.contradicts(card, answer)
    is_swapped = chinese_facts.has_swapped_roles(card, answer)
    is_reversed = (is_contradicted and found["nearness"] >= _NEAR) or (is_swapped and found["same content"])
    if same < CHINESE_OTHER or is_reversed:
        return replace(rough, verdict=Verdict.WRONG, expected=card)
    is_sentence = len(characters(card)) > _LONGEST_CHINESE_TERM
    is_doubtful = is_contradicted or is_swapped or chinese_facts.asks_another_thing(card, answer)
    if same >= CHINESE_SAME and is_sentence and not is_doubtful and same_signs(card, answer):
        return Grade(Verdict.CORRECT, card, reworded=True)
    return rough


def _chinese(accepted: Sequence[str], answer: str, rough: Grade, cue: str, readers: Readers) -> Grade:
    wordings = [sense for wording in accepted for sense in senses(wording)]
    for sense in wordings:
        if by_rules.says_the_same(sense, answer, cue) and same_signs(sense, answer):
            return Grade(Verdict.CORRECT, sense, reworded=True)
    if readers.likeness and has_han(answer) and not chinese_words.is_noise(answer):
        card = nearest_chinese(wordings[:12], answer, readers)
        return weigh_chinese(card, answer, evidence.chinese_meaning(card, answer, cue, readers), rough)
    return replace(rough, verdict=Verdict.WRONG) if by_rules.is_surely_wrong(wordings, answer, cue) else rough


def deserves_a_look(rough: Grade, answer: str, *, spoken: bool = False) -> bool:
    """A transcript that is one word off may be misheard, so only the audio can speak for it."""
    is_open = rough.verdict == Verdict.UNSURE or (rough.verdict != Verdict.CORRECT and bool(rough.errors))
    if spoken:
        is_open = rough.verdict == Verdict.UNSURE and rough.distance > 2
    return is_open and not rough.changed_fact and Error.TOO_CASUAL not in rough.errors and len(answer) <= 500


def look_closer(
    accepted: Sequence[str], answer: str, rough: Grade, language: str, readers: Readers, *, cue: str = ""
) -> Grade:
    """`rough` is the grade by the plain rules. `cue` is the same sentence in the other language, if known."""
    if language == "zh":
        return _chinese(accepted, answer, rough, cue, readers)
    if language == "en" and language_of(answer) == "en":
        return _english(accepted, answer, rough, cue, readers)
    return rough
