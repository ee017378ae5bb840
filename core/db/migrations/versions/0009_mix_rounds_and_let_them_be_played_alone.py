"""mix rounds and let them be played alone"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "round_recordings",
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("sound", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["round_id"], ["rounds.id"], name=op.f("fk_round_recordings_round_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("round_id", "position", name=op.f("pk_round_recordings")),
        sqlite_autoincrement=False,
    )
    # Not in a batch, which would build the table anew and forget the last id that it gave out.
    op.add_column("groups", sa.Column("kinds_off", sa.Text(), nullable=False, server_default="[]"))
    op.add_column("groups", sa.Column("round_length", sa.Integer(), nullable=False, server_default="6"))
    op.add_column("groups", sa.Column("round_seconds", sa.Integer(), nullable=False, server_default="45"))
    op.add_column("groups", sa.Column("reminder_day", sa.Date(), nullable=True))

    op.add_column(
        "round_answers", sa.Column("effort", sa.String(32), nullable=False, server_default="related")
    )
    op.add_column(
        "round_answers", sa.Column("counts", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    op.add_column(
        "round_answers", sa.Column("is_alone", sa.Boolean(), nullable=False, server_default=sa.false())
    )

    op.add_column("rounds", sa.Column("questions", sa.Text(), nullable=False, server_default="[]"))
    op.add_column("rounds", sa.Column("seconds", sa.Integer(), nullable=False, server_default="45"))
    op.add_column("rounds", sa.Column("is_live", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("rounds", sa.Column("message_id", sa.Text(), nullable=False, server_default=""))
    op.add_column("rounds", sa.Column("sound_outbox_id", sa.Integer(), nullable=False, server_default="0"))
