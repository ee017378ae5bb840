"""keep words, chapters and what an import changed"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "import_receipts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("learner_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("traces", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["learner_id"], ["learners.id"], name=op.f("fk_import_receipts_learner_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_import_receipts")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("import_receipts", schema=None) as batch_op:
        batch_op.create_index("ix_import_receipts_learner_id", ["learner_id"], unique=False)

    op.create_table(
        "syllabus_tasks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("learner_id", sa.Integer(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("is_estimated", sa.Boolean(), nullable=False),
        sa.Column("spent", sa.Integer(), nullable=False),
        sa.Column("is_ticked", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["learner_id"], ["learners.id"], name=op.f("fk_syllabus_tasks_learner_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_syllabus_tasks")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("syllabus_tasks", schema=None) as batch_op:
        batch_op.create_index("ix_syllabus_tasks_learner_id", ["learner_id"], unique=False)

    op.create_table(
        "word_rounds",
        sa.Column("learner_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("steps", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("touched_at", sa.Double(), nullable=False),
        sa.Column("screen", sa.Integer(), nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("right", sa.Text(), nullable=False),
        sa.Column("spelt", sa.Text(), nullable=False),
        sa.Column("missed", sa.Text(), nullable=False),
        sa.Column("known", sa.Text(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("is_paused", sa.Boolean(), nullable=False),
        sa.Column("outbox_id", sa.Integer(), nullable=False),
        sa.Column("notes_below", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["learner_id"], ["learners.id"], name=op.f("fk_word_rounds_learner_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("learner_id", name=op.f("pk_word_rounds")),
        sqlite_autoincrement=False,
    )
    # Not in a batch, which would build the table anew and forget the last id that it gave out.
    op.add_column("cards", sa.Column("reading", sa.Text(), nullable=False, server_default=""))
    op.add_column("cards", sa.Column("full_meaning", sa.Text(), nullable=False, server_default=""))
    op.add_column("cards", sa.Column("solution", sa.Text(), nullable=False, server_default=""))
    op.add_column("cards", sa.Column("one_way", sa.Boolean(), nullable=False, server_default=sa.false()))

    op.add_column("plans", sa.Column("focus_counted", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("plans", sa.Column("timing", sa.Text(), nullable=False, server_default=""))

    op.add_column("subscriptions", sa.Column("manner", sa.String(32), nullable=False, server_default="usual"))
    op.add_column(
        "subscriptions", sa.Column("direction", sa.String(32), nullable=False, server_default="usual")
    )
