"""What is known of a grid before it is read."""

from dataclasses import dataclass

from demine.formats.text.alphabet import Alphabet
from demine.formats.text.lines import TextLine


@dataclass(frozen=True, slots=True)
class Known:
    """`walls` are the sides that are surely the board's edge. `size` may be either way round."""

    alphabet: Alphabet
    walls: frozenset[str]
    size: tuple[int, ...] = ()

    def cells(self, rows: list[TextLine]) -> list[str]:
        """The rows in our marks, one for each cell."""
        return [self.alphabet.spell(row).marks for row in rows]

    def is_size_of(self, cells: list[str]) -> bool:
        return has_size(cells, self.size)


def has_size(cells: list[str], size: tuple[int, ...]) -> bool:
    """Writers differ on whether the width comes first, so either way round will do."""
    return sorted(size) == sorted((len(cells[0]), len(cells)))
