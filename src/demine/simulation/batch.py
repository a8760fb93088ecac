"""A batch, the unit of work: some games with consecutive numbers, played wherever it is sent."""

import time
from dataclasses import dataclass

from demine.errors import FormatError, LimitExceeded
from demine.simulation.contestant import Contestant
from demine.simulation.guest import GuestReferee
from demine.simulation.referee import Referee
from demine.simulation.settings import Settings
from demine.simulation.tally import Tally


@dataclass(frozen=True)
class Played:
    tally: Tally
    seconds: float


def play_batch(settings: Settings, numbers: range) -> Played:
    referees = [_referee(contestant, settings) for contestant in settings.contestants]
    wins, guesses, won_by_all = [0] * len(referees), [0] * len(referees), 0
    start = time.perf_counter()
    for number in numbers:
        all_won = True
        for at, referee in enumerate(referees):
            try:
                won, guessed = referee.play(number)
            except FormatError as error:  # The first click left no room for the mines.
                raise FormatError(f"in {settings.game_name(number)}, {error}") from None
            except LimitExceeded as error:
                raise LimitExceeded(
                    f"in {settings.game_name(number)}, a position is too tangled to count within "
                    "the fixed budget for one move: try a smaller board, or fewer mines"
                ) from error
            wins[at] += won
            guesses[at] += guessed
            all_won &= won
        won_by_all += all_won
    tally = Tally(len(numbers), tuple(wins), tuple(guesses), won_by_all)
    return Played(tally, time.perf_counter() - start)


def _referee(contestant: Contestant, settings: Settings) -> Referee | GuestReferee:
    if not contestant.is_built_in:
        return GuestReferee(contestant, settings)
    opening = settings.first_click == "opening"
    return Referee(contestant.name, settings.board, settings.seed, opening)
