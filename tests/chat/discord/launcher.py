"""Runs `mhquiz` with discord.py pointed at a stand-in.

python -m tests.chat.discord.launcher 127.0.0.1:PORT serve
"""

import asyncio
import sys
from pathlib import Path
from subprocess import PIPE

from tests.cli.shell import environment

ROOT = Path(__file__).parents[3]


def point_at(address, assign=setattr):
    """Change discord.py's two addresses, and nothing else."""
    import discord
    import yarl

    assign(discord.http.Route, "BASE", f"http://{address}/api/v10")
    gateway = yarl.URL(f"ws://{address}/gateway")
    assign(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)


async def start(standin, folder, **settings):
    """Start `mhquiz serve` on a database in `folder`. `settings` are environment variables."""
    ours = {
        "PYTHONPATH": str(ROOT),
        "LC_ALL": "C.UTF-8",
        "DISCORD_TOKEN": standin.token,
        "MHQUIZ_DATABASE": str(folder / "mhquiz.db"),
    }
    command = (sys.executable, "-m", "tests.chat.discord.launcher", standin.address, "serve")
    return await asyncio.create_subprocess_exec(
        *command, cwd=folder, env=environment(folder, **ours | settings), stdout=PIPE, stderr=PIPE
    )


async def launch(standin, folder, **settings):
    """`start`, and wait for its first line, which says that it is connected."""
    process = await start(standin, folder, **settings)
    line = await process.stdout.readline()
    assert line.startswith(b"Connected to Discord"), await process.stderr.read()
    return process


if __name__ == "__main__":
    from bot.cli import main

    point_at(sys.argv.pop(1))
    main()
