"""The sounds that keep slipping, and the cards to drill them on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from core.cards.model import Card
from core.db.engine import Tx
from core.language import lexicon, phonetics
from core.speech import store

DAYS = 60
CLEAR_AFTER = 3  # Tries in a row.
_MOST_ATTEMPTS = 200
_TRIES_SHOWN = 8
# One slip may be the microphone's.
_FEWEST_SLIPS = 2
_LONGEST_DRILL = 16


@dataclass(frozen=True)
class Record:
    sound: str
    tries: tuple[bool, ...]  # Whether each was clear, the oldest first.

    @property
    def recent(self) -> tuple[bool, ...]:
        return self.tries[-_TRIES_SHOWN:]

    @property
    def is_weak(self) -> bool:
        return self.tries.count(False) >= _FEWEST_SLIPS and not all(self.tries[-CLEAR_AFTER:])


def record_of(tx: Tx, learner_id: int, today: date, sound: str) -> Record:
    return _record(sound, _attempts(tx, learner_id, today))


def _attempts(tx: Tx, learner_id: int, today: date) -> list[store.Attempt]:
    return store.latest(tx, learner_id, today - timedelta(DAYS), _MOST_ATTEMPTS)[::-1]


def _record(sound: str, attempts: Sequence[store.Attempt]) -> Record:
    tried = (attempt for attempt in attempts if sound in attempt.sounds)
    return Record(sound, tuple(all(slip.sound != sound for slip in attempt.slips) for attempt in tried))


def tracked(tx: Tx, learner_id: int, today: date) -> list[Record]:
    """Those that have slipped more than once: the weak ones first, and the worst of them."""
    attempts = _attempts(tx, learner_id, today)
    records = (_record(sound, attempts) for sound in phonetics.SYMBOLS)
    slipping = [record for record in records if record.tries.count(False) >= _FEWEST_SLIPS]
    return sorted(
        slipping, key=lambda record: (not record.is_weak, -record.recent.count(False) / len(record.recent))
    )


def words_with(sound: str, text: str) -> list[str]:
    """Where it would be listened for: a vowel under stress, and a small word only for th and v."""
    found = []
    for word in text.split():
        bare = word.strip('.,;:?!"“”')
        is_small = bare.lower() in lexicon.FUNCTION_WORDS and sound not in phonetics.IN_SMALL_WORDS
        ways = () if is_small else phonetics.ways_to_say(word)
        if ways and all({sound, f"{sound}1"} & set(way) for way in ways):
            found.append(bare)
    return found


def card_for(tx: Tx, learner_id: int, today: date, sound: str, cards: Sequence[Card]) -> Card | None:
    """The first with the sound that they have not said today, so that a drill moves on."""
    said = [attempt.card_id for attempt in store.latest(tx, learner_id, today, _MOST_ATTEMPTS)]
    short = (
        c for c in cards if c.text_language == "en" and not c.kind and len(c.text.split()) <= _LONGEST_DRILL
    )
    fitting = []
    for card in short:
        if words_with(sound, card.text):
            if card.id not in said:
                return card
            fitting.append(card)
    return max(fitting, key=lambda card: said.index(card.id), default=None)
