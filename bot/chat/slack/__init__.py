"""The bot on Slack, by Socket Mode."""

from bot.chat.slack.connection import check_tokens, serve

__all__ = ["check_tokens", "serve"]
