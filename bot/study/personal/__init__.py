"""What is a learner's own: settings, reminders and their data."""
