"""What a player sees, and its text form."""

from demine.position.value import Position

__all__ = ["Position"]
