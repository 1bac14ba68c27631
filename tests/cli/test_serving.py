import asyncio

import pytest

from bot.cli import serving
from bot.text import Refusal


@pytest.mark.parametrize(
    ("key", "is_alone", "tries"),
    [
        ("discord.unreachable", False, 3),
        ("discord.unreachable", True, 1),
        ("discord.bad_token", False, 1),
    ],
)
async def test_only_an_outage_beside_another_platform_is_waited_out(
    monkeypatch, key, is_alone, tries
):
    monkeypatch.setattr(serving, "RETRY_SECONDS", 0)
    hang_up, calls = asyncio.Event(), []

    async def connect():
        calls.append(key)
        if len(calls) < 3:
            raise Refusal(key, why="down")
        hang_up.set()

    survived = await serving._survives("Discord", connect, hang_up, is_alone=is_alone)
    assert (len(calls), survived) == (tries, tries == 3)
