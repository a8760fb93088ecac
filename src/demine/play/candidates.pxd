cimport cython

from demine.play.coin_flips cimport CoinFlips
from demine.play.ranking cimport Ranking
from demine.play.survey cimport Survey

cpdef void shortlist(Survey survey, CoinFlips flips, double margin, Ranking ranking) noexcept
cdef double _gain(Survey survey, CoinFlips flips, int cell) noexcept
