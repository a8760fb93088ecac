"""The reader's layers in PyTorch, so that the same networks can be fitted."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from demine.formats.screenshots.networks import Layers

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class FittedLayers(Layers):
    """A layer's weights are made when it is first used."""

    library = torch

    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self.weights: dict[str, Tensor] = {
            name: torch.tensor(array, device=DEVICE, requires_grad=True)
            for name, array in weights.items()
        }

    def dense(self, name: str, values: Tensor, width: int) -> Tensor:
        weights, bias = self._layer(name, values.shape[-1], width)
        return functional.linear(values, weights.T, bias).float()

    def convolve(self, name: str, images: Tensor, width: int, side: int, stride: int) -> Tensor:
        weights, bias = self._layer(name, side * side * images.shape[-1], width)
        kernel = weights.view(side, side, -1, width).permute(3, 2, 0, 1)
        kernel = kernel.contiguous(memory_format=torch.channels_last)
        result = functional.conv2d(images.permute(0, 3, 1, 2), kernel, bias, stride, padding=1)
        return result.permute(0, 2, 3, 1)

    def pad(self, images: Tensor) -> Tensor:
        return functional.pad(images, (0, 0, 1, 1, 1, 1))

    def relu(self, values: Tensor) -> Tensor:
        return values.relu()

    def median(self, values: Tensor) -> Tensor:
        return values.median(-1).values

    def save(self, file: Path) -> None:
        """Write the weights as `networks.shipped` reads them."""
        arrays = {}
        for name, tensor in self.weights.items():
            arrays[name] = array = tensor.detach().cpu().numpy()
            if array.ndim == 2:
                arrays[f"{name} scale"] = scale = np.abs(array).max(axis=0) / 127
                arrays[name] = np.rint(array / scale).astype(np.int8)
        np.savez_compressed(file, **arrays)

    def _layer(self, name: str, inputs: int, outputs: int) -> tuple[Tensor, Tensor]:
        if name not in self.weights:
            weights = torch.randn(inputs, outputs, device=DEVICE) / inputs**0.5
            self.weights[name] = weights.requires_grad_()
            self.weights[f"{name} bias"] = torch.zeros(outputs, device=DEVICE, requires_grad=True)
        return self.weights[name], self.weights[f"{name} bias"]
