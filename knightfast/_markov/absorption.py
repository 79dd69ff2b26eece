"""Which walks are sure to arrive and which never can, decided by a chain's structure and so without rounding.

Reference: J. Kemeny and J. Snell, "Finite Markov Chains", 1960, chapter 3.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .. import _backend as kernels
from .._sparse.graph import complement
from .chain import Chain


class Fates(NamedTuple):
    """For each node, whether a walk from it may arrive, and whether it arrives with probability 1."""

    possible: bytes
    certain: bytes

    @classmethod
    def all_certain(cls, chain: Chain) -> "Fates":
        everywhere = b"\1" * chain.nodes
        return cls(everywhere, everywhere)


def fates(chain: Chain, stops: bytes, goals: bytes | None) -> Fates:
    """Return the fates of walks that end at an exit or on one of `stops`, in time linear in the edges.

    A walk arrives if it ends on one of `goals`, which are among the stops. If `goals` is None, any end is an arrival.
    """
    moving = complement(stops)
    backward = chain.graph._replace(weights=None).transposed()
    if 1 in stops:
        backward = backward.subgraph(b"\1" * chain.nodes, moving)

    def leading_to(chosen: bytes) -> bytes:
        return kernels.search.reachable(backward.indptr, backward.indices, chosen) if 1 in chosen else chosen

    leaking = both(moving, nonzero(chain.exits))
    possible = leading_to(either(stops, leaking) if goals is None else goals)
    failing = complement(possible) if goals is None else either(complement(possible), leaking)
    return Fates(possible, complement(leading_to(failing)))


def nonzero(numbers: Any) -> bytes:
    """Return the flags of the nodes whose numbers, in an array or a buffer of int32 or of doubles, are not 0."""
    return bytes(numbers != 0) if hasattr(numbers, "dtype") else kernels.search.nonzero(numbers)


def both(first: bytes, second: bytes) -> bytes:
    """Return the flags of the nodes that are in both of two sets."""
    return (int.from_bytes(first) & int.from_bytes(second)).to_bytes(len(first))


def either(first: bytes, second: bytes) -> bytes:
    """Return the flags of the nodes that are in at least one of two sets."""
    return (int.from_bytes(first) | int.from_bytes(second)).to_bytes(len(first))


def numbers(values: Any) -> Sequence[Any]:
    """Return a sequence whose items are Python's own numbers, in place of NumPy's, whose integers can overflow."""
    items: Sequence[Any] = values.tolist() if hasattr(values, "dtype") else values
    return items
