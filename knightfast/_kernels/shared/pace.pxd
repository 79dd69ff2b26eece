# What every kernel needs: a way to report work without holding the GIL, and memory.

from cpython.ref cimport PyObject
from libc.stdint cimport int64_t
from libc.stdlib cimport calloc


cdef struct Pace:
    PyObject* tick
    int64_t work


cdef inline int report(Pace* pace) except -1 with gil:
    (<object>pace.tick)(pace.work)
    pace.work = 0
    return 0


cdef inline int spend(Pace* pace, int64_t work) except -1 nogil:
    """Count work, and call `tick` after about eight million steps of it."""
    pace.work += work
    return report(pace) if pace.work >= 1 << 23 else 0


cdef inline int out_of_memory() except -1 with gil:
    raise MemoryError


cdef inline void* zeroed(size_t count, size_t size) except NULL nogil:
    cdef void* memory = calloc(count + 1, size)
    if memory == NULL:
        out_of_memory()
    return memory
