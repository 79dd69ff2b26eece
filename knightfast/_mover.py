"""What `Walks` and `RandomWalk` share: a piece on a board."""

from ._support.checks import Progress, callback, show
from .board import Board
from .errors import InputTypeError
from .piece import Piece


class Mover:
    __slots__ = ("_board", "_piece", "_progress")

    def __init__(self, board: Board, piece: Piece, progress: Progress | None) -> None:
        if not isinstance(board, Board):
            raise InputTypeError(f"board must be a Board, such as Board(8) or PHONE, not {show(board)}")
        if not isinstance(piece, Piece):
            raise InputTypeError(f"piece must be a Piece, such as KNIGHT or Piece([(0, 1)]), not {show(piece)}")
        self._board, self._piece, self._progress = board, piece, callback(progress)

    @property
    def board(self) -> Board:
        return self._board

    @property
    def piece(self) -> Piece:
        return self._piece
