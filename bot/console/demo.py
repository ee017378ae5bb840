"""A simulated class, for trying the console out. Nobody in it is real."""

import random

from bot.services import Services
from bot.wording import wording
from core.cards import starter
from core.cards.starter_map import PREREQUISITES
from core.classroom import items, scoring, teaching
from core.classroom.store import Format, Pupil, Question, Response, classes, pupils, questions, responses
from core.db.engine import Tx
from core.groups import membership
from core.groups.store import Group, groups
from core.learners import store
from core.learners.model import Learner

PUPILS = 18
_OPEN = "Write to a client: the delivery will be two days late."
_RUBRIC = ("apologises: sorry / apologise", "gives the delay: two days", "offers help: let me know / contact")
_WRITTEN = (
    "Please excuse us, the goods will come two days late.",
    "The delivery is delayed until Friday. Call me any time.",
)


def _seed(tx: Tx, language: str) -> Learner:
    t, chance = wording(language), random.Random(9)
    teacher = store.register(tx, "terminal:local", t("demo-teacher"), language)
    group = groups.add(
        tx,
        Group(
            0,
            "terminal:#demo",
            t("demo-class"),
            language,
            "UTC",
            starter.install(tx).id,
            teacher.home,
            tx.now,
            is_open=True,
        ),
    )
    teaching.open_class(tx, group, teacher)
    essay = questions.add(tx, Question(0, group.id, Format.OPEN, _OPEN, _RUBRIC, ("status update",), 3))
    difficulty = {name: chance.uniform(0.05, 0.6) for name in PREREQUISITES}
    for number in range(1, PUPILS + 1):
        learner = store.register(tx, f"simulated:{number}", t("demo-pupil", number=number), language)
        membership.join(tx, group, learner, learner.name)
        pupils.add(
            tx,
            Pupil(
                group.id,
                learner.id,
                tx.now - 30 * 86400,
                "A" if number <= 8 else "B" if number <= 15 else "C",
            ),
        )
        ability = chance.uniform(0.3, 0.9)
        knows = {name: ability + chance.gauss(0, 0.2) > hardness for name, hardness in difficulty.items()}
        for days_ago in (14, 2):
            for item in chance.sample(list(items.starter_items().values()), 26):
                right = chance.random() < (0.92 if knows[item.concepts[0]] else 0.25)
                said = item.question.answers[0] if right else chance.choice(item.question.answers[1:])
                responses.add(
                    tx,
                    Response(
                        0,
                        learner.id,
                        group.id,
                        item.key,
                        item.concepts,
                        tx.now - 86400 * days_ago,
                        item.question.text,
                        said,
                        right,
                        0.25,
                    ),
                )
            knows = {name: known or chance.random() < 0.2 for name, known in knows.items()}
        for written in _WRITTEN[number - 1 : number]:
            mark = scoring.by_rules(items.Item(f"q{essay.id}", essay), written)
            responses.add(
                tx,
                Response(
                    0,
                    learner.id,
                    group.id,
                    f"q{essay.id}",
                    essay.concepts,
                    tx.now,
                    _OPEN,
                    written,
                    mark.score,
                    0.15,
                    mark.doubtful,
                ),
            )
    return teacher


async def simulate_class(services: Services, language: str) -> Learner:
    teacher = await services.db.run(_seed, language)
    [class_] = await services.db.run(classes.where)
    await teaching.refit(services.db, class_.group_id)
    return teacher
