"""Recorded games: reading them, and judging each move by what could be known then."""
