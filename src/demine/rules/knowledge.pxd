cimport cython

from demine.rules.planes cimport Planes

cdef int _widen(unsigned char* plane, int[::1] values, Py_ssize_t size) noexcept nogil


@cython.final
cdef class Knowledge:
    cdef readonly int width, height, stride, size
    cdef readonly int undecided_count, mine_count, trail_length, clue_count, conflict
    cdef readonly int[::1] undecided, mine, number, need, around, reason, trail, clues
    cdef readonly int[::1] step, bit_count, lowest_bit
    cdef Planes _planes
    cdef int[::1] _pending, _asleep, _down, _right
    cdef int _pending_count, _top, _left, _open_sides

    cdef void _resize(self, int width, int height, int open_sides) except *
    cdef void fit(self, int width, int height, int open_sides) except *
    cdef void _copy_rows(self, const unsigned char* packed, Py_ssize_t start) noexcept nogil
    cdef void _start_from_planes(self) noexcept nogil
    cpdef void cover(self, int width, int height, int open_sides=*) except *
    cpdef void load(self, bytes packed, int width, int height, bint trust_flags, int open_sides=*) except *
    cdef void reload(
        self, const unsigned char* packed, Py_ssize_t start, bint trust_flags
    ) noexcept nogil
    cpdef int index(self, int row, int column) noexcept nogil
    cpdef tuple cell(self, int index)
    cpdef void decide(self, int cell, int is_mine, int reason) noexcept nogil
    cpdef void show(self, int cell, int number) noexcept
    cpdef int next_pending(self) noexcept nogil
    cpdef void undo(self, int trail_length) noexcept
    cpdef void commit(self) noexcept
    cdef void list_clues(self) noexcept nogil
