"""Hints that prove themselves: find a chain of deductions, cut it to what is needed, word it."""
