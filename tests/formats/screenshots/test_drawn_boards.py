"""Boards drawn in made-up skins, cropped, padded, drawn on and worn, and then read back.

The one typeface here is Pillow's own, in which the networks were fitted to no digit.
"""

import numpy as np
import pytest

import demine
from demine.formats.reading import read_contents
from fitting.screenshots.scenes import random_scene


def read_back(seeds):
    """How many scenes give a safe cell, having checked every verdict against the mines."""
    helpful = 0
    for seed in seeds:
        scene = random_scene(seed)
        try:
            contents = read_contents(np.asarray(scene.picture))
        except demine.FormatError:
            continue
        shot, analysis = contents.screenshot, demine.analyze(contents.subject)
        rows, columns = (
            (np.add(lines[:-1], lines[1:]) / 2 - axis.start) // axis.pitch
            for lines, axis in ((shot.ys, scene.grid.rows), (shot.xs, scene.grid.columns))
        )
        mines = {tuple(cell) for cell in np.argwhere(scene.mines).tolist()}
        assert mines.isdisjoint((rows[row], columns[column]) for row, column in analysis.safe), seed
        assert mines >= {(rows[row], columns[column]) for row, column in analysis.mines}, seed
        helpful += bool(analysis.safe)
    return helpful


def test_a_few_boards_give_no_false_verdict():
    assert read_back(range(12)) >= 2


@pytest.mark.large
def test_many_boards_give_no_false_verdict():
    assert read_back(range(12, 120)) >= 25
