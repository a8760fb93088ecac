cimport cython

from demine.count.circuit cimport Circuit
from demine.count.groups cimport Groups
from demine.count.products cimport Products

cdef double _scaled_down(double value, int units) noexcept nogil
cdef double _chance(double mine, double safe) noexcept nogil
cdef double _unproven(double mine, double safe) noexcept nogil
cdef double _rescaled(double value, int units) noexcept


@cython.final
cdef class Weights:
    cdef readonly bint wide
    cdef readonly int down, total_at
    cdef readonly double total
    cdef readonly int total_scale
    cdef double _density
    cdef readonly double[::1] value
    cdef double[::1] ways
    cdef int[::1] _scale
    cdef Products _products
    cdef bint _is_listed

    cdef double choose(self, int cells, int mines) noexcept nogil
    cdef int go_up(self, Groups groups, Circuit circuit, double density) except -1 nogil
    cdef void _weigh_leaves(self, Groups groups, Circuit circuit) noexcept nogil
    cdef int _merge_up(self, int leaves, Circuit circuit) except -1 nogil
    cdef int _merge_down(self, int leaves, Circuit circuit) except -1 nogil
    cdef int _clear(self, Circuit circuit) except -1 nogil
    cdef void _weigh_interior(self, int cells, Circuit circuit) noexcept nogil
    cdef int go_down(self, Groups groups, Circuit circuit) except -1 nogil
    cdef inline void _add_product(self, int target, int one, int other, double factor) noexcept nogil
    cdef void _add_scaled(self, int target, double value, int scale) noexcept nogil
    cdef void _normalise(self, int first, int last) noexcept nogil
    cdef void _normalise_states(self, Circuit circuit, int node, int offset) noexcept nogil
    cdef inline double _plain_chance(self, Circuit circuit, int group, int size) noexcept nogil
    cdef double _take_chance(self) noexcept nogil
    cdef double amount(self, int at) noexcept
    cdef double share(self, int one, int other, int whole) noexcept
    cdef double chance_of_state(self, Circuit circuit, int state) noexcept
    cdef double chance_of_triple(self, Circuit circuit, int triple) noexcept
    cdef double fraction_of(self, double total, int total_scale) noexcept
