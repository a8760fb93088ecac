"""What `analyze`, `move` and `hint` share: their options, and how they give an answer."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from demine.cli import options
from demine.cli.inputs import Input, input_options
from demine.cli.screen import terminal_for
from demine.cli.streams import as_flag, check_destinations, is_stdout, tell, write_result
from demine.errors import DemineError, worded
from demine.formats.contents import Contents
from demine.position import Position
from demine.report.json.common import json_line
from demine.report.marks import Drawing
from demine.report.text.terminal import Terminal
from demine.report.wording import doubts_note
from demine.support.output_kinds import PICTURE
from demine.support.outputs import OutputKind


@dataclass(frozen=True, slots=True)
class Subject:
    """The position that is asked about. `notes` tell of each choice made in reading it."""

    position: Position
    notes: tuple[str, ...]
    contents: Contents


@dataclass(frozen=True, slots=True)
class Question:
    given: Input
    density: float | None
    trust_flags: bool
    budget: int | None
    picture: Path | None
    svg: Path | None
    as_json: bool
    output: Path | None
    force: bool

    @contextmanager
    def reading(self, kind: OutputKind) -> Iterator[Subject]:
        """Read the input, once it is clear that an answer of this `kind` can be written.

        If the block fails, the notes are printed, since a misreading may be the cause.
        """
        if self.picture is not None:
            _image_format(self.picture)
        pictures = {"svg": self.svg, "picture": self.picture}
        drawn = [(path, setting, PICTURE) for setting, path in pictures.items() if path]
        check_destinations([self.given.name], [(self.output, "output", kind), *drawn], self.force)
        contents = self.given.read()
        position, notes = contents.as_position()
        try:
            yield Subject(position, tuple(worded(note, as_flag) for note in notes), contents)
        except DemineError:
            for note in notes:
                tell(note)
            raise

    def answer(
        self,
        subject: Subject,
        assumed: Sequence[str],
        *,
        drawing: Callable[[], Drawing],
        record: Callable[[Sequence[str]], Mapping[str, object]],
        text: Callable[[Terminal, Sequence[str]], str],
    ) -> None:
        """Write each form that was asked for. The last two are handed the notes to show."""
        notes = [*subject.notes, *doubts_note(subject.position)]
        if self.density is not None and subject.position.is_whole:
            notes.append("With a mine total, --density makes no difference.")
        if self.svg or self.picture:  # They come first, since a closed pipe ends the command.
            drawn = drawing()
            self._draw(subject, replace(drawn, caption=[*drawn.caption, *subject.notes]))
        notes += [worded(note, as_flag) for note in assumed]
        if self.as_json:
            write_result(json_line(record(notes)), self.output)
        else:
            write_result(text(terminal_for(self.output), notes), self.output)

    def _draw(self, subject: Subject, drawing: Drawing) -> None:
        from demine.report.pictures.raster import picture
        from demine.report.pictures.svg import drawing_svg

        if self.svg is not None:
            write_result(drawing_svg(drawing), self.svg)
        if self.picture is not None:
            kind, read = _image_format(self.picture), subject.contents
            write_result(picture(drawing, kind, read.screenshot, read.pixels), self.picture)


_own_options = options.gathered(
    "question",
    Question,
    options.density,
    options.trust_flags,
    options.budget,
    options.file(
        "--picture",
        description="Also write a PNG: your screenshot with the answer on it, or else a drawing.",
    ),
    options.file("--svg", description="Also draw the board in FILE.", is_svg=True),
    options.as_json,
    options.output,
    options.force,
)


def question_options(command: Callable[..., None]) -> Callable[..., None]:
    return input_options(_own_options(command))


def _image_format(path: Path) -> str:
    from demine.report.pictures.raster import IMAGE_FORMATS

    if is_stdout(path) and sys.stdout.isatty():
        raise DemineError("a terminal cannot show a PNG: give --picture a file name")
    suffix = path.suffix.lower().removeprefix(".") or "png"
    if suffix not in IMAGE_FORMATS:
        other = "use --svg for that" if suffix == "svg" else "end the name in .png, .jpg or .webp"
        raise DemineError(f"--picture cannot write {path.suffix}: {other}")
    return IMAGE_FORMATS[suffix]
