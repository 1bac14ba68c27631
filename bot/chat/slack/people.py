"""Users' profiles, which no command or click carries."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, replace

from cachetools import LRUCache, TTLCache
from slack_sdk.web.async_client import AsyncWebClient

from bot.chat.slack.api import FAILURES, cause

log = logging.getLogger(__name__)

MAX_USERS = 10_000
FRESH_SECONDS = 900
PATIENCE_SECONDS = 1.0  # a form has to open within three


@dataclass(frozen=True)
class Profile:
    """The blank one leaves whatever the study layer already knows as it is."""

    name: str = ""
    locale: str | None = None
    zone: str | None = None
    is_admin: bool = False


class People:
    def __init__(self, web: AsyncWebClient, team: str) -> None:
        self._web = web
        self._team = team
        self._profiles: TTLCache[str, Profile] = TTLCache(MAX_USERS, FRESH_SECONDS)
        self._lookups: dict[str, asyncio.Task[Profile | None]] = {}
        self._dms: LRUCache[str, str] = LRUCache(MAX_USERS)

    async def profile(self, user: str, *, fresh: bool) -> Profile:
        """Admin rights never come from the cache, so they end when Slack says that they do."""
        known = self._profiles.get(user)
        if known and not (fresh or known.is_admin):
            return known
        if user not in self._lookups:
            self._lookups[user] = asyncio.create_task(self._look_up(user))
        with suppress(TimeoutError):  # a slow lookup goes on, for the user's next request
            if found := await asyncio.wait_for(
                asyncio.shield(self._lookups[user]), PATIENCE_SECONDS
            ):
                return found
        return replace(known or Profile(), is_admin=False)

    async def dm(self, user: str) -> str:
        """The id of the conversation between the bot and a user."""
        if (channel := self._dms.get(user)) is None:
            opened = await self._web.conversations_open(users=user)
            channel = self._dms[user] = opened["channel"]["id"]
        return channel

    def note_dm(self, user: str, channel: str) -> None:
        self._dms[user] = channel

    def close(self) -> None:
        for lookup in self._lookups.values():
            lookup.cancel()

    async def _look_up(self, user: str) -> Profile | None:
        try:
            found = (await self._web.users_info(user=user, include_locale=True))["user"]
        except FAILURES as error:
            log.warning("A Slack profile could not be read: %s", cause(error))
            return None
        finally:
            del self._lookups[user]
        names = found.get("profile", {})
        # In a shared channel, a guest may be an admin of some other workspace.
        is_ours = found.get("team_id", self._team) == self._team
        profile = self._profiles[user] = Profile(
            names.get("display_name") or names.get("real_name") or found.get("name", ""),
            found.get("locale"),
            found.get("tz"),
            is_ours and bool(found.get("is_admin") or found.get("is_owner")),
        )
        return profile
