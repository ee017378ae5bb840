"""index themes and keep receipts in parts"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    # Not in a batch, which would build the table anew and forget the last id that it gave out.
    op.add_column("import_receipts", sa.Column("part_of", sa.Integer(), nullable=False, server_default="0"))
    op.create_index("ix_cards_deck_id_theme_id", "cards", ["deck_id", "theme", "id"])
    op.create_index("ix_cards_deck_id_hand_added_at", "cards", ["deck_id", "hand_added_at"])
