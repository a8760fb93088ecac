cimport cython

from demine.grid.counter cimport GridCounter
from demine.play.lookahead.branches cimport Click, Continuation
from demine.play.evaluation.features cimport Features
from demine.play.odds_map cimport OddsMap
from demine.play.evaluation.value cimport ValueFunction
from demine.support.randomness cimport scramble
from demine.rules.single cimport propagate


@cython.final
cdef class Lookahead:
    cdef GridCounter _counter
    cdef OddsMap _odds
    cdef Features _features
    cdef ValueFunction _value
    cdef dict _known
    cdef int _mines, _since, _total_scale
    cdef double _total

    cpdef void start(self, int mines, int since) noexcept
    cpdef Click tried(self, int cell, double safety)
    cdef void try_out(self, Click click) except *
    cdef Continuation _outcome(self, Click click, int number)
    cdef double _worth(self, Continuation outcome) except -1
    cdef void _list_clicks(self, Continuation outcome) except *
