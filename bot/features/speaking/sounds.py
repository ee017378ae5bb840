"""How a weak word and a weak sound read."""

from string import punctuation

from bot.wording import Wording
from core.chat import Text, bold, lines
from core.language import phonetics
from core.speech.model import Slip, SoundedWord
from core.speech.weak_sounds import Record


def symbol_of(sound: str) -> str:
    return f"/{phonetics.SYMBOLS[sound]}/"


def bare(word: SoundedWord) -> str:
    return word.text.strip(f"{punctuation}“”")


def tip_for(t: Wording, sound: str) -> str:
    return f"💡 {t(f'sound-tip-{sound}')}"


def _slip(t: Wording, slip: Slip, word: SoundedWord) -> Text:
    sound = symbol_of(slip.sound)
    if slip.heard:
        return lines(t("sound-swapped", sound=sound, heard=symbol_of(slip.heard)), tip_for(t, slip.sound))
    is_an_ending = slip.sound in phonetics.unstressed(word.phones)[-2:] and slip.sound not in (
        "L",
        "R",
        "N",
        "NG",
    )
    return lines(
        t("sound-dropped", sound=sound), f"💡 {t('ending-tip')}" if is_an_ending else tip_for(t, slip.sound)
    )


def about_word(t: Wording, word: SoundedWord) -> Text:
    ways = phonetics.ways_to_say(word.text)
    phones = word.phones or (ways[0] if ways else ())
    heading: Text = [bold(bare(word)), f" /{phonetics.in_ipa(phones)}/" if phones else ""]
    return lines(heading, _slip(t, word.slip, word) if word.slip else f"💡 {t('word-tip')}")


def progress_of(t: Wording, record: Record) -> str:
    marks = "".join("🟢" if is_clear else "🔴" for is_clear in record.recent)
    return f"{symbol_of(record.sound)} {marks} {t('sound-weak' if record.is_weak else 'sound-clear')}"
