"""What a player sees."""

from demine.position.value import Position

__all__ = ["Position"]
