"""A member of the stand-in's workspace. Each act returns its delivery, once acknowledged."""

import html
from time import monotonic

from tests.chat.slack.limits import nodes
from tests.chat.slack.standin import BOT, CHANNEL, TEAM, ResponseUrl


def escaped(text):
    return html.escape(text, quote=False)


def buttons_in(blocks):
    return {node["text"]["text"]: node for node in nodes(blocks) if node.get("type") == "button"}


def text_in(blocks):
    """The words of some blocks, with a mention as `<id>`."""
    lines = []
    for block in blocks:
        if block["type"] != "actions":
            parts = [node for node in nodes(block) if "elements" not in node and node is not block]
            lines.append("".join(map(_words, parts)))
    return "\n".join(lines)


def _words(node):
    if isinstance(node.get("text"), str):
        return node["text"]
    named = node.get(f"{node.get('type')}_id") or node.get("range") or node.get("fallback")
    return f"<{named}>" if named else ""


class Member:
    def __init__(self, slack, name, *, admin=False, locale="en-GB", zone="UTC", team=TEAM):
        self.slack, self.id = slack, slack.new_id("U")
        self.dm = f"D{self.id}"
        self.profile = slack.users[self.id] = {
            "id": self.id,
            "team_id": team,
            "profile": {"display_name": "", "real_name": name},
            "locale": locale,
            "tz": zone,
            "is_admin": admin,
        }
        slack.joined.add(self.dm)

    def can_see(self, posted):
        is_anothers_dm = posted.channel.startswith("DU") and posted.channel != self.dm
        return posted.only_for in (None, self.id) and not is_anothers_dm

    async def slash(self, markup, *, command="/mh", channel=CHANNEL):
        """`markup` is the text as Slack sends it: see `escaped`."""
        payload = {"command": command, "text": markup, "team_id": TEAM, "user_id": self.id}
        payload |= {"channel_id": channel, **self._interaction(channel, None)}
        return await self.slack.deliver("slash_commands", payload)

    async def click(self, posted, label):
        """Press a button of a message, or of the Home tab if `posted` is None."""
        blocks = posted.blocks if posted else self.slack.homes[self.id]["blocks"]
        payload = self._about("block_actions") | {"actions": [buttons_in(blocks)[label]]}
        payload |= self._interaction(posted and posted.channel, posted)
        if posted is None:
            del payload["response_url"]
            payload["container"] = {"type": "view"}
        else:
            payload["channel"] = {"id": posted.channel}
            payload["container"] = {
                "type": "message",
                "message_ts": posted.ts,
                "is_ephemeral": posted.only_for is not None,
                **({"thread_ts": posted.thread} if posted.thread else {}),
            }
        return await self.slack.deliver("interactive", payload)

    async def submit(self, *first, **values):
        """Submit the open modal, with a value for its first input or for inputs by name."""
        view = self.slack.modals.pop(self.id)
        inputs = [block for block in view["blocks"] if block["type"] == "input"]
        values |= {block["block_id"]: value for block, value in zip(inputs, first, strict=False)}
        state = {
            block["block_id"]: {
                block["element"]["action_id"]: _state(block, values.pop(block["block_id"], None))
            }
            for block in inputs
        }
        assert not values, "the modal has no such inputs"
        payload = self._about("view_submission") | {"view": view | {"state": {"values": state}}}
        payload["trigger_id"] = self.slack.new_id("trigger")
        return await self.slack.deliver("interactive", payload)

    async def write(self, markup, **details):
        message = {"channel": self.dm, "channel_type": "im", "user": self.id, "text": markup}
        return await self.slack.event(type="message", **message | details)

    async def mention(self, markup, **details):
        message = {"channel": CHANNEL, "user": self.id, "text": f"<@{BOT}> {markup}"}
        return await self.slack.event(type="app_mention", **message | details)

    async def open_home(self, tab="home"):
        return await self.slack.event(type="app_home_opened", user=self.id, tab=tab)

    def attach(self, name, data):
        """Upload a file, and describe it as Slack would."""
        self.slack.files[file := self.slack.new_id("F")] = name, data
        url = f"{self.slack.url}/download/{file}"
        return {"id": file, "name": name, "size": len(data), "url_private_download": url}

    def _about(self, kind):
        return {"type": kind, "team": {"id": TEAM}, "user": {"id": self.id, "team_id": TEAM}}

    def _interaction(self, channel, pressed):
        slack = self.slack
        trigger, hook = slack.new_id("trigger"), slack.new_id("hook")
        slack.triggers[trigger] = self.id, monotonic()
        slack.response_urls[hook] = ResponseUrl(self.id, channel, pressed)
        return {"trigger_id": trigger, "response_url": f"{slack.url}/respond/{hook}"}


def _state(block, value):
    element = block["element"]
    if element["type"] == "static_select":
        options = {option["value"]: option for option in element["options"]}
        return {"selected_option": options[value] if value else element.get("initial_option")}
    if element["type"] == "file_input":
        return {"files": [value] if value else []}
    if element["type"] == "plain_text_input":
        value = element.get("initial_value") if value is None else value
        assert value or block["optional"], "Slack would not submit a blank"
        return {"value": value or None}
    keys = {"conversations_select": "selected_conversation", "users_select": "selected_user"}
    return {keys[element["type"]]: value}
