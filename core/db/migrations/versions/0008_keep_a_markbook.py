"""keep a markbook"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_TEXT = (sa.Text(), "")
_LIST = (sa.Text(), "[]")
_NO = (sa.Boolean(), sa.false())
_COLUMNS: dict[str, dict[str, tuple[Any, Any]]] = {
    "classes": {
        "audit_after": (sa.Integer(), "0"),
        "pupil_code": _TEXT,
        "admits": _NO,
        "teacher_code": _TEXT,
        "teacher_code_until": (sa.Double(), "0"),
        "has_digest": (sa.Boolean(), sa.true()),
    },
    "homework": {
        "count": (sa.Integer(), "5"),
        "items": _LIST,
        "medium": (sa.String(32), "items"),
        "task": _TEXT,
        "rubric": _LIST,
        "set_at": (sa.Double(), "0"),
        "is_withdrawn": _NO,
    },
    "materials": {"paper": _LIST, "title": _TEXT},
    "pupils": {"given_name": _TEXT, "full_name": _TEXT, "shows_quiz_words": _NO},
    "questions": {"explanation": _TEXT},
    "responses": {
        "right_answer": _TEXT,
        "is_copy": _NO,
        "review_id": _TEXT,
        "is_repeat": _NO,
        "is_self_marked": _NO,
        "slips": _LIST,
        "points": _LIST,
        "comment": _TEXT,
        "is_untold": _NO,
    },
}
_HIDE_EARLIER_AUDIT = """
    UPDATE classes SET audit_after = (
        SELECT coalesce(max(id), 0) FROM audit
        WHERE audit.group_id = classes.group_id
            AND (action = 'close' OR audit.learner_id <> classes.teacher_id)
    )
"""
_QUIZ_ANSWERS = """
    SELECT r.id, r.card_id, r.at, r.day, r.prompt, r.verdict, r.rating, r.vouched,
        c.text, c.meaning, c.kind, c.concepts, c.theme
    FROM pupils p
    JOIN groups g ON g.id = p.group_id
    JOIN reviews r ON r.learner_id = p.learner_id AND r.at >= p.joined_at
    JOIN cards c ON c.id = r.card_id AND c.deck_id = g.deck_id
    LEFT JOIN progress s ON s.learner_id = r.learner_id AND s.card_id = r.card_id
    WHERE p.group_id = :group_id AND p.learner_id = :learner_id AND NOT r.undone AND NOT c.private
        AND coalesce(s.edits, '') NOT LIKE '%"private"_true%'
        AND NOT EXISTS (SELECT 1 FROM reviews later WHERE later.replaces = r.id)
    ORDER BY r.at, r.id
"""
_COPY = """
    INSERT INTO responses (
        learner_id, group_id, item, concepts, at, question, answer, auto_score, guess, doubtful,
        homework_id, right_answer, is_copy, review_id, is_repeat, is_self_marked
    ) VALUES (
        :learner_id, :group_id, :item, :concepts, :at, :question, '', :auto_score, 0.15, :doubtful,
        0, :right_answer, true, :review_id, :is_repeat, :is_self_marked
    )
