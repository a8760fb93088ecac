"""The files that a run writes."""

import os
import sys
from pathlib import Path
from typing import TypeAlias

from demine.errors import FormatError, Spelling, as_keyword
from demine.support.output_kinds import CHECKPOINT, LOG
from demine.support.outputs import Output, check_outputs

File: TypeAlias = str | os.PathLike[str] | None


class Files:
    """Make this before any policy is imported, since its module may change the current folder.

    `result` is where the caller will write the outcome, and `spell` is how it names a setting.
    """

    def __init__(
        self,
        checkpoint: File,
        log: File,
        force: bool,
        result: Output | None = None,
        spell: Spelling = as_keyword,
    ) -> None:
        self.checkpoint, self.log = _absolute(checkpoint, "checkpoint"), _absolute(log, "log")
        self.force, self._result, self._spell = force, result, spell

    def check(self, modules: list[str]) -> None:
        """The inputs are the files of the `modules` that are loaded where the policies play."""
        outputs = [
            Output(self.checkpoint, "checkpoint", CHECKPOINT) if self.checkpoint else None,
            Output(self.log, "log", LOG) if self.log else None,
            self._result,
        ]
        check_outputs(filter(None, outputs), modules, force=self.force, spell=self._spell)


def loaded_modules() -> list[str]:
    # Asking a lazy module for an attribute could make it import more.
    names = (getattr(one, "__dict__", {}).get("__file__") for one in [*sys.modules.values()])
    return [name for name in names if isinstance(name, str)]


def _absolute(path: File, noun: str) -> Path | None:
    if not isinstance(path, str | os.PathLike | None):
        raise FormatError(f"a {noun} is the path of a file, not {path!r}")
    return None if path is None else Path(path).absolute()
