import core  # noqa: F401  It keeps the names of earlier releases working.
