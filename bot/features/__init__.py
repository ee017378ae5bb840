"""Every feature. Where several could take an event, or run at one time of day, the earlier goes first."""

from importlib import import_module

from bot.routing import forms
from bot.routing.routes import CATALOGUE

__all__ = ["CATALOGUE", "FEATURES"]

FEATURES = (
    "skills",
    "models",
    "care",
    "slips",
    "words",
    "study",
    "speaking",
    "writing",
    "groups",
    "scenes",
    "work",
    "tutor",
    "cards",
    "classes",
    "plan",
    "memory",
    "home",
    "account",
)

CATALOGUE.include(forms.routes, *(import_module(f"{__name__}.{folder}").feature for folder in FEATURES))
