cdef object _integer_grid(object cells)
cdef bytes _narrowed(const long long[::1] cells)
