import random
from dataclasses import replace
from datetime import date, timedelta

import pytest

from benchmarks.intervals import year
from core.cards import starter
from core.language import grammar
from core.language.normalise import language_of, readings
from core.language.verdicts import Verdict
from core.learners.model import Intervals
from core.marking.mark import mark
from core.marking.prompts import Ask, Prompt
from core.marking.readers import NO_READERS
from core.review import fitting, rules
from core.review.model import Progress, Review
from core.review.store import card_log, progress, reviews


def closer(card, answer):
    prompt = Prompt(Ask.RECALL, "", (card,), language_of(card))
    return mark(prompt, answer, load_readers=lambda _: NO_READERS)


@pytest.mark.parametrize(
    ("card", "answer", "same"),
    [
        ("Please turn off the projector.", "Turn off the projector, please.", True),
        ("We called off the meeting.", "We called the meeting off.", True),
        ("If it slips, we will cut scope.", "We will cut scope if it slips.", True),
        ("I think we should wait.", "I think that we should wait.", True),
        ("I like working here.", "I like to work here.", True),
        ("It depends on the client.", "On the client it depends.", False),
        ("Turn it off.", "Turn off it.", False),
        ("I would like to join.", "I would like joining.", False),
        ("你能给我发邮件吗？", "您可以给我发邮件吗", True),
        ("我同意这个计划。", "我赞成这个计划。", True),
        ("我通知了他。", "他通知了我。", False),
        ("价格很高。", "价格很低。", False),
        ("我同意。", "我不同意。", False),
    ],
)
def test_free_choices_need_no_model(card, answer, same):
    assert (closer(card, answer).verdict == "correct") == same


def test_good_english_has_no_faults():
    sentences = [text for card in starter.read() for text in (card.text, *card.alternatives)]
    assert [text for text in sentences if all(map(grammar.faults, readings(text)))] == []


def forgetful_log(cards=150):
    """Someone who forgets far faster than the default parameters expect."""
    chance, log = random.Random(1), []
    for card_id in range(1, cards + 1):
        day = date(2026, 1, 1) + timedelta(card_id)
        for number in range(6):
            day += timedelta(gap := chance.randint(1, 9))
            verdict = Verdict.CORRECT if chance.random() < 0.85**gap else Verdict.WRONG
            log.append(
                Review(
                    f"{card_id}.{number}",
                    1,
                    card_id,
                    day.toordinal(),
                    day,
                    "UTC",
                    rules.DEFAULT_FSRS,
                    "recall",
                    "",
                    verdict,
                )
            )
    return rules.standing(log)


async def test_parameters_are_fitted_at_night_and_the_log_still_replays(world, learner):
    await learner.say("/quiz")
    await learner.finish()
    await world.db.run(reviews.add_many, [replace(r, card_id=r.card_id + 20) for r in forgetful_log()])
    await world.db.run(
        progress.add_many,
        [Progress(1, n) for n in range(21, 171) if not await world.db.run(progress.get, 1, n)],
    )
    await world.wait_until("04:15")
    assert "fitted to your answers" in await learner.say("/settings")
    await world.wait(5 * 86400)
    await learner.say("/review")
    await learner.finish()
    state = (await learner.card("on track to finish")).progress
    assert state.weights and rules.replay(state, await world.db.run(card_log, 1, state.card_id)) == state


def test_a_fit_needs_enough_reviews_and_has_to_be_better():
    assert fitting.better_fit(forgetful_log(40), rules.DEFAULT_FSRS) is None
    # Parameters that have seen the latest answers are not beaten on them.
    log = forgetful_log()
    listed = fitting.histories(log, replace(rules.memory_model(rules.DEFAULT_FSRS), is_fitted=True))
    assert fitting.better_fit(log, rules.fitted_name(fitting.trained(listed[-150:] * 5, 60), False)) is None


async def test_retention_and_an_exam_bring_cards_forward(world, learner):
    await learner.say("/settings retention 70%")
    await learner.say("/quiz")
    await learner.finish()
    due = [state.due_day for state in await world.db.run(progress.where)]
    assert min(due) > date(2027, 3, 12) and len(set(due)) > 1
    await learner.say("/goal 2027-03-10")
    due = [state.due_day for state in await world.db.run(progress.where)]
    assert max(due) < date(2027, 3, 10) and len(set(due)) == 5


async def test_a_steady_learner_keeps_getting_new_cards():
    figures = await year(Intervals.FSRS, 200)
    assert figures["met in the last 90 days"] >= 60 and figures["most left over"] <= 40
