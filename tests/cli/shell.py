import os
import subprocess
import sys

MHQUIZ = [sys.executable, "-c", "from bot.cli import main; main()"]
_OURS = ("MHQUIZ_", "DISCORD_", "SLACK_", "LC_", "LANG")


def environment(folder, **settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_OURS)}
    # Unless a test gives a stand-in's address, Slack is a closed port on this machine.
    ours = {"MHQUIZ_DATABASE": str(folder / "test.db"), "SLACK_API_URL": "http://127.0.0.1:9/api/"}
    return inherited | ours | settings


def mhquiz(folder, *arguments, stdin="", **settings):
    """Run the real command in an empty folder, where it sees no `.env` of the developer's."""
    done = subprocess.run(
        [*MHQUIZ, *map(str, arguments)],
        input=stdin if isinstance(stdin, bytes) else stdin.encode(),
        capture_output=True,
        cwd=folder,
        env=environment(folder, **settings),
        timeout=300,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done
