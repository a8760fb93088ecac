cimport cython

from demine.grid.counter cimport GridCounter
from demine.support.budget cimport Meter


@cython.final
cdef class Chances:
    cdef readonly Meter meter
    cdef GridCounter _counter
    cdef object _array
    cdef double[:, ::1] _view
