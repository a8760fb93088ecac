"""`Knowledge` keeps its tables by small updates. Here they are worked out afresh each time."""

from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from demine.board import COVERED, FLAG
from demine.rules.knowledge import Knowledge
from tests.rules.positions import DIRECTIONS, load, positions


def drain(knowledge):
    return [knowledge.cell(clue) for clue in iter(knowledge.next_pending, -1)]


def check(knowledge, cells, verdicts):
    """`cells` is what is shown, and `verdicts` says which covered cells are decided, and how."""
    undecided = {cell for cell in cells if cells[cell] < 0 and cell not in verdicts}
    assert knowledge.undecided_count == len(undecided)
    assert knowledge.mine_count == sum(verdicts.values())
    listed = list(knowledge.clues)[: knowledge.clue_count]
    assert len(listed) == len(set(listed))
    for (row, column), code in cells.items():
        at = knowledge.index(row, column)
        near = [(row + down, column + right) for down, right in DIRECTIONS]
        assert knowledge.cell(at) == (row, column)
        assert knowledge.undecided[at] == ((row, column) in undecided)
        assert knowledge.mine[at] == verdicts.get((row, column), 0)
        assert knowledge.number[at] == max(code, -1)
        assert knowledge.need[at] == max(code, 0) - sum(verdicts.get(cell, 0) for cell in near)
        assert knowledge.around[at] == sum(1 << d for d in range(8) if near[d] in undecided)
        if code >= 0 and (knowledge.need[at] or knowledge.around[at]):
            assert at in listed


@given(st.lists(st.tuples(positions(), st.booleans()), min_size=1, max_size=3))
def test_loading_leaves_nothing_of_the_board_before(boards):
    knowledge = Knowledge()
    for cells, trust_flags in boards:
        load(cells, knowledge, trust_flags)
        check(knowledge, cells, {cell: 1 for cell in cells if trust_flags and cells[cell] == FLAG})


@given(positions(), st.integers(1, 5), st.integers(1, 5))
def test_cover_starts_again(cells, width, height):
    knowledge = load(cells)
    knowledge.cover(width, height)
    check(knowledge, dict.fromkeys(product(range(height), range(width)), COVERED), {})
    assert drain(knowledge) == []


@given(positions(), st.randoms(use_true_random=False))
def test_changes_wake_their_clues_once_and_can_be_undone(cells, rng):
    knowledge = load(cells)
    drain(knowledge)
    verdicts = {}
    history = []
    for row, column in rng.sample(sorted(cells), len(cells)):
        if cells[row, column] >= 0:
            continue
        history.append((knowledge.trail_length, cells, verdicts))
        at = knowledge.index(row, column)
        verdicts = verdicts | {(row, column): rng.randrange(2)}
        knowledge.decide(at, verdicts[row, column], -1)
        if not verdicts[row, column] and rng.randrange(2):
            cells = cells | {(row, column): rng.randrange(9)}
            knowledge.show(at, cells[row, column])
        check(knowledge, cells, verdicts)
        touched = [(row + down, column + right) for down, right in [(0, 0), *DIRECTIONS]]
        assert sorted(drain(knowledge)) == sorted(c for c in touched if cells.get(c, -1) >= 0)
        if rng.randrange(4) == 0:
            del history[rng.randrange(len(history)) + 1 :]
            mark, cells, verdicts = history.pop()
            knowledge.undo(mark)
            check(knowledge, cells, verdicts)
    knowledge.commit()
    check(knowledge, cells, verdicts)
    for at in range(knowledge.clue_count):
        assert knowledge.need[knowledge.clues[at]] or knowledge.around[knowledge.clues[at]]
