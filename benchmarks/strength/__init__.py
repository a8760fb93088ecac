"""Measures whether a change makes a policy stronger."""
