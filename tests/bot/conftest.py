from tests.fakes.classroom import console, member, teacher  # noqa: F401  Fixtures.
