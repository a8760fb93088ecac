cimport cython

from demine.count.circuit cimport Circuit


@cython.final
cdef class Products:
    cdef int[::1] _one, _other, _target, _first
    cdef Py_ssize_t _merges

    cdef bint list_all(self, Circuit circuit, int leaves) noexcept nogil
    cdef void go_up(self, double[::1] value) noexcept nogil
    cdef void go_down(self, double[::1] value, Py_ssize_t down) noexcept nogil
