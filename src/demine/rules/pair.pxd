from demine.rules.knowledge cimport Knowledge
from demine.rules.single cimport decide_all, propagate

cpdef int overlap(int rows, int columns) noexcept
cpdef int surplus(Knowledge knowledge, int clue, int own, int other) noexcept
cpdef int find_partner(Knowledge knowledge, int clue, int after) noexcept
cpdef int own_directions(Knowledge knowledge, int clue, int other) noexcept
cpdef void decide_pair(Knowledge knowledge, int clue, int other) noexcept
cdef void _exhaust(Knowledge knowledge, int clue) noexcept
cpdef bint propagate_pairs(Knowledge knowledge, int since) noexcept
