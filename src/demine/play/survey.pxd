cimport cython

from demine.count.counter cimport Counter
from demine.rules.knowledge cimport Knowledge


@cython.final
cdef class Survey:
    cdef readonly Counter counter
    cdef readonly Knowledge knowledge
    cdef readonly int cell_count, safe_count
    cdef readonly int[::1] cells, safe
    cdef readonly double[::1] chance
    cdef int _width, _height
    cdef int[::1] _margin, _settled, _watcher_count, _watcher_row, _watcher_column, _watched

    cdef int _tabulate_watchers(self) except -1
    cdef int _resize(self) except -1
    cpdef int take(self, int since) except -1
    cdef void _mark_settled(self) noexcept
    cpdef double prospect(self, int cell) noexcept
