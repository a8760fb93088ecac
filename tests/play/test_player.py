import numpy as np
import pytest

from demine import Game, analyze, best_move
from demine.play.player import Player
from demine.play.policies import POLICIES


def clicks(player, game):
    """Play the game, and yield each position that was seen, its click, and whether that guessed."""
    knowledge, board = player.knowledge, game.board
    player.start(board.width, board.height, board.mines, False)
    while not (game.won or game.lost):
        position, guesses = game.position, player.guesses
        index = player.next_cell()
        cell = knowledge.cell(index)
        if position.cells[cell] < 0:
            yield position, cell, player.guesses > guesses
            game.open(cell)
        if not game.lost:
            player.see(index, int(game.position.cells[cell]))


@pytest.mark.parametrize(
    ("policy", "games"),
    [("best", 1), *(pytest.param(policy, 30, marks=pytest.mark.large) for policy in POLICIES)],
)
def test_it_guesses_only_when_nothing_is_safe(policy, games):
    player, guesses = Player(policy), 0
    for seed in range(games):
        for position, cell, guessed in clicks(player, Game("7x6x9", seed=seed)):
            safe = analyze(position).safe
            untouched = (position.cells < 0).all()
            assert untouched or (not safe if guessed else cell in safe)
            guesses += guessed
    assert guesses >= games - 1


@pytest.mark.large
@pytest.mark.parametrize("policy", ["fast", "best"])
def test_its_early_guesses_are_those_of_best_move(policy):
    player, compared = Player(policy), 0
    for seed in range(40):
        for position, cell, guessed in clicks(player, Game("expert", seed=seed)):
            if np.count_nonzero(position.cells >= 0) > 150:
                break
            if guessed:
                assert best_move(position, policy).cell == cell
                compared += 1
    assert compared > 40


@pytest.mark.large
def test_remembering_changes_no_click():
    forgetful = Player("best")
    forgetful.remembers = False
    for seed in range(40):
        played = [
            [cell for _, cell, _ in clicks(player, Game("9x9x14", seed=seed))]
            for player in (forgetful, Player("best"))
        ]
        assert played[0] == played[1]


@pytest.mark.large
@pytest.mark.parametrize("policy", ["fast", "best"])
def test_every_guess_is_that_of_a_quick_move(policy):
    player, compared = Player(policy), 0
    for seed in range(80):
        for position, cell, guessed in clicks(player, Game("9x9x16", seed=seed)):
            if guessed:
                move = best_move(position, policy, quick=True)
                assert (move.cell, move.alternatives) == (cell, ())
                assert move.safety == pytest.approx(1 - analyze(position).probabilities[cell])
                compared += 1
    assert compared > 120


@pytest.mark.large
@pytest.mark.parametrize("policy", ["fast", "best"])
def test_remembering_a_guess_changes_no_click(policy):
    def played(remembers):
        player = Player(policy)
        player.remembers = remembers
        games = (Game("8x7x12", seed=seed) for seed in range(40))
        return [cell for game in games for _, cell, _ in clicks(player, game)]

    assert played(False) == played(True) == played(True)
