"""Where a fight's prompts and cards are in its channel."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("fights", sa.Column("prompts", sa.Text(), nullable=True))
    op.create_table(
        "cards",
        sa.Column("fight_id", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["fight_id"], ["fights.id"], name=op.f("fk_cards_fight_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("fight_id", "version", name=op.f("pk_cards")),
    )
