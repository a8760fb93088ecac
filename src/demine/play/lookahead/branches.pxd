cimport cython


@cython.final
@cython.no_gc
cdef class Click:
    cdef readonly int cell
    cdef readonly double safety, share, promise, score, progress
    cdef readonly list numbers, outcomes
    cdef unsigned long long key

    cdef void rescore(self) except *


@cython.final
@cython.no_gc
cdef class Continuation:
    cdef unsigned long long key
    cdef bint has_safe_cell
    cdef readonly double share, estimate, score
    cdef readonly list clicks
