"""Exporting and erasing what is stored about a person or a community."""

from typing import Any

from bot.store.session import Session

_THEIRS = "IN (SELECT id FROM learners WHERE user_id = ?)"
# A round's verdicts stay secret until its reveal, which is minutes away at most.
_REVEALED = """NOT IN (SELECT attempts.id FROM rounds
    JOIN round_questions ON round_id = rounds.id AND round_questions.position = rounds.position
    JOIN attempts ON mode = 'round' AND mode IN ('daily', 'round') AND occasion = round_questions.id
    WHERE asking)"""
_EXPORTS = {
    "user": "SELECT * FROM users WHERE id = ?",
    "memberships": """SELECT learners.*, communities.name AS community FROM learners
        JOIN communities ON communities.id = community_id WHERE user_id = ?""",
    "attempts": f"SELECT * FROM attempts WHERE learner_id {_THEIRS} AND id {_REVEALED}",
    "answers": f"""SELECT * FROM answers WHERE learner_id {_THEIRS} AND attempt_id {_REVEALED}
        ORDER BY id""",
    "appeals": f"""SELECT answer_id, note, made_at, decided_at, comment FROM appeals
        JOIN answers ON answers.id = answer_id WHERE learner_id {_THEIRS}""",
} | {
    table: f"SELECT * FROM {table} WHERE learner_id {_THEIRS}"
    for table in ("runs", "progress", "streaks", "activity", "totals", "notes")
}
# A variant holds its key, which the learner may still have to find.
_WITHHELD = {"variant"}


async def export_user(session: Session, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """Every row about one user, by table."""
    tables = {}
    for name, sql in _EXPORTS.items():
        rows = await session.records(sql, user_id)
        tables[name] = [{k: v for k, v in row.items() if k not in _WITHHELD} for row in rows]
    return tables


async def erase_user(tx: Session, platform: str, user: str, personal_community: str) -> None:
    await tx.run(
        """DELETE FROM outbox WHERE kind = 'user' AND recipient = ?
        AND community_id IN (SELECT id FROM communities WHERE platform = ?)""",
        *(user, platform),
    )
    await tx.run(
        """UPDATE communities SET teacher_ids = trim(replace(' ' || teacher_ids || ' ', ?1, ' '))
        WHERE platform = ?2 AND instr(' ' || teacher_ids || ' ', ?1)""",
        *(f" {user} ", platform),
    )
    await tx.run("DELETE FROM users WHERE platform = ? AND external_id = ?", platform, user)
    sql = "DELETE FROM communities WHERE platform = ? AND external_id = ?"
    await tx.run(sql, platform, personal_community)


async def erase_community(tx: Session, community_id: int) -> None:
    """Erase a community that is still removed, and the users who belonged to no other."""
    await tx.run("DELETE FROM communities WHERE id = ? AND removed_at IS NOT NULL", community_id)
    await tx.run("DELETE FROM users WHERE id NOT IN (SELECT user_id FROM learners)")
