"""Fits the networks in two stages, on scenes that other processes draw meanwhile.

The first stage fits `probe` and `glance`, which look at one patch each. The second fits `judge` to
what `glance` then sees. Fitted together, they would spend most of their time on copies of one cell.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader, Dataset

from demine.formats.screenshots.decoding import as_planes
from demine.formats.screenshots.networks import Face, Layers, Place, glance, judge, probe
from demine.formats.screenshots.picture import Picture
from fitting.screenshots import samples
from fitting.screenshots.layers import DEVICE, FittedLayers
from fitting.screenshots.scenes import Scene, patchwork, random_scene
from fitting.screenshots.skins import Fonts

_SCALE = 8 if DEVICE == "cuda" else 1  # A GPU takes larger batches.
_SCENES_A_DRAW = 20 * _SCALE
_PATCHES_A_STEP, _PROBES_A_STEP, _SITES_A_STEP = 512 * _SCALE, 64 * _SCALE, 1500 * _SCALE
# Drawing is slower than fitting, so each sample is used several times.
_PATCH_STEPS_A_DRAW, _BOARD_STEPS_A_DRAW = 8, 3
_BATCHES_KEPT = 1000
_RATE, _WARMING_STEPS, _DECAY = 1.2e-3, 100, 0.05
_REPORTED = 1000  # Steps between reports of progress.
_FIRST_SEED = 10**6  # The tests and the benchmarks draw their scenes from lower seeds.

Columns = Sequence[Tensor]  # Arrays that have a row for each sample.
Losses = dict[str, Tensor]
Scenes = Sequence[tuple[Scene, Picture]]


class _Draws(Dataset):
    """Each item is some groups of samples, which `sample` takes from a few new scenes."""

    def __init__(self, sample: Callable[[Random, Scenes], list], fonts: Fonts, seed: int) -> None:
        self._sample, self._fonts, self._seed = sample, fonts, seed

    def __getitem__(self, number: int) -> list[list[np.ndarray]]:
        rng = Random(f"{self._seed} {number}")
        seeds = [_FIRST_SEED + rng.getrandbits(48) for _ in range(_SCENES_A_DRAW)]
        scenes = [random_scene(seed, self._fonts, is_fair=False) for seed in seeds]
        groups = self._sample(rng, [(one, Picture(as_planes(one.picture))) for one in scenes])
        return [list(map(np.concatenate, zip(*group, strict=True))) for group in groups]

    def endless(self, jobs: int) -> DataLoader:
        return DataLoader(self, None, sampler=range(10**9), num_workers=jobs)


class _Recent:
    """The latest samples of one shape."""

    def __init__(self, batch: int) -> None:
        self.batch, self.count, self._room = batch, 0, batch * _BATCHES_KEPT
        self._columns: Columns = []

    def add(self, columns: Columns) -> None:
        self._columns = self._columns or [
            new.new_empty((self._room, *new.shape[1:]), device=DEVICE) for new in columns
        ]
        rows = (self.count + torch.arange(len(columns[0]), device=DEVICE)) % self._room
        for kept, new in zip(self._columns, columns, strict=True):
            kept[rows] = new.to(DEVICE)
        self.count += len(rows)

    def pick(self) -> Columns:
        rows = torch.randint(min(self.count, self._room), (self.batch,), device=DEVICE)
        return [column[rows] for column in self._columns]


def patch_losses(layers: Layers, fonts: Fonts, seed: int, jobs: int) -> Iterator[Losses]:
    """The first stage: the losses of one batch after another."""
    sites, probes = _Recent(_PATCHES_A_STEP), _Recent(_PROBES_A_STEP)
    for new_sites, new_probes in _Draws(_patches, fonts, seed).endless(jobs):
        sites.add(new_sites)
        probes.add(new_probes)
        for _ in range(_PATCH_STEPS_A_DRAW):
            with _quickly():
                losses = _glance_losses(layers, *sites.pick()) | _probe_losses(
                    layers, *probes.pick()
                )
            yield losses


def board_losses(layers: Layers, fonts: Fonts, seed: int, jobs: int) -> Iterator[Losses]:
    """The second stage. A batch has squares of two sizes, as often as scenes have them."""
    rng, squares = Random(seed), [_Recent(_SITES_A_STEP // side**2) for side in samples.WINDOWS]
    for drawn in _Draws(_squares, fonts, seed).endless(jobs):
        for recent, columns in zip(squares, drawn, strict=True):
            if columns:
                recent.add(_glanced(layers, *columns))
        weights = [recent.count / recent.batch**0.5 for recent in squares]
        for _ in range(_BOARD_STEPS_A_DRAW):
            with _quickly():
                one, other = (
                    _judge_losses(layers, *recent.pick())
                    for recent in rng.choices(squares, weights, k=2)
                )
            yield {name: (one[name] + other[name]) / 2 for name in one}


def fit(layers: FittedLayers, batches: Iterator[Losses], seconds: float) -> Iterator[str]:
    """Lower the losses for so long. Gives a line on its progress now and then, and at the end."""
    torch.set_flush_denormal(True)  # Easy samples have tiny gradients, which a CPU is slow with.
    optimisers, recent, start = [], [], time.monotonic()
    for step, losses in enumerate(batches, 1):
        left = max(1 - (time.monotonic() - start) / seconds, 0)
        stacked = torch.stack(list(losses.values()))
        stacked.sum().backward()
        optimisers = optimisers or _optimisers(layers)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = _RATE * min(step / _WARMING_STEPS, left)
            optimiser.step()
            optimiser.zero_grad()
        recent.append(stacked.detach())
        if len(recent) == _REPORTED or not left:
            means = zip(losses, torch.stack(recent).mean(0).tolist(), strict=True)
            yield f"{step} steps, {1 - left:.0%}: " + ", ".join(f"{n} {x:.4f}" for n, x in means)
            recent.clear()
        if not left:
            return


def _optimisers(layers: FittedLayers) -> list[torch.optim.Optimizer]:
    """Muon fits the wide matrices in far fewer steps than Adam."""
    wide, others = [], []
    for tensor in layers.weights.values():
        (wide if tensor.ndim == 2 and min(tensor.shape) > 16 else others).append(tensor)
    return [
        torch.optim.Muon(wide, weight_decay=_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, weight_decay=0, fused=True),
    ]


def _patches(rng: Random, scenes: Scenes) -> list[list]:
    sites = [samples.telling(rng, samples.square_of_sites(rng, *scene)) for scene in scenes]
    for scene, _ in scenes:
        sites.append(samples.every_cell(rng, patchwork(rng.getrandbits(48), scene.skin.fonts)))
    empty = [samples.no_board(rng, scene.skin.fonts) for scene, _ in scenes[::10]]
    return [sites, empty + [samples.probed(rng, *scene) for scene in scenes]]


def _squares(rng: Random, scenes: Scenes) -> list[list]:
    squares = [[array[None] for array in samples.square_of_sites(rng, *scene)] for scene in scenes]
    return [[one for one in squares if one[0].shape[1] == side] for side in samples.WINDOWS]


@torch.no_grad()
def _glanced(layers: Layers, patches: Tensor, overhangs: Tensor, labels: Tensor) -> Columns:
    """Squares of sites, with what `glance` sees in place of their patches."""
    is_seen = overhangs.amax(-1) < 1
    with _quickly():
        batches = patches[is_seen].to(DEVICE).split(_PATCHES_A_STEP // 4)
        _, *seen = zip(*(glance(layers, batch.float()) for batch in batches), strict=True)
    columns = []
    for values in map(torch.cat, seen):
        columns.append(values.new_zeros(*is_seen.shape, values.shape[1], dtype=torch.half))
        columns[-1][is_seen] = values.half()
    return [*columns, overhangs, labels]


def _glance_losses(layers: Layers, patches: Tensor, labels: Tensor) -> Losses:
    """A site alone is asked all that `judge` will be, so that its look holds what that needs."""
    digits, look, _ = glance(layers, _varied(patches))
    answers = layers.dense("glance alone", look, len(Place) + len(Face) + 1)
    places, kinds, inked = answers.split([len(Place), len(Face), 1], -1)
    return {
        "place": _surprise(places, labels[:, 0]) / 2,
        "kind": _surprise(kinds, labels[:, 1]) / 2,
        "digit": _surprise(digits, labels[:, 2]),
        "ink": _surprise(_no_or_yes(inked[:, 0]), labels[:, 3]),
    }


def _varied(patches: Tensor) -> Tensor:
    """Each patch a little moved, stretched and recoloured, so that none is learnt by heart."""
    with torch.autocast(DEVICE, enabled=False):
        spread = torch.tensor([[0.06, 0.02, 0.05], [0.01, 0.06, 0.05]], device=DEVICE)
        moves = torch.eye(2, 3, device=DEVICE) + spread * torch.randn(
            len(patches), 2, 3, device=DEVICE
        )
        grid = functional.affine_grid(moves, list(patches.shape), align_corners=False)
        moved = functional.grid_sample(patches.float(), grid, "bilinear", "border", False)
    # A red flag is red in most games, so most patches keep their hues.
    quarter = len(patches) // 4
    moved[:quarter] = moved[:quarter, torch.randperm(3)]
    moved[quarter // 2 : 3 * quarter // 2] = 255 - moved[quarter // 2 : 3 * quarter // 2]
    return moved


def _judge_losses(
    layers: Layers, look: Tensor, grounds: Tensor, overhangs: Tensor, labels: Tensor
) -> Losses:
    places, kinds, inked = judge(layers, look.float(), grounds.float(), overhangs)
    return {
        "place": _surprise(places, labels[..., 0]),
        "kind": _surprise(kinds, labels[..., 1]),
        "ink": _surprise(_no_or_yes(inked), labels[..., 3]),
    }


def _probe_losses(layers: Layers, patches: Tensor, answers: Tensor) -> Losses:
    found, label = probe(layers, patches.float()), answers[:, 0].long()
    is_board = (label == samples.YES)[:, None]
    sizes = functional.smooth_l1_loss(found.sizes, answers[:, 1:3], reduction="none", beta=0.02)
    phases = (torch.cat([found.cosines, found.sines], 1) - answers[:, 3:]) ** 2
    return {
        "board": _surprise(_no_or_yes(found.board), label),
        "size": 3 * (is_board * sizes).mean(),
        "phase": 3 * (is_board * phases).mean(),
    }


def _quickly() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16)


def _no_or_yes(log_odds: Tensor) -> Tensor:
    return torch.stack([torch.zeros_like(log_odds), log_odds], -1)


def _surprise(scores: Tensor, labels: Tensor) -> Tensor:
    """The mean cross-entropy, where each label has a bit for every class that counts as right."""
    is_wrong = (labels[..., None] >> torch.arange(scores.shape[-1], device=DEVICE)) & 1 == 0
    return (scores.logsumexp(-1) - scores.masked_fill(is_wrong, -torch.inf).logsumexp(-1)).mean()
