"""Writes games in every replay format, so that tests can have any game they need."""

import math
import random
import struct
from dataclasses import dataclass
from functools import partial

from demine import Game, Layout, analyze
from demine.board import neighbours, parse_cell

CELL_SIZE = 16
GESTURES = {"open": ("lc", "lr"), "flag": ("rc", "rr"), "chord": ("lc", "rc", "rr", "lr")}
NUMBERS = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}


@dataclass
class Script:
    """`events` are (milliseconds, kind, x, y), with RAWVF's kinds."""

    layout: Layout
    events: list
    player: bytes = b"Tester"
    mode: int = 0
    won: bool = False
    marks: bool = False
    claimed_milliseconds: int | None = None

    @property
    def milliseconds(self):
        """The time for the file's header."""
        if self.claimed_milliseconds is not None:
            return self.claimed_milliseconds
        return self.events[-1][0] if self.events else 0


def layout_of(rows):
    cells = [(row, column) for row, marks in enumerate(rows) for column in range(len(marks))]
    return Layout(len(rows[0]), len(rows), [(r, c) for r, c in cells if rows[r][c] == "*"])


def gesture_events(milliseconds, gesture, cell):
    x, y = (CELL_SIZE * place + CELL_SIZE // 2 for place in reversed(cell))
    return [(milliseconds, kind, x, y) for kind in GESTURES[gesture]]


def script(rows, actions, **details):
    """`rows` has * for a mine. `actions` are like "open r1c1, flag r2c2 0.5".

    Each comes its number of seconds after the one before, or 1.
    """
    events, now = [], 0
    for gesture, name, *wait in (action.split() for action in actions.split(",") if action):
        now += round(1000 * float(wait[0] if wait else 1)) if events else 0
        events += gesture_events(now, gesture, parse_cell(name))
    return Script(layout_of(rows), events, **details)


def record(rows, actions, **details):
    return evf(script(rows, actions, **details))


def played(board, seed):
    """A game by a player who flags, chords, and guesses the safest cell."""
    chance, game, events = random.Random(seed), Game(board, seed=seed, first_click="opening"), []

    def act(gesture, cell):
        now = events[-1][0] + 10 * chance.randint(10, 60) if events else 0
        pressed = gesture_events(now, gesture, cell)
        events.extend([(now, "mv", *pressed[0][2:])] * bool(events) + pressed)
        getattr(game, gesture)(cell)

    act("open", (3, 3))
    while not game.over:
        analysis, cells = analyze(game.position), game.position.cells
        odds = analysis.probabilities + 2 * (cells >= 0)
        cell = min(analysis.safe or [divmod(int(odds.argmin()), game.board.width)])
        for clue in neighbours(cell, game.board.width, game.board.height):
            mines = analysis.mines.intersection(neighbours(clue, *cells.shape[::-1]))
            if cells[clue] == len(mines) > 0 and chance.random() < 0.3:
                for mine in sorted(mine for mine in mines if cells[mine] == -1):
                    act("flag", mine)
                act("chord", clue)
                break
        else:
            act("open", cell)
    layout = Layout(game.board.width, game.board.height, game.layout.mines)
    return Script(layout, events, won=game.won)


def evf(game):
    """Version 3."""
    width, height, mines = game.layout.width, game.layout.height, game.layout.mines
    fields = (3, 128 * game.won, 0, height, width, len(mines), CELL_SIZE, game.mode, 0)
    header = struct.pack(">BBBBBHBHH", *fields) + game.milliseconds.to_bytes(3)
    texts = b"".join(text + b"\0" for text in (b"tests", game.player, *[b""] * 6))
    size = -(-width * height // 8)
    bits = sum(1 << 8 * size - 1 - row * width - column for row, column in mines)
    events = b"".join(
        struct.pack(">IHH", NUMBERS[kind] << 24 | time, x, y) for time, kind, x, y in game.events
    )
    return header + texts + bits.to_bytes(size) + events + b"\0" + bytes(range(32))


def avf(game):
    layout = game.layout
    board = struct.pack(">BBBH", 6, layout.width - 1, layout.height - 1, len(layout.mines))
    mines = bytes((place + 1) % 256 for cell in sorted(layout.mines) for place in cell)
    line = f"[3|W{layout.width}H{layout.height}M{len(layout.mines)}|2.3.2024.10:20:30:4400|"
    line += f"2.10:21:00:000|B{layout.bbbv}T{game.milliseconds / 1000 + 1:.2f}]"
    kinds = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}
    events = b""
    for time, kind, x, y in game.events:
        second, hundredths = divmod(time // 10 + 100, 100)
        fields = (x >> 8, second & 255, x & 255, hundredths, y >> 8, second >> 8, y & 255)
        events += bytes([kinds[kind], *fields])
    marks = b"\x11" if game.marks else b"\x7f"
    footer = b"\rcs=" + bytes(range(16)) + b"\rSkin: 3.1\r" + game.player + b"\rMinesweeper"
    start = b"4\1\2\3\4" + board + mines + b"\5\5" + marks + b"4" + line.encode() + b"\x09\x09"
    return start + events + b"\1" + bytes(7) + footer


def rmv(game, version):
    layout, (left, top) = game.layout, (12, 56) if version == 1 else (0, 0)
    events = b"".join(
        struct.pack(">BIhh", NUMBERS[kind], time << 8, x + left, y + top) + b"\x09\0\0"
        for time, kind, x, y in game.events[1:]
    )
    board = struct.pack(">IBBH", 1709374830, layout.width, layout.height, len(layout.mines))
    settings = bytes([game.marks, 0, game.mode, 3])
    sections = [
        *([b"\nLEVEL:Custom#\n"] if version == 1 else []),
        b"tests",
        b"\0\1" + bytes([len(game.player)]) + game.player,
        board + bytes(place for cell in sorted(layout.mines) for place in reversed(cell)),
        b"",
        *(
            [settings + struct.pack("<HB", layout.bbbv, 16), b"\0\0"]
            if version == 2
            else [settings]
        ),
        events + bytes([15 + game.won]) + game.milliseconds.to_bytes(3),
        bytes(18),
    ]
    lengths = struct.pack(f">{len(sections) - 2}HIH", *map(len, sections))
    return b"*rmv\0" + bytes([version]) + bytes(2 * version + 2) + lengths + b"".join(sections)


def _states(game):
    held = set()
    for time, kind, x, y in game.events:
        held = held | {kind[0]} if kind[1] == "c" else held - {kind[0]} if kind[1] == "r" else held
        yield time, x, y, "l" in held, "r" in held, "m" in held


def _mvf_board(layout, first):
    mines = bytes(place + first for cell in sorted(layout.mines) for place in reversed(cell))
    return struct.pack(">BBH", layout.width, layout.height, len(layout.mines)) + mines


def early_mvf(game, name_length, checksum):
    states = b"".join(
        struct.pack(
            ">BBBHHx", *divmod(time // 10 % 25600, 100), left + 2 * middle + 4 * right, x, y
        )
        for time, x, y, left, right, middle in _states(game)
    )
    score = struct.pack(">HB", *divmod(game.milliseconds // 10, 100))
    ending = score + game.player.ljust(name_length)[:name_length] + checksum
    return _mvf_board(game.layout, 0) + bytes([game.marks, 0]) + states + b"\0\5\0\1\0\0" + ending


def mvf(game, year, key=12345):
    """`year` is the last digit of the one in the header, or None for no header."""
    is_097 = year not in (6, 7)
    title = f"\x11Minesweeper Clone\t2004-200{year}".encode().ljust(74 if is_097 else 71)
    header = (title if year else bytes(7)) + struct.pack(">BBH5B", 3, 2, 2024, 10, 20, 30, 4, 1)
    if is_097:
        score = (*divmod(game.milliseconds // 10, 100), game.layout.bbbv)
        header += struct.pack(">HBHH6x", *score, game.layout.bbbv * game.won)
    else:
        header += game.milliseconds.to_bytes(3)
    one, two, size = math.sqrt(key), math.sqrt(key + 1000), 5 if is_097 else 6
    three, four = math.sqrt(one + 1000), math.sqrt(two + 1000)
    waves = [math.cos(three + 1000), math.sin(two**0.5), math.cos(three)]
    waves += [math.sin(one**0.5 + 1000), math.cos(four), math.sin(four)]
    digits = "".join(f"{abs(wave):.8f}"[2:] for wave in waves[:size])
    places = [at for digit in "0123456789" for at in range(8 * size) if digits[at] == digit]
    states = b""
    for time, x, y, left, right, middle in _states(game):
        if is_097:
            rest = y | x << 9 | time // 10 % 100 << 18 | time // 1000 << 25
        else:
            rest = y + 32 | x + 32 << 11 | time << 22
        plain = right | middle << 1 | left << 2 | rest << 3
        shuffled = sum((plain >> bit & 1) << place for bit, place in enumerate(places))
        states += shuffled.to_bytes(size, "little")
    name = bytes([len(game.player)]) + game.player
    counts = key.to_bytes(2) + len(game.events).to_bytes(3)
    return header + bytes([game.marks]) + _mvf_board(game.layout, 1) + name + counts + states


def rawvf(game):
    layout = game.layout
    lines = [
        "RawVF_Version: Rev6",
        f"Player: {game.player.decode()}",
        f"Width: {layout.width}\nHeight: {layout.height}\nMines: {len(layout.mines)}",
        f"Marks: {'On' if game.marks else 'Off'}\nTime: {game.milliseconds / 1000:.3f}\nBoard:",
        *("".join("*" if number < 0 else "0" for number in row) for row in layout.numbers),
        "Events:",
        *(
            f"{time / 1000:.3f} {kind} {x // 16 + 1} {y // 16 + 1} ({x} {y})"
            for time, kind, x, y in game.events
        ),
        *(["won"] * game.won),
    ]
    return "\n".join([*lines, ""]).encode()


WRITERS = {
    "avf": avf,
    "evf": evf,
    "rawvf": rawvf,
    "1.rmv": partial(rmv, version=1),
    "2.rmv": partial(rmv, version=2),
    "0.75.mvf": partial(early_mvf, name_length=0, checksum=b"0123456789"),
    "0.76.mvf": partial(early_mvf, name_length=100, checksum=b"0123456789"),
    "0.96.mvf": partial(early_mvf, name_length=100, checksum=b"\0" + bytes(range(70, 90)) + b"\0"),
    "0.97.mvf": partial(mvf, year=5),
    "0.97-unsigned.mvf": partial(mvf, year=None),
    "0.97-practice.mvf": partial(mvf, year=8),
    "2006.mvf": partial(mvf, year=6),
    "2007.mvf": partial(mvf, year=7, key=777),
}
