from hypothesis import given
from hypothesis import strategies as st

from demine.support.heap import Heap

ENTRIES = st.integers(-3, 3) | st.integers(-(2**63), 2**63 - 1)


@given(st.lists(st.lists(st.none() | ENTRIES | ENTRIES, max_size=60), max_size=3))
def test_the_least_entry_comes_out_first(uses):
    heap = Heap()
    for steps in uses:
        heap.clear(len(steps))
        held = []
        for entry in steps:
            if entry is not None:
                heap.push(entry)
                held = sorted([*held, entry])
            elif held:
                assert heap.pop() == held.pop(0)
        assert [heap.pop() for _ in held[1:]] == held[:-1]
        assert heap.count == len(held[:1])
