"""What the tools read from a command line. The kernels trust their settings, so all is checked."""

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path

import numpy as np

from demine import DemineError, FormatError
from demine.board import Cell, parse_cell
from demine.play.evaluation.features import FEATURE_COUNT
from demine.play.evaluation.shape_codes import rows_by_code
from demine.play.evaluation.value import SHAPE_SUMS
from demine.play.policies import PolicySettings, find_policy
from fitting.play.network import with_shapes

BATCH = 1000

_TYPES = {field.name: field.type for field in fields(PolicySettings)}
_RANGES = {
    "endgame_layouts": (0, 2**16 - 1),
    "endgame_steps": (0, 10**12),
    "analysis_layouts": (0, 2**16 - 1),
    "margin": (0, 1),
    "candidates": (1, 64),
    "previews": (1, 64),
    "promise": (0, 1),
    "rounds": (0, 10),
    "close": (0, 1),
}


def read_policy(text: str) -> tuple[PolicySettings, dict | None]:
    """The settings and any other value function, from text such as `best:rounds=1:book=false`."""
    name, *changes = text.split(":")
    policy, parameters = find_policy(name), None
    for change in changes:
        setting, _, value = change.partition("=")
        if setting == "value":
            parameters = _read_parameters(Path(value))
        else:
            policy = replace(policy, **{setting: _read_setting(setting, value)})
    return policy, parameters


def _read_setting(name: str, text: str) -> float:
    if name not in _TYPES:
        raise FormatError(f"{name!r} is not a setting: choose from value, {', '.join(_TYPES)}")
    if _TYPES[name] is not bool:
        return read_number(name, text, _TYPES[name], *_RANGES[name])
    if text.lower() not in ("true", "false"):
        raise FormatError(f"{name} is true or false, not {text!r}")
    return text.lower() == "true"


def read_number(name: str, text: str, kind: type, least: int, most: int) -> float:
    try:
        if least <= kind(text) <= most:
            return kind(text)
    except ValueError:
        pass
    noun = "a whole number" if kind is int else "a number"
    raise FormatError(f"{name} is {noun} from {least} to {most:,}, not {text!r}")


def _read_parameters(path: Path) -> dict:
    try:
        parameters = json.loads(path.read_bytes())
        if "shapes" not in parameters:
            parameters = with_shapes(parameters, [])
        inputs = FEATURE_COUNT + SHAPE_SUMS
        signal = np.array([parameters["least"], parameters["most"]]).reshape(2, inputs)
        for layer in map(np.array, parameters["layers"]):
            signal = signal @ layer[1:] + layer[0]
        signal.reshape(2, 1)
        rows_by_code(parameters["shapes"])
        np.reshape(parameters["shape_rows"], (len(parameters["shapes"]), SHAPE_SUMS))
    except (ValueError, TypeError, LookupError):
        raise FormatError(f"{path} is not a value function of {FEATURE_COUNT} features") from None
    return parameters


def add_run_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--board", default="expert", help="such as 9x9x10; by default expert")
    parser.add_argument("--games", default="20000", help=f"a multiple of {BATCH}; by default 20000")
    parser.add_argument("--seed", default="1", help="by default 1")
    parser.add_argument("--jobs", help="by default one for each core")


def read_run_options(options: argparse.Namespace) -> None:
    """Turn the numbers among them from text into numbers."""
    options.games = read_number("--games", options.games, int, BATCH, 10**9)
    if options.games % BATCH:
        raise FormatError(f"--games is a multiple of {BATCH}, not {options.games}")
    options.seed = read_number("--seed", options.seed, int, 0, 2**64 - 1)
    if options.jobs is not None:
        options.jobs = read_number("--jobs", options.jobs, int, 1, 1024)


@contextmanager
def reporting_errors(parser: argparse.ArgumentParser) -> Iterator[None]:
    try:
        yield
    except (DemineError, OSError) as error:
        parser.error(str(error))


def read_clues(texts: list[str]) -> list[tuple[Cell, int]]:
    clues = {}
    for text in texts:
        name, _, number = text.partition("=")
        if parse_cell(name) in clues:
            raise FormatError(f"{name} has two clues")
        clues[parse_cell(name)] = read_number(f"the clue after {name}=", number, int, 0, 8)
    return list(clues.items())
