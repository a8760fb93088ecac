"""The exact engine: how many layouts fit the clues, and how many have a mine in each cell."""
