from itertools import permutations

from hypothesis import given

from demine.rules.supposition import apply_supposition, refuted_directions
from tests.rules.positions import DIRECTIONS, decided, load, near, parse, positions


@given(positions())
def test_a_cell_is_refuted_just_when_supposing_it_starves_the_other_clue(cells):
    knowledge = load(cells)
    covered = {cell for cell in cells if cells[cell] < 0}
    for clue, other in permutations(cells.keys() - covered, 2):
        own, theirs = near(clue, cells) & covered, near(other, cells) & covered
        expected = {x for x in own if cells[clue] == 1 and len(theirs - (own - {x})) < cells[other]}
        bits = refuted_directions(knowledge, knowledge.index(*clue), knowledge.index(*other))
        steps = [step for direction, step in enumerate(DIRECTIONS) if bits >> direction & 1]
        assert {(clue[0] + down, clue[1] + right) for down, right in steps} == expected


def test_the_rule_opens_and_never_flags():
    knowledge = load(parse("HHHH", "H12H"))
    apply_supposition(knowledge, knowledge.index(1, 1))
    assert decided(knowledge) == {}
    knowledge.decide(knowledge.index(1, 3), 0, -1)
    apply_supposition(knowledge, knowledge.index(1, 3))
    assert decided(knowledge) == {(1, 3): 0, (0, 0): 0, (1, 0): 0}
