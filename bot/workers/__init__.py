"""Worker processes, so that the event loop never waits."""

from bot.workers.pool import Workers

__all__ = ["Workers"]
