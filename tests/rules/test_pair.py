from itertools import combinations_with_replacement, product

from hypothesis import assume, given

from demine.rules.pair import propagate_pairs
from demine.rules.single import propagate
from tests.reference import read_cases
from tests.rules.positions import decided, load, near, parse, positions


def closure(cells):
    """What trying every filling around each two clues decides in the end; None on a conflict."""
    covered = {cell for cell in cells if cells[cell] < 0}
    known, before = {}, None
    while known != before:
        before = dict(known)
        for two in combinations_with_replacement(sorted(cells.keys() - covered), 2):
            sides = [near(clue, cells) & covered for clue in two]
            free = sorted((sides[0] | sides[1]) - known.keys())
            fillings = (
                known | dict(zip(free, bits, strict=True))
                for bits in product((0, 1), repeat=len(free))
            )
            fits = [
                filling
                for filling in fillings
                if all(sum(map(filling.get, sides[at])) == cells[two[at]] for at in (0, 1))
            ]
            if not fits:
                return None
            known |= {x: fits[0][x] for x in free if len({fit[x] for fit in fits}) == 1}
    return known


@given(positions())
def test_the_fixed_point_is_all_that_two_clues_at_a_time_decide(cells):
    assume(sum(code < 0 for code in cells.values()) <= 10)
    knowledge = load(cells)
    assert (decided(knowledge) if propagate_pairs(knowledge, -1) else None) == closure(cells)


def test_one_two_one_needs_the_pair_rule():
    knowledge = load(parse("HHHHH", "H121H"))
    assert propagate(knowledge)
    assert decided(knowledge) == {}
    assert propagate_pairs(knowledge, -1)
    assert {cell for cell, is_mine in decided(knowledge).items() if is_mine} == {(0, 1), (0, 3)}
    assert knowledge.undecided_count == 0


def test_going_on_from_a_fixed_point_finds_as_much_as_starting_again():
    for case in read_cases("expert")[:10]:
        cells = parse(*case["position"].replace("F", "H").split()[1:])
        knowledge = load(dict.fromkeys(cells, -1))
        for cell in cells:
            if cells[cell] >= 0:
                since = knowledge.trail_length
                knowledge.show(knowledge.index(*cell), cells[cell])
                assert propagate_pairs(knowledge, since)
        at_once = load(cells)
        assert propagate_pairs(at_once, -1)
        assert list(knowledge.undecided) == list(at_once.undecided)
