import pytest

from demine.rules.total import apply_total
from tests.rules.positions import decided, load, parse


@pytest.mark.parametrize(
    ("mines", "rest"), [(1, {(0, 1): 0, (0, 2): 0}), (2, {}), (3, {(0, 1): 1, (0, 2): 1})]
)
def test_the_total_decides_all_or_nothing(mines, rest):
    knowledge = load(parse("HHH"))
    knowledge.decide(knowledge.index(0, 0), 1, -1)
    assert apply_total(knowledge, mines) == bool(rest)
    assert decided(knowledge) == {(0, 0): 1} | rest
    assert not apply_total(knowledge, mines)
