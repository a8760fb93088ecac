"""Finding the grid in a post: take off each layer of dressing, and account for every line."""

from dataclasses import dataclass, replace

from demine.board import MAX_SIDE, check_size
from demine.errors import FormatError, LimitExceeded
from demine.formats.text.dressing.blanks import check_spacing, empty_field_notes, with_spaces
from demine.formats.text.dressing.brackets import without_brackets
from demine.formats.text.dressing.drawing import undrawn
from demine.formats.text.dressing.edges import without_ornaments
from demine.formats.text.dressing.frames import without_frames
from demine.formats.text.dressing.labels import without_labels
from demine.formats.text.dressing.sides import without_tens
from demine.formats.text.known import Known
from demine.formats.text.lines import TextLine, marks_in
from demine.formats.text.marks import CLUES, NUMBERS
from demine.formats.text.meanings import is_odder
from demine.formats.text.rows import board_lines, check_alike, check_one_grid
from demine.formats.text.totals import Statement, in_numbers, in_words
from demine.position.walls import ALL_WALLS, NO_WALLS, SIDES
from demine.support.wording import joined

_MOST_MARKS = 2**19  # More than the largest board has when it is drawn in boxes.
_FEWEST_ROWS = 2  # Of a second board. A single line that does not fit has an error of its own.


@dataclass(frozen=True, slots=True)
class Found:
    """A grid's rows in our own marks, what the post says of it, and notes on what was skipped."""

    rows: list[TextLine]
    statement: Statement
    notes: list[str]


def find_grid(text: str, lines: list[TextLine], known: Known) -> Found:
    """The grid in `lines`, which are those of `text` without their markup."""
    if sum(len(line.marks) for line in lines if not line.has_word) > _MOST_MARKS:
        raise LimitExceeded(f"the grid is far past the fixed limit of {MAX_SIDE}x{MAX_SIDE}")
    known = replace(known, alphabet=known.alphabet.with_legend(lines))
    post = undrawn(lines)
    words = in_words(post)
    lines = without_brackets(post, known.alphabet)
    lines = without_tens(without_frames(lines, known.alphabet))
    if not known.size and (found := _grid_under_numbers(text, post, lines, known)):
        words_say_more = words.count is not None and not found.statement.is_total
        return replace(found, statement=words) if words_say_more else found
    return _grid(text, post, lines, known, words)


def _grid_under_numbers(
    text: str, post: list[TextLine], lines: list[TextLine], known: Known
) -> Found | None:
    """The grid, if bare numbers above it give its size or total, as in `4 2 3 / 01HH / 12HH`."""
    start = next((at for at, line in enumerate(lines) if _may_start_board(line)), 0)
    for stop, said in in_numbers(lines, start):
        try:
            found = _grid(text, post, lines[:start] + lines[stop:], known, said)
        except FormatError:
            continue
        if _is_header(lines[start:stop], found):
            return found
    return None


def _may_start_board(line: TextLine) -> bool:
    return line.is_mostly_cells or (line.marks[0].isdigit() and not line.has_word)


def _grid(
    text: str, post: list[TextLine], lines: list[TextLine], known: Known, said: Statement
) -> Found:
    """The one grid in `lines`. The `post` has these lines as they were, with their frames."""
    if not lines:
        raise FormatError("there is no grid here", line=1, column=1)
    board = board_lines(lines, known)
    try:
        rows, sides = without_labels(board, known)
        rows = [known.alphabet.spell(row) for row in rows]
        if not sides:
            is_whole = known.walls == ALL_WALLS or said.is_total
            rows = with_spaces(text, rows, known.alphabet, is_whole)
        check_alike(rows)
    except FormatError:
        # Two boards seldom make one grid, and then the true cause is that there are two.
        check_one_grid(list(filter(known.alphabet.is_gridlike, board)), post, _FEWEST_ROWS)
        raise
    check_size(len(rows[0].marks), len(rows))
    notes = list(empty_field_notes(text, rows))
    check_spacing(rows, has_labels=bool(sides))
    if not {"left", "right"} & set(sides):  # A label vouches for its row.
        check_one_grid(rows, post)
        rows, on_ornaments = without_ornaments(rows, known)
        notes += on_ornaments
        if on_ornaments and not sides:  # An ornament may have hidden the labels.
            rows, sides = without_labels(rows, known)
    if sides:
        notes.append(f"Skipped the labels on the {joined([s for s in SIDES if s in sides])}.")
    if any(line.number != said.line_number for line in set(lines) - set(board)):
        first, last = board[0].number, board[-1].number
        span = f"line {first}" if first == last else f"lines {first} to {last}"
        notes.insert(0, f"Read {span} as the grid, and skipped the other text.")
    return Found(rows, said, notes)


def _is_header(numbers: list[TextLine], found: Found) -> bool:
    """Whether these lines of numbers describe the grid under them, and are not rows of it."""
    said, rows = found.statement, found.rows
    cells = [row.marks for row in rows]
    width = len(cells[0])
    if not said.fits(cells) or (said.count or 0) > width * len(cells):
        return False
    if any(_may_be_row_of_spaces(line, rows[0]) for line in numbers):
        return bool(said.size)
    if not all(_is_written_as_row(line, rows) for line in numbers):
        return bool(said.size) or width > 1
    # Only a size, such as `3 2 1` over two spaced rows of three, can still be a header.
    if not said.size or not rows[0].is_spaced or marks_in(rows).isdisjoint(f"{CLUES}*"):
        return False
    if is_odder([*(line.marks for line in numbers), *cells], cells, NO_WALLS):
        return True
    raise numbers[0].error("this may be a row or a header: a header is written WIDTHxHEIGHTxMINES")


def _may_be_row_of_spaces(line: TextLine, row: TextLine) -> bool:
    """Where spaces are cells, a row may show just one number. It is as long as the others."""
    has_spaces = len(line.marks) != len(line.text)
    return len(line.text) == len(row.text) and has_spaces and len(line.marks) != len(row.marks)


def _is_written_as_row(line: TextLine, rows: list[TextLine]) -> bool:
    is_alike = len(line.marks) == len(rows[0].marks) and line.is_spaced == rows[0].is_spaced
    return is_alike and set(line.marks) <= marks_in(rows) | NUMBERS
