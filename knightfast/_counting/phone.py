"""The knight on the phone, whose counts obey a(n) = 6 a(n-2) - 4 a(n-4) from n = 6, from any key."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .. import _backend as kernels
from .._graph import Graph
from .._support.batches import ADVICE
from .._support.budget import Budget
from .._support.limits import WORD, limit_bits, limit_work
from ..board import PHONE
from ..piece import KNIGHT
from . import jump, stepping
from .question import Question
from .recurrence import Recurrence

if TYPE_CHECKING:
    from numpy.typing import NDArray

FITS_A_WORD = 38  # the longest length at which 10 * 3**(n - 1) is below 2**64
_USE_MOD = "knight_dialer(n, start=, mod=) gives its remainder"


def _graph(key: int | None) -> Graph:
    return Question(PHONE, KNIGHT, PHONE._locate_all("start", key)).survey(None).build(Budget())


_GRAPHS = {key: _graph(key) for key in (None, *range(10))}
# The recurrence's initial conditions: the counts for lengths 1 to 7.
SEEDS = {key: tuple(stepping.residues(graph, 6, 0, WORD - 1, Budget())) for key, graph in _GRAPHS.items()}


def _bits(key: int | None, length: int) -> int:
    """Each digit multiplies the count by sqrt(3 + sqrt(5)), or 1.1943 bits, except from the key without moves."""
    return length * 11943 // 10000 if SEEDS[key][1] else 0


def count(length: int, key: int | None, mod: int | None) -> int:
    seeds = SEEDS[key]
    if mod is None and length > FITS_A_WORD:
        bits = _bits(key, length)
        limit_bits(bits, _USE_MOD)
        return jump.exact(Recurrence((1, -6, 4), seeds[3 + length % 2 :: 2]), length // 2 - 2, bits, Budget())
    mod = mod or WORD - 1
    if length < WORD and mod < WORD:
        return kernels.dialer.dial(length, seeds, mod)
    limit_work(length.bit_length() * (mod.bit_length() // 64 + 1) ** 2, "use a smaller n or mod")
    return kernels.dialer_twin.dial(length, seeds, mod)


def count_many(lengths: NDArray[Any], key: int | None, mod: int | None) -> NDArray[Any]:
    import numpy as np

    flat, budget = lengths.ravel(), Budget()
    longest = int(flat.max(initial=1))
    if mod is None:
        limit_bits(_bits(key, longest), _USE_MOD)
        limit_bits(_bits(key, int(flat.sum(dtype=object))), f"{ADVICE}, or {_USE_MOD}")
    if longest <= flat.size:  # a run of lengths, which one pass serves
        run = stepping.counts(_GRAPHS[key], longest - 1, 0, mod, _bits(key, longest), budget)
        counts = np.asarray(run, object if mod is None or mod >= WORD else np.uint64)[flat - 1]
    elif mod is not None and mod < WORD and longest < WORD:
        counts = np.empty(flat.size, np.uint64)
        words = flat.view(np.uint64) if flat.dtype == np.int64 else flat.astype(np.uint64)
        kernels.dialer.dial_many(words.data, SEEDS[key], mod, counts.data, budget.tick)
    else:
        counts = np.array([count(length, key, mod) for length in flat.tolist()], object)
    kind = np.int64 if mod is not None and mod <= 2**63 else object
    return np.asarray(counts, kind).reshape(lengths.shape)
