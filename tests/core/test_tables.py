"""The archive, linking and erasing cover every table, or the table says why not."""

from dataclasses import fields

import bot.running.wiring  # noqa: F401  Importing the application declares every table.
from core.accounts.archive.model import Archive, ArchivedCard, ArchivedDeck
from core.db.archiving import Archived, ArchivedWithin, LeftOut
from core.db.records import declared_tables

TABLES = {records.table.name: records for records in declared_tables()}


def parents_of(table):
    return {key.column.table.name for key in table.foreign_keys}


def is_a_learners(table):
    return bool(parents_of(table) & {"learners", "cards"}) or "learner_id" in table.c


def test_every_table_of_a_learners_is_archived_or_says_why_not():
    theirs = {name: records.archive for name, records in TABLES.items() if is_a_learners(records.table)}
    assert {"reviews", "journal", "memories"} <= theirs.keys()
    assert [name for name, archive in theirs.items() if archive is None] == []
    assert all(archive.reason for archive in theirs.values() if isinstance(archive, LeftOut))


def test_what_a_table_says_of_the_archive_is_so():
    keys = {field.name for part in (Archive, ArchivedDeck, ArchivedCard) for field in fields(part)}
    for name, records in TABLES.items():
        if isinstance(records.archive, ArchivedWithin):
            assert records.archive.key.split(".")[-1] in keys, name
        elif isinstance(records.archive, Archived):
            assert {"learner_id", *records.archive.same_if} <= set(records.c.keys()), name


def test_a_learner_id_is_a_foreign_key_so_that_linking_and_erasing_find_it():
    columns = {name: records.c.learner_id for name, records in TABLES.items() if "learner_id" in records.c}
    loose = [name for name, column in columns.items() if not column.foreign_keys]
    assert loose == ["audit"]  # A line of it outlives the teacher who made the change.
