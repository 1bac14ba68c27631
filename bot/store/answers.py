"""The answer log. Rows are only ever added."""

from dataclasses import dataclass, fields, replace

from bot.store.session import Session, columns


@dataclass(frozen=True)
class Answer:
    submission: str
    learner_id: int
    attempt_id: int
    overrides: int | None
    at: float
    day: str
    zone: str
    reply: str
    reading: str
    feedback: str
    mistake: str | None
    credit: float
    worth: float
    xp: int = 0
    practice_xp: int = 0
    lab_gain: float = 0.0
    id: int = 0

    @property
    def score(self) -> float:
        return self.credit * self.worth


_SELECT = f"SELECT {columns(Answer, 'answers')} FROM answers"
_WRITTEN = [field.name for field in fields(Answer) if field.name != "id"]
_INSERT = (
    f"INSERT INTO answers ({', '.join(_WRITTEN)})"
    f" VALUES ({', '.join('?' * len(_WRITTEN))}) RETURNING id"
)


async def append(tx: Session, answer: Answer) -> Answer:
    return replace(answer, id=await tx.value(_INSERT, *(getattr(answer, n) for n in _WRITTEN)))


async def get(session: Session, answer_id: int) -> Answer:
    return await session.one(Answer, f"{_SELECT} WHERE id = ?", answer_id)


async def owned(session: Session, learner_id: int, answer_id: int) -> Answer | None:
    sql = f"{_SELECT} WHERE id = ? AND learner_id = ?"
    return await session.first(Answer, sql, answer_id, learner_id)


async def by_submission(session: Session, learner_id: int, submission: str) -> Answer | None:
    sql = f"{_SELECT} WHERE learner_id = ? AND submission = ?"
    return await session.first(Answer, sql, learner_id, submission)


async def latest(session: Session, learner_id: int) -> Answer | None:
    sql = f"{_SELECT} WHERE id = (SELECT max(id) FROM answers WHERE learner_id = ?)"
    return await session.first(Answer, sql, learner_id)


async def of_attempt(session: Session, attempt_id: int) -> list[Answer]:
    return await session.all(Answer, f"{_SELECT} WHERE attempt_id = ? ORDER BY id", attempt_id)


async def of_learner(session: Session, learner_id: int) -> list[Answer]:
    return await session.all(Answer, f"{_SELECT} WHERE learner_id = ? ORDER BY id", learner_id)


async def practice_xp(session: Session, learner_id: int, day: str) -> int:
    sql = (
        "SELECT total(practice_xp) FROM answers"
        " WHERE learner_id = ? AND day = ? AND practice_xp > 0"
    )
    return int(await session.value(sql, learner_id, day))
