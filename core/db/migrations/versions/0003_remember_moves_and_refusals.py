"""Remember a group's moves and refusals"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    with op.batch_alter_table("groups", schema=None) as batch_op:
        batch_op.add_column(sa.Column("former_chat", sa.Text(), nullable=False, server_default=""))
        batch_op.add_column(sa.Column("refusal", sa.Text(), nullable=False, server_default=""))
        batch_op.add_column(sa.Column("refused_at", sa.Double(), nullable=False, server_default="0"))
