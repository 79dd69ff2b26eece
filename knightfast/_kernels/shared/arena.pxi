# Memory that lasts as long as its owner, so that a kernel which Ctrl-C ends frees all that it took.

cimport cython
from libc.stdlib cimport free

from ..shared.pace cimport zeroed


cdef enum:
    BLOCK_HEADER = 16  # bytes before each block; they hold the previous block's address and keep the alignment


@cython.internal
cdef class Arena:
    cdef void* last_block

    def __dealloc__(self):
        cdef void* block
        while self.last_block != NULL:
            block = self.last_block
            self.last_block = (<void**>block)[0]
            free(block)

    @cython.final
    cdef void* take(self, Py_ssize_t count, size_t size) except NULL nogil:
        """Return zeroed memory for `count` items of `size` bytes."""
        cdef void* block = zeroed(<size_t>count + BLOCK_HEADER, size)
        (<void**>block)[0] = self.last_block
        self.last_block = block
        return <char*>block + BLOCK_HEADER
