"""The reader's small neural networks. `python -m fitting.screenshots` makes their weights.

Each network is written once, in calls that NumPy and PyTorch share. The reader runs it with the
`Layers` below, and the fitting with a subclass. So an array here is of either library.
"""

from collections.abc import Mapping
from enum import IntEnum
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from demine.board import OFFSETS

Array: TypeAlias = Any

WEIGHTS = "networks.npz"

SMALLEST_PROBED, LARGEST_PROBED = 4.8, 13.0
"""The sizes of cell, in samples, that `probe` is fitted to see. They span over an octave, so every
board is seen at some level of a picture that is halved again and again."""
PROBED = 8
"""The size of cell, in samples, for which `probe` gives a size of 0."""

_NOISE = 3.0  # Levels of colour, of 255. A smaller difference may be only JPEG's doing.
_LOOK_WIDTH, _CONTEXT_WIDTH, _SUMMARY_WIDTH = 96, 64, 16
_ROUNDS, _POOLS = 5, 4
_EXAMPLES = 200  # The sites that each is compared with, or up to twice that. It bounds the cost.


class Place(IntEnum):
    """Where a site lies."""

    CELL = 0
    CUT = 1  # On a cell that the edge of a crop cuts, so the board goes on.
    FRAME = 2  # On a bevelled frame, right beside the board's last cell.
    ELSEWHERE = 3


class Face(IntEnum):
    """What a cell is."""

    BLANK = 0
    NUMBER = 1
    DOT = 2  # A number that only its colour tells.
    COVERED = 3
    FLAG = 4
    MINE = 5


class Probes(NamedTuple):
    """What `probe` says of each patch. The pairs are down, then across."""

    board: Array  # The log odds that its middle is on a board, with cells of a size in range.
    sizes: Array  # The logarithm of a cell's size over PROBED.
    # A turn stands for a cell. These are the angle from the middle of a cell to that of the patch.
    # They shrink towards 0 where no line or glyph shows it.
    cosines: Array
    sines: Array


class Glances(NamedTuple):
    """What `glance` sees in each site alone."""

    digits: Array  # A score for "no digit", and one for each of 1 to 8.
    look: Array
    grounds: Array  # Its face without its glyph: the usual colour, and how light each rim is.


class Judgements(NamedTuple):
    """What `judge` says of each site."""

    places: Array  # A score for each `Place`.
    kinds: Array  # A score for each `Face`, supposing that it is a cell.
    inked: Array  # The log odds that something which is not the game's hides its middle.


