"""Many games, as text for a terminal, as a table for a spreadsheet and as JSON."""

import csv
import io
from collections.abc import Sequence
from dataclasses import asdict, astuple, fields

from demine.coach.overview import Overview
from demine.coach.stats import Stats
from demine.coach.summary import GameSummary
from demine.errors import FormatError
from demine.report.pictures.trend import printable, trend_svg
from demine.report.text.review import section, timing_lines
from demine.report.text.terminal import Terminal
from demine.support.wording import counted

__all__ = ["overview_answer", "overview_csv", "overview_text", "trend_svg"]

_GAME_COLUMNS = ("file", "player", "started", "level", "board", "outcome", "time", "bbbv")
_GUESS_COLUMNS = ("forced_guesses", "needless_guesses", "survival_chance", "lost_by")
_FORMULA_STARTS = ("=", "+", "-", "@")


def overview_text(overview: Overview, terminal: Terminal, *, brief: bool = False) -> str:
    """The games come first, since a terminal leaves the end on show. `brief` leaves them out."""
    games = [
        (
            game.level,
            game.outcome,
            f"{game.time:.2f}",
            str(game.bbbv),
            f"{game.stats.bbbv_per_second:.2f}",
            f"{game.stats.ioe:.2f}",
            str(game.forced_guesses),
            str(game.needless_guesses),
            printable(game.file),
        )
        for game in overview.games
    ]
    levels = [
        (
            level.name,
            f"{level.games:,}",
            f"{level.won:,}",
            *(
                "-" if time is None else f"{time:.2f}"
                for time in (level.best_time, level.mean_time)
            ),
            f"{level.bbbv_per_second:.2f}",
            f"{level.ioe:.2f}",
            f"{level.needless_guesses:,}",
        )
        for level in overview.levels
    ]
    habits = (f"{habit.name}: {habit.text}" for habit in overview.habits)
    failures = len(overview.failures)
    sections = [
        _aligned("Level Result Time 3BV 3BV/s IOE Forced Needless File", games, "<<>>>>>><"),
        _aligned("Level Games Won Best Mean 3BV/s IOE Needless", levels, "<>>>>>>>"),
        timing_lines(overview.coaching),
        section("Costliest habits", habits, terminal),
        [f"{counted(failures, 'file')} could not be reviewed."] if failures else [],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections[brief:] if lines) + "\n"


def _aligned(headings: str, rows: Sequence[Sequence[str]], sides: str) -> list[str]:
    table = [headings.split(), *rows]
    forms = [f"{side}{max(len(row[at]) for row in table)}" for at, side in enumerate(sides)]
    return ["  ".join(map(format, row, forms)).rstrip() for row in table]


def overview_csv(overview: Overview) -> str:
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow([*_GAME_COLUMNS, *(one.name for one in fields(Stats)), *_GUESS_COLUMNS])
    for game in overview.games:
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


def overview_answer(games: object) -> dict[str, object]:
    """For the page, which reviews each file by itself and sends back every `summary`."""
    if not isinstance(games, list) or not games:
        raise FormatError("games is a list of one or more summaries, as reviews give them")
    overview = Overview(tuple(map(GameSummary.from_record, games)))
    return {
        "levels": [asdict(level) for level in overview.levels],
        "game_levels": [game.level for game in overview.games],
        "habits": [asdict(habit) for habit in overview.habits],
        "coaching": asdict(overview.coaching),
        "csv": overview_csv(overview),
        "svg": trend_svg(overview),
    }
