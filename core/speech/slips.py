"""Which sound of a word slipped, where the recording shows it."""

import numpy as np

from core.language.phonetics import CONSONANTS, VOWELS, unstressed
from core.speech.model import Slip
from core.speech.reading import SOUNDS, Reading

# Nats by which another sound must fit better: so many, and more in speech that fits badly throughout.
LEAST_GAIN = 3.0
GAIN_FOR_MISFIT = 3.0
# The letters are heard apart from the sounds, and must find something amiss too.
LEAST_BY_LETTER = 2.0
# Native speakers make these too.
_HARMLESS = {("AA", "AO"), ("AO", "AA"), ("HH", "")}
_HARMLESS_AFTER_A_VOWEL = {("T", "D"), ("D", "T"), ("Z", "S"), ("R", "")}


def _is_telling(reading: Reading, word: int, place: int, heard: str) -> bool:
    phones = reading.phones[word]
    sound = unstressed(phones)[place]
    if (sound, heard) in _HARMLESS:
        return False
    if sound in VOWELS:  # An unstressed vowel may be almost anything.
        return heard in VOWELS and not phones[place].endswith("0")
    following = [
        *phones[place + 1 :],
        *(phone for later in reading.phones[word + 1 : word + 2] for phone in later),
    ]
    if not heard and sound in ("T", "D") and following and following[0] in CONSONANTS:
        return False
    is_after_a_vowel = place > 0 and phones[place - 1] not in CONSONANTS
    return heard not in VOWELS and not (is_after_a_vowel and (sound, heard) in _HARMLESS_AFTER_A_VOWEL)


def slip_in(reading: Reading, word: int, *, is_misheard: bool = False) -> Slip | None:
    """None too for a word that is mostly other sounds: it is another word, and no one sound is to blame.

    Less is asked of the sounds where the recogniser took it for another word too.
    """
    rivals = reading.rivals[word]
    if not len(rivals) or not (is_misheard or reading.by_letter.misfit(word) >= LEAST_BY_LETTER):
        return None
    gains = rivals.max(axis=1)
    elsewhere = max(0.0, -reading.by_sound.score - float(gains.max())) / reading.length
    least = (0.0 if is_misheard else LEAST_GAIN) + GAIN_FOR_MISFIT * elsewhere
    doubtful = np.flatnonzero(gains > least)
    if len(doubtful) > (len(rivals) + 1) // 2:
        return None
    for place in sorted(map(int, doubtful), key=lambda place: -gains[place]):
        heard = SOUNDS[int(rivals[place].argmax())]
        if _is_telling(reading, word, place, heard):
            return Slip(unstressed(reading.phones[word])[place], heard)
    return None
