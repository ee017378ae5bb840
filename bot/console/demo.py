"""A simulated class, named in the visitor's language."""

from bot.services import Services
from bot.wording import wording
from core.classroom import fitting
from core.classroom.demo import invent_class
from core.learners.model import Learner
from core.learners.store import register

PUPILS = 18


async def simulate_class(services: Services, language: str) -> Learner:
    t = wording(language)
    pupil_names = [t("demo-pupil", number=number) for number in range(1, PUPILS + 1)]
    teacher = await services.db.run(register, "terminal:local", t("demo-teacher"), language)
    group = await services.db.run(invent_class, teacher, t("demo-class"), pupil_names)
    await fitting.refit(services.db, group.id)
    return teacher
