"""Keep corrections with their answers"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    with op.batch_alter_table("days", schema=None) as batch_op:
        batch_op.add_column(sa.Column("quizzed", sa.Boolean(), nullable=False, server_default=sa.false()))

    with op.batch_alter_table("progress", schema=None) as batch_op:
        batch_op.add_column(sa.Column("draft_sentence", sa.Text(), nullable=False, server_default=""))

    with op.batch_alter_table("reviews", schema=None) as batch_op:
        batch_op.add_column(sa.Column("corrected", sa.Text(), nullable=False, server_default=""))
        batch_op.add_column(sa.Column("findings", sa.Text(), nullable=False, server_default="[]"))
        batch_op.add_column(sa.Column("slip_days", sa.Integer(), nullable=False, server_default="0"))
