cimport cython

from demine.count.counter cimport Counter
from demine.play.candidates cimport shortlist
from demine.play.coin_flips cimport CoinFlips
from demine.play.features cimport Features
from demine.play.ranking cimport Ranking
from demine.play.survey cimport Survey
from demine.play.value cimport ValueFunction
from demine.rules.single cimport propagate


@cython.final
cdef class Lookahead:
    cdef readonly double progress
    cdef readonly int outcomes
    cdef Counter _counter
    cdef Survey _survey
    cdef CoinFlips _flips
    cdef Features _features
    cdef ValueFunction _value
    cdef list _replies
    cdef int _mines, _since, _total_scale, _reply_count
    cdef double _total, _worth_a_ply

    cpdef void start(self, int mines, int since) noexcept
    cpdef double score(self, int cell, double safety, int depth) except -1
    cdef double _open(self, int cell, double share, int depth) except -1
    cdef double _outcome(self, double share, int depth) except -1
    cdef double _best_reply(self, double share, int depth) except -1
