"""keep rehearsals, and the sounds that slip"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "rehearsals",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("learner_id", sa.Integer(), nullable=False),
        sa.Column("began_at", sa.Double(), nullable=False),
        sa.Column("touched_at", sa.Double(), nullable=False),
        sa.Column("scene", sa.Text(), nullable=False),
        sa.Column("brief", sa.Text(), nullable=False),
        sa.Column("beat", sa.Text(), nullable=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.Column("part", sa.String(32), nullable=False),
        sa.Column("stage", sa.String(32), nullable=False),
        sa.Column("is_harder", sa.Boolean(), nullable=False),
        sa.Column("hides_text", sa.Boolean(), nullable=False),
        sa.Column("improvises", sa.Boolean(), nullable=False),
        sa.Column("help", sa.Integer(), nullable=False),
        sa.Column("exchanges", sa.Text(), nullable=False),
        sa.Column("met", sa.Text(), nullable=False),
        sa.Column("shown", sa.Text(), nullable=False),
        sa.Column("fixes", sa.Text(), nullable=False),
        sa.Column("is_whole", sa.Boolean(), nullable=False),
        sa.Column("missed", sa.Text(), nullable=False),
        sa.Column("last_said", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["learner_id"], ["learners.id"], name=op.f("fk_rehearsals_learner_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_rehearsals")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("rehearsals", schema=None) as batch_op:
        batch_op.create_index("ix_rehearsals_began_at", ["began_at"], unique=False)
        batch_op.create_index("ix_rehearsals_learner_id_began_at", ["learner_id", "began_at"], unique=False)

    op.create_table(
        "duets",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("lead_id", sa.Integer(), nullable=False),
        sa.Column("counterpart_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["counterpart_id"], ["rehearsals.id"], name=op.f("fk_duets_counterpart_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_duets_group_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["lead_id"], ["rehearsals.id"], name=op.f("fk_duets_lead_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_duets")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("duets", schema=None) as batch_op:
        batch_op.create_index("ix_duets_counterpart_id", ["counterpart_id"], unique=False)
        batch_op.create_index("ix_duets_group_id", ["group_id"], unique=False)
        batch_op.create_index("ix_duets_lead_id", ["lead_id"], unique=False)

    with op.batch_alter_table("homework", schema=None) as batch_op:
        batch_op.add_column(sa.Column("scene", sa.Text(), nullable=False, server_default=""))

    with op.batch_alter_table("pronunciations", schema=None) as batch_op:
        batch_op.add_column(sa.Column("sounds", sa.Text(), nullable=False, server_default="[]"))
        batch_op.add_column(sa.Column("slips", sa.Text(), nullable=False, server_default="[]"))
