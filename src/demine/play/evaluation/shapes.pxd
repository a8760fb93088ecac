cimport cython

from demine.play.evaluation.clusters cimport Clusters
from demine.play.odds_map cimport OddsMap


@cython.final
cdef class Shapes:
    cdef readonly int count
    cdef readonly int[::1] code
    cdef readonly double[::1] weight
    cdef OddsMap _odds
    cdef Clusters _clusters
    cdef int[::1] _state, _level, _is_watched

    cdef void _resize(self, int size) except *
    cdef void find(self) except *
    cdef void _mark_cells(self) noexcept
    cdef inline void _put(self, int kind, int pattern, double weight) noexcept
    cdef inline int _ring(self, int[::1] digits, int cell) noexcept
    cdef void _put_clues_and_safe_cells(self) noexcept
    cdef inline void _put_uncertain_cell(self, int cell) noexcept
    cdef inline void _put_domino(self, int cell, int along, int across) noexcept
    cdef inline void _put_box(self, int cell) noexcept
    cdef void _put_clusters(self) noexcept
