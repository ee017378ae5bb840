"""Every feature. Where several could take an event, or run at one time of day, the earlier goes first."""

from bot.features import (
    account,
    cards,
    care,
    classes,
    groups,
    memory,
    models,
    plan,
    skills,
    speaking,
    study,
    tutor,
    writing,
)
from bot.routing.routes import CATALOGUE

__all__ = ["CATALOGUE", "FEATURES"]

FEATURES = (
    skills.feature,
    models.feature,
    care.feature,
    study.feature,
    speaking.feature,
    writing.feature,
    groups.feature,
    tutor.feature,
    cards.feature,
    classes.feature,
    plan.feature,
    memory.feature,
    account.feature,
)

CATALOGUE.include(*FEATURES)
