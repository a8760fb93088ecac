from demine.rules.knowledge cimport Knowledge

cpdef int verdict(Knowledge knowledge, int clue) noexcept
cpdef void decide_all(Knowledge knowledge, int centre, int directions, int is_mine, int reason) noexcept
cpdef bint propagate(Knowledge knowledge) noexcept
