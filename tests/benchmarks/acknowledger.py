"""A discord.py bot that only acknowledges: python -m tests.benchmarks.acknowledger ADDRESS."""

import asyncio
import gc
import sys

import aiohttp
import discord

from bot.chat.discord.client import MAX_CONNECTIONS
from tests.chat.discord.launcher import point_at
from tests.chat.discord.standin import TOKEN


class Acknowledger(discord.Client):
    async def on_ready(self):
        print("Ready", flush=True)

    async def on_interaction(self, interaction):
        await interaction.response.defer()


async def main():
    """With mhquiz's settings for connections and for garbage, which both make it quicker."""
    point_at(sys.argv[1])
    connector = aiohttp.TCPConnector(limit=MAX_CONNECTIONS)
    intents = discord.Intents(guilds=True)
    gc.freeze()
    await Acknowledger(intents=intents, connector=connector, guild_ready_timeout=0.1).start(TOKEN)


if __name__ == "__main__":
    asyncio.run(main())
