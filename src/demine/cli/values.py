"""Turns a command line's words into values, where that needs no validator.

From 0.29, Typer converts every value with pydantic, even a default. Loading that takes longer than
loading NumPy. Typer still splits the line, and is left all that is unusual or wrong.
"""

import inspect
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

import typer
from typer.core import TyperCommand

from demine.errors import DemineError


class QuickCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given, extra, _ = self.make_parser(ctx).parse_args(args=list(args))
        assert self.callback is not None
        parameters = inspect.signature(self.callback).parameters
        if not extra and given.keys() <= parameters.keys():  # The other key is that of --help.
            with suppress(ValueError, DemineError, typer.BadParameter):
                ctx.params = {name: _value(at, given.get(name)) for name, at in parameters.items()}
                return []
        return super().parse_args(ctx, args)


def _value(parameter: inspect.Parameter, word: object) -> object:
    """What Typer would make of `word`. It raises wherever that is not obvious."""
    annotation, option = get_args(parameter.annotation)
    if option.envvar:
        raise ValueError("the environment may hold the value")
    if isinstance(word, bool):
        return word
    if word is None and parameter.default is not parameter.empty:
        return parameter.default
    if not isinstance(word, str):
        raise ValueError("it is missing, or is several words")
    kind, *_ = get_args(annotation) or [annotation]  # Of `int | None`, the int.
    value = (option.parser or kind)(word)
    if str(value) != word:
        raise ValueError("it is not in its usual form")
    if kind is Path and option.readable:
        raise ValueError("the file must be checked")
    is_too_low = option.min is not None and not value >= option.min
    if is_too_low or (option.max is not None and not value <= option.max):
        raise ValueError("it is out of range")
    return option.callback(value) if option.callback else value
