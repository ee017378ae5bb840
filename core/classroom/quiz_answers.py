"""A pupil's answers on their class's deck, entered in its markbook as they are logged."""

from dataclasses import replace

import sqlalchemy as sa

from core.cards.model import Card, Direction
from core.cards.store import cards
from core.classroom import items, markbook, scoring, standings
from core.classroom.beliefs import Noise
from core.classroom.profile import SCORES
from core.classroom.store import Pupil, Response, given_by, pupils, responses
from core.days import DAY_STARTS, instant_on
from core.db.engine import Tx
from core.db.prepared import Prepared
from core.groups.store import groups
from core.language.verdicts import Verdict
from core.marking import prompts
from core.marking.mark import mark_given
from core.marking.prompts import Ask, Prompt
from core.review.model import Progress, Review, StudyCard
from core.review.store import find_card
from core.slips import filing

_IN_CLASSES_ON_THE_CARD = Prepared(
    sa.select(pupils.table)
    .join(groups.table)
    .join(cards.table, cards.c.deck_id == groups.c.deck_id)
    .where(pupils.c.learner_id == sa.bindparam("learner"), cards.c.id == sa.bindparam("card"))
)


def _prompt_of(card: Card, review: Review) -> Prompt:
    """From the deck's own card: a pupil's edits to it are theirs."""
    ask = Ask(review.prompt) if review.prompt in list(Ask) else Ask.RECALL
    return prompts.build(StudyCard(card, Progress(0, card.id), direction=Direction.BOTH), ask)


def _as_marked(response: Response, pupil: Pupil, card: Card, review: Review) -> Response:
    is_own_english = review.prompt in filing.OWN_ENGLISH and card.text_language == "en"
    may_have_slips = pupil.shows_quiz_words and is_own_english and review.verdict != Verdict.CORRECT
    grade = mark_given(_prompt_of(card, review), review).grade if may_have_slips else None
    return replace(
        response,
        review_id=review.id,
        answer=review.answer if pupil.shows_quiz_words else "",
        auto_score=SCORES.get(review.verdict, 0.5),
        doubtful=review.verdict == Verdict.UNSURE,
        is_self_marked=bool(review.rating or review.vouched),
        slips=scoring.errors_in(review.answer, grade) if grade else (),
    )


def _add(tx: Tx, pupil: Pupil, card: Card, review: Review) -> None:
    prompt = _prompt_of(card, review)
    key = f"t{card.id}"
    that_day = responses.c.at >= instant_on(review.day, DAY_STARTS, review.zone)
    earlier = (responses.c.item == key, responses.c.review_id != "", ~responses.c.doubtful)
    asked = Response(
        id=0,
        learner_id=pupil.learner_id,
        group_id=pupil.group_id,
        item=key,
        concepts=items.concepts_of(card),
        at=max(review.at, pupil.joined_at),  # Telegram's times are whole seconds.
        question="\n".join(filter(None, (prompt.cue or "🔊", prompt.frame))),
        answer="",
        auto_score=0,
        guess=Noise().guess,
        right_answer=prompt.accepted[0],
        is_copy=True,
        is_repeat=bool(responses.count(tx, *given_by(pupil), that_day, *earlier)),
    )
    markbook.enter(tx, _as_marked(asked, pupil, card, review))


def _correct(tx: Tx, pupil: Pupil, card: Card, review: Review) -> None:
    """Once the teacher has marked an answer, the pupil cannot change it or take it back."""
    replaced = (responses.c.at >= review.at, responses.c.review_id == review.replaces)
    entered = responses.first(tx, *given_by(pupil), *replaced, responses.c.teacher_score.is_(None))
    if entered is None:
        return
    if review.undone:
        responses.remove(tx, entered.id)
    else:
        responses.put(tx, _as_marked(entered, pupil, card, review))
    standings.recount(tx, pupil.group_id, pupil.learner_id)


def enter(tx: Tx, review: Review) -> None:
    """For someone who is no pupil, it costs one look-up."""
    places = pupils.fetch(tx, _IN_CLASSES_ON_THE_CARD, learner=review.learner_id, card=review.card_id)
    theirs = find_card(tx, review.learner_id, review.card_id) if places else None
    if theirs is None or theirs.card.private:
        return
    card = cards.require(tx, review.card_id)
    for pupil in places:
        if review.replaces:
            _correct(tx, pupil, card, review)
        else:
            _add(tx, pupil, card, review)
