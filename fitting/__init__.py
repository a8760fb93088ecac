"""Makes the weights that demine ships. Nothing here is needed to run it."""
