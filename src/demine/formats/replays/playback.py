"""The one model of the game: from presses and releases to clicks, chords and flags.

A left click comes on the release, and a flag on the press. With both buttons down, the first
release chords and the second does nothing. Clicks are counted as ms-toollib counts them.
A recording's options, such as question marks, change what some clicks do.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from demine.board import Cell
from demine.formats.replays.recording import Button, Recording
from demine.formats.replays.screen import Screen

Outcome: TypeAlias = Literal["won", "lost", "unfinished"]


class Played(NamedTuple):
    """A click or chord that opened something. `opened` has the safe cells, as zeros spread too."""

    milliseconds: int
    cell: Cell
    targets: tuple[Cell, ...]
    opened: tuple[Cell, ...]


@dataclass(slots=True)
class Clicks:
    """A click is useful if it opens a safe cell, chords with effect, or first flags a mine."""

    left: int = 0
    right: int = 0
    chords: int = 0
    useful: int = 0


class Playback:
    """Plays a recording to its end, or to the end of the game."""

    def __init__(self, recording: Recording) -> None:
        self.screen = Screen(recording.layout)
        self.moves: list[Played] = []
        self.clicks = Clicks()
        self._recording = recording
        self._has_marks = bool(recording.marks)
        self._marked: set[Cell] = set()
        self._ever_flagged: set[Cell] = set()
        self._left = self._right = self._middle = self._shift = False
        self._left_is_spent = False  # It is still down after a chord.
        self._right_was_idle = False  # Its press flagged nothing, so may be the start of a chord.
        self._now = 0
        self._play()

    @property
    def outcome(self) -> Outcome:
        return "lost" if self.screen.is_lost else "won" if self.screen.is_won else "unfinished"

    @property
    def seconds(self) -> float:
        """From the first move to the one that ended the game, or else to the last event."""
        return (self._now - self.moves[0].milliseconds) / 1000

    def _play(self) -> None:
        layout, size = self._recording.layout, self._recording.cell_size
        for milliseconds, button, x, y in self._recording.events:
            self._now = max(self._now, milliseconds) if self.moves else milliseconds
            row, column = y // size, x // size
            is_on_board = 0 <= row < layout.height and 0 <= column < layout.width
            self._handle(self._resolved(button), (row, column) if is_on_board else None)
            if self.outcome != "unfinished":
                break
            if not self.moves and not self._ever_flagged:  # An untouched board has no clicks.
                self.clicks, self._right_was_idle = Clicks(), False

    def _resolved(self, button: Button) -> Button:
        match button:
            case Button.LEFT:
                return Button.LEFT_UP if self._left else Button.LEFT_DOWN
            case Button.RIGHT:
                return Button.RIGHT_UP if self._right else Button.RIGHT_DOWN
            case Button.MIDDLE:
                return Button.MIDDLE_UP if self._middle else Button.MIDDLE_DOWN
        return button

    def _handle(self, button: Button, cell: Cell | None) -> None:
        match button:
            case Button.LEFT_DOWN | Button.SHIFT_LEFT_DOWN:
                self._left, self._shift = True, button is Button.SHIFT_LEFT_DOWN
                if self._recording.left_press_clicks:
                    self._left_button(cell)
            case Button.LEFT_UP if self._left:
                self._left_button(cell)
                self._left = self._shift = self._left_is_spent = False
            case Button.RIGHT_DOWN if not self._right:
                self._right = True
                if not self._left:
                    self._right_was_idle = not self._right_click(cell)
            case Button.RIGHT_UP if self._right:
                if self._left:
                    self._chord(cell)
                self._left_is_spent = self._left
                self._right = self._shift = self._right_was_idle = False
            case Button.OTHER_DOWN:
                self._left = self._right = True
            case Button.MIDDLE_DOWN:
                self._middle = True
            case Button.MIDDLE_UP:
                self._middle = False
                self._chord(cell)
            case Button.EARLY_FLAG:
                self._right_click(cell)
            case Button.TOGGLE_MARKS:
                self._has_marks = not self._has_marks

    def _left_button(self, cell: Cell | None) -> None:
        if self._right or self._shift:
            self._chord(cell)
        elif self._left_is_spent:
            return
        elif self._recording.left_click_chords and cell in self.screen.clues:
            self._chord(cell)
        else:
            self._left_click(cell)

    def _left_click(self, cell: Cell | None) -> None:
        self.clicks.left += 1
        if cell and self.screen.is_covered(cell):
            self._move(cell, (cell,))
            self.clicks.useful += not self.screen.is_lost

    def _right_click(self, cell: Cell | None) -> bool:
        """Whether it changed a cell: to a flag, a question mark if they are on, and back."""
        self.clicks.right += 1
        if cell is None:
            return False
        if cell in self.screen.clues:
            flags_around = self._recording.right_click_flags_around
            mines = self.screen.evident_mines(cell) if flags_around else ()
            self._flag(mines)
            return bool(mines)
        if cell in self.screen.flags:
            self.screen.toggle_flag(cell)
            if self._has_marks:
                self._marked.add(cell)
        elif self._has_marks and cell in self._marked:
            self._marked.remove(cell)
        else:
            self._flag((cell,))
        return True

    def _flag(self, cells: tuple[Cell, ...]) -> None:
        new_mines = self.screen.layout.mines.intersection(cells) - self._ever_flagged
        self.clicks.useful += bool(new_mines)
        self._ever_flagged.update(cells)
        self._marked.difference_update(cells)
        for cell in cells:
            self.screen.toggle_flag(cell)

    def _chord(self, cell: Cell | None) -> None:
        self.clicks.right -= self._right_was_idle
        self._right_was_idle = False
        if cell is None or not self.moves:
            return
        self.clicks.chords += 1
        if targets := self.screen.chord_targets(cell):
            self._move(cell, targets)
            self.clicks.useful += 1

    def _move(self, cell: Cell, targets: tuple[Cell, ...]) -> None:
        self.moves.append(Played(self._now, cell, targets, self.screen.open(targets)))
