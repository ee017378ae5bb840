"""Whisper, on this machine. It transcribes freely, then scores given wordings on the same encoding."""

import math
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import compress, islice
from typing import Any, NamedTuple

import numpy as np
from ctranslate2 import StorageView
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens
from faster_whisper.vad import VadOptions, get_speech_timestamps
from rapidfuzz.fuzz import ratio

from adapters import cores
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
_SURELY_ENGLISH = 0.9
_MOST_EXPECTATIONS = 2000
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


@dataclass(frozen=True)
class Utterance:
    seconds: float
    speech: tuple[Stretch, ...]
    windows: list[Samples]
    tokenizer: Tokenizer


class Pass(NamedTuple):
    """One window, transcribed."""

    encoded: Any
    text: str
    confidence: float
    is_looping: bool


def _most_tokens(window: Samples) -> int:
    return min(220, 12 + int(10 * len(window) / RATE))


def _seconds_for(window: Samples, shortest: int) -> int:
    return min(LONGEST_WINDOW, max(shortest, math.ceil(len(window) / RATE) + 3))


def _is_looping(tokens: Sequence[int], window: Samples) -> bool:
    """A short window now and then makes it say everything twice."""
    return len(tokens) >= _most_tokens(window) or (len(tokens) >= 6 and len(set(tokens)) <= 0.6 * len(tokens))


