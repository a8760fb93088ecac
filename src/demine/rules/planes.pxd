cimport cython

cdef void _count_around(unsigned char* marks, unsigned char* counts, Py_ssize_t stride, Py_ssize_t size) noexcept nogil


@cython.final
cdef class Planes:
    cdef unsigned char* codes
    cdef unsigned char* undecided
    cdef unsigned char* mine
    cdef unsigned char* mines_near
    cdef unsigned char* around
    cdef unsigned char* _marks
    cdef unsigned char* _counts
    cdef unsigned long long[::1] _marks_by_eight
    cdef int[::1] _marked_eights
    cdef list _memory
    cdef Py_ssize_t _stride, _size

    cdef void frame(self, Py_ssize_t stride, Py_ssize_t size) except *
    cdef void copy_row(self, const unsigned char* packed, Py_ssize_t start, Py_ssize_t first, Py_ssize_t width) noexcept nogil
    cdef void start(self) noexcept nogil
    cdef void find_mines(self, bint trust_flags) noexcept nogil
    cdef void survey(self) noexcept nogil
    cdef int list_unmet(self, int[::1] clues) noexcept nogil
