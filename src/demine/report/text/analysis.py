"""An analysis as text for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from demine.analysis import Analysis
from demine.board import Cell, cell_name
from demine.report.marks import Mark
from demine.report.odds import odds_legend, odds_marks, safest_tiers, unproven_flags, wrong_flags
from demine.report.text.terminal import Terminal
from demine.report.wording import board_summary, cell_names, readable_count, shortened
from demine.support.wording import percent

_LONG_LIST = 100  # Enough for every mine of an Expert board.
_SHORT_LIST = 8
_TIERS_SHOWN = 3
_WIDTH_WITH_SIGN = len(" 25%")


def analysis_text(
    analysis: Analysis, terminal: Terminal, notes: Sequence[str] = (), *, with_count: bool = True
) -> str:
    """The board with its odds, and the findings below it. `notes` say how the input was read."""
    layouts = "not counted"
    if with_count and analysis.count is None:
        layouts += ", since a side is open"
    elif with_count and analysis.count is not None:
        layouts = readable_count(analysis.count)
        layouts += "" if analysis.position.is_whole else ", over all mine totals"
    lines = [board_summary(analysis.position)]
    for note in notes:
        lines += terminal.paragraph(note)
    lines += ["", *odds_board(analysis, terminal), ""]
    for finding in (*_findings(analysis), f"Layouts: {layouts}"):
        lines += terminal.paragraph(finding)
    return "\n".join([*lines, ""])


def odds_board(analysis: Analysis, terminal: Terminal) -> list[str]:
    """The board and its legend. The % signs go if that keeps a wide board in one piece."""
    position = analysis.position
    width = _WIDTH_WITH_SIGN + bool(position.doubts)
    roomy, tight = (terminal.columns_of_cells(position, width - less) for less in (0, 1))
    percent_sign = not roomy < position.width <= tight
    marks = odds_marks(analysis, percent_sign=percent_sign)
    legend = odds_legend(marks, percent_sign=percent_sign)
    if (position.cells == 0).any():
        legend.append(Mark("", meaning="open zero"))
    return [*terminal.board(position, marks), "", *terminal.legend(legend)]


def _findings(analysis: Analysis) -> Iterator[str]:
    if wrong := wrong_flags(analysis):
        yield f"Wrong flags, on cells proven safe ({len(wrong):,}): {_names(wrong)}"
    yield f"Safe cells ({len(analysis.safe):,}): {_names(analysis.safe)}"
    yield f"Mines ({len(analysis.mines):,}): {_names(analysis.mines)}"
    if unproven := unproven_flags(analysis):
        flags = [
            f"{cell_name(cell)} ({percent(analysis.probabilities[cell])})" for cell in unproven
        ]
        yield f"Unproven flags ({len(flags):,}): {shortened(flags, _LONG_LIST)}"
    if tiers := list(islice(safest_tiers(analysis), _TIERS_SHOWN)):
        yield f"Safest {'of the other ' if analysis.safe else ''}cells, by chance of a mine:"
        for chance, cells in tiers:
            yield f"{percent(chance, decimals=2):>10}  {_names(cells, _SHORT_LIST)}"


def _names(cells: Iterable[Cell], most: int = _LONG_LIST) -> str:
    return cell_names(cells, most)
