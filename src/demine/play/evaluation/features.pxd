cimport cython

from demine.play.coin_flips cimport CoinFlips
from demine.play.evaluation.next_clicks cimport NextClicks
from demine.play.evaluation.shapes cimport Shapes
from demine.play.regions cimport Regions
from demine.play.odds_map cimport OddsMap


@cython.final
cdef class Features:
    cdef readonly double[::1] values
    cdef readonly int live_safe_count
    cdef readonly NextClicks clicks
    cdef readonly Shapes shapes
    cdef OddsMap _odds
    cdef Regions _regions
    cdef CoinFlips _flips
    cdef int _filled
    cdef double[::1] _reach, _safety, _doubt, _frontier

    cpdef void describe(self, int mines) except *
    cdef inline void _put(self, double value) noexcept
    cdef void _describe_size(self, int mines) noexcept
    cdef void _describe_coin_flips(self) noexcept
    cdef void _describe_safe_cells(self) noexcept
    cdef void _describe_frontier(self) noexcept
    cdef void _describe_interior(self) noexcept
    cdef void _describe_regions(self) noexcept
    cdef void _describe_clues(self) noexcept
    cdef void _describe_exposure(self) noexcept
