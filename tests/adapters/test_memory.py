"""Models are let go when idle, and what saves memory changes no result."""

import weakref
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from adapters.language.encoder import MOST_TOKENS, Encoder
from adapters.language.vocabulary import LeanUnigram
from adapters.model_cache import converted_folder
from adapters.speech.listeners import LocalListener
from bot.services import make_listener
from bot.services.text_models import TextModels
from bot.settings import Settings
from core import idle
from core.marking.readers import NO_READERS
from tests.fakes.speech import spoken

EXAMPLES = (Path(__file__).parents[2] / "training/requests/examples.txt").read_text("utf-8").splitlines()


@pytest.fixture(autouse=True)
def nothing_else_in_use(monkeypatch):
    monkeypatch.setattr(idle, "_in_use", weakref.WeakKeyDictionary())


@pytest.fixture(scope="module")
def tokenizers(models):
    library = Tokenizer.from_file(str(converted_folder(models.embedding.name) / "tokenizer.json"))
    library.no_padding()
    library.enable_truncation(MOST_TOKENS)
    lean = models.embedding._loaded.tokenizer
    assert isinstance(lean, LeanUnigram)
    return lean, library


def test_the_lean_vocabulary_gives_the_librarys_tokens(tokenizers):
    lean, library = tokenizers
    # "ck" and "正" are the same two bytes inside Python.
    texts = [*EXAMPLES[::4], "tick 正", " ".join(EXAMPLES[:60]), ""]
    assert [lean.encode(text).ids for text in texts] == [library.encode(text).ids for text in texts]


@given(text=st.text(max_size=40))
def test_and_for_any_text(tokenizers, text):
    lean, library = tokenizers
    assert lean.encode(text).ids == library.encode(text).ids


def test_an_idle_text_model_is_let_go_and_wakes_by_itself(models):
    model = Encoder(models.entailment.name)
    assert model.load()
    before, session = model.embed("We are late."), weakref.ref(model._loaded.session)
    idle.unload_unused_for(600)
    assert session() is not None
    idle.unload_unused_for(0)
    assert session() is None and model.is_ready()
    assert (model.embed("We are late.") == before).all()


async def test_so_is_the_listener():
    listener, note = LocalListener("openai/whisper-base"), spoken("I like green tea.")
    before = await listener.hear(note, "en", ["He needs more time."])
    held = weakref.ref(listener.load()), weakref.ref(listener.sounds._loaded.session)
    idle.unload_unused_for(0)
    assert [model() for model in held] == [None, None] and listener.is_ready
    assert await listener.hear(note, "en", ["He needs more time."]) == before


def test_a_small_host_gives_up_only_what_was_not_chosen():
    small = make_listener(Settings(_env_file=None, small_host=True))
    assert (small.model, small.sounds.name) == ("base", "off")
    chosen = make_listener(Settings(_env_file=None, small_host=True, stt_model="tiny", sound_model="mine"))
    assert (chosen.model, chosen.sounds.name) == ("tiny", "mine")


def test_a_small_host_still_marks_with_two_text_models(models, monkeypatch):
    monkeypatch.delenv("MYNAH_GRADING_MODEL")
    small = TextModels.of(Settings(_env_file=None, small_host=True))
    small.embedding, small.grammar = models.embedding, models.grammar
    readers = small.at_hand("en")
    assert readers.judge is None and readers.likeness and readers.tagger


@pytest.mark.parametrize("named", ["mine", "off"])
def test_a_grading_model_that_was_named_holds_on_a_small_host_too(named):
    small = TextModels.of(Settings(_env_file=None, small_host=True, grading_model=named))
    assert small.entailment.name == named
    assert named != "off" or small.at_hand("en") == NO_READERS
