"""Train the adapter that finds, names and corrects errors in English.

Usage: python -m training.train_grammar DATA_FOLDER [STEPS] [TARGET]

It reads english/ and Tatoeba, less the sentences that the grading benchmark uses, and the lines in grammar/.
It needs the `training` extra, and spaCy's en_core_web_sm.
"""

import json
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from statistics import mean

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from core.correcting.tags import GAP_TAGS, PATTERNS, UNKNOWN, WORD_TAGS
from core.correcting.words import spaced
from training.grammar import corpus
from training.grammar.labels import Labelled, Tag
from training.grammar.network import Network

BASE = "FacebookAI/roberta-base"
ADAPTER = Path(__file__).parent.parent / "adapters/language/grammar.safetensors"
SEED = 15
STEPS = 4800
TOKENS_A_STEP = 400
ADAPTER_RATE = 7e-4
HEAD_RATE = 3e-4
FILLERS = 400
IGNORED = -100


class Batches:
    def __init__(self, seen: list[Labelled]) -> None:
        """What the model can supply, and which errors each tag may be named as, come from `seen`."""
        self.tokenizer = Tokenizer.from_pretrained(BASE)
        tags = [tag for example in seen for tag in example.words + example.gaps if tag.pattern]
        counts = Counter(tag.filler for tag in tags if tag.filler)
        self.fillers = [UNKNOWN, *(filler for filler, _ in counts.most_common(FILLERS - 1))]
        self.names: defaultdict[str, list[str]] = defaultdict(list)
        for (action, pattern), count in Counter((tag.action, tag.pattern) for tag in tags).items():
            self.names[action] += [str(pattern)] if count >= 5 else []

    def ids(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False).ids

    def _targets(self, tags: list[Tag], known: tuple[str, ...]) -> Tensor:
        def filler(tag: Tag) -> int:
            return self.fillers.index(tag.filler if tag.filler in self.fillers else UNKNOWN)

        return torch.tensor(
            [
                (
                    known.index(tag.action),
                    PATTERNS.index(tag.pattern) if tag.pattern else IGNORED,
                    filler(tag) if tag.filler else IGNORED,
                )
                for tag in tags
            ]
        )

    def _row(self, example: Labelled) -> tuple[Tensor, ...]:
        pieces = [self.ids(word) for word in ("<s>", *spaced(example.text), "</s>")]
        lengths = torch.tensor([len(piece) for piece in pieces])
        ends = lengths.cumsum(0)
        words = torch.cat([self._targets(example.words, WORD_TAGS), torch.full((1, 3), IGNORED)])
        ids = torch.tensor([token for piece in pieces for token in piece])
        return ids, ends - lengths, ends - 1, words, self._targets(example.gaps, GAP_TAGS)

    def of(self, examples: Iterator[Labelled], random: Random) -> Iterator[list[Tensor]]:
        """Sentences of like length go together, so that little is padding."""
        paddings = (self.tokenizer.token_to_id("<pad>"), 0, 0, IGNORED, IGNORED)
        while True:
            groups: list[list[tuple[Tensor, ...]]] = [[]]
            for row in sorted(map(self._row, islice(examples, 2000)), key=lambda row: len(row[0])):
                if len(row[0]) * len(groups[-1]) >= TOKENS_A_STEP:
                    groups.append([])
                groups[-1].append(row)
            for group in random.sample(groups[:-1], len(groups) - 1):
                columns = zip(zip(*group, strict=True), paddings, strict=True)
                yield [pad_sequence(list(column), True, padding) for column, padding in columns]


def loss_of(network: Network, batch: list[Tensor]) -> Tensor:
    """Of the tags, the names and the fillers, for each 30 tokens."""
    parts = [
        [
            cross_entropy(logits.flatten(0, 1), targets[..., column].flatten(), reduction="sum")
            for column, logits in enumerate(outputs)
        ]
        for outputs, targets in zip(network(*batch[:3]), batch[3:], strict=True)
    ]
    return torch.stack([word + gap for word, gap in zip(*parts, strict=True)]) * 30 / TOKENS_A_STEP


def main(data: Path, steps: int, target: Path) -> None:
    random = Random(SEED)
    torch.manual_seed(SEED)
    examples = corpus.stream(corpus.sources(data, random), random)
    seen = list(islice(examples, 60_000))
    batches = Batches(seen)
    samples = [batches.tokenizer.encode(example.text).ids for example in seen[:60]]
    network = Network(BASE, [batches.ids(f" {filler}") for filler in batches.fillers], samples)
    heads = [*network.word.parameters(), *network.gap.parameters()]
    adapters = [value for value in network.roberta.parameters() if value.requires_grad]
    groups = [{"params": adapters, "lr": ADAPTER_RATE}, {"params": heads, "lr": HEAD_RATE}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 100, 1 - step / steps)
    )
    about = {"fillers": batches.fillers, "names": batches.names}
    started = time.monotonic()
    losses = []
    for step, batch in enumerate(islice(batches.of(examples, random), steps), 1):
        loss = loss_of(network, batch)
        (loss @ torch.tensor([1.0, 0.25, 0.5])).backward()
        torch.nn.utils.clip_grad_norm_(adapters + heads, 5.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss.tolist())
        if step % 100 == 0 or step == steps:
            recent = [round(mean(part), 3) for part in zip(*losses[-100:], strict=True)]
            print(f"Step {step}, {time.monotonic() - started:.0f} s: {recent}", flush=True)
            save_file(network.learnt(), target, {"about": json.dumps(about)})


if __name__ == "__main__":
    main(
        Path(sys.argv[1]),
        int(sys.argv[2]) if sys.argv[2:] else STEPS,
        Path(sys.argv[3]) if sys.argv[3:] else ADAPTER,
    )
