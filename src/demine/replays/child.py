"""A script that turns a replay on standard input into JSON, with ms-toollib.

It has a process to itself, since ms-toollib aborts on most damaged files. The one argument is
the name of the class that reads the format.
"""

import json
import sys
from typing import Any

_MOST_MEMORY = 2**30
_MINE = -1
# An event's `useful_level`. Buttons would mislead: a chord can fire on the release of either.
_OPENING_LEVELS = (2, 3, 4)  # A click, a chord, and either one on a mine.


def main() -> None:
    _confine()
    import ms_toollib

    video = getattr(ms_toollib, sys.argv[1])("replay", sys.stdin.buffer.read())
    video.parse()
    video.analyse()
    json.dump(_contents(video), sys.stdout)


def _confine() -> None:
    """A damaged file must neither fill the memory nor leave a core dump."""
    if sys.platform == "linux":
        import resource

        for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, _MOST_MEMORY)):
            present, _ = resource.getrlimit(kind)
            if present == resource.RLIM_INFINITY or present > most:
                resource.setrlimit(kind, (most, most))


def _contents(video: Any) -> dict[str, object]:
    events = [event for event in video.events if event.useful_level in _OPENING_LEVELS]
    return {
        "width": video.column,
        "height": video.row,
        "mine_total": video.mine_num,
        "mines": [
            (row, column)
            for row, numbers in enumerate(video.board)
            for column, number in enumerate(numbers)
            if number == _MINE
        ],
        "time": video.rtime,
        "mode": video.mode,
        "player": video.player_identifier,
        "clicks": [_click(event, video.pix_size) for event in events],
        "end": _screen(events[-1].next_game_board) if events else "",
    }


def _click(event: Any, cell_size: int) -> dict[str, object]:
    mouse = event.event.unwrap_mouse()
    return {
        "time": event.time,
        "cell": (mouse.y // cell_size, mouse.x // cell_size),
        "before": _screen(event.prior_game_board),
    }


def _screen(board: Any) -> str:
    """The code of each cell, by rows, in hexadecimal."""
    return b"".join(map(bytes, board.game_board)).hex()


if __name__ == "__main__":
    main()
