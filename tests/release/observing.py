"""What a release does and offers, as plain data. `record.py` stores it, and the tests compare."""

import dataclasses
import hashlib
import inspect
import json

from click.testing import CliRunner

import demine
from demine.cli import app
from demine.play.player import Player

# Board, first click and games. The first is quick even with the kernels uncompiled.
MATCHES = [
    ("7x6x9", "safe", 4),
    ("8x8x14", "safe", 150),
    ("intermediate", "safe", 40),
    ("expert", "safe", 80),
    ("expert", "opening", 26),
]
COMMANDS = [
    "analyze examples/expert.mine",
    "move examples/expert.mine",
    "hint examples/expert.mine",
    "hint examples/expert.mine --spoiler-free",
    "hint ?board=5x3x4&cells=1HFHH12HHH01 --cell r2c3",
    "convert examples/expert.mine",
    "convert 4x2:0,1,u12",
    "generate 9x5x9 --seed 1",
    "review examples/game.evf",
    "simulate 5x5x3 --games 2 --seed 1 --jobs 1 --policy fast",
    "simulate 5x5x3 --games 2 --seed 1 --jobs 1 --policy fast --against best",
]


def digest(data):
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


def clicks(policy, board, first_click, games):
    """Each click of the simulated player, as (game, cell, whether it is a guess), before it."""
    player = Player(policy)
    for number in range(games):
        game = demine.Game(board, seed=1, first_click=first_click, number=number)
        size = game.board
        player.start(size.width, size.height, size.mines, first_click == "opening")
        while not game.over:
            guesses, index = player.guesses, player.next_cell()
            cell = player.knowledge.cell(index)
            yield game, cell, player.guesses > guesses
            game.open(cell)
            if not game.lost:
                player.see(index, game.layout.numbers[cell[0]][cell[1]])


def signature(policy, *match):
    return digest([cell for _, cell, _ in clicks(policy, *match)])


def advice(policy, board, first_click, games):
    """A hash of `best_move` at the guesses of some games. It shows scores, where clicks do not."""
    played = clicks(policy, board, first_click, min(games // 2, 12))
    moves = [demine.best_move(game.position, policy) for game, _, guess in played if guess]
    return digest(
        [
            [str(move.win_chance), move.measure]
            + [
                (one.cell, f"{one.safety:.8f} {one.score:.8f}")
                for one in (move, *move.alternatives)
            ]
            for move in moves
        ]
    )


def ordinary_mines(board, seed, first_click, number, cell):
    game = demine.Game(board, seed=seed, first_click=first_click, number=number)
    game.open(tuple(cell))
    return digest(sorted(game.layout.mines))


def no_guess_mines(board, seed, grade, method, cell):
    layouts = demine.generate_many(
        board, count=2, seed=seed, grade=grade, method=method, start=cell and tuple(cell)
    )
    return digest([(sorted(one.mines), one.start, one.grade, one.method) for one in layouts])


def python_names():
    """Each public name, with its parameters or members, as lines that a later release must keep."""
    judge = [(f"judge.{name}", getattr(demine.judge, name)) for name in demine.judge.__all__]
    public = [(name, getattr(demine, name)) for name in demine.__all__ if name != "judge"]
    for name, thing in public + judge:
        yield from _signature(name, thing)
        if inspect.isclass(thing):
            yield from (f"{name} is a {base.__name__}" for base in thing.__mro__[1:-1])
            fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
            for member in {*vars(thing), *(field.name for field in fields)}:
                if not member.startswith("_"):
                    yield from _signature(f"{name}.{member}", getattr(thing, member, None))


def _signature(name, thing):
    yield name
    if inspect.isclass(thing):
        thing = thing.__init__
    if inspect.isfunction(thing) or inspect.ismethod(thing):
        for at, parameter in enumerate(inspect.signature(thing).parameters.values()):
            if not parameter.name.startswith("_"):
                yield f"{name}({parameter.name})"
                if parameter.kind is not parameter.KEYWORD_ONLY:
                    yield f"{name}({parameter.name}) at {at}"
                if parameter.default is not parameter.empty:
                    yield f"{name}({parameter.name}={parameter.default!r})"


def flags():
    for name in app.list_commands(None):
        for parameter in app.get_command(None, name).params:
            yield from (f"{name} {flag}" for flag in parameter.opts if flag.startswith("-"))


def json_keys():
    for command in COMMANDS:
        record = json.loads(CliRunner().invoke(app, [*command.split(), "--json"]).stdout)
        yield from _keys(f"{command}: ", record)


def _keys(path, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from _keys(f"{path}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(path, inner)


def routes(description):
    """The routes of an OpenAPI description, with their parameters and their bodies' fields."""

    def fields(path, schema):
        if "$ref" in schema:
            schema = description["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        for name, inner in schema.get("properties", {}).items():
            yield f"{path}.{name}"
            yield from fields(f"{path}.{name}", inner)
        for inner in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
            yield from fields(path, inner)

    for route, methods in description["paths"].items():
        post = methods.get("post", {})
        yield from (f"{route}?{parameter['name']}" for parameter in post.get("parameters", ()))
        parts = {"request": post.get("requestBody", {}), **post.get("responses", {})}
        for part, body in parts.items():
            for content in body.get("content", {}).values():
                yield from fields(f"{route} {part} ", content["schema"])
