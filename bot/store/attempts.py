"""Attempts: one learner facing one variant of one question."""

from dataclasses import dataclass
from typing import Literal, Protocol

from bot.store.session import Session, columns

Mode = Literal["lab", "daily", "review", "round"]


class Asked(Protocol):
    """A question as it was put: its id, the digest of its definition, and its variant as JSON."""

    @property
    def question(self) -> str: ...
    @property
    def digest(self) -> str: ...
    @property
    def variant(self) -> str: ...


@dataclass(frozen=True)
class Attempt:
    id: int
    learner_id: int
    mode: Mode
    occasion: int
    question: str
    digest: str
    variant: str
    draft: str
    hinted: bool
    replies: int
    tries_used: int
    first_credit: float | None
    score: float
    closed: bool

    @property
    def lesson(self) -> str:
        return self.question.partition("/")[0]


_COLUMNS = columns(Attempt, "attempts")
_SELECT = f"SELECT {_COLUMNS} FROM attempts"


async def get(session: Session, attempt_id: int) -> Attempt:
    return await session.one(Attempt, f"{_SELECT} WHERE id = ?", attempt_id)


async def owned(session: Session, learner_id: int, attempt_id: int) -> Attempt | None:
    sql = f"{_SELECT} WHERE id = ? AND learner_id = ?"
    return await session.first(Attempt, sql, attempt_id, learner_id)


async def on_occasion(
    session: Session, learner_id: int, mode: Mode, occasion: int
) -> list[Attempt]:
    sql = f"{_SELECT} WHERE learner_id = ? AND mode = ? AND occasion = ?"
    return await session.all(Attempt, sql, learner_id, mode, occasion)


async def latest(session: Session, learner_id: int, mode: Mode) -> Attempt | None:
    sql = f"{_SELECT} WHERE learner_id = ? AND mode = ? ORDER BY occasion DESC LIMIT 1"
    return await session.first(Attempt, sql, learner_id, mode)


async def begin(tx: Session, learner_id: int, mode: Mode, occasion: int, asked: Asked) -> Attempt:
    """Start an attempt, or return the one that a double click started a moment ago."""
    return await tx.one(
        Attempt,
        f"""INSERT INTO attempts (learner_id, mode, occasion, question, digest, variant)
        VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET mode = mode RETURNING {_COLUMNS}""",
        *(learner_id, mode, occasion, asked.question, asked.digest, asked.variant),
    )


async def save(tx: Session, attempt: Attempt) -> None:
    await tx.run(
        """UPDATE attempts SET draft = ?, hinted = ?, replies = ?, tries_used = ?, first_credit = ?,
        score = ?, closed = ? WHERE id = ?""",
        *(attempt.draft, attempt.hinted, attempt.replies, attempt.tries_used, attempt.first_credit),
        *(attempt.score, attempt.closed, attempt.id),
    )


async def set_variant(tx: Session, attempt_id: int, variant: str) -> None:
    await tx.run("UPDATE attempts SET variant = ? WHERE id = ?", variant, attempt_id)
