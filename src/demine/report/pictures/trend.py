"""The trend over many games as SVG: a chart for each figure, and a colour for each level."""

import math
from collections.abc import Callable, Iterator, Sequence
from html import escape
from statistics import fmean

from demine.coach.summary import GameSummary, rated
from demine.support.output_kinds import SVG_MARK
from demine.support.wording import counted, printable

_Figure = Callable[[GameSummary], float]

_CHARTS: dict[str, _Figure] = {
    "3BV/s": lambda game: game.stats.bbbv_per_second,
    "IOE": lambda game: game.stats.ioe,
    "Needless guesses": lambda game: game.needless_guesses,
}
# From Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73")
_OTHER_COLOUR, _INK, _GRID = "#666c76", "#30343b", "#dfe2e6"
_AVERAGED = 10  # Games in each point of a line.

# Lengths are in pixels. The picture is narrow, so that its words can be read on a phone.
_WIDTH, _LEFT, _RIGHT, _TOP = 480, 44, 464, 62
_CHART_HEIGHT, _CHART_STEP = 96, 136
_LEGEND_STEP = 106


def trend_svg(games: Sequence[GameSummary], levels: Sequence[str]) -> str:
    """The games go by date, those with none first. The first few `levels` get a colour each."""
    games = sorted(games, key=lambda game: game.started)
    colours = dict(zip(levels, _COLOURS, strict=False))
    bottom = _TOP + _CHART_STEP * len(_CHARTS)
    dates = [printable(game.started[:10]) for game in games if game.started]
    span = f", {dates[0]} to {dates[-1]}" if dates else ""
    title = f"{counted(len(games), 'game')}{span}"
    legend = {**colours, **({"Other": _OTHER_COLOUR} if len(levels) > len(colours) else {})}
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{bottom + 24}" '
        f'viewBox="0 0 {_WIDTH} {bottom + 24}" role="img" font-size="13" fill="{_INK}" '
        'font-family="Arial, Helvetica, sans-serif">',
        SVG_MARK,
        f"<title>The trend over {escape(title)}</title>",
        f'<rect width="{_WIDTH}" height="{bottom + 24}" fill="#ffffff"/>',
        _text(title, _LEFT, 22, 'font-size="15" font-weight="bold"'),
    ]
    for at, (name, figure) in enumerate(_CHARTS.items()):
        parts += _chart(name, figure, games, colours, _TOP + at * _CHART_STEP)
    for at, (name, colour) in enumerate(legend.items()):
        x = _LEFT + at * _LEGEND_STEP
        parts += [_dot(x + 4, bottom - 16, colour, colour), _text(name, x + 13, bottom - 12)]
    key = f"Hollow: not won. Line: the mean of the level's last {_AVERAGED} wins."
    parts.append(_text(key, _LEFT, bottom + 10, f'fill="{_OTHER_COLOUR}"'))
    return "\n".join([*parts, "</svg>", ""])


def _chart(
    name: str, figure: _Figure, games: Sequence[GameSummary], colours: dict[str, str], top: int
) -> Iterator[str]:
    values = [figure(game) for game in games]
    ceiling = _ceiling(max(map(figure, rated(games)), default=0))

    def place(at: int, value: float) -> tuple[float, float]:
        x = _LEFT + (_RIGHT - _LEFT) * (at + 0.5) / len(games)
        return round(x, 1), round(top + _CHART_HEIGHT * max(1 - value / ceiling, 0), 1)

    yield _text(name, _LEFT, top - 10, 'font-weight="bold"')
    for share in (0, 0.5, 1):
        y = top + _CHART_HEIGHT * (1 - share)
        yield f'<path d="M{_LEFT} {y:g}H{_RIGHT}" stroke="{_GRID}"/>'
        yield _text(f"{ceiling * share:g}", _LEFT - 6, y + 4, 'text-anchor="end"')
    for at, game in enumerate(games):
        colour = colours.get(game.level, _OTHER_COLOUR)
        fill = colour if game.outcome == "won" else "none"
        label = f"{printable(game.file)}: {round(values[at], 2):g}"
        yield _dot(*place(at, values[at]), colour, fill, label, 3.5 if len(games) < 100 else 1.5)
    for level, colour in colours.items():
        own = [at for at, game in enumerate(games) if game.level == level]
        own = [at for at in own if games[at].outcome == "won"]
        recent = (own[max(0, end - _AVERAGED) : end] for end in range(1, len(own) + 1))
        points = (place(some[-1], fmean(values[at] for at in some)) for some in recent)
        line = " ".join(f"{x},{y}" for x, y in points)
        yield f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>'


def _ceiling(value: float) -> float:
    """A round number, at or above `value`, whose half is round too."""
    unit: float = 10 ** math.floor(math.log10(max(value, 1)))
    return next(unit * times for times in (1, 1.2, 2, 4, 6, 8, 10, 20) if unit * times >= value)


def _dot(x: float, y: float, colour: str, fill: str, label: str = "", radius: float = 3.5) -> str:
    title = label and f"<title>{escape(label)}</title>"
    return (
        f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{colour}">{title}</circle>'
    )


def _text(words: str, x: float, y: float, looks: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {looks}>{escape(words)}</text>'
