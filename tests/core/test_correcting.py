"""Making and naming changes to a sentence, whatever the model proposes, and the rules that need no model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cards import starter
from core.correcting import editing
from core.correcting.checker import check
from core.correcting.tags import GAP_TAGS, PATTERNS, UNKNOWN, WORD_TAGS, Action, Guess
from core.correcting.words import spaced
from core.language import chinese_facts
from core.language.inflection import Form, inflect
from core.language.patterns import Finding, Pattern
from core.language.synonyms import in_the_cards_terms

SENTENCES = [text for card in starter.read() for text in (card.text, *card.alternatives)]


def proposing(proposals):
    """A tagger that has one guess for some words, or for the gap before `^word`."""

    def tag(words):
        def guesses(key):
            return (
                [Guess(proposals[key][0], 0.9, Pattern.GRAMMAR, proposals[key][1])]
                if key in proposals
                else []
            )

        bare = [word.strip() for word in words]
        return list(map(guesses, bare)), [guesses(f"^{word}") for word in (*bare, "")]

    return tag


@pytest.mark.parametrize(
    ("text", "proposals", "corrected"),
    [
        ("He go home.", {"go": (Form.THIRD, "")}, "He goes home."),
        ("The Friday works.", {"The": (Action.DELETE, "")}, "Friday works."),
        ("It is a very easy fix.", {"very": (Action.DELETE, "")}, "It is an easy fix."),
        ("Me agree.", {"Me": (Action.REPLACE, "i")}, "I agree."),
        ("I'm agree.", {"'m": (Action.DELETE, "")}, "I agree."),
        ("It depends of you.", {"of": (Action.REPLACE, UNKNOWN)}, "It depends of you."),
    ],
)
def test_a_change_fits_its_sentence(text, proposals, corrected):
    checked = check(text, proposing(proposals))
    assert checked.corrected == corrected and len(checked.findings) == 1


def test_a_change_to_a_change_is_one_finding():
    checked = check("He goed home.", proposing({"goed": (Form.BASE, ""), "go": (Action.REPLACE, "went")}))
    assert checked.findings == (Finding(Pattern.GRAMMAR, "goed", "went"),)


def test_the_cards_own_words_are_not_corrected():
    tagger = proposing({"by": (Action.REPLACE, "on")})
    assert check("Send it by Friday.", tagger).corrected == "Send it on Friday."
    assert check("Send it by Friday.", tagger, ["Mail it by Friday."]).findings == ()


@given(st.text(max_size=80))
def test_with_nothing_found_any_text_comes_back_as_typed(text):
    checked = check(text, proposing({}))
    assert checked.findings or checked.corrected == text


@given(st.sampled_from(SENTENCES), st.randoms(use_true_random=False))
def test_whatever_is_proposed_a_change_is_never_silent(text, random):
    def guesses(tags):
        filler = random.choice(["a", "to", "'s", "have been", UNKNOWN])
        guess = Guess(random.choice(tags[1:]), random.random(), random.choice(PATTERNS), filler)
        return [guess] if random.random() < 0.2 else []

    checked = check(
        text, lambda words: ([guesses(WORD_TAGS) for _ in words], [guesses(GAP_TAGS) for _ in ("", *words)])
    )
    assert checked.findings or checked.corrected == text
    assert checked.corrected.strip() and "  " not in checked.corrected


@given(st.sampled_from(SENTENCES))
def test_a_sentence_is_put_together_as_it_was_taken_apart(text):
    assert editing.applied(spaced(text), []) == text


def test_rules_find_nothing_in_the_starter_cards():
    assert [text for text in SENTENCES if check(text, None).findings] == []


@pytest.mark.parametrize(
    ("text", "corrected"),
    [
        ("I recieved a email.", "I received an email."),
        ("Becuase it takes a hour.", "Because it takes an hour."),
        ("It is an useful and an unique tool.", "It is a useful and a unique tool."),
        ("That is a unusual and a urgent case.", "That is an unusual and an urgent case."),
    ],
)
def test_spelling_and_a_or_an_need_no_model(text, corrected):
    assert check(text, None).corrected == corrected


@pytest.mark.parametrize(
    "text",
    [
        "Eugina and Xiaoming moved the repo to Kubernetes.",
        "We organised it, and cancelled the retro.",
        "Plan A offers an sla, and plan a is cheaper.",
        "I have a plan my team likes.",
        "I have a plan the users like.",
        "We had a review the next day.",
        "It was a one-off for a European client.",
    ],
)
def test_names_jargon_letters_and_british_spelling_are_left_alone(text):
    assert check(text, proposing({})).findings == ()


@pytest.mark.parametrize(
    ("word", "form", "made"),
    [
        ("send", Form.PAST, "sent"),
        ("wrote", Form.PARTICIPLE, "written"),
        ("buyed", Form.PAST, "bought"),
        ("plan", Form.ING, "planning"),
        ("person", Form.SINGULAR, None),
        ("companies", Form.SINGULAR, "company"),
        ("good", Form.COMPARATIVE, "better"),
        ("quick", Form.ADVERB, "quickly"),
    ],
)
def test_a_word_takes_the_form_that_its_tag_names(word, form, made):
    assert inflect(word, form) == made


@pytest.mark.parametrize(
    ("card", "answer", "differs"),
    [
        ("会议提前了。", "会议推迟了。", True),
        ("我们下周交付。", "我们上周交付。", True),
        ("别忘了带电脑。", "记得带电脑。", False),
        ("会开了半小时。", "会开了30分钟。", False),
        ("会开了半小时。", "会开了40分钟。", True),
        ("他们俩都同意。", "他们两个人都同意。", False),
    ],
)
def test_chinese_facts_are_compared_by_value(card, answer, differs):
    assert chinese_facts.contradicts(card, answer) == differs


@pytest.mark.parametrize("text", ["Please have a try the new tool.", "let me take a check your file"])
def test_a_verb_made_a_noun_takes_no_object(text):
    assert check(text, proposing({})).errors == ("preposition",)


@pytest.mark.parametrize(
    ("card", "answer", "read_as"),
    [
        ("We called off the demo.", "We cancelled the demo.", "We called off the demo."),
        ("The vendors need more time.", "Our suppliers require a week.", "Our vendors need a week."),
        ("Move the demo up to May.", "Postpone the demo to May.", "Postpone the demo to May."),
        ("Let's delay the launch.", "Let's bring forward the launch.", "Let's bring forward the launch."),
    ],
)
def test_a_workplace_synonym_is_read_as_the_cards_term(card, answer, read_as):
    assert in_the_cards_terms(answer, card) == read_as


@given(st.sampled_from(SENTENCES))
def test_a_card_is_already_in_its_own_terms(text):
    assert in_the_cards_terms(text, text) == text


def test_another_question_or_swapped_roles_are_noticed():
    assert chinese_facts.asks_another_thing("你为什么要走？", "你什么时候走？")
    assert not chinese_facts.asks_another_thing("你几点到？", "你什么时候能到？")
    assert chinese_facts.has_swapped_roles("我们欠客户一份报告。", "客户欠我们一份报告。")
    assert not chinese_facts.has_swapped_roles("我们说服了客户。", "客户被我们说服了。")
