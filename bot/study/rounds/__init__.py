"""Live rounds: timed questions for a whole channel."""
