"""The same bot in a terminal."""

from bot.chat.terminal.chat import TerminalChat

__all__ = ["TerminalChat"]
