from demine.rules.knowledge cimport Knowledge

cpdef int total_verdict(Knowledge knowledge, int mines) noexcept
cpdef bint apply_total(Knowledge knowledge, int mines) noexcept
