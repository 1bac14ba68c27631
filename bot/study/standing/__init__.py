"""Where a learner stands: streaks, totals, boards and the profile."""
