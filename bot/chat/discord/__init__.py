"""The bot on Discord. Cards are embeds with buttons, and forms are modals."""

from bot.chat.discord.connection import check_token, serve
from bot.chat.discord.payloads import payload

__all__ = ["check_token", "payload", "serve"]
