"""Makes the opening book for Expert: `python -m fitting.play.make_book FOLDER`.

It finds the positions that arise in one game in a thousand. In each, a deep search names the
candidates, and they are played out on the same layouts. Finished positions are kept in FOLDER.
"""

import argparse
import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from math import dist
from pathlib import Path

import numpy as np

from demine.board import Board, cell_name
from demine.play.book import HEIGHT, MINES, WIDTH, Book, book_guess, views
from demine.play.decision import Kind, Option
from demine.play.player import Player
from demine.play.policies import POLICIES
from demine.support.batches import map_in_order
from demine.support.files import write_atomically
from fitting.play.fit_value import kept
from fitting.play.options import read_clues
from fitting.play.self_play import SelfPlay
from fitting.play.survival import SurvivingGame

EXPERT = Board(WIDTH, HEIGHT, MINES)
SEARCH = replace(POLICIES["best"], book=False, previews=40, candidates=16, rounds=7, close=0.2)
LEAST_SHARE, GAMES_FOR_SHARES = 0.001, 20_000
MOST_CANDIDATES = 5
SEARCH_ERROR = 0.002  # About how far the search's scores are out, one against another.
CELLS_LEFT = 400  # A play-out stops here: each later click adds noise, and little news.
STAGES = 8
SEED = 2


def games_for(share: float) -> int:
    """For each candidate in a stage. A common position deserves more, but not in proportion."""
    return round(8000 * share**0.7)


def common_positions(book: Book, seed: int) -> dict[str, float]:
    """The share of games in which the book runs out in each position, under either rule."""
    player, shares = Player("fast"), Counter()
    for number in range(2 * GAMES_FOR_SHARES):
        game, alive = SurvivingGame(player, EXPERT, number % 2, seed, number), 1 / GAMES_FOR_SHARES
        while game.open_safe_cells(30):
            cell = book_guess(player.knowledge, MINES, book)
            if cell < 0:
                keys = [key for key, _ in views(player.knowledge, MINES)]
                shares[min(keys, key=_in_reading_order, default=None)] += alive
                break
            alive *= 1 - player.chooser.counter.chance(cell)
            game.open(cell)
    return {key: share for key, share in shares.most_common() if key and share >= LEAST_SHARE}


def layers(book: Book, seed: int) -> Iterator[list[tuple[str, float]]]:
    """The common positions just after those in `book`, layer by layer, as the caller adds them."""
    while positions := common_positions(book, seed):
        yield list(positions.items())


def _in_reading_order(key: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", key)]


def clues_of(key: str) -> list:
    return read_clues(key.partition(",")[0].split())


def candidates(player: Player, clues: list) -> list[Option]:
    """Best first. Of cells that score just alike, the nearest to a clue stands for them all."""
    SurvivingGame(player, EXPERT, False, 0, 0, clues).open_safe_cells()
    player.remembers = False
    player.guess()
    if player.decision.kind is not Kind.LOOK_AHEAD:
        return player.decision.options
    ranking, cell = player.chooser.ranking, player.knowledge.cell
    ranked = [
        Option(ranking.cell[n], ranking.safety[n], ranking.score[n]) for n in range(ranking.count)
    ]
    ranked.sort(key=lambda one: min(dist(cell(one.place), place) for place, _ in clues))
    distinct = {round(one.score, 7): one for one in reversed(ranked)}
    best = [distinct[score] for score in sorted(distinct, reverse=True)[:MOST_CANDIDATES]]
    return [one for one in best if one.score > best[0].score - 4 * SEARCH_ERROR]


@cache
def _self_play() -> SelfPlay:
    return SelfPlay()


def play_out(clues: list, guess: int, seed: int, games: range) -> list[float]:
    play = _self_play()
    started = (SurvivingGame(play.player, EXPERT, False, seed, number, clues) for number in games)
    return [play.worth(game, guess, CELLS_LEFT) for game in started]


def judge(key: str, share: float, seed: int) -> dict:
    """Play out the candidates in stages, and drop each once it is clearly behind."""
    clues = clues_of(key)
    player = Player(SEARCH)
    options, size = candidates(player, clues), games_for(share)
    searched, worths = options[0], [[] for _ in options]
    for stage in range(STAGES):
        if len(options) == 1:
            break
        for option, found in zip(options, worths, strict=True):
            found += play_out(clues, option.place, seed, range(stage * size, (stage + 1) * size))
        beliefs, doubt = _beliefs(np.array([one.score for one in options]), np.array(worths))
        order = [at for at in np.argsort(-beliefs) if beliefs[at] > beliefs.max() - 2 * doubt]
        options, worths = [options[at] for at in order], [worths[at] for at in order]
    name = player.knowledge.cell
    cells = [cell_name(name(one.place)) for one in (options[0], searched)]
    return {"cell": cells[0], "by search": cells[1], "share": share}


def _beliefs(scores: np.ndarray, worths: np.ndarray) -> tuple[np.ndarray, float]:
    """Each candidate's score from search and play-outs, weighed by precision, and its error."""
    apart = worths - worths.mean(0)  # The luck of a layout that all candidates share drops out.
    noise = apart.var(1).sum() / (len(scores) - 1) / worths.shape[1] + 1e-12
    trust = SEARCH_ERROR**2 / (SEARCH_ERROR**2 + noise)
    return (1 - trust) * scores + trust * apart.mean(1), (2 * trust * noise) ** 0.5


def entry(folder: Path, seed: int, position: tuple[str, float]) -> dict:
    name = hashlib.sha256(position[0].encode()).hexdigest()[:24]
    return kept(folder / f"{name}.pickle", partial(judge, *position, seed))


def make_book(folder: Path, seed: int, jobs: int | None) -> Book:
    book = {}
    for positions in layers(book, seed):
        entries = map_in_order(partial(entry, folder, seed), positions, jobs, "playing")
        for (key, _), found in zip(positions, entries, strict=True):
            print(f"{key}: {found}", flush=True)
            book[key] = found["cell"]
    return book


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    book = make_book(options.folder, options.seed, options.jobs)
    write_atomically(options.folder / "book.json", json.dumps(book, indent=0) + "\n")
    print(f"Copy {options.folder / 'book.json'} to src/demine/play/book.json")


if __name__ == "__main__":
    main()
