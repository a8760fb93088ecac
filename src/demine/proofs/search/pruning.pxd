cimport cython

from demine.proofs.search.premises cimport Premises


@cython.final
cdef class _Pruner:
    cdef Premises _premises
    cdef list _log
    cdef int _last
    cdef dict _maker, _sources, _users
    cdef set _distant, _needed_kinds

    cdef object _keep(self, int at)
    cdef bint _needs(self, int user, int source) except -1
    cdef bint _follows(self, int at, sources) except -1
