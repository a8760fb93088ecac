cimport cython


@cython.final
cdef class Heap:
    cdef readonly int count
    cdef long long[::1] _entries

    cpdef int clear(self, int room) except -1 nogil
    cpdef void push(self, long long entry) noexcept nogil
    cpdef long long pop(self) noexcept nogil
    cdef inline void _raise_from(self, int gap, long long entry) noexcept nogil
