from hypothesis import given

from demine.rules.single import propagate
from tests.rules.positions import decided, load, near, parse, positions


def sweep(cells):
    """The rule's fixed point by repeated sweeps, or None on a contradiction."""
    verdicts = {}
    for _ in range(len(cells) + 1):
        for clue in (cell for cell in cells if cells[cell] >= 0):
            left = {cell for cell in near(clue, cells) if cells[cell] < 0} - verdicts.keys()
            need = cells[clue] - sum(verdicts.get(cell, 0) for cell in near(clue, cells))
            if not 0 <= need <= len(left):
                return None
            if need in (0, len(left)):
                verdicts |= dict.fromkeys(left, int(need > 0))
    return verdicts


@given(positions())
def test_the_queue_reaches_the_same_fixed_point_as_sweeps(cells):
    knowledge = load(cells)
    assert (decided(knowledge) if propagate(knowledge) else None) == sweep(cells)


def test_each_cell_keeps_the_clue_that_decided_it():
    knowledge = load(parse("1H1H"))
    propagate(knowledge)
    reasons = [knowledge.cell(knowledge.reason[knowledge.index(0, column)]) for column in (1, 3)]
    assert reasons == [(0, 0), (0, 2)]


def test_a_conflict_lasts_until_it_is_undone():
    knowledge = load(parse("H1H"))
    assert propagate(knowledge)
    for column in (0, 2):
        knowledge.decide(knowledge.index(0, column), 1, -1)
    assert not propagate(knowledge)
    assert not propagate(knowledge)
    assert knowledge.cell(knowledge.conflict) == (0, 1)
    knowledge.undo(0)
    assert propagate(knowledge)
