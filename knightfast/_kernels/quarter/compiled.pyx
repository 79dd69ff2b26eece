"""The knight on a small open square board. The loops are in quarter.h."""

from libc.stdint cimport int64_t


cdef extern from "quarter/quarter.h" nogil:
    void kf_knight_squares(Py_ssize_t side, const int64_t* queries, Py_ssize_t count, double* out, bint avx2)


def knight_square(Py_ssize_t n, int64_t k, int64_t row, int64_t column, bint avx2, /):
    cdef int64_t[3] query = [k, row, column]
    cdef double chance = 0
    if n * n * k < 100_000:  # too short to be worth giving up the GIL
        kf_knight_squares(n, query, 1, &chance, avx2)
    else:
        with nogil:
            kf_knight_squares(n, query, 1, &chance, avx2)
    return chance


def knight_squares(Py_ssize_t n, const int64_t[::1] queries, double[::1] out, bint avx2):
    with nogil:
        kf_knight_squares(n, &queries[0], out.shape[0], &out[0], avx2)
