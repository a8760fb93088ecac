cimport cython

from demine.play.survey cimport Survey


@cython.final
cdef class CoinFlips:
    cdef readonly double frontier_pairs, interior_pairs, likely_pairs, boxes, boxes_at_most
    cdef readonly double[::1] risk
    cdef Survey _survey
    cdef int[::1] _side, _chain, _change

    cpdef int weigh(self) except -1
    cdef inline double _walled_in(self, int cell, int along, int across) noexcept
    cdef void _weigh_pair(self, int cell, int along, int across, double walls) noexcept
    cdef bint _walls_fit(self, int group, int cell, int along, int across) noexcept
    cdef void _weigh_box(self, int cell) noexcept
    cpdef int find_unavoidable(self) noexcept
    cdef bint _is_blind_pair(self, int cell, int along, int across) noexcept
    cdef int _follow_chain(self, int start) noexcept
    cdef bint _is_blind_chain(self, int length) noexcept
