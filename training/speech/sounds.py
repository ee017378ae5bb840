"""A small network that reads CMUdict's sounds off wav2vec2's states."""

import random
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn

from benchmarks.hearings import TUNING_VOICE, Clip, Synthetic, outputs_of
from core.language.phonetics import ways_to_say
from core.speech.reading import SOUNDS, Table, as_tokens
from core.speech.small_changes import small_changes

SENTENCES, HIDDEN, EPOCHS, BATCH = 500, 192, 10, 16
# Worse clips would teach it that anything is the expected sound.
LEAST_ACCURACY = 7


def _with_other_endings(line: str, chance: random.Random) -> str:
    words = line.split()
    changes = [change for change in small_changes(words) if change.kind in ("shortened", "inflected")]
    for change in chance.sample(changes, min(4, len(changes))):
        words[change.start] = change.words[0]
    return " ".join(words)


def native_speech(data: Path) -> list[Synthetic]:
    """Learners blur the very contrasts that it must hear, so a voice that keeps them reads too."""
    lines = [
        line for file in sorted((data / "english").glob("*.txt")) for line in file.read_text().splitlines()
    ]
    short = [line for line in lines if 5 <= len(line.split()) <= 10 and not re.search("[A-Z]{2}", line)]
    chance = random.Random(0)
    chance.shuffle(short)
    readable = [line for line in short[: 2 * SENTENCES] if all(map(ways_to_say, line.split()))]
    right = [
        Synthetic(f"native-{number}", TUNING_VOICE, line, line, chance.uniform(0.9, 1.25))
        for number, line in enumerate(readable[:SENTENCES])
    ]
    # With good grammar alone, it would learn to expect an ending and not to hear it.
    faulty = [_with_other_endings(line, chance) for line in short[2 * SENTENCES : 4 * SENTENCES]]
    readable = [line for line in faulty if all(map(ways_to_say, line.split()))]
    return right + [
        Synthetic(f"faulty-{number}", TUNING_VOICE, line, line, chance.uniform(0.9, 1.25))
        for number, line in enumerate(readable[:SENTENCES])
    ]


def _with_bias(layer: nn.Linear) -> Table:
    return np.vstack([layer.weight.detach().numpy().T, layer.bias.detach().numpy()])


def train(clips: Sequence[Clip], native: Sequence[Synthetic], cache: Path) -> dict[str, Table]:
    torch.manual_seed(0)
    usable = [c for c in clips if c.accuracy >= LEAST_ACCURACY and all(map(ways_to_say, c.text.split()))]
    rows = [
        (
            torch.tensor(outputs_of(clip, cache)[1]),
            [token for word in clip.text.split() for token in as_tokens(ways_to_say(word)[0])],
        )
        for clip in (*usable, *native)
    ]
    sample = torch.cat([states for states, _ in rows[::5]])
    mean, spread = sample.mean(0), sample.std(0)
    first, last = nn.Linear(len(mean), HIDDEN), nn.Linear(HIDDEN, len(SOUNDS))
    network = nn.Sequential(first, nn.ReLU(), nn.Dropout(0.3), last, nn.LogSoftmax(-1))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    steps = EPOCHS * (len(rows) // BATCH + 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=steps, pct_start=0.1)
    for epoch in range(EPOCHS):
        random.Random(epoch).shuffle(rows)
        for start in range(0, len(rows), BATCH):
            states, tokens = zip(*rows[start : start + BATCH], strict=True)
            lengths = list(map(len, states))
            chances = nn.utils.rnn.pad_sequence(network((torch.cat(states) - mean) / spread).split(lengths))
            wanted = torch.tensor([token for row in tokens for token in row])
            optimiser.zero_grad()
            nn.functional.ctc_loss(chances, wanted, lengths, list(map(len, tokens))).backward()
            optimiser.step()
            schedule.step()
    hidden = _with_bias(first)
    hidden[:-1] /= spread.numpy()[:, None]
    hidden[-1] -= mean.numpy() @ hidden[:-1]
    return {"hidden": hidden.astype(np.float16), "sounds": _with_bias(last)}
