from tests.fakes.browser import desk  # noqa: F401
from tests.fakes.classroom import console, member, teacher  # noqa: F401  Fixtures.
