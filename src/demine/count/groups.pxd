cimport cython

from demine.rules.knowledge cimport Knowledge


@cython.final
cdef class Groups:
    cdef readonly int count, clue_count, frontier_count, interior_count
    cdef readonly int[::1] size, cells, degree, clues, of_cell, frontier
    cdef readonly int[::1] clue_cell, clue_need, clue_size, clue_degree, clue_groups
    cdef int[::1] _class_of, _parent, _split_by, _child, _last_clue, _group_of_class

    cdef int _reserve(self, Knowledge knowledge) except -1
    cdef int find(self, Knowledge knowledge) except -1
    cdef void _classify(self, Knowledge knowledge) noexcept
    cdef int _add_group(self, int cell_class) noexcept
