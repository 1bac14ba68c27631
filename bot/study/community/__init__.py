"""Running a study server: its settings, the daily question and reports."""
