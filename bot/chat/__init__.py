"""Discord, Slack and the terminal: translation only, no rules."""
