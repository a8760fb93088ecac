cimport cython

from demine.play.evaluation.features cimport Features
from demine.play.evaluation.shapes cimport Shapes


@cython.final
cdef class ValueFunction:
    cdef int _layer_count
    cdef int[::1] _widths, _live
    cdef unsigned short[::1] _row_of_shape
    cdef double[::1] _least, _most, _parameters, _shape_rows, _units, _signal

    cpdef double estimate(self, Features features) noexcept
    cdef void _sum_shapes(self, Shapes shapes, Py_ssize_t first) noexcept
    cdef void _pass_on(self, Py_ssize_t inputs, Py_ssize_t row, int layer) noexcept
