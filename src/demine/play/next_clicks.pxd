cimport cython

from demine.play.candidates cimport shortlist
from demine.play.coin_flips cimport CoinFlips
from demine.play.preview cimport Preview
from demine.play.ranking cimport Ranking
from demine.play.survey cimport Survey


@cython.final
cdef class NextClicks:
    cdef readonly Ranking safe_cells, guesses
    cdef readonly double[::1] values
    cdef Survey _survey
    cdef CoinFlips _flips
    cdef Preview _preview
    cdef Ranking _rough

    cpdef int describe(self) except -1
    cdef double _describe_safe_cells(self) except -1
    cpdef int rank_guesses(self, double margin, int count) except -1
    cdef double _worth(self, int cell) noexcept
    cdef void _describe_guesses(self, double stuck) noexcept
    cdef void _put_preview(self, int first) noexcept
