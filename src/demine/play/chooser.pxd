cimport cython

from demine.grid.counter cimport GridCounter
from demine.play.coin_flips cimport CoinFlips
from demine.play.endgame.parts cimport Parts
from demine.play.evaluation.candidates cimport shortlist
from demine.play.evaluation.features cimport Features
from demine.play.evaluation.value cimport ValueFunction
from demine.play.lookahead.search cimport Search
from demine.play.lookahead.trials cimport Lookahead
from demine.play.odds_map cimport OddsMap
from demine.play.ranking cimport Ranking
from demine.play.regions cimport Regions
from demine.support.budget cimport Meter


@cython.final
cdef class Chooser:
    cdef readonly object policy
    cdef readonly Meter meter
    cdef readonly GridCounter counter
    cdef readonly OddsMap odds
    cdef readonly Regions regions
    cdef readonly CoinFlips flips
    cdef readonly Features features
    cdef readonly Parts parts
    cdef readonly Lookahead lookahead
    cdef readonly Ranking ranking
    cdef Search _search
    cdef Ranking _entrants
    cdef int _mines

    cpdef void look(self, int mines, int since) except *
    cpdef object choose(self, bint advising=*)
    cpdef object choose_unsolved(self, int wanted)
    cpdef object look_ahead(self, int wanted)
    cdef void _preview_entrants(self) except *
    cdef object _by_safety(self, object kind, int wanted)
