"""Targets, proposals, the sampler and its diagnostics."""
