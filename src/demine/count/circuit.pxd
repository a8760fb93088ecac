cimport cython

from demine.support.budget cimport Meter
from demine.count.groups cimport Groups
from demine.count.plan cimport Plan

cdef int _bits_for(int entries, int least) noexcept nogil
cdef unsigned long long _mixed(unsigned long long code, unsigned long long word) noexcept nogil


@cython.final
cdef class Circuit:
    cdef readonly int state_count, triple_count, coefficient_count, root, mines, failed_node
    cdef readonly int[::1] first_state, first_triple, left, right, result, low, high, base, held
    cdef Groups groups
    cdef Plan plan
    cdef Meter meter
    cdef int _words, _bits, _clean_buckets
    cdef bint tracks_mines
    cdef unsigned long long _ones, _tops
    cdef unsigned long long[::1] _key, _inside, _need, _size, _over, _under, _keep
    cdef int[::1] _bucket, _head, _next

    cdef int build(self, Groups groups, Plan plan, int mines) except -1 nogil
    cdef int _reserve_nodes(self, int nodes) except -1 nogil
    cdef inline int _reserve_states(self, int more) except -1 nogil
    cdef inline int _reserve_triples(self, int more) except -1 nogil
    cdef inline int _ready_buckets(self, int entries) except -1 nogil
    cdef inline void _set_bounds(self, Py_ssize_t node, Py_ssize_t count) noexcept nogil
    cdef inline void _leaf(self, Groups groups, Plan plan, Py_ssize_t group, Py_ssize_t count) noexcept nogil
    cdef int _join(self, Py_ssize_t node, Py_ssize_t left, Py_ssize_t right, Py_ssize_t count) except -1 nogil
    cdef inline Py_ssize_t _try_pair(self, Py_ssize_t triple, Py_ssize_t left, Py_ssize_t right, Py_ssize_t count) noexcept nogil
    cdef int _pair_by_closing_digits(self, int left, int right) except -1 nogil
    cdef inline int _name_results(self, int first_triple, Py_ssize_t count) except -1 nogil
    cdef inline Py_ssize_t _name_result(self, Py_ssize_t triple, Py_ssize_t oldest, Py_ssize_t fresh, int shift, Py_ssize_t count) noexcept nogil
    cdef inline bint _same_key(self, Py_ssize_t state, Py_ssize_t other, Py_ssize_t count) noexcept nogil
    cdef int _trim(self, Plan plan) except -1 with gil
    cdef int _place_coefficients(self) except -1 nogil
