"""Lines from the user, without holding up the event loop."""

import asyncio
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress


def _read(prompt: str, line: Future[str | None]) -> None:
    try:
        text = input(prompt)
    except EOFError:
        text = None
    if not sys.stdin.isatty():
        print(text or "")  # so that a piped session reads like a typed one
    line.set_result(text)


async def read_line(prompt: str) -> str | None:
    """The next line, or None at the end of the input."""
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() arrow keys and history)
    line: Future[str | None] = Future()
    line.set_running_or_notify_cancel()
    # A daemon thread, unlike an executor's, does not keep Ctrl-C waiting for one more line.
    threading.Thread(target=_read, args=(prompt, line), daemon=True).start()
    return await asyncio.wrap_future(line)
