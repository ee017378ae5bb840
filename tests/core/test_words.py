import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.collection.editing import new_card
from core.language import bilingual, entries
from core.marking import prompts
from core.marking.mark import mark
from core.review.model import Progress, StudyCard
from core.words import options
from tests.fakes.word_lists import WORDS

CARDS = [new_card(word.text, word.meaning) for word in WORDS]


@pytest.mark.parametrize(
    ("word", "sense", "reading"),
    [
        ("scope", "n. 范围", "skoʊp"),
        ("rollback", "回滚", "ˈroʊlbæk"),
        ("colours", "颜色", "ˈkʌlərz"),
        ("rely", "依", "rɪˈlaɪ"),
        ("whom", "谁", "huːm"),
        ("give up", "放弃", "ɡɪv ʌp"),
        ("permit", "允许", "ˈpɜːrmɪt, pərˈmɪt"),
    ],
)
def test_the_dictionary_gives_a_usual_sense_with_phonetics(word, sense, reading):
    entry = bilingual.built_in(word)
    assert sense in entry.meaning and entry.reading == reading


@given(st.sampled_from(WORDS))
def test_laying_a_meaning_out_keeps_every_sense(word):
    glued = word.meaning.replace(". ", ".").replace(" ", "")
    assert entries.laid_out(glued) == word.meaning == entries.laid_out(word.meaning)


@given(st.sampled_from(CARDS), st.integers())
def test_just_one_of_four_meanings_is_right(card, seed):
    twin = new_card("twin", f"n. {entries.senses_in(card.meaning)[-1]}")
    labels, [right] = options.meanings(card, [*CARDS, twin], random.Random(seed))
    assert len(set(labels)) == 4 and labels[right] == options.label_of(card)
    assert options.label_of(twin) not in set(labels) - {labels[right]}


@given(
    st.sampled_from([*CARDS, new_card("a", "一"), new_card("mama", "妈"), new_card("食べる", "吃")]),
    st.integers(),
)
def test_the_pieces_spell_the_word_in_three_taps_at_most(card, seed):
    labels, right = options.tiles(card, CARDS, random.Random(seed))
    assert "".join(labels[place] for place in right).replace(" ", "") == card.text.replace(" ", "")
    assert len(right) <= 3 and len(set(labels)) == len(labels) == 6


def marked(text, answer, language, **details):
    card = new_card(text, "its meaning", text_language=language, **details)
    return mark(prompts.prompt_for(card), answer).grade


@pytest.mark.parametrize(
    ("language", "text", "answer"),
    [
        ("es", "hablo", "habla"),
        ("es", "perro", "pero"),
        ("es", "año", "ano"),
        ("es", "caballo", "cabello"),
        ("es", "trabajamos", "trabajemos"),
        ("es", "Yo hablo español", "Yo habla español"),
        ("es", "trabajo", "trabajó"),
        ("fr", "poisson", "poison"),
        ("de", "schreiben", "schrieben"),
        ("tr", "kitaplar", "kitoplar"),
        ("ja", "食べる", "食べた"),
    ],
)
def test_another_real_word_or_ending_is_no_typo(language, text, answer):
    assert marked(text, answer, language).verdict != "correct"


def test_a_slip_that_makes_no_word_is_still_a_typo():
    grade = marked("biblioteca", "bibiloteca", "es")
    assert grade.verdict == "correct" and grade.typo


@pytest.mark.parametrize(
    ("language", "text", "reading", "answer", "is_right"),
    [
        ("ja", "勉強", "べんきょう", "べんきょう", True),
        ("ja", "犬", "いぬ", "いす", False),
        ("ja", "学校", "がっこう", "かっこう", False),
        ("zh", "你好", "nǐ hǎo", "ni hao", True),
        ("en", "knight", "nait", "nait", False),
    ],
)
def test_a_reading_is_accepted_for_characters_only(language, text, reading, answer, is_right):
    assert (marked(text, answer, language, reading=reading).verdict == "correct") == is_right


def test_another_word_is_wrong_and_a_dropped_article_is_not():
    assert marked("hombre", "hambre", "es").verdict == "wrong"
    assert marked("el gato", "gato", "es").verdict == "correct"
    assert marked("el gato", "la gato", "es").verdict != "correct"


@pytest.mark.parametrize(
    ("text", "meaning", "answer"),
    [
        ("辛亥革命发生在哪一年", "1911年", "1911年"),
        ("求 $\\int_0^2 x\\,dx$", "$2$", "2"),
        ("What does a cache save?", "time", "time"),
    ],
)
def test_a_question_is_asked_one_way_and_has_no_gap(text, meaning, answer):
    card = new_card(text, meaning)
    asked = [prompts.build(StudyCard(card, Progress(0, 0)), ask) for ask in ("recall", "cloze", "listen")]
    assert {(prompt.cue, prompt.is_a_question) for prompt in asked} == {(text, True)}
    assert not prompts.slot_of(card) and mark(asked[0], answer).grade.verdict == "correct"


@pytest.mark.parametrize("part", ["v.i.", "n.m.", "n.f.", "m.f.", "f.", "intr.", "prnl.", "[动2]"])
def test_another_languages_part_of_speech_is_no_part_of_the_answer(part):
    prompt = prompts.build(StudyCard(new_card("palabra", f"{part} 旅行"), Progress(0, 0)), "meaning")
    assert mark(prompt, "旅行").grade.verdict == "correct"
    assert mark(prompt, "吃饭").grade.verdict != "correct"
