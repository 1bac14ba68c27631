"""The `mhquiz` command, and the one place that wires the program together.

Each command imports what it needs when it runs, so that `mhquiz --help` is instant.
"""

import gc
import io
import os
import sys

from bot.text import Message, Refusal


def main() -> None:
    # Our arrays are small, so BLAS threads would only cost each process time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # At the default of 700 new objects, collecting takes a quarter of the start-up time.
    gc.set_threshold(20_000)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")

    from bot.cli.commands import app
    from bot.cli.console import complain

    try:
        app()
    except Refusal as refusal:
        complain(refusal.message)
        sys.exit(1)
    except OSError as error:
        complain(Message("cli.file_error", path=error.filename or "", why=error.strerror or error))
        sys.exit(1)
