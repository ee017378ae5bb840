"""RoBERTa with low-rank adapters and tagging heads. adapters/language/tagger.py runs the same at run time.

The frozen weights are multiplied in eight bits, forwards and backwards: twice as fast on a processor.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForMaskedLM

from core.correcting.tags import GAP_TAGS, PATTERNS, WORD_TAGS

RANK = 16
FIRST_ADAPTED_LAYER = 4
GAP_WIDTH = 384


def _packed(weights: Tensor) -> Any:
    scales = weights.abs().amax(1).clamp(min=1e-9) / 127
    zeros = torch.zeros(len(scales), dtype=torch.long)
    whole = torch.quantize_per_channel(weights.contiguous(), scales.double(), zeros, 0, torch.qint8)
    return torch.ops.quantized.linear_prepack(whole, None)


def _product(x: Tensor, packed: Any) -> Tensor:
    """Each row has a scale of its own: a few tokens are far larger than the rest."""
    scales = x.abs().amax(-1, keepdim=True).clamp_(min=1e-20)
    return torch.ops.quantized.linear_dynamic(x / scales, packed, True).mul_(scales)


class _Frozen(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, layer: "Adapted") -> Tensor:
        context.layer = layer
        return _product(x * layer.smoothing, layer.forwards).add_(layer.bias)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return _product(gradient, context.layer.backwards), None


class Adapted(nn.Module):
    def __init__(self, dense: nn.Linear, peaks: Tensor, rank: int) -> None:
        """`peaks` is how large each input gets. Smoothing moves some of that into the weights."""
        super().__init__()
        self.register_buffer(
            "smoothing", (dense.weight.abs().amax(0) / peaks.clamp(min=0.01)).sqrt().half().float()
        )
        self.bias = dense.bias.data
        self.forwards = _packed(dense.weight / self.smoothing)
        self.rank = rank
        if rank:
            self.backwards = _packed(dense.weight.T)
            self.down = nn.Parameter(torch.randn(rank, dense.in_features) * 0.5 * dense.in_features**-0.5)
            self.up = nn.Parameter(torch.zeros(dense.out_features, rank))

    def forward(self, x: Tensor) -> Tensor:
        frozen = _Frozen.apply(x, self)
        return frozen + x @ self.down.T @ self.up.T if self.rank else frozen


class Head(nn.Module):
    """For a word or a gap: its tag, the name of its error, and the words to put there."""

    def __init__(self, inputs: int, width: int, tags: int, fillers: int) -> None:
        super().__init__()
        self.dense = nn.Linear(inputs, width)
        self.LayerNorm = nn.LayerNorm(width)
        self.tag = nn.Linear(width, tags)
        self.pattern = nn.Linear(width, len(PATTERNS))
        self.filler = nn.Linear(width, fillers)
        for output in (self.tag, self.pattern):
            nn.init.zeros_(output.weight)
        self.tag.bias.data[0] = 5.0  # Nearly everything is kept.

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        hidden = self.LayerNorm(nn.functional.gelu(self.dense(x)))
        return self.tag(hidden), self.pattern(hidden), self.filler(hidden)


class Network(nn.Module):
    def __init__(self, base: str, fillers: Sequence[list[int]], samples: Sequence[list[int]]) -> None:
        """`fillers` and `samples` are token ids: of the words it can supply, and of ordinary sentences."""
        super().__init__()
        pretrained = AutoModelForMaskedLM.from_pretrained(base).eval().requires_grad_(False)
        self.roberta = pretrained.roberta
        self._adapt(samples)
        width = pretrained.config.hidden_size
        self.word = Head(width, width, len(WORD_TAGS), len(fillers))
        self.gap = Head(2 * width, GAP_WIDTH, len(GAP_TAGS), len(fillers))
        # RoBERTa already knows which word belongs in a place, so replacing starts from that.
        guesser = pretrained.lm_head
        self.word.dense.load_state_dict(guesser.dense.state_dict())
        self.word.LayerNorm.load_state_dict(guesser.layer_norm.state_dict())
        self.word.filler.weight.data = torch.stack([guesser.decoder.weight[ids].mean(0) for ids in fillers])

    def _adapt(self, samples: Sequence[list[int]]) -> None:
        dense = {n: m for n, m in self.roberta.named_modules() if isinstance(m, nn.Linear)}
        peaks = {layer: torch.zeros(layer.in_features) for layer in dense.values()}

        def watch(layer: nn.Linear, given: tuple[Tensor]) -> None:
            peaks[layer] = peaks[layer].maximum(given[0].abs().amax((0, 1)))

        for layer in dense.values():
            layer.register_forward_pre_hook(watch)
        for ids in samples:
            self.roberta(torch.tensor([ids]))
        for name, layer in dense.items():
            rank = RANK if int(name.split(".")[2]) >= FIRST_ADAPTED_LAYER else 0
            self.roberta.set_submodule(name, Adapted(layer, peaks[layer], rank))

    def forward(self, ids: Tensor, firsts: Tensor, lasts: Tensor) -> tuple[Any, Any]:
        """`firsts` and `lasts` are each word's first and last token, the sentence's ends being words too."""
        states = self.roberta(ids, attention_mask=ids != self.roberta.config.pad_token_id).last_hidden_state
        rows = torch.arange(len(ids))[:, None]
        words = (states[rows, firsts] + states[rows, lasts]) / 2
        return self.word(words[:, 1:]), self.gap(torch.cat([words[:, :-1], words[:, 1:]], -1))

    def learnt(self) -> dict[str, Tensor]:
        """What the base model lacks, under the names that it uses."""
        own = {name: value for name, value in self.named_parameters() if value.requires_grad}
        own |= {name: value for name, value in self.named_buffers() if name.endswith("smoothing")}
        return {name.removeprefix("roberta."): value.detach().half() for name, value in own.items()}
