cimport cython

from demine.grid.counter cimport GridCounter
from demine.count.groups cimport Groups
from demine.count.nearby cimport Nearby
from demine.rules.knowledge cimport Knowledge


@cython.final
cdef class OddsMap:
    cdef readonly GridCounter counter
    cdef readonly Knowledge knowledge
    cdef readonly Groups groups
    cdef readonly Nearby nearby
    cdef readonly int cell_count, safe_count, run_count, rim_count, plain_edge_count
    cdef readonly int[::1] runs, rim, safe, distinct, solid, touched
    cdef readonly double[::1] chance
    cdef int _width, _height
    cdef int[::1] _margin, _settled, _untouched, _stands_out, _shared_views
    cdef int[::1] _watcher_count, _watcher_row, _watcher_column, _watched

    cdef void _tabulate_watchers(self) except *
    cdef void _resize(self) except *
    cpdef void refresh(self, int since) except *
    cdef void _mark_touched(self) noexcept
    cdef void _list_runs(self) noexcept
    cdef void _list_rim(self) noexcept
    cdef int list_distinct(self) noexcept
    cdef void _mark_settled(self) noexcept
    cdef int unsettled(self, int cell) noexcept
    cdef int shared_view(self, int cell, int other) noexcept
    cpdef double prospect(self, int cell) noexcept