class Layers:
    """The steps that have weights, or that the two libraries spell differently."""

    library: Any = np

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.weights = weights

    def dense(self, name: str, values: Array, width: int) -> Array:
        result = values.reshape(-1, values.shape[-1]) @ self.weights[name]
        result += self.weights[f"{name} bias"]
        return result.reshape(*values.shape[:-1], width)

    def convolve(self, name: str, images: Array, width: int, side: int, stride: int) -> Array:
        windows = sliding_window_view(self.pad(images), (side, side), axis=(1, 2))
        windows = windows[:, ::stride, ::stride].transpose(0, 1, 2, 4, 5, 3)
        return self.dense(name, windows.reshape(*windows.shape[:3], -1), width)

    def pad(self, images: Array) -> Array:
        """A border of zeros round each of n x height x width x channels."""
        count, height, width, channels = images.shape
        padded = np.zeros((count, height + 2, width + 2, channels), images.dtype)
        padded[:, 1:-1, 1:-1] = images
        return padded

    def relu(self, values: Array) -> Array:
        return np.maximum(values, 0, out=values)

    def median(self, values: Array) -> Array:
        return np.sort(values)[..., values.shape[-1] // 2]

    def join(self, *arrays: Array) -> Array:
        return self.library.concatenate(arrays, axis=-1)

    def softmax(self, scores: Array, axis: int = -1) -> Array:
        odds = self.library.exp(scores - self.library.amax(scores, axis=axis, keepdims=True))
        return odds / odds.sum(axis=axis, keepdims=True)


@cache
def shipped() -> Layers:
    """Each weight is stored as a byte, with one scale for each output of its layer."""
    with files(__package__).joinpath(WEIGHTS).open("rb") as file, np.load(file) as stored:
        weights = {name: stored[name].astype(np.float32) for name in stored.files}
    for name in [name for name in weights if f"{name} scale" in weights]:
        weights[name] *= weights.pop(f"{name} scale")
    return Layers(weights)


def chance(log_odds: Array) -> Array:
    return (1 + np.tanh(log_odds / 2)) / 2


def probe(layers: Layers, patches: Array) -> Probes:
    """Whether each of n x 3 x 32 x 32 patches shows a few cells of a board, and how they lie."""
    answers = layers.dense("probe answers", _encode(layers, "probe", patches, (16, 32, 48)), 7)
    return Probes(answers[:, 0], answers[:, 1:3], answers[:, 3:5], answers[:, 5:7])


def glance(layers: Layers, patches: Array) -> Glances:
    """What each of n x 3 x 32 x 32 patches shows, where a patch is one site.

    Digits are named here, with no sight of any other cell. So the rules play no part in it.
    """
    look, count = _encode(layers, "glance", patches, (24, 48, 64)), len(patches)
    colour = layers.median(patches[:, :, 3:-3:3, 3:-3:3].reshape(count, 3, -1))
    light = patches.mean(axis=1) - colour.mean(axis=1)[:, None, None]
    # Lines, bevels and frames show in the mean lightness of each pair of rows, and of columns.
    down, across = (light.mean(axis=axis).reshape(count, -1, 2).mean(axis=2) for axis in (2, 1))
    rims = [(ends[:, [0, -1]] + ends[:, [1, -2]]) / 2 for ends in (down, across)]
    look = layers.join(look, _compressed(layers, down), _compressed(layers, across))
    digits = layers.dense("glance digits", look[:, :_LOOK_WIDTH], 9)
    return Glances(digits, look, layers.join(colour, *rims))


def judge(layers: Layers, look: Array, grounds: Array, overhangs: Array) -> Judgements:
    """What each site of n x rows x columns is, given all the others.

    No skin draws a blank cell, a covered one or a frame in any fixed way, so only the rest of the
    picture can tell them apart.
    """
    library, (_, rows, columns, _) = layers.library, look.shape
    seen = library.sign(1 - library.amax(overhangs, axis=-1, keepdims=True))
    around = layers.pad(layers.join(grounds[..., :3], seen))
    steps = []
    for down, right in OFFSETS:
        other = around[:, 1 + down : 1 + down + rows, 1 + right : 1 + right + columns]
        steps.append(_compressed(layers, other[..., :3] - grounds[..., :3]) * other[..., 3:])
    given = layers.join(look, grounds[..., :3] / 128 - 1, 2 * overhangs, *steps)
    state = layers.dense("judge start", given, _CONTEXT_WIDTH)
    kinship = _kinship(layers, grounds, seen)
    for turn in range(_ROUNDS):
        levelled = _levelled(state) * seen
        state = state + _context(layers, f"judge {turn}", levelled, grounds, seen, kinship)
    last = layers.relu(layers.dense("judge last", layers.join(_levelled(state), look), _LOOK_WIDTH))
    answers = layers.dense("judge answers", last, len(Place) + len(Face) + 1)
    return Judgements(answers[..., : len(Place)], answers[..., len(Place) : -1], answers[..., -1])


def _encode(layers: Layers, name: str, patches: Array, widths: tuple[int, int, int]) -> Array:
    """Each patch as one row of features."""
    library, (first, second, third) = layers.library, widths
    ink = patches - patches.mean(axis=(2, 3), keepdims=True)
    contrast = (ink * ink).mean(axis=(1, 2, 3)) ** 0.5 + _NOISE
    red, green, blue = ink.swapaxes(0, 1)
    light = (red + 2 * green + blue) / 4
    # At full contrast, one shape looks much the same in every skin. The last channel keeps a faint
    # digit in sight beside strong ink.
    scale = 1 / contrast[:, None, None]
    channels = light * scale, (red - green) * scale, (blue - green) * scale
    images = library.stack([*channels, 2 * light / (abs(light) + 4 * _NOISE)], axis=-1)
    images = layers.relu(layers.convolve(f"{name} 1", images, first, 4, 2))
    images = layers.relu(layers.convolve(f"{name} 2", images, second, 3, 2))
    images = layers.relu(layers.convolve(f"{name} 3", images, third, 3, 2))
    images = images + layers.relu(layers.convolve(f"{name} 4", images, third, 3, 1))
    row = layers.join(images.reshape(len(images), -1), library.log(contrast / _NOISE)[:, None])
    row = layers.relu(layers.dense(f"{name} 5", row, 128))
    return layers.relu(layers.dense(f"{name} 6", row, _LOOK_WIDTH))


def _kinship(layers: Layers, grounds: Array, seen: Array) -> list[Array]:
    """How much each site heeds each of the examples: for the same face, and for a like colour."""
    count = len(grounds)
    sites = grounds.reshape(count, -1, grounds.shape[-1])
    examples, is_seen = _examples(sites), _examples(seen.reshape(count, -1, 1)).swapaxes(1, 2)
    squares = [
        (sites[:, :, None, at] - examples[:, None, :, at]) ** 2 for at in range(sites.shape[-1])
    ]
    colours, rims = sum(squares[:3]) / 3, sum(squares[3:]) / 4
    # A rim changes with the least shift of the grid, so it counts for less than the colour.
    distances = (colours + rims / 9) / _NOISE**2, colours / (4 * _NOISE) ** 2
    weights = [is_seen / (1 + distance) ** 2 for distance in distances]
    return [weight / (weight.sum(axis=-1, keepdims=True) + 1e-6) for weight in weights]


def _examples(sites: Array) -> Array:
    """Of a large board, only some of the n x sites. The step is odd, so as to cross a chequer."""
    return sites[:, :: sites.shape[1] // (2 * _EXAMPLES) * 2 + 1]


def _context(
    layers: Layers, name: str, state: Array, grounds: Array, seen: Array, kinship: list[Array]
) -> Array:
    """What a site learns from its neighbours, its lines, those like it, and the whole board."""
    count, rows, columns, _ = state.shape
    summary = layers.dense(f"{name} summary", state, _SUMMARY_WIDTH) * seen
    # Each pool is a mean over the sites of some kind that the network picks, such as the digits.
    scores = layers.dense(f"{name} pools", state, _POOLS) + 1000 * (seen - 1)
    shares = layers.softmax(scores.reshape(count, -1, _POOLS, 1), 1)
    pooled = (shares * summary.reshape(count, -1, 1, _SUMMARY_WIDTH)).sum(axis=1)
    usual = (shares * grounds.reshape(count, -1, 1, grounds.shape[-1])).sum(axis=1)
    unlike = abs(_compressed(layers, grounds[:, :, :, None] - usual[:, None, None]))
    news = layers.convolve(f"{name} near", state, _CONTEXT_WIDTH, 3, 1)
    news = news + layers.dense(f"{name} board", pooled.reshape(count, 1, 1, -1), _CONTEXT_WIDTH)
    unlike = unlike.reshape(count, rows, columns, -1)
    news = news + layers.dense(f"{name} unlike", unlike, _CONTEXT_WIDTH)
    lines = [
        summary.sum(axis=axis, keepdims=True) / seen.sum(axis=axis, keepdims=True).clip(1) * seen
        for axis in (1, 2)
    ]
    news = news + layers.dense(f"{name} lines", layers.join(*lines), _CONTEXT_WIDTH)
    examples = _examples(summary.reshape(count, -1, _SUMMARY_WIDTH))
    kin = layers.join(*(weights @ examples for weights in kinship)).reshape(
        count, rows, columns, -1
    )
    news = news + layers.dense(f"{name} kin", kin, _CONTEXT_WIDTH)
    return layers.dense(f"{name} out", layers.relu(news), _CONTEXT_WIDTH)


def _compressed(layers: Layers, difference: Array) -> Array:
    """A difference in colour, on a scale where a slight one still counts."""
    return layers.library.arcsinh(difference / _NOISE) / 3


def _levelled(state: Array) -> Array:
    return state / ((state * state).mean(axis=-1, keepdims=True) + 1e-4) ** 0.5
