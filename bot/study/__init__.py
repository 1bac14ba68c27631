"""What learners and teachers do, written once for every platform."""
