"""Kills `mhquiz serve` at random under load. `KILLS=200 pytest -s tests/faults` is the long run."""

import asyncio
import os
import re
import sqlite3
import unicodedata
from collections import Counter
from contextlib import closing
from itertools import count
from random import Random

from tests.chat.discord import events
from tests.chat.discord.launcher import launch
from tests.chat.discord.stage import seen_in
from tests.chat.discord.standin import StandIn
from tests.cli.shell import mhquiz

KILLS = int(os.environ.get("KILLS", "4"))
LEARNERS = 40


def ratio_asked(prompt):
    numbers = re.search(r"θ(\d+)\(1−θ\)(\d+).*θ = ([\d.]+) .* = ([\d.]+)\.", prompt)
    a, b, here, there = map(float, numbers.groups())
    return (there / here) ** a * ((1 - there) / (1 - here)) ** b


class Classroom:
    """Learners who practise without a pause. No two replies are the same text."""

    def __init__(self, discord, rng):
        self.discord, self.rng, self.serial = discord, rng, count()
        self.users = [discord.user(f"learner {number}") for number in range(LEARNERS)]
        self.replies = {}  # by the interaction that carried each

    async def practise(self, user):
        discord = self.discord
        for reply in [r for r in self.replies if r.user is user and not r.answered.is_set()]:
            await discord.ask(reply)  # sent again, not knowing whether it was stored
        while True:
            button = {"custom_id": "practise:mh/good-proposal", "component_type": 2}
            source = discord.add_message(events.CHANNEL, events.BOT_USER)
            press = events.Interaction(
                discord.new_id(), events.PRESS, user, events.CHANNEL, button, source
            )
            prompt = unicodedata.normalize("NFKC", seen_in(*(await discord.ask(press)).shown).text)
            if "too many requests" in prompt:
                return
            text = f"{ratio_asked(prompt) + self.rng.choice([0, 9]):.4f}{next(self.serial):07}"
            self.replies[reply := discord.command(user, "answer", text=text)] = text
            await discord.ask(reply)

    def verdicts_shown(self):
        return {text for sent, text in self.replies.items() if text in seen_in(*sent.shown).text}


async def test_every_verdict_that_was_shown_is_stored_once(tmp_path):
    rng, interrupted = Random(9), 0
    async with StandIn() as discord:
        discord.seconds_to_acknowledge = 600
        room = Classroom(discord, rng)
        for _ in range(KILLS):
            process = await launch(discord, tmp_path)
            tasks = [asyncio.create_task(room.practise(user)) for user in room.users]
            try:
                async with asyncio.timeout(120):
                    enough = len(room.replies) + rng.randint(LEARNERS, 3 * LEARNERS)
                    while len(room.replies) < enough and not any(task.done() for task in tasks):  # noqa: ASYNC110
                        await asyncio.sleep(0.002)
                await asyncio.sleep(rng.uniform(0, 0.05))
            finally:
                process.kill()
                for task in tasks:
                    task.cancel()
            # The pipes close only once the workers have noticed, and gone too.
            await asyncio.wait_for(process.communicate(), 60)
            outcomes = await asyncio.gather(*tasks, return_exceptions=True)
            assert [o for o in outcomes if isinstance(o, Exception)] == []
            interrupted += sum(not sent.answered.is_set() for sent in room.replies)

    with closing(sqlite3.connect(tmp_path / "mhquiz.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        stored = Counter(reply for (reply,) in db.execute("SELECT reply FROM answers"))
        in_attempts = db.execute("SELECT sum(replies) FROM attempts").fetchone()[0]
    shown = room.verdicts_shown()
    print(f"{KILLS} kills, {len(shown)} verdicts shown, {interrupted} replies interrupted")
    assert shown
    assert shown <= stored.keys()
    assert set(stored.values()) == {1}
    assert in_attempts == len(stored)
    assert "0 needed correcting" in mhquiz(tmp_path, "recount", MHQUIZ_DATABASE="mhquiz.db").stdout
