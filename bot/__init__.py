"""mhquiz: a study bot that teaches Metropolis-Hastings."""
