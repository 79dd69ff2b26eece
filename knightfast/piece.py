"""Pieces: sets of jumps."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from itertools import product

from ._support.checks import integer, show
from .errors import InputError, InputTypeError

Jump = tuple[int, int]


class Piece:
    """A set of (rows down, columns right) jumps, taken exactly as given: it may be one-way, and may hold (0, 0).

    >>> Piece([(1, 0), (0, 1)]) | STAY
    Piece([(0, 0), (0, 1), (1, 0)])
    >>> Piece.leaper(1, 2) == KNIGHT
    True
    """

    __slots__ = ("_leaps", "_offsets", "_overlapping", "_reach", "_rides", "_symmetries")

    def __init__(self, offsets: Iterable[Iterable[int]]) -> None:
        if isinstance(offsets, str | bytes) or not isinstance(offsets, Iterable):
            raise InputTypeError(f"offsets must be a collection of (drow, dcolumn) pairs, not {show(offsets)}")
        self._assemble(map(_jump, offsets), ())

    def _assemble(self, leaps: Iterable[Jump], rides: Iterable[Jump]) -> Piece:
        self._rides = tuple(sorted(set(rides)))
        self._leaps = tuple(sorted(set(leaps).difference(self._rides)))
        if not self._leaps and not self._rides:
            raise InputError("offsets is empty, but a piece needs at least one jump; STAY is the piece that stays put")
        self._offsets = tuple(sorted(self._leaps + self._rides))
        self._reach = max(abs(part) for jump in self._offsets for part in jump)
        directions = [_direction(jump) for jump in self.offsets]
        self._overlapping = any(directions.count(_direction(ride)) > 1 for ride in self._rides)
        self._symmetries = bytes(
            symmetry
            for symmetry in range(8)
            if all({_turned(jump, symmetry) for jump in part} == set(part) for part in (self._leaps, self._rides))
        )
        return self

    @classmethod
    def leaper(cls, a: int, b: int) -> Piece:
        """Every reflection of the jump (a, b)."""
        return cls(_reflections(a, b))

    @classmethod
    def rider(cls, a: int, b: int) -> Piece:
        """Every reflection of (a, b), repeated along its line until a hole or the edge stops it."""
        rides = _reflections(a, b)
        if (0, 0) in rides:
            raise InputError("rider(0, 0) has no direction; a or b must be nonzero, or use STAY")
        return cls.__new__(cls)._assemble((), rides)

    @property
    def offsets(self) -> tuple[Jump, ...]:
        """The jumps in order; for a rider, the first along each line."""
        return self._offsets

    @property
    def _two_way(self) -> bool:
        return 3 in self._symmetries

    def _reversed(self) -> Piece:
        """The piece that undoes this one's moves. Rides always come in opposite pairs."""
        return self if self._two_way else _restore(1, [(-r, -c) for r, c in self._leaps], self._rides)

    def _within(self, rows: int, columns: int) -> tuple[Jump, ...]:
        """The offsets that are short enough to land on a board of this shape."""
        if self._reach < rows and self._reach < columns:
            return self._offsets
        return tuple((r, c) for r, c in self._offsets if abs(r) < rows and abs(c) < columns)

    def _longest_walk(self, rows: int, columns: int) -> float:
        """A bound on the moves of any walk: finite if no jump lands, or if all gain ground in one simple direction."""
        jumps = self._within(rows, columns)
        if not jumps:
            return 0
        longest = math.inf
        for down, right in () if self._two_way else product(range(-3, 4), repeat=2):
            gain = min(down * r + right * c for r, c in jumps)
            if gain > 0:
                longest = min(longest, (abs(down) * (rows - 1) + abs(right) * (columns - 1)) // gain)
        return longest

    def _joins(self, start: Jump, end: Jump, is_clear: Callable[[Jump, Jump, int], bool]) -> bool:
        """Whether one move leads from one open square to another, given a test of (start, ride, times)."""
        down, right = end[0] - start[0], end[1] - start[1]
        for r, c in self._rides:
            times = down // r if r else right // c
            on_line = times > 0 and (r * times, c * times) == (down, right)
            if on_line and is_clear(start, (r, c), times):
                return True
        return (down, right) in self._leaps

    def __or__(self, other: Piece) -> Piece:
        if not isinstance(other, Piece):
            return NotImplemented
        return _restore(1, self._leaps + other._leaps, self._rides + other._rides)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Piece):
            return NotImplemented
        return (self._leaps, self._rides) == (other._leaps, other._rides)

    def __hash__(self) -> int:
        return hash((self._leaps, self._rides))

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (1, self._leaps, self._rides)

    def __repr__(self) -> str:
        for name, piece in NAMED.items():
            if piece == self:
                return name
        riders = [f"Piece.rider({r}, {c})" for r, c in self._rides if 0 <= r <= c]
        return " | ".join([f"Piece({list(self._leaps)})"] * bool(self._leaps) + riders)


def _restore(version: int, leaps: Iterable[Jump], rides: Iterable[Jump]) -> Piece:
    """Pickles name this function, so its name and arguments are fixed."""
    if version != 1:
        raise InputError(f"this piece was stored in format {version}; upgrade knightfast to read it")
    return Piece.__new__(Piece)._assemble(leaps, rides)


def _jump(offset: object) -> Jump:
    if isinstance(offset, str | bytes | set | frozenset) or not isinstance(offset, Iterable):
        raise InputTypeError(f"offsets must hold (drow, dcolumn) pairs, such as [(1, 2)], not {show(offset)}")
    try:
        down, right = offset
    except ValueError:
        raise InputError(f"an offset must be two integers, (drow, dcolumn), not {show(offset)}") from None
    return integer("an offset's drow", down), integer("an offset's dcolumn", right)


def _turned(jump: Jump, symmetry: int) -> Jump:
    """Bit 1 flips the rows, bit 2 the columns, and bit 4 then transposes."""
    r, c = -jump[0] if symmetry & 1 else jump[0], -jump[1] if symmetry & 2 else jump[1]
    return (c, r) if symmetry & 4 else (r, c)


def _reflections(a: int, b: int) -> set[Jump]:
    jump = integer("a", a), integer("b", b)
    return {_turned(jump, symmetry) for symmetry in range(8)}


def _direction(jump: Jump) -> Jump:
    length = math.gcd(*jump) or 1
    return jump[0] // length, jump[1] // length


STAY = Piece.leaper(0, 0)
WAZIR = Piece.leaper(0, 1)
KING = WAZIR | Piece.leaper(1, 1)
KNIGHT = Piece.leaper(1, 2)
CAMEL = Piece.leaper(1, 3)
ZEBRA = Piece.leaper(2, 3)
BISHOP = Piece.rider(1, 1)
ROOK = Piece.rider(0, 1)
QUEEN = BISHOP | ROOK

NAMED = {
    "KNIGHT": KNIGHT,
    "KING": KING,
    "WAZIR": WAZIR,
    "CAMEL": CAMEL,
    "ZEBRA": ZEBRA,
    "BISHOP": BISHOP,
    "ROOK": ROOK,
    "QUEEN": QUEEN,
    "STAY": STAY,
}
