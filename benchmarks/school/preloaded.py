"""Imported by a fork server, so that a thousand short lives are not spent loading the text models."""

from functools import cache

from adapters.language import local_model, vocabulary
from adapters.language.encoder import Encoder
from adapters.language.tagger import GrammarModel
from bot.settings import Settings
from core.language import lexicon

local_model.open_session = cache(local_model.open_session)
vocabulary.read_tokenizer = cache(vocabulary.read_tokenizer)
_usual = Settings()
for model in (
    Encoder(_usual.embedding_model),
    Encoder(_usual.grading_model),
    GrammarModel(_usual.grammar_base),
):
    model.load()
lexicon.warm_up()
