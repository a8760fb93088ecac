from itertools import islice

from hypothesis import given
from hypothesis import strategies as st

from demine.simulation.batch import Played
from demine.simulation.crew import play_in_order
from demine.simulation.tally import Tally


class Clerks:
    """A crew that plays nothing, and notes what it is given."""

    def __init__(self, size, seconds_a_game):
        self.size, self.seconds_a_game, self.batches = size, seconds_a_game, []

    def submit(self, numbers):
        self.batches.append(numbers)
        return lambda: Played(
            Tally(len(numbers), (0,), (0,), 0), len(numbers) * self.seconds_a_game
        )


@given(st.integers(0, 50), st.integers(0, 900), st.integers(1, 40), st.floats(0, 1))
def test_every_game_is_dealt_once_and_in_order(first, games, size, seconds_a_game):
    crew, numbers = Clerks(size, seconds_a_game), range(first, first + games)
    tallies = list(play_in_order(crew, numbers))
    assert [number for batch in crew.batches for number in batch] == list(numbers)
    assert [tally.games for tally in tallies] == list(map(len, crew.batches))


def test_an_endless_run_holds_a_few_short_batches_at_a_time():
    crew = Clerks(size=2, seconds_a_game=0.001)
    taken = list(islice(play_in_order(crew, range(10**18)), 1000))
    assert len(crew.batches) <= len(taken) + 8
    assert max(map(len, crew.batches)) == 200
