import base64
import copy
import pickle

import numpy as np
import pytest

from knightfast import (
    KNIGHT,
    PHONE,
    QUEEN,
    ROOK,
    STAY,
    Board,
    GeneratingFunction,
    Piece,
    RandomWalk,
    Walks,
)


def test_every_constructor_gives_the_same_board():
    mask = np.array([[1, 0, 1], [1, 1, 1]], bool)
    boards = [
        Board(2, 3, holes=[(0, 1), "B2"]),
        Board(2, 3, holes=np.array([0, 1])),
        Board.from_mask(mask),
        Board.from_mask(np.asfortranarray(mask * 7)),
        Board.from_mask((mask * np.uint8(200)).view(bool)),
        Board.from_grid("\ufeff\r\n  .#. \r\n  ...\r\n\r\n"),
        Board.from_grid("a1b\r0\u00e90", blocked="1"),
    ]
    mask[0, 0] = False
    assert len(set(boards)) == 1
    assert list(boards[2]) == [(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)]
    assert (boards[0].shape, len(boards[0]), str(boards[0])) == ((2, 3), 5, ".#.\n...")
    assert Board.from_mask([[1, 1]]) == Board(1, 2) != Board.from_keypad("ab") != Board.from_keypad("ba")


def test_a_large_board_keeps_its_holes_as_a_list():
    mask = np.ones((5000, 4000), bool)
    mask[7, 9] = False
    listed, masked = Board(5000, 4000, holes=(7, 9)), Board.from_mask(mask)
    assert listed == masked == listed != Board(5000, 4000, holes=(9, 7)) != masked
    assert hash(listed) == hash(masked)


def test_huge_boards():
    board = Board(10**10, holes=[(1, 2)])
    assert board.size == 10**20 - 1
    assert board
    assert (1, 2) not in board
    assert next(iter(board)) == (0, 0)
    assert len(str(board)) < 1000
    assert len(Board(10**9)) == 10**18
    with pytest.raises(OverflowError, match="size"):
        len(board)


def test_membership_never_raises():
    assert [square in Board(8) for square in ("h8", [7, 7], (8, 0), (-1, 0), 3, None, "", (1, True))] == [1, 1] + [
        0
    ] * 6
    assert [square in PHONE for square in (0, "0", np.int8(5), 10, "12", (0, 0), True, "_")] == [1] * 3 + [0] * 5
    assert list(PHONE) == list("1234567890")


@pytest.mark.parametrize(
    ("text", "blocked", "message"),
    [
        ("\n  ..\n  .x", None, "line 3, column 4.*blocked="),
        ("...\n..", None, "line 2, column 3.*equal"),
        ("..\n\n..", None, "line 2"),
        ("0 1\n100", "1", "line 1, column 2.*from_mask"),
        ("..", " ", "from_mask"),
        (" \n", None, "empty"),
    ],
)
def test_bad_grids(text, blocked, message):
    with pytest.raises(ValueError, match=message):
        Board.from_grid(text, blocked=blocked)


def test_wrapping(backend):
    cylinder = PHONE.wrapped(rows=False)
    assert (PHONE.wrap, cylinder.wrap, list(cylinder)) == ((False, False), (False, True), list(PHONE))
    assert cylinder.wrapped(False, False) == PHONE != cylinder != PHONE.wrapped()
    assert eval(repr(Board(2, 3).wrapped(columns=False))).wrap == (True, False)
    side = 10**9
    torus = Board(side, holes=(0, 500)).wrapped()
    assert Walks(torus).series(moves=6, start=(side - 1, 0), end=(side - 1, 0)) == [1, 0, 8, 0, 168, 0, 5840]
    assert Walks(torus, ROOK).allows([(0, 0), (0, 501)])
    assert not Walks(torus, Piece.rider(0, 1, one_way=True)).allows([(0, 0), (0, 501)])


def test_the_mask_is_read_only():
    assert PHONE.mask.tolist() == [[True] * 3] * 3 + [[False, True, False]]
    assert Board.from_mask(Board(2, 3).mask) == Board(2, 3)
    with pytest.raises(ValueError, match="read-only"):
        PHONE.mask[0, 0] = False
    with pytest.raises(ValueError, match="limit"):
        Board(10**9).mask.any()


def test_notebook_forms():
    assert "&lt;b&gt;" in Board.from_keypad([["<b>", "c"]])._repr_html_()
    fraction = GeneratingFunction((1, 2), (1, *[0] * 9, -12))
    assert fraction._repr_latex_() == r"$\frac{1 + 2x}{1 - 12x^{10}}$"
    assert GeneratingFunction((0, -1), (1,))._repr_latex_() == "$-x$"


@pytest.mark.parametrize(
    "value",
    [PHONE, PHONE.wrapped(rows=False), Board(10**9, holes=(1, 1)), Board(3, holes="a1"), QUEEN | KNIGHT],
    ids=repr,
)
def test_values_are_immutable_and_can_be_copied(value):
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
    with pytest.raises(AttributeError):
        value.shape = (1, 1)


def test_pickles_of_format_1_still_open():
    stored = base64.b64decode(
        "gASVfQEAAAAAAACMCWZ1bmN0b29sc5SMB3BhcnRpYWyUk5SMEGtuaWdodGZhc3Qud2Fsa3OUjAVXYWxrc5STlIWUUpQoaAUpfZSMCHBy"
        "b2dyZXNzlE5zTnSUYowQa25pZ2h0ZmFzdC5ib2FyZJSMCF9yZXN0b3JllJOUKEsBSwJLAoaUQwQBAQABlF2UfZQoSwBLAIaUjAFhlEsA"
        "SwGGlIwBYpRLAUsBhpSMAWOUdXSUUpSMEGtuaWdodGZhc3QucGllY2WUaAyTlEsBSwBLAIaUhZQoSv////9LAIaUSwBK/////4aUSwBL"
        "AYaUSwFLAIaUdJSHlFKUhpRSlGgCjBZrbmlnaHRmYXN0LnJhbmRvbV93YWxrlIwKUmFuZG9tV2Fsa5STlIWUUpQoaCkpfZQojApsZWdh"
        "bF9vbmx5lIiMB3RocmVhZHOUSwJoCU51TnSUYmgNKEsBSgDKmjtKAMqaO4aUTl2USwFLAoaUYU50lFKUaBtLAWgchZQph5RSlIaUUpSG"
        "lC4="
    )
    walks, walk = pickle.loads(stored)
    assert (type(walks), walks.board, walks.piece) == (Walks, Board.from_keypad("ab\n_c"), ROOK | STAY)
    assert (type(walk), walk.board, walk.legal_only, walk.threads) == (RandomWalk, Board(10**9, holes=(1, 2)), True, 2)
