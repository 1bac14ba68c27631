"""When to defer. Discord allows 3 s, some of which has gone in transit and in our own queue."""

import asyncio
from collections.abc import AsyncIterator, Sized
from contextlib import asynccontextmanager, suppress

from bot.chat.discord.reply import Reply

PATIENCE_SECONDS = 0.25
FORM_PATIENCE = 4  # times as long, because a defer would put the form one more press away
CROWD = 50  # with more than this in hand, no handler will be quick
GIVE_WAY_SECONDS = 1.0


@asynccontextmanager
async def deferring_if_slow(reply: Reply, *, for_form: bool) -> AsyncIterator[None]:
    """Defer if the block takes too long. A timer is much cheaper than a task that sleeps."""
    started: list[asyncio.Task[None]] = []
    seconds = PATIENCE_SECONDS * (FORM_PATIENCE if for_form else 1)
    timer = asyncio.get_running_loop().call_later(
        seconds, lambda: started.append(asyncio.create_task(reply.defer()))
    )
    try:
        yield
    finally:
        timer.cancel()
        for task in started:
            await task


class Crowd:
    """When a whole class acts at once, everyone is acknowledged before anyone is graded."""

    def __init__(self, in_hand: Sized) -> None:
        self._in_hand = in_hand
        self._unacknowledged = 0
        self._all_acknowledged = asyncio.Event()

    async def defer_if_crowded(self, reply: Reply) -> None:
        await asyncio.sleep(0)  # so that whatever arrived with this one is counted
        if len(self._in_hand) <= CROWD:
            return
        self._unacknowledged += 1
        self._all_acknowledged.clear()
        try:
            await reply.defer()
        finally:
            self._unacknowledged -= 1
            if not self._unacknowledged:
                self._all_acknowledged.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(GIVE_WAY_SECONDS):
                await self._all_acknowledged.wait()
