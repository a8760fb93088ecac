"""The one reader of a command's INPUT."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from demine.cli.streams import read_bytes, tell
from demine.errors import DemineError
from demine.position import Position
from demine.position.text import MAX_TEXT_SIZE, read_text


@dataclass(frozen=True, slots=True)
class Given:
    """What INPUT held. `notes` tell of each choice made in reading it, for the result to show."""

    position: Position
    notes: tuple[str, ...]

    @contextmanager
    def noting_on_error(self) -> Iterator[None]:
        """Tell the notes if the block fails: a misreading may be the cause."""
        try:
            yield
        except DemineError:
            for note in self.notes:
                tell(note)
            raise


def read_input(source: str, mines: int | None = None) -> Given:
    """Read a file, or standard input for `-`."""
    # A stray byte does no harm in a title, and in a row it is refused with its line and column.
    text = read_bytes(source, MAX_TEXT_SIZE).decode(errors="replace")
    reading = read_text(text, mines)
    return Given(Position(reading.cells, reading.mines), reading.notes)
