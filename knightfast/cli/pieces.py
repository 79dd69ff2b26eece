"""Pieces from the words that name them."""

import re
from functools import reduce
from operator import or_

from .._layouts.numbers import read_integer
from .._support.checks import show
from ..errors import InputError
from ..piece import KNIGHT, NAMED, Piece


def read_piece(texts: list[str] | None) -> Piece:
    """Return the union of all that the --piece flags name, or the knight if there are none."""
    if texts is None:
        return KNIGHT
    words = [word.strip() for text in texts for word in text.split("+")]
    return reduce(or_, map(_one_piece, words))


def _one_piece(word: str) -> Piece:
    if word.upper() in NAMED:
        return NAMED[word.upper()]
    match = re.fullmatch(r"(?:(leaper|rider|jump):)?([^,:]*\d),([^,]*\d)", word.lower())
    if not match:
        names = ", ".join(NAMED).lower()
        advice = f"use {names}, a leap such as 2,3, rider:1,2 or the one-way jump:0,1, and join them with +"
        raise InputError(f"{show(word)} is not a piece", advice=advice)
    kind, down, right = match[1], read_integer(match[2]), read_integer(match[3])
    if kind == "jump":
        return Piece([(down, right)])
    if kind == "rider":
        return Piece.rider(down, right)
    return Piece.leaper(down, right)
