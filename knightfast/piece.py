"""Pieces: sets of jumps."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from ._support.checks import integer, show
from ._values.jumps import Jumps
from ._values.symmetry import SYMMETRIES
from .errors import InputError, InputTypeError

Jump = tuple[int, int]


class Piece:
    """A set of (rows down, columns right) jumps, taken exactly as given: it may be one-way, and may hold (0, 0).

    >>> Piece([(1, 0), (0, 1)]) | STAY
    Piece([(0, 0), (0, 1), (1, 0)])
    >>> Piece.leaper(1, 2) == KNIGHT
    True
    """

    __slots__ = ("_jumps",)

    def __init__(self, offsets: Iterable[Iterable[int]]) -> None:
        if isinstance(offsets, str | bytes) or not isinstance(offsets, Iterable):
            raise InputTypeError(f"offsets must be a collection of (drow, dcolumn) pairs, not {show(offsets)}")
        leaps = list(map(_jump, offsets))
        if not leaps:
            raise InputError("offsets is empty, but a piece needs at least one jump; STAY is the piece that stays put")
        self._jumps = Jumps.of(leaps)

    @classmethod
    def _of(cls, jumps: Jumps) -> Self:
        piece: Self = cls.__new__(cls)
        piece._jumps = jumps
        return piece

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
        return cls._of(Jumps.of((), rides))

    @property
    def offsets(self) -> tuple[Jump, ...]:
        """The jumps in order; for a rider, the first along each line."""
        return self._jumps.offsets

    def __or__(self, other: Piece) -> Piece:
        if not isinstance(other, Piece):
            return NotImplemented
        return _restore(1, self._jumps.leaps + other._jumps.leaps, self._jumps.rides + other._jumps.rides)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Piece):
            return NotImplemented
        return (self._jumps.leaps, self._jumps.rides) == (other._jumps.leaps, other._jumps.rides)

    def __hash__(self) -> int:
        return hash((self._jumps.leaps, self._jumps.rides))

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (1, self._jumps.leaps, self._jumps.rides)

    def __repr__(self) -> str:
        for name, piece in NAMED.items():
            if piece == self:
                return name
        riders = [f"Piece.rider({r}, {c})" for r, c in self._jumps.rides if 0 <= r <= c]
        return " | ".join([f"Piece({list(self._jumps.leaps)})"] * bool(self._jumps.leaps) + riders)


def describe(piece: Piece) -> Jumps:
    """Return the plain description of a piece that the inside of the package works on."""
    return piece._jumps  # noqa: SLF001


def _restore(version: int, leaps: Iterable[Jump], rides: Iterable[Jump]) -> Piece:
    """Pickles name this function, so its name and arguments are fixed."""
    if version != 1:
        raise InputError(f"this piece was stored in format {version}; upgrade knightfast to read it")
    return Piece._of(Jumps.of(leaps, rides))  # noqa: SLF001


def _jump(offset: object) -> Jump:
    if isinstance(offset, str | bytes | set | frozenset) or not isinstance(offset, Iterable):
        raise InputTypeError(f"offsets must hold (drow, dcolumn) pairs, such as [(1, 2)], not {show(offset)}")
    try:
        down, right = offset
    except ValueError:
        raise InputError(f"an offset must be two integers, (drow, dcolumn), not {show(offset)}") from None
    return integer("an offset's drow", down), integer("an offset's dcolumn", right)


def _reflections(a: int, b: int) -> set[Jump]:
    jump = integer("a", a), integer("b", b)
    return {symmetry.of_offset(jump) for symmetry in SYMMETRIES}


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
