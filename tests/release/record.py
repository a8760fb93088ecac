"""Pins a release: `python -m tests.release.record COMMIT`, with that release installed.

With `play` in place of a commit, it pins each policy whose revision was raised.
"""

import itertools
import json
import pickle
import sys
from pathlib import Path

import httpx
from click.testing import CliRunner

import demine
from benchmarks.server import serving
from demine.cli import app
from demine.play.policies import REVISIONS
from tests.release import observing

POSITION = "5x3x3\n01FHH\n012HH\n001HH\n"
FRAGMENT = "5x3 walls top,left\n01FHH\n012~H\n001HH\n"
CHECKPOINT_GAMES = 3
PLAY = Path(__file__).with_name("play.jsonl")


def read_rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def write_rows(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))


def pin_play():
    rows = [row for row in read_rows(PLAY) if REVISIONS[row[0]] == row[1]]
    raised = [name for name in REVISIONS if all(row[0] != name for row in rows)]
    for name, match in itertools.product(raised, observing.MATCHES):
        seen = observing.signature(name, *match), observing.advice(name, *match)
        rows.append([name, REVISIONS[name], match, *seen])
    write_rows(PLAY, rows)


def behaviour():
    ordinary = itertools.product(
        ["beginner", "expert", "5x40x60"],
        [0, 203, -7, 2**70],
        ["safe", "opening"],
        [0, 5],
        [(4, 4)],
    )
    no_guess = [
        *(("beginner", 1, grade, "auto", (4, 4)) for grade in (None, "single", "pair", "group")),
        ("beginner", 2, "total", "auto", (0, 0)),
        ("9x9x25", 3, None, "repair", None),
        ("expert", 1, None, "auto", None),
        ("expert", 2, "group", "uniform", (3, 3)),
        ("30x16x150", 3, None, "auto", (8, 2)),
    ]
    return {
        "ordinary": [[deal, observing.ordinary_mines(*deal)] for deal in ordinary],
        "no_guess": [[deal, observing.no_guess_mines(*deal)] for deal in no_guess],
    }


def page_games(client):
    """What the page asks for its `#play` addresses, and the position that it gets."""
    for kind in ({}, {"no_guess": True}, {"no_guess": True, "grade": "pair"}):
        request = {
            "board": "9x9x10",
            "seed": 203,
            "moves": [["open", 4, 4], ["flag", 8, 0]],
            **kind,
        }
        yield [request, client.post("/api/game", json=request).json()["position"]]


def store_samples(folder):
    for name, source in (("position", POSITION), ("fragment", FRAGMENT), ("layout", "4x2:0,1,u12")):
        forms = {".txt": "text"} if name == "layout" else {".txt": "mine", ".address": "page"}
        for suffix, form in (forms | {".json": "json"}).items():
            text = CliRunner().invoke(app, ["convert", "-", "--to", form], input=source).stdout
            (folder / f"{name}{suffix}").write_text(text)
    game = demine.Game("beginner", seed=203)
    unstarted = pickle.dumps(game)
    game.open((4, 4))
    game.flag((8, 0))
    (folder / "unstarted-game.pickle").write_bytes(unstarted)
    things = demine.Position.parse(POSITION), demine.generate("9x5x9", seed=1), game
    for thing in things:
        (folder / f"{type(thing).__name__.lower()}.pickle").write_bytes(pickle.dumps(thing))
    (folder / "fragment.pickle").write_bytes(pickle.dumps(demine.Position.parse(FRAGMENT)))
    for policy in REVISIONS:
        path = folder / f"checkpoint-{policy}.json"
        demine.simulate("7x6x9", CHECKPOINT_GAMES, seed=1, policy=policy, checkpoint=path)
    demine.compare("7x6x9", CHECKPOINT_GAMES, seed=1, checkpoint=folder / "checkpoint-both.json")
    logged = {"checkpoint": folder / "checkpoint-logged.json", "log": folder / "log.jsonl"}
    demine.simulate("7x6x9", CHECKPOINT_GAMES, seed=1, policy="fast", **logged)


def pin_release(commit):
    folder = Path(__file__).with_name(commit)
    folder.mkdir()
    with serving() as url, httpx.Client(base_url=url, trust_env=False) as client:
        routes = list(observing.routes(client.get("/openapi.json").json()))
        pins = behaviour() | {"page_games": list(page_games(client))}
    for kind, rows in pins.items():
        write_rows(folder / f"{kind}.jsonl", rows)
    offers = {
        "python": observing.python_names(),
        "flags": observing.flags(),
        "keys": observing.json_keys(),
        "routes": routes,
    }
    for kind, lines in offers.items():
        (folder / f"{kind}.txt").write_text("".join(f"{line}\n" for line in sorted(set(lines))))
    store_samples(folder)


if __name__ == "__main__":
    pin_play() if sys.argv[1] == "play" else pin_release(sys.argv[1])
