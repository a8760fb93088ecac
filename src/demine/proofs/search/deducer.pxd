cimport cython

from demine.rules.knowledge cimport Knowledge
from demine.rules.pair cimport find_partner, own_directions, surplus
from demine.rules.single cimport verdict
from demine.support.budget cimport Meter
from demine.support.heap cimport Heap

cpdef tuple beside(Knowledge knowledge, int centre, int directions=*)
cpdef list unmet(Knowledge knowledge)
cpdef int squared_distance(Knowledge knowledge, int cell, int other) noexcept
cdef object _deduction(fields)
cdef bint _decides_any(deduction, goals) except -1


@cython.final
cdef class Deducer:
    cdef readonly Knowledge knowledge
    cdef readonly list log
    cdef Meter _meter
    cdef int _focus
    cdef unsigned char[::1] _states
    cdef Heap _alone, _in_pairs, _with_other_pairs

    cpdef object apply(self, deduction)
    cdef void _wake(self, int cell) except *
    cdef void _add(self, Heap agenda, int bit, int clue) noexcept
    cdef int _take(self, Heap agenda, int bit) noexcept
    cdef list _next(self)
    cdef list _first_pair(self, Heap agenda, int bit)
    cdef list _pair_options(self, goals)
    cdef object _from_single(self, int clue)
    cdef list _from_pair(self, int clue, int other)