"""


def upgrade() -> None:
    op.create_table(
        "co_teachers",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("learner_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_co_teachers_group_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["learner_id"], ["learners.id"], name=op.f("fk_co_teachers_learner_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("group_id", "learner_id", name=op.f("pk_co_teachers")),
        sqlite_autoincrement=False,
    )
    with op.batch_alter_table("co_teachers", schema=None) as batch_op:
        batch_op.create_index("ix_co_teachers_learner_id", ["learner_id"], unique=False)

    op.create_table(
        "former_pupils",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("learner_id", sa.Integer(), nullable=False),
        sa.Column("joined_at", sa.Double(), nullable=False),
        sa.Column("cohort", sa.Text(), nullable=False),
        sa.Column("ordered_step", sa.Text(), nullable=False),
        sa.Column("ordered_concept", sa.Text(), nullable=False),
        sa.Column("given_name", sa.Text(), nullable=False),
        sa.Column("full_name", sa.Text(), nullable=False),
        sa.Column("shows_quiz_words", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_former_pupils_group_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["learner_id"], ["learners.id"], name=op.f("fk_former_pupils_learner_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("group_id", "learner_id", name=op.f("pk_former_pupils")),
        sqlite_autoincrement=False,
    )
    with op.batch_alter_table("former_pupils", schema=None) as batch_op:
        batch_op.create_index("ix_former_pupils_learner_id", ["learner_id"], unique=False)

    op.create_table(
        "standings",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("learner_id", sa.Integer(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=True),
        sa.Column("mastery", sa.Text(), nullable=False),
        sa.Column("concepts", sa.Text(), nullable=False),
        sa.Column("days", sa.Text(), nullable=False),
        sa.Column("patterns", sa.Text(), nullable=False),
        sa.Column("marking", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_standings_group_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["learner_id"], ["learners.id"], name=op.f("fk_standings_learner_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("group_id", "learner_id", name=op.f("pk_standings")),
        sqlite_autoincrement=False,
    )
    with op.batch_alter_table("standings", schema=None) as batch_op:
        batch_op.create_index("ix_standings_learner_id", ["learner_id"], unique=False)

    op.create_table(
        "uploads",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("learner_id", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("contents", sa.String(32), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_uploads_group_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["learner_id"], ["learners.id"], name=op.f("fk_uploads_learner_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_uploads")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("uploads", schema=None) as batch_op:
        batch_op.create_index("ix_uploads_learner_id", ["learner_id"], unique=False)

    op.create_table(
        "homework_pieces",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("homework_id", sa.Integer(), nullable=False),
        sa.Column("learner_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("sound", sa.Integer(), nullable=True),
        sa.Column("audio", sa.LargeBinary(), nullable=True),
        sa.Column("media_type", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["homework_id"], ["homework.id"], name=op.f("fk_homework_pieces_homework_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["learner_id"], ["learners.id"], name=op.f("fk_homework_pieces_learner_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_homework_pieces")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("homework_pieces", schema=None) as batch_op:
        batch_op.create_index(
            "ix_homework_pieces_homework_id_learner_id", ["homework_id", "learner_id"], unique=False
        )
        batch_op.create_index("ix_homework_pieces_learner_id", ["learner_id"], unique=False)

    _add_columns()
    op.drop_index("ix_responses_group_id", "responses")
    for columns in (["at"], ["doubtful"], ["homework_id", "at"], ["learner_id", "at"]):
        op.create_index("_".join(["ix_responses_group_id", *columns]), "responses", ["group_id", *columns])
    op.execute(_HIDE_EARLIER_AUDIT)
    _size_homework()
    _copy_quiz_answers()


def _add_columns() -> None:
    """Not in a batch, which would build the table anew and forget the last id that it gave out."""
    for table, columns in _COLUMNS.items():
        for name, (kind, default) in columns.items():
            op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    op.add_column("sittings", sa.Column("shown", sa.Text(), nullable=True))


def _size_homework() -> None:
    """So that a late joiner gets as much as the others."""
    connection = op.get_bind()
    longest: dict[int, str] = {}
    for homework_id, items in connection.execute(sa.text("SELECT homework_id, items FROM assignments")):
        longest[homework_id] = max(
            longest.get(homework_id, "[]"), items, key=lambda keys: len(json.loads(keys))
        )
    sizing = sa.text(
        "UPDATE homework SET count = :count,"
        " items = CASE WHEN scene = '' THEN '[]' ELSE :items END WHERE id = :id"
    )
    for homework_id, items in longest.items():
        connection.execute(sizing, {"id": homework_id, "count": len(json.loads(items)), "items": items})


def _copy_quiz_answers() -> None:
    """Without their words: these pupils were told that a teacher sees results alone."""
    connection = op.get_bind()
    for pupil in connection.execute(sa.text("SELECT group_id, learner_id FROM pupils")).mappings().all():
        answered = set()
        copies = []
        for review in connection.execute(sa.text(_QUIZ_ANSWERS), dict(pupil)).all():
            is_text_shown = bool(review.kind) or review.prompt == "meaning"
            concepts = json.loads(review.concepts) or list(filter(None, [review.theme]))
            copy = {
                "item": f"t{review.card_id}",
                "concepts": json.dumps(concepts, ensure_ascii=False, separators=(",", ":")),
                "at": review.at,
                "question": review.text if is_text_shown else review.meaning,
                "right_answer": review.meaning if is_text_shown else review.text,
                "auto_score": {"correct": 1.0, "wrong": 0.0}.get(review.verdict, 0.5),
                "doubtful": review.verdict == "unsure",
                "review_id": review.id,
                "is_repeat": (review.card_id, review.day) in answered,
                "is_self_marked": bool(review.rating or review.vouched),
            }
            copies.append(copy | dict(pupil))
            if review.verdict != "unsure":
                answered.add((review.card_id, review.day))
        if copies:
            connection.execute(sa.text(_COPY), copies)
