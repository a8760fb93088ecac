cimport cython

from demine.play.odds_map cimport OddsMap


@cython.final
cdef class Clusters:
    cdef int[::1] pattern
    cdef double[::1] amount
    cdef OddsMap _odds
    cdef int[::1] _parent, _cells, _facing, _is_reached, _is_chained, _size_class, _facing_class
    cdef double[::1] _mines, _risk, _blind, _blind_bounds

    cdef void resize(self, int size) except *
    cdef inline int _root(self, int member) noexcept
    cdef inline void _unite(self, int one, int other) noexcept
    cdef int find_clusters(self) noexcept
    cdef void _link_groups(self) noexcept
    cdef void _add_up_clusters(self) noexcept
    cdef int find_chains(self, int[::1] is_watched) noexcept
    cdef void _link_pairs(self) noexcept
    cdef void _add_to_chain(self, int cell, int chain) noexcept
