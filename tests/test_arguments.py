import numpy as np
import pytest

from knightfast import (
    PHONE,
    ROOK,
    Board,
    Piece,
    RandomWalk,
    Solution,
    TooLargeError,
    Walks,
    knight_dialer,
    knight_paths,
    knight_probability,
)

WALKS, KEYS, RANDOM = Walks(Board(8, holes="d4")), Walks(PHONE), RandomWalk(Board(8))
LOOP = []
LOOP.append(LOOP)

REFUSED = [
    (lambda: knight_dialer(0), ValueError, "n must be at least 1, not 0"),
    (lambda: knight_dialer(-(10**5000)), ValueError, r"not about -10\*\*5000"),
    (lambda: knight_dialer(2.5), TypeError, "n must be an integer, not float 2.5"),
    (lambda: knight_dialer(2.0), TypeError, "n must be an integer"),
    (lambda: knight_dialer(True), TypeError, "not bool True"),
    (lambda: knight_dialer(np.True_), TypeError, "n must be an integer"),
    (lambda: knight_dialer("3"), TypeError, "not str '3'"),
    (lambda: knight_dialer(None), TypeError, "n must be an integer"),
    (lambda: knight_dialer([1, True]), TypeError, "not bool True"),
    (lambda: knight_dialer([1, 0]), ValueError, "at least 1, not 0"),
    (lambda: knight_dialer(range(3)), ValueError, "at least 1, not 0"),
    (lambda: knight_dialer([[1], [2, 3]]), ValueError, "rectangular"),
    (lambda: knight_dialer(LOOP), ValueError, "rectangular"),
    (lambda: knight_dialer(np.array([2.0])), TypeError, "float64"),
    (lambda: knight_dialer(np.array([1, 2.5], object)), TypeError, "2.5"),
    (lambda: knight_dialer(np.ma.array([1, 2], mask=[0, 1])), TypeError, "masked"),
    (lambda: knight_dialer(range(1, 10**12)), TooLargeError, "smaller batches"),
    (lambda: knight_dialer(range(1, 10**30)), TooLargeError, "smaller batches"),
    (lambda: knight_dialer(3, start=10), ValueError, "start must be from 0 to 9, not 10"),
    (lambda: knight_dialer(3, start=True), TypeError, "start"),
    (lambda: knight_paths("12", 3), ValueError, "start must be one digit"),
    (lambda: knight_paths("", 3), ValueError, "start must be one digit"),
    (lambda: knight_dialer(3, mod=0), ValueError, "mod must be at least 1, not 0"),
    (lambda: knight_dialer(3, mod=1e9 + 7), TypeError, "mod must be an integer"),
    (lambda: knight_probability(0, 1, 0, 0), ValueError, "n must be at least 1"),
    (lambda: knight_probability(3, -1, 0, 0), ValueError, "k must be at least 0, not -1"),
    (lambda: knight_probability(3, 1, -1, 0), ValueError, "row must be from 0 to 2, not -1"),
    (lambda: knight_probability(3, 1, 3, 0), ValueError, "row must be from 0 to 2, not 3"),
    (lambda: knight_probability([9, 3], 1, 0, [5, 4]), ValueError, "column must be from 0 to 2, not 4"),
    (lambda: knight_probability(3, True, 0, 0), TypeError, "k must be an integer"),
    (lambda: knight_probability([3, 4], [1, 2, 3], 0, 0), ValueError, "broadcast"),
    (lambda: Solution().knightDialer(n=1, N=1), TypeError, "spellings"),
    (lambda: Solution().knightDialer(1, N=1), TypeError, "multiple values"),
    (lambda: Solution().knightProbability(3, 2, 0, c=0, col=0), TypeError, "c and col"),
    (lambda: Board(0), ValueError, "rows must be at least 1"),
    (lambda: Board(3, 2.0), TypeError, "columns"),
    (lambda: Board(3, holes=[(3, 0)]), ValueError, "off the board"),
    (lambda: Board.from_mask([1, 0]), ValueError, "2-D"),
    (lambda: Board.from_mask([[1], [1, 0]]), ValueError, "equal length"),
    (lambda: Board.from_mask([["0"]]), TypeError, "from_grid"),
    (lambda: Board.from_mask([[np.nan]]), ValueError, "NaN"),
    (lambda: Board.from_grid("." * (2**26 + 1)), TooLargeError, "64 MiB"),
    (lambda: Piece([]), ValueError, "at least one jump"),
    (lambda: Piece((1, 2)), TypeError, "pairs"),
    (lambda: Piece([(1, 2, 3)]), ValueError, "two integers"),
    (lambda: Piece([(1, 2.0)]), TypeError, "dcolumn"),
    (lambda: Piece.rider(0, 0), ValueError, "direction"),
    (lambda: Walks(8), TypeError, "must be a Board"),
    (lambda: Walks(PHONE, "knight"), TypeError, "must be a Piece"),
    (lambda: Walks(PHONE, progress=1), TypeError, "progress"),
    (lambda: WALKS.count(), TypeError, "exactly one of moves and length"),
    (lambda: WALKS.paths(moves=1, length=2), TypeError, "exactly one of moves and length"),
    (lambda: WALKS.series(length=0), ValueError, "length must be at least 1"),
    (lambda: WALKS.count(moves=1, start="d4"), ValueError, "blocked"),
    (lambda: WALKS.count(moves=1, end=(-1, 0)), ValueError, r"end \(-1, 0\) is off the board"),
    (lambda: WALKS.count(moves=1, start="a9"), ValueError, "off the board"),
    (lambda: WALKS.count(moves=1, start="1a"), ValueError, "chess name"),
    (lambda: WALKS.count(moves=1, start=(0.0, 1)), TypeError, "row must be an integer"),
    (lambda: WALKS.count(moves=1, at_most="a1"), TypeError, "pair"),
    (lambda: WALKS.count(moves=1, at_most=("a1", -1)), ValueError, "cap"),
    (lambda: WALKS.count(moves=1, cumulative="no"), TypeError, "True or False"),
    (lambda: KEYS.count(moves=1, start=(1, 2)), ValueError, "use a list"),
    (lambda: KEYS.count(moves=1, start=12), ValueError, "not on the keypad"),
    (lambda: KEYS.count(moves=1, start=True), TypeError, "label"),
    (lambda: RandomWalk(PHONE, ROOK), ValueError, "legal_only=True"),
    (lambda: RandomWalk(PHONE, threads=0), ValueError, "threads"),
    (lambda: RANDOM.survival(-1, "a1"), ValueError, "moves must be at least 0"),
    (lambda: RANDOM.survival(1, ["a1", "a2"]), TypeError, "start"),
    (lambda: RANDOM.expected_hit("a1", "h8"), ValueError, "legal_only=True"),
    (lambda: RANDOM.log_survival(10**400, "a1"), OverflowError, "too large for a double"),
]


@pytest.mark.parametrize(("call", "kind", "message"), REFUSED, ids=[message for *_, message in REFUSED])
def test_refused_in_the_same_words_on_every_backend(call, kind, message, on_each):
    def complaint():
        with pytest.raises(kind, match=message) as caught:
            call()
        return str(caught.value)

    assert len(set(on_each(complaint))) == 1


def test_the_judges_spellings():
    solution = Solution()
    assert solution.knightDialer(N=3) == solution.knightDialer(n=3) == 46
    assert solution.knightProbability(N=3, K=2, r=0, c=0) == solution.knightProbability(3, 2, row=0, col=0) == 0.0625
