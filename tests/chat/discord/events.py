"""The people, messages and interactions of the stand-in's one server, and their JSON."""

import asyncio
from dataclasses import dataclass, field

BOT, GUILD, CHANNEL, TEACHER_ROLE = "900001", "900002", "900003", "900004"
EPHEMERAL, LOADING = 64, 128
COMMAND, PRESS, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
MANAGE_SERVER = 32
LEAST_PERMISSIONS = 52224
READ_HISTORY = 65536
_LONG_AGO = "2020-01-01T00:00:00+00:00"


@dataclass
class User:
    id: str
    name: str
    permissions: int = 0
    locale: str = "en-GB"
    roles: tuple[str, ...] = ()
    bot: bool = False

    @property
    def dm(self):
        """The id of their DM channel with the bot."""
        return f"7{self.id}"

    def json(self):
        account = {"id": self.id, "username": self.name, "bot": self.bot}
        return account | {"discriminator": "0", "avatar": None}

    def member(self):
        rights = {"roles": self.roles, "permissions": str(self.permissions)}
        return rights | {"user": self.json(), "flags": 0, "joined_at": _LONG_AGO}


BOT_USER = User(BOT, "mhquiz", bot=True)


@dataclass(eq=False)
class Message:
    id: str
    channel: str
    author: User
    flags: int = 0
    body: dict = field(default_factory=dict)  # as last sent
    files: dict[str, bytes] = field(default_factory=dict)
    viewer: User | None = None  # whom it answers
    changed: int = 0  # grows with each message that is made or edited

    @property
    def public(self):
        return self.channel == CHANNEL and not self.flags & EPHEMERAL

    @property
    def embed(self):
        return (self.body.get("embeds") or [{}])[0]

    @property
    def buttons(self):
        """Action ids by label."""
        rows = self.body.get("components") or []
        return {b["label"]: b["custom_id"] for row in rows for b in row["components"]}

    def json(self):
        return {
            "id": self.id,
            "channel_id": self.channel,
            "author": self.author.json(),
            "type": 0,
            "flags": self.flags,
            "content": self.body.get("content") or "",
            **{part: self.body.get(part) or [] for part in ("embeds", "components")},
            **{part: [] for part in ("attachments", "mentions", "mention_roles")},
            **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
            "timestamp": _LONG_AGO,
            "edited_timestamp": None,
        }


@dataclass(eq=False)
class Interaction:
    id: str
    type: int
    user: User
    channel: str
    data: dict
    source: Message | None = None  # the message that was pressed
    sent_at: float = 0  # these three by time.perf_counter()
    acknowledged_at: float | None = None
    answered_at: float | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)  # by more than a defer
    callback: dict | None = None
    original: Message | None = None
    shown: list[Message] = field(default_factory=list)  # what it made or edited, and still stands

    @property
    def token(self):
        return f"interaction-token-{self.id}"

    @property
    def seconds_to_acknowledge(self):
        return self.acknowledged_at - self.sent_at

    def json(self):
        event = {
            "id": self.id,
            "application_id": BOT,
            "type": self.type,
            "token": self.token,
            "version": 1,
            "attachment_size_limit": 10 * 2**20,
            "locale": self.user.locale,
            "channel": channel_json(self.channel),
            "data": self.data,
        }
        if self.source:
            event["message"] = self.source.json()
        if self.channel != CHANNEL:
            return event | {"user": self.user.json()}
        return event | {"guild_id": GUILD, "guild_locale": "en-US", "member": self.user.member()}


def channel_json(channel):
    if channel != CHANNEL:
        return {"id": channel, "type": 1, "recipients": [User(channel[1:], "someone").json()]}
    return {"id": CHANNEL, "guild_id": GUILD, "type": 0, "name": "study", "position": 0}


def guild_json(permissions):
    """The server, where everyone, the bot included, has these permissions."""
    colours = {"colors": {"primary_color": 0}}
    return {
        "id": GUILD,
        "name": "Stats 101",
        "owner_id": "1",
        "roles": [
            {"id": GUILD, "name": "@everyone", "permissions": str(permissions), **colours},
            {"id": TEACHER_ROLE, "name": "Teachers", "permissions": "0", **colours},
        ],
        "channels": [channel_json(CHANNEL)],
        "members": [BOT_USER.member()],
    }
