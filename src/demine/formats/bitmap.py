"""A layout's mines as one bit a cell, by rows, written a few bits to a digit."""

from demine.board import Cell
from demine.errors import FormatError
from demine.layout import Layout

_DIGITS = "0123456789abcdefghijklmnopqrstuv"


def bits_of(layout: Layout) -> str:
    """A 1 for each mine and a 0 for each other cell."""
    return "".join(
        "1" if (row, column) in layout.mines else "0"
        for row in range(layout.height)
        for column in range(layout.width)
    )


def mines_in(bits: str, width: int, height: int) -> frozenset[Cell]:
    """The inverse of `bits_of`. Zeros may pad the end."""
    if "1" in bits[width * height :]:
        raise FormatError(f"the mines go on past the last cell of a {width}x{height} board")
    return frozenset(divmod(at, width) for at, bit in enumerate(bits) if bit == "1")


def pack(bits: str, digit_size: int) -> str:
    """`digit_size` bits to a digit, high bit first, padded with zeros."""
    groups = (bits[at : at + digit_size] for at in range(0, len(bits), digit_size))
    return "".join(_DIGITS[int(group.ljust(digit_size, "0"), 2)] for group in groups)


def unpack(digits: str, digit_size: int, width: int, height: int) -> str:
    """The inverse of `pack`, if there are just enough digits for the board."""
    needed = -(-width * height // digit_size)
    if len(digits) != needed:
        raise FormatError(
            f"the mines of a {width}x{height} board take {needed:,} characters, "
            f"not {len(digits):,}: check that it was copied whole"
        )
    alphabet = _DIGITS[: 2**digit_size]
    for digit in digits:
        if digit not in alphabet + alphabet.upper():
            raise FormatError(f"the mines are written with 0-9 and a-{alphabet[-1]}, not {digit!r}")
    return "".join(f"{int(digit, len(alphabet)):0{digit_size}b}" for digit in digits)
