cimport cython

from demine.support.randomness cimport Random


@cython.final
cdef class Minefield:
    cdef readonly int width, height, stride, size, mine_count, opened_count
    cdef readonly int[::1] mine, number, is_open, opened, step
    cdef int[::1] _cells, _deck, _is_margin

    cpdef int index(self, int row, int column) noexcept
    cpdef tuple cell(self, int index)
    cpdef void clear(self) noexcept
    cpdef void add_mine(self, int cell) noexcept
    cpdef void remove_mine(self, int cell) noexcept
    cpdef int room(self, int first, bint opening) noexcept
    cpdef void check_room(self, int mines, int first, bint opening) except *
    cpdef void scatter(self, Random random, int mines, int first, bint opening) except *
    cdef bint adjoins(self, int cell, int other) noexcept
    cpdef list reveal(self, signed char[:, ::1] shown, int row, int column, bint clears_flags)
    cpdef void cover(self) noexcept
    cpdef void open(self, int cell) noexcept
    cdef void _uncover(self, int cell) noexcept
    cpdef int bbbv(self) noexcept
