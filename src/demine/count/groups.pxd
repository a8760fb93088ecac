cimport cython

from demine.count.rules cimport Rules


@cython.final
cdef class Groups:
    cdef readonly Rules rules
    cdef readonly int count, frontier_count, interior_count
    cdef readonly int[::1] size, first, cells, of_cell, frontier
    cdef readonly int[::1] first_rule, rule_list, rule_degree, rule_groups
    cdef readonly double[::1] chance
    cdef readonly double interior_chance
    cdef int[::1] _class_of, _parent, _split_by, _child, _last_rule, _group_of_class

    cdef int adopt(self, Rules rules) except -1 with gil
    cdef void find(self) noexcept nogil
    cdef void _classify(self) noexcept nogil
    cdef inline int _add_group(self, int cell_class) noexcept nogil
