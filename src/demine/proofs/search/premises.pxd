cimport cython

from demine.grid.counter cimport GridCounter
from demine.proofs.search.deducer cimport beside
from demine.rules.knowledge cimport Knowledge
from demine.rules.single cimport verdict
from demine.support.budget cimport Meter


@cython.final
cdef class Premises:
    cdef readonly object position
    cdef readonly Meter meter
    cdef readonly Knowledge knowledge
    cdef readonly list numbers
    cdef readonly frozenset full_clues
    cdef GridCounter _counter

    cpdef int show(self, clues) except -1
    cpdef void go_back(self, int mark) except *
    cpdef object settle(self, deductions)
    cpdef bint imply(self, deduction) except -1
    cpdef list cells_of(self, clues)


@cython.final
cdef class Trial:
    cdef Premises _premises
    cdef int _mark
