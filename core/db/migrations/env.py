"""Alembic's entry point. The caller supplies the connection and owns the transaction."""

from typing import Any, Literal

import sqlalchemy as sa
from alembic import context

from core.db.records import Json, Text, metadata


def render(kind: str, item: Any, _context: Any) -> str | Literal[False]:
    # A migration must not import application types, which go on changing.
    if kind == "type" and isinstance(item, Json | Text):
        return "sa.Text()"
    if kind == "type" and isinstance(item, sa.Enum):
        return f"sa.String({item.length})"
    return False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
    render_item=render,
)
context.run_migrations()
