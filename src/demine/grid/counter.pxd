from demine.count.counter cimport Counter
from demine.count.groups cimport Groups
from demine.count.rules cimport Rules
from demine.rules.knowledge cimport Knowledge
from demine.rules.single cimport propagate
from demine.support.budget cimport Meter
from demine.support.randomness cimport Random


cdef class GridCounter(Counter):
    cdef readonly Knowledge knowledge
    cdef readonly Py_ssize_t place

    cdef Rules _new_rules(self)
    cdef bint _build(self, int mines) except -1 nogil
    cdef void _list_rules(self, Knowledge knowledge, Rules rules) noexcept nogil
    cpdef int decide_certain(self) except -1
    cdef bint fill_from(
        self,
        const unsigned char* packed,
        Py_ssize_t start,
        int mines,
        bint trust_flags,
        double density,
        double[:, ::1] chances,
    ) except -1 nogil
    cpdef void fill(self, double[:, ::1] chances) except *
    cdef void _write(self, Knowledge knowledge, Groups groups, double[:, ::1] chances) noexcept nogil
