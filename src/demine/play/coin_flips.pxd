cimport cython

from demine.play.odds_map cimport OddsMap


@cython.final
cdef class CoinFlips:
    cdef readonly double frontier_pairs, interior_pairs, likely_pairs, boxes, boxes_at_most
    cdef readonly double[::1] risk
    cdef OddsMap _odds
    cdef int[::1] _side, _chain, _change

    cpdef void weigh(self) except *
    cdef inline double _walled_in(self, int cell, int along, int across) noexcept
    cdef void _weigh_pair(self, int cell, int along, int across, double walls) except *
    cdef double _count_pair(self, int cell, int along, int across) except -1
    cdef double _count_box(self, int cell) except -1
    cdef void _suppose(self, int cell, int is_mine) noexcept
    cdef bint _walls_fit(self, int group, int cell, int along, int across) noexcept
    cdef void _weigh_box(self, int cell) except *
    cpdef int find_unavoidable(self) noexcept
    cdef bint _is_blind_pair(self, int cell, int along, int across) noexcept
    cdef int _follow_chain(self, int start) noexcept
    cdef bint _is_blind_chain(self, int length) noexcept
