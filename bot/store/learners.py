"""People: a user's private settings, and their place in each community."""

import json
from collections.abc import Collection
from dataclasses import dataclass, fields
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from bot.store import communities
from bot.store.communities import PERSONAL, Community
from bot.store.session import Session, assignments
from bot.text import Lang, language_of

REMINDERS_AT_ONCE = 20  # Discord blocks a bot that opens many DMs quickly


@dataclass(frozen=True)
class Learner:
    id: int
    community_id: int
    user_id: int
    name: str
    hidden: bool
    current_attempt_id: int | None
    external_id: str
    locale: str | None
    language: Lang | None
    profile_zone: str | None
    zone: str | None
    remind_minute: int | None
    latest_community_id: int | None


class Member(NamedTuple):
    """A learner with their community, whose language and zone stand in for missing ones."""

    learner: Learner
    community: Community

    @property
    def lang(self) -> Lang:
        return self.learner.language or language_of(self.learner.locale) or self.community.lang

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.learner.zone or self.learner.profile_zone or self.community.zone)


_WIDTH = len(fields(Learner))
_SELECT = f"""
    SELECT learners.id, community_id, user_id, learners.name, hidden, current_attempt_id,
        users.external_id, users.locale, users.language, profile_zone, users.zone, remind_minute,
        latest_community_id, {communities.COLUMNS}
    FROM users
    JOIN learners ON user_id = users.id
    JOIN communities ON communities.id = community_id"""
_OF_USER = f"{_SELECT} WHERE users.platform = ?1 AND users.external_id = ?2"


def _member(*row: Any) -> Member:
    return Member(Learner(*row[:_WIDTH]), Community(*row[_WIDTH:]))


async def get(session: Session, learner_id: int) -> Member:
    return await session.one(_member, f"{_SELECT} WHERE learners.id = ?", learner_id)


async def find(session: Session, platform: str, user: str, community: str) -> Member | None:
    sql = f"{_OF_USER} AND communities.platform = ?1 AND communities.external_id = ?3"
    return await session.first(_member, sql, platform, user, community)


async def memberships(session: Session, platform: str, user: str) -> list[Member]:
    """A user's communities that still have the bot, the one they used last first."""
    sql = f"{_OF_USER} AND removed_at IS NULL ORDER BY community_id = latest_community_id DESC"
    return await session.all(_member, sql, platform, user)


class Sighting(NamedTuple):
    """What a platform says of a user and a community. An empty field keeps the stored one."""

    platform: str
    community: str
    community_name: str
    community_locale: str | None
    user: str
    name: str
    locale: str | None
    profile_zone: str | None


async def enrol(tx: Session, seen: Sighting) -> Member:
    """Create or refresh the community, the user and the learner."""
    community_id = await tx.value(
        """INSERT INTO communities (platform, external_id, name, locale) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT DO UPDATE SET name = iif(?3 = '', name, ?3), locale = coalesce(?4, locale)
        RETURNING id""",
        *(seen.platform, seen.community, seen.community_name, seen.community_locale),
    )
    user_id = await tx.value(
        """INSERT INTO users (platform, external_id, locale, profile_zone, latest_community_id)
        VALUES (?1, ?2, ?3, ?4, ?5)
        ON CONFLICT DO UPDATE SET locale = coalesce(?3, locale),
            profile_zone = coalesce(?4, profile_zone), latest_community_id = ?5
        RETURNING id""",
        *(seen.platform, seen.user, seen.locale, seen.profile_zone, community_id),
    )
    learner_id = await tx.value(
        "SELECT id FROM learners WHERE user_id = ? AND community_id = ?", user_id, community_id
    )
    if learner_id is None and (
        alone := await find(tx, seen.platform, seen.user, PERSONAL + seen.user)
    ):
        await _move(tx, alone, community_id)
    learner_id = await tx.value(
        """INSERT INTO learners (community_id, user_id, name) VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE SET name = iif(?3 = '', name, ?3) RETURNING id""",
        *(community_id, user_id, seen.name),
    )
    return await get(tx, learner_id)


async def _move(tx: Session, member: Member, community_id: int) -> None:
    """Take what someone did alone, by DM, into the first community that they join."""
    learner_id, personal_id = member.learner.id, member.community.id
    await tx.run("UPDATE learners SET community_id = ? WHERE id = ?", community_id, learner_id)
    await tx.run(
        "UPDATE totals SET community_id = ? WHERE learner_id = ?", community_id, learner_id
    )
    sql = "UPDATE OR IGNORE definitions SET community_id = ? WHERE community_id = ?"
    await tx.run(sql, community_id, personal_id)
    await tx.run("DELETE FROM communities WHERE id = ?", personal_id)


async def update_user(tx: Session, user_id: int, **changes: Any) -> None:
    sql = f"UPDATE users SET {assignments(changes)} WHERE id = ?"
    await tx.run(sql, *changes.values(), user_id)


async def set_current_attempt(tx: Session, learner_id: int, attempt_id: int) -> None:
    await tx.run("UPDATE learners SET current_attempt_id = ? WHERE id = ?", attempt_id, learner_id)


async def set_hidden(tx: Session, learner_id: int, hidden: bool) -> None:
    await tx.run("UPDATE learners SET hidden = ? WHERE id = ?", hidden, learner_id)
    await tx.run("UPDATE totals SET hidden = ? WHERE learner_id = ?", hidden, learner_id)


async def in_community(session: Session, community_id: int) -> list[Member]:
    return await session.all(_member, f"{_SELECT} WHERE community_id = ?", community_id)


async def due_a_reminder(session: Session, platforms: Collection[str], now: float) -> list[Member]:
    sql = f"""{_SELECT} WHERE remind_at <= ? AND community_id = latest_community_id
        AND removed_at IS NULL AND +users.{communities.ON_PLATFORMS} LIMIT {REMINDERS_AT_ONCE}"""
    return await session.all(_member, sql, now, json.dumps(list(platforms)))


async def stop_reminders(tx: Session, platform: str, user: str) -> None:
    await tx.run(
        "UPDATE users SET remind_minute = NULL, remind_at = NULL"
        " WHERE platform = ? AND external_id = ?",
        *(platform, user),
    )
