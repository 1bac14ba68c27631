"""Whole commands, from starting the process until it ends or prompts."""

import sys
import time
from subprocess import PIPE, Popen

from tests.benchmarks.serving import working_folder
from tests.benchmarks.timing import heading, median, ms, row
from tests.cli.shell import MHQUIZ, environment

RUNS = 7
COMMANDS = {
    "python, doing nothing": [sys.executable, "-c", ""],
    "mhquiz --help": [*MHQUIZ, "--help"],
    "mhquiz chat, first prompt": [*MHQUIZ, "chat"],
    "mhquiz read": [*MHQUIZ, "read", r"\frac{16}{25}"],
    "mhquiz grade": [*MHQUIZ, "grade", "mh/chain-mean", r"\frac{16}{25}"],
    "mhquiz simulate": [*MHQUIZ, "simulate"],
    "mhquiz simulate --out plot.png": [*MHQUIZ, "simulate", "--out", "plot.png"],
}


def _seconds(command, folder):
    start = time.perf_counter()
    with Popen(command, cwd=folder, env=environment(folder), stdin=PIPE, stdout=PIPE) as process:
        while (printed := process.stdout.read1()) and not printed.endswith(b"> "):
            pass
        seconds = time.perf_counter() - start
        process.communicate()
    assert process.returncode == 0
    return seconds


def main():
    heading("Starting up", "median")
    with working_folder() as folder:
        for name, command in COMMANDS.items():
            row(name, ms(median([_seconds(command, folder) for _ in range(RUNS)])))


if __name__ == "__main__":
    main()
