"""Walks from anywhere to anywhere on a rectangle without holes that is far larger than any of them.

A walk's shape that spans h rows and w columns fits in (rows - h) * (columns - w) places. Once the board is as large
as every shape, the count is thus linear in its rows and in its columns, and smaller boards determine it.
"""

from ..board import Board
from .question import Question


def smaller_questions(question: Question, moves: int) -> list[tuple[int, Question]] | None:
    """Multiples of questions whose counts add up to this one's, or None where that would not help."""
    board, piece = question.board, question.piece
    if question.starts is not None or question.ends is not None or question.marks or piece._rides:
        return None
    if board.size < board.shape[0] * board.shape[1]:
        return None
    jumps, sides = piece._within(*board.shape), []
    for axis, side in enumerate(board.shape):
        enough = moves * max((abs(jump[axis]) for jump in jumps), default=0) + 1
        sides.append([(1 + enough - side, enough), (side - enough, enough + 1)] if side > 4 * enough else [(1, side)])
    if len(sides[0]) == len(sides[1]) == 1:
        return None
    # A jump that is too long for the board is too long for these as well.
    return [(a * b, question._replace(board=Board(rows, columns))) for a, rows in sides[0] for b, columns in sides[1]]
