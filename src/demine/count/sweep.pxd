cimport cython

from demine.count.groups cimport Groups
from demine.count.plan cimport Plan


@cython.final
cdef class Sweep:
    cdef int[::1] _taken, _cells_left, _rule_in_slot, _slot_of_bit
    cdef int _slots_used

    cdef int lay_out(self, Groups groups, Plan plan) except -1 nogil
    cdef inline int _take(self, Groups groups, Plan plan, int group) noexcept nogil
    cdef inline int _nearest_to_closing(self, int slots) noexcept nogil
