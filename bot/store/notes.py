"""What a button stands for, when that is too long for its id."""

from bot.store.session import Session


async def save(tx: Session, learner_id: int, body: str) -> int:
    """Keep a text for as long as its learner is kept, and return its id."""
    note_id: int = await tx.value(
        "INSERT INTO notes (learner_id, body) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET body = body RETURNING id",
        *(learner_id, body),
    )
    return note_id


async def load(session: Session, community_id: int, note_id: int) -> str | None:
    """A note by anyone in this community, since a public card's buttons are for everyone."""
    body: str | None = await session.value(
        "SELECT body FROM notes JOIN learners ON learners.id = learner_id"
        " WHERE notes.id = ? AND community_id = ?",
        *(note_id, community_id),
    )
    return body
