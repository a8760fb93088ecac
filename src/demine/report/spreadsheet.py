"""Many games as a table for a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from dataclasses import astuple, fields

from demine.coach.stats import Stats
from demine.coach.summary import GameSummary
from demine.support.wording import printable

_GAME_COLUMNS = ("file", "player", "started", "level", "board", "outcome", "time", "bbbv")
_GUESS_COLUMNS = ("forced_guesses", "needless_guesses", "survival_chance", "lost_by")
_FORMULA_STARTS = ("=", "+", "-", "@")


def games_csv(games: Iterable[GameSummary]) -> str:
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow([*_GAME_COLUMNS, *(one.name for one in fields(Stats)), *_GUESS_COLUMNS])
    for game in games:
        row = [getattr(game, name) for name in _GAME_COLUMNS]
        row += [*astuple(game.stats), *(getattr(game, name) for name in _GUESS_COLUMNS)]
        writer.writerow(map(_spreadsheet_cell, row))
    return table.getvalue()


def _spreadsheet_cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    if isinstance(value, str):
        text = printable(value)
        return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
    return round(value, 4) if isinstance(value, float) else value
