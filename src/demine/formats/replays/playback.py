"""From a mouse's presses and releases to the moves of a game.

A left click comes on the release, and a flag on the press. With both buttons down, the first
release chords and the second does nothing. Clicks are counted as ms-toollib counts them.
A recording's options, such as question marks, change what some clicks do.
"""

from collections import Counter

from demine.board import FLAG, Cell
from demine.formats.replays.recording import Button, Recording
from demine.game.record import Clicks, Turn
from demine.game.rules import Action, Outcome, Screen, Variant


class Playback:
    """Plays a recording to its end, or to the end of the game. `turns` are those with an effect."""

    def __init__(self, recording: Recording) -> None:
        flags_around = recording.right_click_flags_around
        self.variant = Variant(zeros_clear_flags=False, flags_around_clues=flags_around)
        self.turns: list[Turn] = []
        self.began: int | None = None
        """When the first cell was opened, in milliseconds."""
        self._screen = Screen.over(recording.layout, self.variant)
        self._clicks = Counter[Action]()
        self._recording = recording
        self._has_marks = bool(recording.marks)
        self._marked: set[Cell] = set()
        self._left = self._right = self._middle = self._shift = False
        self._left_is_spent = False  # It is still down after a chord.
        self._right_was_idle = False  # Its press flagged nothing, so may be the start of a chord.
        self._now = 0
        self._play()

    @property
    def outcome(self) -> Outcome:
        return "unfinished" if self.began is None else self._screen.outcome

    @property
    def clicks(self) -> Clicks:
        return Clicks(self._clicks["open"], self._clicks["flag"], self._clicks["chord"])

    @property
    def seconds(self) -> float:
        """From the first move to the one that ended the game, or else to the last event."""
        return (self._now - (self.began or 0)) / 1000

    def _play(self) -> None:
        layout, size = self._recording.layout, self._recording.cell_size
        for milliseconds, button, x, y in self._recording.events:
            self._now = milliseconds if self.began is None else max(self._now, milliseconds)
            row, column = y // size, x // size
            is_on_board = 0 <= row < layout.height and 0 <= column < layout.width
            self._handle(self._resolved(button), (row, column) if is_on_board else None)
            if self.outcome != "unfinished":
                break
            if not self.turns:  # Clicks on an untouched board are not counted.
                self._clicks.clear()
                self._right_was_idle = False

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
        elif self._recording.left_click_chords and cell and self._screen.cells[cell] >= 0:
            self._chord(cell)
        else:
            self._click("open", cell)

    def _right_click(self, cell: Cell | None) -> bool:
        """Whether it changed a cell: to a flag, a question mark if they are on, and back."""
        if cell and self._has_marks and cell in self._marked and self._screen.cells[cell] < 0:
            self._clicks["flag"] += 1
            self._marked.remove(cell)
            return True
        changed = self._click("flag", cell)
        self._marked.difference_update(changed)
        if self._has_marks:
            self._marked.update(one for one in changed if self._screen.cells[one] != FLAG)
        return bool(changed)

    def _chord(self, cell: Cell | None) -> None:
        self._clicks["flag"] -= self._right_was_idle
        self._right_was_idle = False
        if cell and self.began is not None:
            self._click("chord", cell)

    def _click(self, action: Action, cell: Cell | None) -> tuple[Cell, ...]:
        """Count a click, play it, and give its targets. With no cell it was off the board."""
        self._clicks[action] += 1
        if cell is None or not (targets := self._screen.targets(action, cell)):
            return ()
        self._screen.play(action, targets)
        self.turns.append(Turn(action, cell, self._now / 1000))
        if action != "flag" and self.began is None:
            self.began = self._now
        return targets
