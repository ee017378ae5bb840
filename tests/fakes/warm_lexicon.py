"""Imported by a fork server, so that its children start with the word lists loaded."""

from core.grading import lexicon

lexicon.warm_up()
