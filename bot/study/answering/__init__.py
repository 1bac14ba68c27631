"""One question, from showing it to recording its grade."""
