cimport cython

from demine.play.survey cimport Survey


@cython.final
cdef class Regions:
    cdef readonly int count
    cdef readonly int[::1] of_cell, size, closed
    cdef readonly double[::1] layouts
    cdef Survey _survey
    cdef int[::1] _parent, _counted

    cpdef int find(self) except -1
    cdef inline int _root(self, int cell) noexcept
    cdef inline void _unite(self, int cell, int other) noexcept
    cdef void _unite_around(self, int centre) noexcept
    cdef void _find_closed(self) noexcept
