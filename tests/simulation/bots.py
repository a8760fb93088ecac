"""Policies for the tests, in a module of their own so that workers can import them."""

import os
import sys
import time

import numpy as np


def first_covered(position):
    return np.argwhere(position.cells < 0)[0]


def last_covered(position):
    return np.argwhere(position.cells < 0)[-1]


def slow(position):
    time.sleep(0.001)
    return first_covered(position)


def chatty(position):
    print("thinking")
    return first_covered(position)


def fails_on_a_three(position):
    if (position.cells == 3).any():
        raise KeyError("three")
    return first_covered(position)


def never_answers(position):
    print("stuck", file=sys.stderr, flush=True)
    time.sleep(600)


def crashes(position):
    os._exit(9)
