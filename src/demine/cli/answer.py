"""How `analyze`, `move` and `hint` give their answer: as text or JSON, and in pictures."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from demine.cli.options import InputOptions, not_an_option
from demine.cli.streams import as_flag, check_destinations, is_stdout, write_result
from demine.errors import DemineError, worded
from demine.support.output_kinds import PICTURE
from demine.support.outputs import Kind

if TYPE_CHECKING:
    from demine.cli.inputs import Given
    from demine.report.marks import Drawing
    from demine.report.text.terminal import Terminal

Picture = Annotated[
    Path | None,
    typer.Option(
        "--picture",
        metavar="FILE",
        readable=False,
        callback=not_an_option,
        help="Also write a PNG: your screenshot with the answer on it, or else a drawing.",
    ),
]


@dataclass(frozen=True, slots=True)
class Destinations:
    output: Path | None
    as_json: bool
    svg: Path | None
    picture: Path | None
    force: bool

    def read(self, source: InputOptions, kind: Kind) -> "Given":
        """The input, once it is clear that the answer can be written."""
        from demine.cli.inputs import read_input

        if self.picture is not None:
            _image_format(self.picture)
        pictures = {"svg": self.svg, "picture": self.picture}
        drawn = [(path, setting, PICTURE) for setting, path in pictures.items() if path]
        check_destinations([source.source], [(self.output, "output", kind), *drawn], self.force)
        return read_input(source)

    def give(
        self,
        given: "Given",
        density: float | None,
        assumed: Sequence[str],
        *,
        drawing: Callable[[], "Drawing"],
        record: Callable[[Sequence[str]], dict[str, object]],
        text: Callable[["Terminal", Sequence[str]], str],
    ) -> None:
        """Make each form that was asked for. The last two are handed the notes to show."""
        from demine.report.wording import doubts_note

        notes = [*given.notes, *doubts_note(given.position)]
        if density is not None and given.position.is_whole:
            notes.append("With a mine total, --density makes no difference.")
        if self.svg or self.picture:  # First, since a closed pipe ends the command.
            drawn = drawing()
            self._draw(given, replace(drawn, caption=[*drawn.caption, *given.notes]))
        notes += [worded(note, as_flag) for note in assumed]
        if self.as_json:
            from demine.report.json.encoding import assumed_record, json_line

            result = json_line(record(notes) | assumed_record(given.position, density))
        else:
            from demine.cli.screen import terminal_for

            result = text(terminal_for(self.output), notes)
        write_result(result, self.output)

    def _draw(self, given: "Given", drawing: "Drawing") -> None:
        from demine.report.pictures.svg import drawing_svg

        if self.svg is not None:
            write_result(drawing_svg(drawing), self.svg)
        if self.picture is not None:
            from demine.report.pictures.raster import picture

            kind = _image_format(self.picture)
            write_result(picture(drawing, kind, given.screenshot, given.pixels), self.picture)


def _image_format(path: Path) -> str:
    from demine.report.pictures.raster import IMAGE_FORMATS

    if is_stdout(path) and sys.stdout.isatty():
        raise DemineError("a terminal cannot show a PNG: give --picture a file name")
    suffix = path.suffix.lower().removeprefix(".") or "png"
    if suffix not in IMAGE_FORMATS:
        other = "use --svg for that" if suffix == "svg" else "end the name in .png, .jpg or .webp"
        raise DemineError(f"--picture cannot write {path.suffix}: {other}")
    return IMAGE_FORMATS[suffix]