class Whisper:
    def __init__(self, folder: str, threads: int = 0, *, listeners: int = 1, on_gpu: bool = False) -> None:
        """`listeners` threads may use it at once. They share its weights."""
        self.is_on_gpu = on_gpu
        device = "cuda" if on_gpu else "cpu"
        self._whisper = WhisperModel(
            folder, device, compute_type="int8", cpu_threads=threads, num_workers=listeners
        )
        # Many learners say the same card.
        self._expectations: dict[tuple[str, str], list[tuple[str, float]]] = {}
        if on_gpu:  # CUDA's libraries are looked for only at the first use.
            self._expected(self._tokenizer("en"), "Hello.")

    def _step(self) -> AbstractContextManager[None]:
        return nullcontext() if self.is_on_gpu else cores.shared.patiently()

    def _tokenizer(self, language: str) -> Tokenizer:
        if language not in self._whisper.supported_languages:
            raise Refusal("language-unheard")
        return Tokenizer(
            self._whisper.hf_tokenizer, self._whisper.model.is_multilingual, "transcribe", language
        )

    def _encode(self, window: Samples, shortest: int) -> Any:
        seconds = _seconds_for(window, shortest)
        padded = np.pad(window, (0, max(0, seconds * RATE - len(window))))
        features = self._whisper.feature_extractor(padded)[None, :, : seconds * _FRAMES_A_SECOND]
        with self._step():
            return self._whisper.model.encode(
                StorageView.from_array(np.ascontiguousarray(features)), to_cpu=True
            )

    def _decode(self, batch: Sequence[tuple[Samples, Tokenizer]], shortest: int) -> list[Pass]:
        """For windows of one padded length. No prompt is given: the recogniser never sees the answer."""
        encoded = [self._encode(window, shortest) for window, _ in batch]
        with self._step():
            results = self._whisper.model.generate(
                StorageView.from_array(np.concatenate(encoded)),
                [[*tokenizer.sot_sequence, tokenizer.no_timestamps] for _, tokenizer in batch],
                beam_size=1,
                max_length=2 * max(_most_tokens(window) for window, _ in batch),
                return_scores=True,
                suppress_tokens=get_suppressed_tokens(batch[0][1], [-1]),
            )
        return [
            Pass(
                sound, tokenizer.decode(tokens).strip(), float(result.scores[0]), _is_looping(tokens, window)
            )
            for (window, tokenizer), sound, result in zip(batch, encoded, results, strict=True)
            for tokens in result.sequences_ids[:1]
        ]

    def transcribe(self, utterances: Sequence[Utterance]) -> list[list[Pass]]:
        """Each step of decoding reads all the weights, so short windows share their steps."""
        every = [(window, each.tokenizer) for each in utterances for window in each.windows]
        is_short = [_seconds_for(window, SHORTEST_WINDOW) == SHORTEST_WINDOW for window, _ in every]
        together = iter(
            self._decode(list(compress(every, is_short)), SHORTEST_WINDOW) if any(is_short) else ()
        )
        passes = []
        for one, short in zip(every, is_short, strict=True):
            first = next(together) if short else self._decode([one], SHORTEST_WINDOW)[0]
            passes.append(self._decode([one], LONGEST_WINDOW)[0] if first.is_looping else first)
        remaining = iter(passes)
        return [list(islice(remaining, len(each.windows))) for each in utterances]

    def _score(self, encoded: Any, tokenizer: Tokenizer, text: str) -> list[tuple[str, float]]:
        tokens = tokenizer.encode(text if tokenizer.language_code in UNSPACED else f" {text}")[:400]
        with self._step():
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

    def _expected(self, tokenizer: Tokenizer, text: str) -> list[tuple[str, float]]:
        """Its score with no sound at all."""
        key = (tokenizer.language_code, text)
        if (scores := self._expectations.get(key)) is None:
            if len(self._expectations) >= _MOST_EXPECTATIONS:
                self._expectations.clear()
            scores = self._expectations[key] = self._score(self._silence, tokenizer, text)
        return scores

    def _with_expectations(self, words: Sequence[Word], tokenizer: Tokenizer, text: str) -> tuple[Word, ...]:
        unheard = self._expected(tokenizer, text)
        return tuple(word._replace(expected=score) for word, (_, score) in zip(words, unheard, strict=True))

    def _language_of(self, samples: Samples) -> str:
        """English or Chinese: among all languages, an accent is often taken for a third."""
        if not self._whisper.model.is_multilingual:
            return "en"
        [odds] = self._whisper.model.detect_language(self._encode(samples[: 10 * RATE], SHORTEST_WINDOW))
        return str(next(token[2:-2] for token, _ in odds if token in ("<|en|>", "<|zh|>")))

    def _is_plainly_english(self, encoded: Any) -> bool:
        with self._step():
            [odds] = self._whisper.model.detect_language(encoded)
        return bool(dict(odds)["<|en|>"] > _SURELY_ENGLISH)

    def _rescorer(
        self, words_of: Callable[[str], Sequence[Word]], tokenizer: Tokenizer, transcript: str
    ) -> Rescore:
        def rescore(text: str) -> tuple[float, float]:
            language = tokenizer.language_code
            styled = in_style_of(ended(transcript, language), text, language)
            expected = self._expected(tokenizer, styled)
            return sum(word.score for word in words_of(styled)), sum(score for _, score in expected)

        return rescore

    def hear(
        self, samples: Samples, language: str, wordings: Sequence[str], *, thorough: bool = False
    ) -> Hearing:
        return self.listen(samples, language, wordings, thorough=thorough)[0]

    def listen(
        self, samples: Samples, language: str, wordings: Sequence[str], *, thorough: bool = False
    ) -> tuple[Hearing, Rescore | None]:
        utterance = self.prepare(samples, language, find_speech(samples))
        return self.weigh(utterance, self.transcribe([utterance])[0], wordings, thorough=thorough)

    def prepare(self, samples: Samples, language: str, speech: tuple[Stretch, ...]) -> Utterance:
        tokenizer = self._tokenizer(language or self._language_of(samples))
        return Utterance(len(samples) / RATE, speech, speech_windows(samples, speech), tokenizer)

    def weigh(
        self, utterance: Utterance, passes: Sequence[Pass], wordings: Sequence[str], *, thorough: bool = False
    ) -> tuple[Hearing, Rescore | None]:
        """With a way to score further texts, if the speech fits in one window."""
        seconds, speech, tokenizer = utterance.seconds, utterance.speech, utterance.tokenizer
        language = tokenizer.language_code
        written = " ".join(each.text for each in passes)
        if not any(map(str.isalnum, written)):
            return Hearing("", seconds), None
        if language == "zh" and self._is_plainly_english(passes[0].encoded):
            # Told to write Chinese, Whisper translates, and so would answer for someone who read the cue out.
            in_english = replace(utterance, tokenizer=self._tokenizer("en"))
            return self.weigh(in_english, self.transcribe([in_english])[0], ())
        confidence = min(each.confidence for each in passes)
        heard = Hearing(simplified(written), seconds, speech, confidence)
        if len(passes) > 1:
            return heard, None

        @cache
        def words_of(text: str) -> tuple[Word, ...]:
            return tuple(Word(*pair) for pair in self._score(passes[0].encoded, tokenizer, text))

        rescore = self._rescorer(words_of, tokenizer, heard.transcript)
        if not wordings:
            return heard, rescore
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
