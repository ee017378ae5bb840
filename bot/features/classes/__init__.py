"""Tests, homework, the learning path, and a teacher's class."""

from bot.features.classes import (
    answering,
    digest,
    homework,
    joining,
    marks,
    own_work,
    path,
    placement,
    profile,
    sitting,
    teacher,
)
from bot.routing.routes import Feature
from core.classroom import quiz_answers
from core.review import log

feature = Feature(
    sitting.routes,
    answering.routes,
    placement.routes,
    homework.routes,
    teacher.routes,
    profile.routes,
    path.routes,
    own_work.routes,
    marks.routes,
    joining.routes,
    digest.routes,
)

log.watchers.append(quiz_answers.enter)
