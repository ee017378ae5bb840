"""Tests, homework, the learning path, and a teacher's class."""

from bot.features.classes import answering, homework, path, placement, profile, sitting, teacher
from bot.routing.routes import Feature

feature = Feature(
    sitting.routes,
    answering.routes,
    placement.routes,
    homework.routes,
    teacher.routes,
    profile.routes,
    path.routes,
)
