"""Digits that count along a side, and are written just as clues are.

In `1 2 3 / H 2 H / H H H`, nothing in the writing shows whether the first line is labels or clues.
A size that the post states decides it. So does a run too long for real clues, or one that breaks
the game's rules. If both readings remain, the text is refused.
"""

from dataclasses import dataclass

from demine.formats.text.dressing.sides import SURE_COUNT, counts_from_start
from demine.formats.text.known import Known
from demine.formats.text.lines import TextLine, marks_in
from demine.formats.text.marks import CLUES, NUMBERS
from demine.formats.text.meanings import is_odder

_LONGEST_OF_CLUES = 5  # Real clues hardly ever count up further along a whole side.
# Labels are rare at the bottom or the right, counting down, or glued to the rows. There a shorter
# run than these is taken for clues.
_SHORTEST_RARE_SPACED = 4
_SHORTEST_RARE_GLUED = 5


@dataclass(frozen=True, slots=True)
class LabelRun:
    """The `labels` that may be on one `side` of `rows`. The `body` is the rows without them."""

    side: str
    labels: list[str]
    rows: list[TextLine]
    body: list[TextLine]
    known: Known

    @property
    def body_has_clue(self) -> bool:
        return not marks_in(self.body).isdisjoint(CLUES)

    def is_labels(self, shortest: int = SURE_COUNT) -> bool:
        """Decide by the digits alone. A run of fewer than `shortest` is clues."""
        if self.known.size:
            return not self.known.is_size_of(self.known.cells(self.rows))
        if not self._is_in_usual_place():
            shortest = _SHORTEST_RARE_SPACED if self.rows[0].is_spaced else _SHORTEST_RARE_GLUED
        if len(self.labels) < shortest or not counts_from_start(self.labels):
            return False
        has_puzzle = self.body_has_clue and not marks_in(self.body) <= NUMBERS
        if not has_puzzle:  # Without the run there would be nothing to solve.
            return len(self.labels) >= _LONGEST_OF_CLUES
        return self.is_confirmed()

    def is_confirmed(self) -> bool:
        """Whether a run that is likely to be labels surely is. Refuse it if it may be clues."""
        if len(self.labels) > _LONGEST_OF_CLUES or not set(self.labels) <= NUMBERS:
            return True
        cells = self.known.cells(self.rows)
        if self.known.size:
            return not self.known.is_size_of(cells)
        if len(set(map(len, cells))) > 1:
            return False  # A later check names the row that has the wrong width.
        if is_odder(cells, self.known.cells(self.body), self.known.walls):
            return True
        kind = "column" if self.side in ("top", "bottom") else "row"
        line = self.rows[-1 if self.side == "bottom" else 0]
        raise line.error(
            f"these numbers may be {kind} labels or clues: remove them, or add a header"
        )

    def _is_in_usual_place(self) -> bool:
        counts_up = self.labels[0] < self.labels[-1]
        return self.side == "top" or (self.side == "left" and self.rows[0].is_spaced and counts_up)
