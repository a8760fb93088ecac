"""Fits the screenshot reader's networks, and writes their weights into the package.

It needs PyTorch, and the fonts that docs/development.md lists. It uses a GPU if there is one.
"""

import argparse
import os
from pathlib import Path

import torch

from demine.formats.screenshots import networks
from fitting.screenshots.fit import board_losses, fit, patch_losses
from fitting.screenshots.layers import FittedLayers
from fitting.screenshots.skins import Fonts


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m fitting.screenshots", description=__doc__)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--minutes", type=float, nargs=2, default=[45, 35], help="for each stage")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=max((os.cpu_count() or 1) - 1, 1))
    parser.add_argument("--resume", action="store_true", help="start from the shipped weights")
    shipped = Path(networks.__file__).with_name(networks.WEIGHTS)
    parser.add_argument("--output", type=Path, default=shipped)
    options = parser.parse_args()

    torch.manual_seed(options.seed)
    layers = FittedLayers(networks.shipped().weights if options.resume else {})
    fonts = Fonts.under(options.fonts)
    for stage, minutes in zip((patch_losses, board_losses), options.minutes, strict=True):
        batches = stage(layers, fonts, options.seed, options.jobs)
        for progress in fit(layers, batches, 60 * minutes) if minutes else ():
            print(progress, flush=True)
            layers.save(options.output)
        batches.close()


if __name__ == "__main__":
    main()
