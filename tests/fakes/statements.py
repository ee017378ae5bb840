"""SQLAlchemy compiles a statement once for each engine, and nearly every test has a new engine."""

import sqlalchemy as sa
from sqlalchemy.util import LRUCache


class _ForAllEngines:
    """A key begins with its engine's own dialect, for which the dialect's class stands in."""

    def __init__(self):
        self._compiled = LRUCache(2000)

    def get(self, key):
        return self._compiled.get((type(key[0]), *key[1:]))

    def __setitem__(self, key, compiled):
        self._compiled[type(key[0]), *key[1:]] = compiled


def share_compiled_statements():
    cache = _ForAllEngines()

    @sa.event.listens_for(sa.Engine, "engine_connect")
    def use_it(connection):
        connection.execution_options(compiled_cache=cache)
