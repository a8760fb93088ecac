cimport cython

from demine.grid.counter cimport GridCounter
from demine.play.lookahead.branches cimport Click, Continuation
from demine.play.lookahead.trials cimport Lookahead
from demine.play.ranking cimport Ranking
from demine.rules.single cimport propagate

cdef Click _leader(list[Click] clicks)


@cython.final
cdef class Search:
    cdef readonly bint cut_short
    cdef GridCounter _counter
    cdef Lookahead _lookahead
    cdef int _rounds
    cdef double _close, _promise

    cpdef void rank(self, Ranking entrants, Ranking ranking) except *
    cdef list[Click] _try_entrants(self, Ranking entrants)
    cdef bint _is_spent(self) noexcept
    cdef void _deepen_click(self, Click click, double least) except *
    cdef void _deepen_outcome(self, Continuation outcome, double least) except *
