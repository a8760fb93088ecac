"""The value function in a form that can be fitted: scaled inputs, gradients and Adam."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from demine.play.evaluation.features import FEATURE_COUNT
from demine.play.evaluation.value import SHAPE_SUMS

HIDDEN_LAYERS = (64, 32, 32)
SHAPE_RATE = 0.3  # Scores of shapes add up in a position, so each moves slowly.
SHAPE_DECAY = 2e-6  # Holds a rare shape near zero.
AVERAGED_STEPS = 3000  # The mean over so many steps has less noise than the last.


def blank_parameters() -> dict:
    """A function that knows no shapes and finds all positions alike."""
    random = np.random.default_rng(0)
    widths = (FEATURE_COUNT, *HIDDEN_LAYERS, 1)
    layers = [random.normal(0, 0.3 / n**0.5, (1 + n, m)) for n, m in pairwise(widths)]
    layers[-1][0], layers[-1][1:] = -1, 0
    return {"least": [-50] * FEATURE_COUNT, "most": [50] * FEATURE_COUNT, "layers": layers}


def with_shapes(parameters: dict, codes: list[int]) -> dict:
    """The same function, with a row of zeros for each shape and random weights from their sums."""
    first, *others = map(np.array, parameters["layers"])
    fresh = np.random.default_rng(0).normal(0, 0.3, (SHAPE_SUMS, first.shape[1]))
    return {
        "least": parameters["least"] + [0] * SHAPE_SUMS,
        "most": parameters["most"] + [0] * SHAPE_SUMS,
        "layers": [layer.tolist() for layer in (np.vstack([first, fresh]), *others)],
        "shapes": codes,
        "shape_rows": [[0] * SHAPE_SUMS] * len(codes),
    }


class Network:
    """Its `weights` are the shapes' rows, and then the layers, each with its biases first."""

    def __init__(self, parameters: dict, features: np.ndarray) -> None:
        """The sample of `features` gives their range and scale."""
        self.codes = parameters["shapes"]
        features = features.astype(np.float32)
        self._least, self._most = features.min(0), features.max(0)
        self._mean = features.mean(0, float).astype(np.float32)
        self._spread = features.std(0, float).astype(np.float32) + 1e-6
        tables = parameters["shape_rows"], *parameters["layers"]
        self.weights = [np.array(table, np.float32) for table in tables]
        first = self.weights[1]
        first[0] += self._mean @ first[1:-SHAPE_SUMS]
        first[1:-SHAPE_SUMS] *= self._spread[:, None]
        self.average = [table.copy() for table in self.weights]
        self._drift = [np.zeros_like(table) for table in self.weights]
        self._power = [np.zeros_like(table) for table in self.weights]
        self._steps = 0

    def scaled(self, features: np.ndarray) -> np.ndarray:
        inputs = np.clip(features.astype(np.float32), self._least, self._most)
        inputs -= self._mean
        inputs /= self._spread
        return inputs

    def estimates(self, inputs: np.ndarray, shapes: csr_array) -> np.ndarray:
        """By the `average` weights."""
        parts = [
            slice(at, at + 4096) for at in range(0, len(inputs), 4096)
        ]  # Each part fits in the processor's cache.
        sums = shapes @ self.average[0]
        logs = [_forward(self.average, inputs[part], sums[part])[-1] for part in parts]
        return np.exp(np.minimum(np.concatenate(logs)[:, 0], 0))

    def learn(
        self, inputs: np.ndarray, shapes: csr_array, targets: np.ndarray, trust, rate: float
    ) -> None:
        """A step on Poisson's loss, which fits a mean through its logarithm, as suits risks."""
        *units, logs = _forward(self.weights, inputs, shapes @ self.weights[0])
        slope = direct = (trust * (np.exp(logs[:, 0]) - targets) / len(targets))[:, None]
        gradients = []
        for layer, sources in zip(self.weights[:0:-1], units[::-1], strict=True):
            gradients.append(
                np.vstack([np.ones(len(slope), np.float32) @ slope, sources.T @ slope])
            )
            if sources is units[0]:
                slope = slope @ layer[-SHAPE_SUMS:].T
            else:
                slope = slope @ layer[1:].T
                slope *= sources > 0
        slope[:, :1] += direct
        gradients.append(shapes.T @ slope + SHAPE_DECAY * self.weights[0])
        self._step(gradients[::-1], rate)

    def _step(self, gradients: list[np.ndarray], rate: float) -> None:
        self._steps += 1
        rate *= min(self._steps / 1000, 1)  # Until Adam knows the scale of each gradient.
        for at, gradient in enumerate(gradients):
            self._drift[at] += 0.1 * (gradient - self._drift[at])
            self._power[at] += 0.002 * (gradient**2 + 1e-18 - self._power[at])
            pace = rate if at else rate * SHAPE_RATE
            self.weights[at] -= pace * self._drift[at] / (np.sqrt(self._power[at]) + 1e-7)
            share = 1 / min(1 + self._steps / 4, AVERAGED_STEPS)
            self.average[at] += share * (self.weights[at] - self.average[at])

    def parameters(self, shapes: list[csr_array]) -> dict:
        """As `ValueFunction` reads them. The sample of `shapes` gives the range of their sums."""
        rows, first, *others = (table.astype(float) for table in self.average)
        first[1:-SHAPE_SUMS] /= self._spread[:, None]
        first[0] -= self._mean @ first[1:-SHAPE_SUMS]
        sums = np.concatenate([table @ rows for table in shapes])
        return {
            "least": _rounded([*self._least, *sums.min(0)]),
            "most": _rounded([*self._most, *sums.max(0)]),
            "layers": _rounded([first, *others]),
            "shapes": self.codes,
            "shape_rows": (rows.round(4) + 0).tolist(),
        }


def _forward(weights: list[np.ndarray], inputs: np.ndarray, sums: np.ndarray) -> list[np.ndarray]:
    """The units of each layer. The last is the logarithm of the estimate."""
    units = [np.hstack([inputs, sums])]
    for layer in weights[1:]:
        signal = units[-1] @ layer[1:]
        signal += layer[0]
        units.append(signal + sums[:, :1] if layer is weights[-1] else np.maximum(signal, 0))
    return units


def _rounded(values):
    return [_rounded(item) for item in values] if np.iterable(values) else float(f"{values:.5g}")
