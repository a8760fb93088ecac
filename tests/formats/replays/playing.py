"""A replay file, read and played through."""

from demine.coach.stats import bbbv_left
from demine.formats.replays import read_replay
from demine.game.film import play_through


class Played:
    """It has the attributes of the file's record, and those of the game that was played."""

    def __init__(self, data, name=""):
        self._record = read_replay(data, name)
        game = play_through(self._record)
        self.moves, self.film, self.useful_clicks = game.moves, game.film, game.useful_clicks

    def __getattr__(self, name):
        return getattr(self._record, name)

    def position_before(self, move):
        return self.film.before(move - 1)

    @property
    def bbbv_solved(self):
        return self.layout.bbbv - bbbv_left(self.layout, self.film.before(len(self.moves)))
