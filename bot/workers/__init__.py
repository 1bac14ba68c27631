"""Worker processes, so that the event loop never waits."""
