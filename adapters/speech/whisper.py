"""Whisper, on this machine. It transcribes freely, then scores given wordings on the same encoding."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens
from faster_whisper.vad import VadOptions, get_speech_timestamps
from rapidfuzz.fuzz import ratio

from adapters.speech.audio import RATE, Samples
from core.errors import Refusal
from core.language.normalise import UNSPACED, fold, simplified
from core.marking.spoken import DOUBT, WHOLE_MARGIN
from core.speech.model import Fit, Hearing, Word
from core.speech.variants import Rescore
from core.speech.wording import ended, in_style_of

# Whisper pads to 30 s, and most of the wait goes on the padding. Much less than this, and it starts to loop.
SHORTEST_WINDOW = 10
LONGEST_WINDOW = 30
MOST_SCORED = 2
_FRAMES_A_SECOND = 100
_MARGIN = 0.3
_VAD = VadOptions(
    min_silence_duration_ms=200, speech_pad_ms=30, min_speech_duration_ms=100, max_speech_duration_s=25
)

Stretch = tuple[float, float]


def find_speech(samples: Samples) -> tuple[Stretch, ...]:
    # A quiet microphone is no reason to hear nothing.
    louder = samples * min(10.0, 0.9 / max(float(np.abs(samples).max()), 1e-6))
    return tuple((s["start"] / RATE, s["end"] / RATE) for s in get_speech_timestamps(louder, _VAD))


def speech_windows(samples: Samples, speech: Sequence[Stretch]) -> list[Samples]:
    """The speech without its long silences, cut between stretches into pieces that Whisper can take."""
    windows: list[Samples] = []
    position = 0
    for start, end in speech:
        piece = samples[
            max(position, int((start - _MARGIN) * RATE)) : (position := int((end + _MARGIN) * RATE))
        ]
        if windows and len(windows[-1]) + len(piece) <= LONGEST_WINDOW * RATE:
            windows[-1] = np.concatenate([windows[-1], piece])
        else:
            windows.append(piece)
    return windows


class Whisper:
    def __init__(self, folder: str, threads: int = 0) -> None:
        self._whisper = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=threads)

    def _tokenizer(self, language: str) -> Tokenizer:
        if language not in self._whisper.supported_languages:
            raise Refusal("language-unheard")
        return Tokenizer(
            self._whisper.hf_tokenizer, self._whisper.model.is_multilingual, "transcribe", language
        )

    def _encode(self, window: Samples, shortest: int) -> Any:
        seconds = min(LONGEST_WINDOW, max(shortest, math.ceil(len(window) / RATE) + 3))
        padded = np.pad(window, (0, max(0, seconds * RATE - len(window))))
        return self._whisper.encode(self._whisper.feature_extractor(padded)[:, : seconds * _FRAMES_A_SECOND])

    def _transcribe(self, window: Samples, tokenizer: Tokenizer) -> tuple[Any, str, float]:
        """No prompt is given: the recogniser never sees the answer."""
        prompt = [*tokenizer.sot_sequence, tokenizer.no_timestamps]
        most = min(220, 12 + int(10 * len(window) / RATE))
        for shortest in (SHORTEST_WINDOW, LONGEST_WINDOW):
            encoded = self._encode(window, shortest)
            [result] = self._whisper.model.generate(
                encoded,
                [prompt],
                beam_size=1,
                max_length=2 * most,
                return_scores=True,
                suppress_tokens=get_suppressed_tokens(tokenizer, [-1]),
            )
            tokens = result.sequences_ids[0]
            # A short window now and then makes it say everything twice.
            if len(tokens) < most and not (len(tokens) >= 6 and len(set(tokens)) <= 0.6 * len(tokens)):
                break
        return encoded, tokenizer.decode(tokens).strip(), float(result.scores[0])

    def _score(self, encoded: Any, tokenizer: Tokenizer, text: str) -> list[tuple[str, float]]:
        tokens = tokenizer.encode(text if tokenizer.language_code in UNSPACED else f" {text}")[:400]
        [result] = self._whisper.model.align(
            encoded, tokenizer.sot_sequence, [tokens], 20, median_filter_width=1
        )
        scores = iter(math.log(max(probability, 1e-12)) for probability in result.text_token_probs)
        words, word_tokens = tokenizer.split_to_word_tokens([*tokens, tokenizer.eot])
        pairs = zip(words[:-1], word_tokens, strict=False)
        return [(word.strip(), sum(next(scores, 0.0) for _ in parts)) for word, parts in pairs]

    @cached_property
    def _silence(self) -> Any:
        return self._encode(np.zeros(0, np.float32), 0)

    def _with_expectations(self, words: Sequence[Word], tokenizer: Tokenizer, text: str) -> tuple[Word, ...]:
        unheard = self._score(self._silence, tokenizer, text)
        return tuple(word._replace(expected=score) for word, (_, score) in zip(words, unheard, strict=True))

    def _language_of(self, samples: Samples) -> str:
        """English or Chinese: among all languages, an accent is often taken for a third."""
        if not self._whisper.model.is_multilingual:
            return "en"
        [odds] = self._whisper.model.detect_language(self._encode(samples[: 10 * RATE], SHORTEST_WINDOW))
        return str(next(token[2:-2] for token, _ in odds if token in ("<|en|>", "<|zh|>")))

    def _rescorer(self, encoded: Any, tokenizer: Tokenizer, transcript: str) -> Rescore:
        @cache
        def scores_of(styled: str) -> tuple[float, float]:
            heard, expected = (self._score(sound, tokenizer, styled) for sound in (encoded, self._silence))
            return sum(score for _, score in heard), sum(score for _, score in expected)

        language = tokenizer.language_code
        return lambda text: scores_of(in_style_of(ended(transcript, language), text, language))

    def hear(
        self, samples: Samples, language: str, wordings: Sequence[str], *, thorough: bool = False
    ) -> Hearing:
        return self.listen(samples, language, wordings, thorough=thorough)[0]

    def listen(
        self, samples: Samples, language: str, wordings: Sequence[str], *, thorough: bool = False
    ) -> tuple[Hearing, Rescore | None]:
        """With a way to score further texts, if the speech fits in one window."""
        speech, seconds = find_speech(samples), len(samples) / RATE
        tokenizer = self._tokenizer(language or self._language_of(samples))
        passes = [self._transcribe(window, tokenizer) for window in speech_windows(samples, speech)]
        written = " ".join(text for _, text, _ in passes)
        if not any(map(str.isalnum, written)):
            return Hearing("", seconds), None
        confidence = min(score for _, _, score in passes)
        heard = Hearing(simplified(written), seconds, speech, confidence)
        if len(passes) > 1:
            return heard, None
        rescore = self._rescorer(passes[0][0], tokenizer, heard.transcript)
        if not wordings:
            return heard, rescore

        @cache
        def words_of(text: str) -> tuple[Word, ...]:
            return tuple(Word(*pair) for pair in self._score(passes[0][0], tokenizer, text))

        # Whisper may write Chinese in either script; both sides are scored in one.
        free = ended(heard.transcript, language)
        said, fits = words_of(free), list[Fit]()
        for text in sorted(wordings, key=lambda text: -ratio(fold(text), fold(free))):
            words = words_of(
                styled := in_style_of(free, text if language == "ja" else simplified(text), language)
            )
            gap = sum(word.score for word in said) - sum(word.score for word in words)
            if styled != free and gap <= WHOLE_MARGIN + DOUBT:
                words = self._with_expectations(words, tokenizer, styled)
                said = said if said[0].expected else self._with_expectations(said, tokenizer, free)
            fits.append(Fit(text, gap, words))
            if not thorough and (gap <= 0 or len(fits) == MOST_SCORED):
                break
        return replace(heard, fits=tuple(fits), words=said), rescore
