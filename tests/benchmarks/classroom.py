"""A class answers at once while 30 simulations run, beside a bot that only acknowledges."""

import asyncio
import gc
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from subprocess import PIPE

from tests.benchmarks.densities import new_densities
from tests.benchmarks.serving import has_picture, serving
from tests.benchmarks.timing import heading, median, ms, p99, row
from tests.chat.discord.stage import seen_in
from tests.chat.discord.standin import StandIn

SIMULATIONS = 30
REPLIES = (r"\frac{7^{18}\cdot 3^{10}}{6^{18}\cdot 4^{10}}", "0.9029", "r ≈ 90.3%", "1.1075")


async def _filled_forms(discord, learners):
    """Each learner opens the first question's form, and types a reply."""
    forms = []
    for first in range(0, learners, 20):
        users = [discord.user(f"Learner {n}") for n in range(first, first + 20)]
        await discord.ask(*(quizzes := [discord.command(user, "quiz") for user in users]))
        await discord.ask(*(opened := [discord.press(q.user, *q.shown, "Answer") for q in quizzes]))
        forms += opened
    return [discord.submit(form, REPLIES[n % len(REPLIES)]) for n, form in enumerate(forms)]


async def _by_mhquiz(learners):
    paths = []

    async def note(path):
        paths.append(path)

    async with serving(note) as (discord, _):
        answers = await _filled_forms(discord, learners)
        runs = [
            discord.command(discord.user("Simulator"), "simulate", **density.options)
            for density in new_densities(SIMULATIONS)
        ]
        await discord.ask(*runs, *answers)
        assert all(map(has_picture, runs))
        with closing(sqlite3.connect(*paths)) as database:
            stored = {key for (key,) in database.execute("SELECT submission FROM answers")}
    lost = sum(a.id not in stored or "Your answer" not in seen_in(*a.shown).text for a in answers)
    return answers, runs, lost


async def _by_acknowledger(interactions):
    copies = [replace(each, callback=None, acknowledged_at=None) for each in interactions]
    async with StandIn() as discord:
        discord.seconds_to_acknowledge = 60
        command = (sys.executable, "-m", "tests.benchmarks.acknowledger", discord.address)
        process = await asyncio.create_subprocess_exec(*command, stdout=PIPE, stderr=PIPE)
        try:
            async with asyncio.timeout(60):
                await process.stdout.readline()
                for batch in ([replace(c, id=discord.new_id()) for c in copies[:20]], copies):
                    await discord.send(*batch)  # the first batch warms it
                    while not all(each.callback for each in batch):  # noqa: ASYNC110
                        await asyncio.sleep(0.05)
        finally:
            process.terminate()
            await process.communicate()
    return copies


def _report(label, seconds):
    row(label, ms(median(seconds)), ms(p99(seconds)), ms(max(seconds)))


async def compare(learners):
    answers, runs, lost = await _by_mhquiz(learners)
    ours = [each.seconds_to_acknowledge for each in runs + answers]
    theirs = [each.seconds_to_acknowledge for each in await _by_acknowledger(runs + answers)]
    heading(f"{learners:,} answers and {SIMULATIONS} simulations at once", "median", "p99", "last")
    _report("acknowledged by mhquiz", ours)
    _report("acknowledged by the idle bot", theirs)
    _report("verdict shown", [each.answered_at - each.sent_at for each in answers])
    _report("plot shown", [each.answered_at - each.sent_at for each in runs])
    row(f"p99 is {p99(ours) / p99(theirs):.1f}× the idle bot's; {lost} lost")


if __name__ == "__main__":
    gc.disable()  # the stand-in's pauses are not the bot's
    for size in (1000, 4000):  # the second looks for the capacity of one process
        asyncio.run(compare(size))
