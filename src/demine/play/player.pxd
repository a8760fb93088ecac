cimport cython

from demine.support.budget cimport Meter
from demine.grid.counter cimport GridCounter
from demine.play.chooser cimport Chooser
from demine.support.randomness cimport scramble
from demine.rules.knowledge cimport Knowledge
from demine.rules.single cimport propagate


@cython.final
cdef class Player:
    cdef readonly Knowledge knowledge
    cdef readonly Chooser chooser
    cdef readonly object decision
    cdef readonly int guesses, cursor
    cdef GridCounter _counter
    cdef public bint remembers
    cdef int _mines, _first_cell, _clicks
    cdef unsigned long long _history
    cdef dict _remembered

    cpdef void start(self, int width, int height, int mines, bint opening) except *
    cpdef int next_cell(self) except -1
    cpdef int safe_cell(self) except -1
    cpdef int guess(self) except -1
    cpdef void see(self, int cell, int number) noexcept
