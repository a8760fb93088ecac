"""Choosing a move: guesses, look-ahead and exact endgames."""
