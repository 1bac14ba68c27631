"""The bot on Slack, by Socket Mode."""

from bot.chat.slack.connection import serve

__all__ = ["serve"]
