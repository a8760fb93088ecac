"""Writes games as EVF files of version 3, so that tests can have any game they need."""

import struct

from demine.board import parse_cell

REAL = ["beginner.evf", "custom.avf", "expert.avf", "expert.mvf", "expert.rmv"]  # In ../shared.

CELL_SIZE = 16
LEFT_DOWN, LEFT_UP, RIGHT_DOWN, RIGHT_UP, BOTH_DOWN = 2, 3, 4, 5, 9
GESTURES = {
    "open": (LEFT_DOWN, LEFT_UP),
    "flag": (RIGHT_DOWN, RIGHT_UP),
    "chord": (LEFT_DOWN, BOTH_DOWN, RIGHT_UP, LEFT_UP),
}


def record(rows, actions, mode=0, player=b"Tester"):
    """`rows` has * for a mine. `actions` are like "open r1c1, flag r2c2", a second apart."""
    width, height, marks = len(rows[0]), len(rows), "".join(rows)
    actions = [action.split() for action in actions.split(",") if action]
    header = struct.pack(
        ">BBBBBHBHH", 3, 0, 0, height, width, marks.count("*"), CELL_SIZE, mode, 0
    ) + (1000 * max(len(actions) - 1, 0)).to_bytes(3)
    texts = b"".join(text + b"\0" for text in (b"tests", player, b"", b"", b"0", b"0", b"", b""))
    size = -(-len(marks) // 8)
    bits = "".join("1" if mark == "*" else "0" for mark in marks).ljust(8 * size, "0")
    events = b""
    for second, (gesture, name) in enumerate(actions):
        row, column = parse_cell(name)
        place = struct.pack(">HH", column * CELL_SIZE + 8, row * CELL_SIZE + 8)
        for button in GESTURES[gesture]:
            events += bytes([button]) + (1000 * second).to_bytes(3) + place
    return header + texts + int(bits, 2).to_bytes(size) + events + b"\xff"
