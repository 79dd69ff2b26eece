"""Solving the linear equations of a Markov chain. compiled.pyi documents each function."""

cimport cython
from cpython.array cimport array, clone, resize
from cpython.ref cimport PyObject
from libc cimport math
from libc.float cimport DBL_MAX_EXP, DBL_MIN
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from ..shared.pace cimport Pace, spend, zeroed

include "../shared/arena.pxi"
include "containers.pxi"
include "searches.pxi"
include "ordering.pxi"
include "fronts.pxi"
include "numbers.pxi"
include "dense.pxi"
include "factors.pxi"
include "substitution.pxi"
include "band.pxi"
include "residual.pxi"
include "krylov.pxi"
