"""What `Walks` and `RandomWalk` share: where the walk takes place, and how callers name its squares."""

from .. import board as boards
from .. import piece as pieces
from .._grid.space import BoardSpace
from .._sparse.survey import Square
from .._support.checks import Progress, callback, show
from ..board import Board
from ..errors import InputTypeError
from ..piece import Piece


class Setting:
    """A piece on a board. This is where the public values are turned into their plain descriptions."""

    __slots__ = ("_board", "_names", "_piece", "_progress", "_space")

    def __init__(self, board: Board, piece: Piece, progress: Progress | None) -> None:
        if not isinstance(board, Board):
            raise InputTypeError(f"board must be a Board, such as Board(8) or PHONE, not {show(board)}")
        if not isinstance(piece, Piece):
            raise InputTypeError(f"piece must be a Piece, such as KNIGHT or Piece([(0, 1)]), not {show(piece)}")
        self._board, self._piece, self._progress = board, piece, callback(progress)
        grid, self._names = boards.describe(board)
        self._space = BoardSpace(grid, pieces.describe(piece))

    @property
    def board(self) -> Board:
        return self._board

    @property
    def piece(self) -> Piece:
        return self._piece

    def _locate_all(self, argument: str, squares: object) -> frozenset[Square] | None:
        """Return the squares that an argument names. None, which stands for every square, stays None."""
        if squares is None or squares is self._board:
            return None
        return frozenset(self._names.locate(argument, square) for square in self._names.split(argument, squares))
