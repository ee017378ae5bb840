"""The local models that mark and correct what a learner writes."""

import logging
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial

from adapters.language.encoder import Encoder
from adapters.language.local_model import LocalModel
from adapters.language.tagger import GrammarModel
from bot.settings import Settings
from core.correcting.checker import Checked, check
from core.language.classifier import Embed
from core.marking import weighing
from core.marking.readers import NO_READERS, Likeness, Readers
from core.work import drafts, tone

log = logging.getLogger(__name__)


class TextModels:
    def __init__(
        self,
        entailment: Encoder,
        embedding: Encoder,
        grammar: GrammarModel,
        *,
        spares_entailment: bool = False,
    ) -> None:
        self.entailment = entailment
        self.embedding = embedding
        self.grammar = grammar
        # An operator who turned the grading model off has asked for marks by rules alone.
        self._marks_by_rules = entailment.name == "off" and not spares_entailment

    @classmethod
    def of(cls, settings: Settings) -> "TextModels":
        return cls(
            Encoder(settings.entailment_base),
            Encoder(settings.embedding_model),
            GrammarModel(settings.grammar_base),
            spares_entailment=settings.spares_entailment,
        )

    @property
    def switched_on(self) -> list[LocalModel]:
        return [model for model in (self.entailment, self.embedding, self.grammar) if model.name != "off"]

    @cached_property
    def _embed(self) -> Embed:
        return lru_cache(2048)(self.embedding.embed)

    @cached_property
    def _likeness(self) -> Likeness | None:
        embed = self._embed

        def likeness(one: str, other: str) -> float:
            return float(embed(one) @ embed(other))

        if weighing.was_fitted_for(likeness):
            return likeness
        log.warning("MYNAH_EMBEDDING_MODEL is not the usual one, so answers are marked without it")
        return None

    def _readers(self, language: str, is_there: Callable[[LocalModel], bool]) -> Readers:
        if self._marks_by_rules or language not in ("en", "zh"):
            return NO_READERS
        likeness = self._likeness if is_there(self.embedding) else None
        if language == "zh":
            return Readers(likeness=likeness)
        return Readers(
            self.entailment.judge if is_there(self.entailment) else None,
            likeness,
            self.grammar.tag if is_there(self.grammar) else None,
        )

    def at_hand(self, language: str) -> Readers:
        """For a conversation, which waits for no download."""
        return self._readers(language, LocalModel.is_ready_soon)

    def likeness_at_hand(self) -> Likeness | None:
        return self._likeness if self.embedding.is_ready_soon() else None

    def embed_at_hand(self) -> Embed | None:
        """None too if it is not the model that Mynah's weights were fitted for."""
        return self._embed if self.likeness_at_hand() else None

    def fetched(self, language: str) -> Readers:
        return self._readers(language, LocalModel.load)

    def check(self, text: str, wordings: Sequence[str] = ()) -> Checked:
        return check(text, self.grammar.tag if self.grammar.is_ready_soon() else None, wordings)

    def review(self, draft: str) -> drafts.Review:
        return drafts.review_of(draft, self.check, partial(tone.remark_on, embed=self.embed_at_hand()))
