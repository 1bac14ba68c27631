"""A discord.py bot that only acknowledges: python -m tests.benchmarks.acknowledger ADDRESS."""

import sys

import discord

from tests.chat.discord.launcher import point_at
from tests.chat.discord.standin import TOKEN


class Acknowledger(discord.Client):
    async def on_ready(self):
        print("Ready", flush=True)

    async def on_interaction(self, interaction):
        await interaction.response.defer()


if __name__ == "__main__":
    point_at(sys.argv[1])
    client = Acknowledger(intents=discord.Intents(guilds=True), guild_ready_timeout=0.1)
    client.run(TOKEN, log_level=50)
