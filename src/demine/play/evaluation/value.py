"""The fitted estimate of the chance of winning: a small neural network over `Features`."""

import json
from array import array
from functools import cache
from importlib.resources import files
from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import exp

from demine.play.evaluation.features import Features
from demine.play.evaluation.shape_codes import rows_by_code
from demine.play.evaluation.shapes import Shapes
from demine.support.buffers import floats, ints

SHAPE_SUMS = 8
_SHAPE_SUMS = cython.declare(cython.int, SHAPE_SUMS)


def shipped_parameters() -> Any:
    """What `python -m fitting.play.fit_value` made."""
    return json.loads(files("demine.play.evaluation").joinpath("value.json").read_text())


def _tables(parameters: Any) -> tuple[Any, ...]:
    layers = parameters["layers"]
    return (
        array("i", [len(parameters["least"])] + [len(layer[0]) for layer in layers]),
        array("d", parameters["least"]),
        array("d", parameters["most"]),
        array("d", np.concatenate(layers, axis=None).tobytes()),
        array("H", rows_by_code(parameters["shapes"]).tobytes()),
        array("d", np.array([[0.0] * SHAPE_SUMS, *parameters["shape_rows"]]).tobytes()),
    )


@cache
def _shipped_tables() -> tuple[Any, ...]:
    return _tables(shipped_parameters())


class ValueFunction:
    """Rectified layers, whose one output is the logarithm of the chance.

    The inputs are the features, and then the weighted sum of a row for each shape. They are held to
    the range seen in fitting, so that an unfamiliar board gets a blunt estimate and not a wild one.
    A layer is a list of rows: its biases, then the weights from each input. The first of the sums
    is also added straight to the output, since the risks of separate shapes multiply.
    """

    def __init__(self, parameters: Any = None) -> None:
        """By default the shipped one."""
        widths, *tables = _tables(parameters) if parameters else _shipped_tables()
        self._least, self._most, self._parameters, self._row_of_shape, self._shape_rows = tables
        self._widths, self._layer_count, self._units = widths, len(widths) - 1, floats(sum(widths))
        self._live, self._signal = ints(max(widths) + 4), floats(max(widths) + 4)

    def estimate(self, features: Features) -> cython.double:
        """Of the position that `features` last described."""
        for at in range(len(features.values)):
            self._units[at] = features.values[at]
        self._sum_shapes(features.shapes, len(features.values))
        for at in range(self._widths[0]):
            self._units[at] = min(max(self._units[at], self._least[at]), self._most[at])
        inputs: cython.Py_ssize_t = 0
        row: cython.Py_ssize_t = 0
        for layer in range(self._layer_count):
            self._pass_on(inputs, row, layer)
            inputs += self._widths[layer]
            row += (1 + self._widths[layer]) * self._widths[layer + 1]
        return exp(min(max(self._units[inputs] + self._units[len(features.values)], -30), 0))

    def _sum_shapes(self, shapes: Shapes, first: cython.Py_ssize_t) -> cython.void:
        for unit in range(_SHAPE_SUMS):
            self._units[first + unit] = 0
        for at in range(shapes.count):
            row: cython.Py_ssize_t = _SHAPE_SUMS * self._row_of_shape[shapes.code[at]]
            weight = shapes.weight[at]
            for unit in range(_SHAPE_SUMS):
                self._units[first + unit] += weight * self._shape_rows[row + unit]

    def _pass_on(
        self, inputs: cython.Py_ssize_t, row: cython.Py_ssize_t, layer: cython.int
    ) -> cython.void:
        """Work out a layer from the one at `inputs`. Its parameters start at `row`."""
        outputs: cython.Py_ssize_t = inputs + self._widths[layer]
        width: cython.Py_ssize_t = self._widths[layer + 1]
        live: cython.Py_ssize_t = 0
        for source in range(self._widths[layer]):  # Half are silent. A branch would mispredict.
            self._signal[live] = signal = self._units[inputs + source]
            self._live[live] = row + (1 + source) * width
            live += (signal > 0) | ((layer == 0) & (signal < 0))
        for at in range(live, live + 4):
            self._signal[at], self._live[at] = 0, row
        for unit in range(width):
            self._units[outputs + unit] = self._parameters[row + unit]
        for at in range(0, live, 4):  # Four at a time, so each sum is stored less often.
            a, b = self._signal[at], self._signal[at + 1]
            c, d = self._signal[at + 2], self._signal[at + 3]
            row_a: cython.Py_ssize_t = self._live[at]
            row_b: cython.Py_ssize_t = self._live[at + 1]
            row_c: cython.Py_ssize_t = self._live[at + 2]
            row_d: cython.Py_ssize_t = self._live[at + 3]
            for unit in range(width):
                one = a * self._parameters[row_a + unit] + b * self._parameters[row_b + unit]
                other = c * self._parameters[row_c + unit] + d * self._parameters[row_d + unit]
                self._units[outputs + unit] += one + other
