from itertools import product

import pytest

from demine import Position, explain, generate
from demine.board import COVERED
from tests.generation.checker import GRADES


@pytest.mark.large
@pytest.mark.parametrize(("grade", "seed"), list(product(GRADES, range(5))))
def test_the_grade_is_the_hardest_rule_in_the_hints_that_clear_the_board(grade, seed):
    layout = generate("9x9x22", seed=seed, grade=grade)
    cells = [[COVERED] * 9 for _ in range(9)]
    safe, rules = [layout.start], set()
    while safe:
        for row, column in safe:
            cells[row][column] = layout.numbers[row][column]
        steps = explain(Position(cells, len(layout.mines)))
        rules |= {step.rule for step in steps}
        safe = steps[-1].cells if steps else []
    assert sum(row.count(COVERED) for row in cells) == len(layout.mines)
    assert max(rules, key=GRADES.index) == grade
