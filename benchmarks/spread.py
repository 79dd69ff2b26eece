"""Hunt for losses: time the public methods over a seeded spread of questions, beside plain SciPy and NumPy.

usage: spread.py [SEED [QUESTIONS]]     lists the worst ratios
"""

import math
import random
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse.csgraph
from peers import plain
from peers.common import MOD

from knightfast import KING, KNIGHT, ROOK, WAZIR, Board, Graph, Piece, RandomWalk, Walks

SHAPES = [(8, 8), (25, 25), (100, 100), (250, 250), (1, 20_000), (3, 3000), (3000, 3), (40, 600)]
HOLES = [0, 0, 0.001, 0.05, 0.2]
HORIZONS = [10, 100, 1000, 10_000, 10**6, 10**18]
PIECES = {
    "knight": dict.fromkeys(KNIGHT.offsets, 1),
    "king": dict.fromkeys(KING.offsets, 1),
    "wazir": dict.fromkeys(WAZIR.offsets, 1),
    "rook": dict.fromkeys(WAZIR.offsets, 1),
    "drifter": dict.fromkeys([(0, 1), (0, 2), (0, -1), (1, 0), (-1, 0)], 1),
    "weighted": {(0, 1): 3, (0, -1): 3, (1, 0): 1, (-1, 0): 1, (0, 0): 2},
}
FORMS = ["board"] * 4 + ["torus", "graph"]  # a graph is the board's own matrix, handed over

# Questions are kept to what the peer answers in about a second.
MOST_PEER_STEPS = 3e8
LARGEST_DENSE, LARGEST_RECURRENCE, LARGEST_RIDE = 700, 3000, 100


class Case(NamedTuple):
    """One seeded question. `start` and `target` are numbers of squares, and lie in one strong component."""

    form: str
    piece: str
    holes: float
    mask: np.ndarray
    moves: int
    legal: bool
    start: int
    target: int
    given: Any  # the matrix, which a question on a graph hands to both sides

    def __str__(self) -> str:
        holes = f" with {self.holes:.1%} holes" if self.holes else ""
        return f"{'legal ' * self.legal}{self.piece}, {self.form} of {self.mask.shape[0]} x {self.mask.shape[1]}{holes}"

    def matrix(self) -> Any:
        if self.form == "graph":
            return self.given
        return plain.board_matrix(self.mask, PIECES[self.piece], self.piece == "rook", self.form == "torus")

    def step(self) -> Any:
        return plain.chances(self.matrix(), None if self.legal else sum(PIECES[self.piece].values()))

    def where(self) -> tuple[Any, ...]:
        if self.form == "graph":
            return (Graph.from_matrix(self.given),)
        board, jumps = Board.from_mask(self.mask), PIECES[self.piece]
        piece = ROOK if self.piece == "rook" else Piece(jumps)
        return board.wrapped() if self.form == "torus" else board, piece

    def walks(self) -> Any:
        return Walks(*self.where())

    def walk(self) -> Any:
        return RandomWalk(*self.where(), legal_only=self.legal)

    def named(self, square: int) -> Any:
        return square if self.form == "graph" else divmod(square, self.mask.shape[1])


class Method(NamedTuple):
    suits: Callable[[Case], bool]  # whether the question has a plain answer that is right and not too slow
    ours: Callable[[Case, Any], Any]  # given the start by its name
    theirs: Callable[[Case], Any]
    has_moves: bool = True


def is_near(case: Case, steps_per_edge: int = 1) -> bool:
    return case.moves * steps_per_edge * (case.given.nnz + 5000) <= MOST_PEER_STEPS


def falls(case: Case) -> bool:
    return not case.legal and (case.form != "torus" or not case.mask.all())


def is_two_way(case: Case) -> bool:
    return case.piece != "drifter"


def arrival(answer: str) -> Method:
    return Method(
        falls if answer == "chance" else lambda c: c.legal and is_two_way(c),
        lambda c, start: getattr(c.walk().until(c.named(c.target)), answer)(start),
        lambda c: plain.arrival(c.step(), c.start, c.target, answer),
        has_moves=False,
    )


METHODS = {
    "count": Method(
        lambda c: is_near(c, 2) or (c.moves >= plain.FAR and c.mask.size <= LARGEST_RECURRENCE),
        lambda c, start: c.walks().count(moves=c.moves, start=start, mod=MOD),
        lambda c: plain.count(c.matrix(), c.start, c.moves),
    ),
    "exact count": Method(
        lambda c: is_near(c, 50 + c.moves // 10),
        lambda c, start: c.walks().count(moves=c.moves, start=start),
        lambda c: plain.exact_count(c.matrix(), c.start, c.moves),
    ),
    "series": Method(
        lambda c: is_near(c, 2),
        lambda c, start: c.walks().series(moves=c.moves, start=start, mod=MOD),
        lambda c: plain.series(c.matrix(), c.start, c.moves),
    ),
    "growth_rate": Method(
        lambda c: is_two_way(c) and max(c.mask.shape) <= 600,  # eigsh takes minutes on a long strip
        lambda c, start: c.walks().growth_rate(start=start),
        lambda c: plain.growth_rate(c.matrix(), c.start),
        has_moves=False,
    ),
    "matrix": Method(
        lambda c: c.form != "graph", lambda c, _: c.walks().matrix().sum(), lambda c: c.matrix().sum(), has_moves=False
    ),
    "survival": Method(
        lambda c: falls(c) and is_near(c),
        lambda c, start: c.walk().survival(c.moves, start),
        lambda c: plain.stepped(c.step(), np.ones(c.mask.size), c.moves)[c.start],
    ),
    "log_survival": Method(
        lambda c: falls(c) and is_two_way(c) and (is_near(c) or (c.moves == 10**18 and max(c.mask.shape) <= 600)),
        lambda c, start: c.walk().log_survival(c.moves, start),
        lambda c: plain.log_survival(c.step(), c.start, c.moves),
    ),
    "survival_series": Method(
        lambda c: falls(c) and is_near(c),
        lambda c, start: c.walk().survival_series(c.moves, start),
        lambda c: plain.survival_series(c.step(), c.start, c.moves),
    ),
    "survival_map": Method(
        lambda c: falls(c) and is_near(c),
        lambda c, _: c.walk().survival_map(c.moves).ravel(),
        lambda c: plain.stepped(c.step(), c.mask.ravel().astype(float), c.moves),
    ),
    "distribution": Method(
        lambda c: is_near(c) or (c.moves == plain.FAR and c.mask.size <= LARGEST_DENSE),
        lambda c, start: c.walk().distribution(c.moves, start).ravel(),
        lambda c: plain.stepped(c.step().T.tocsr(), plain.unit(c.given, c.start), c.moves),
    ),
    "expected_exit": Method(
        falls,
        lambda c, start: c.walk().expected_exit(start),
        lambda c: plain.expected_exit(c.step(), c.start),
        has_moves=False,
    ),
    "expected_hit": arrival("mean")._replace(ours=lambda c, start: c.walk().expected_hit(start, c.named(c.target))),
    "until.chance": arrival("chance"),
    "until.mean": arrival("mean"),
    "until.variance": arrival("variance"),
    "until.within": Method(
        is_near,
        lambda c, start: c.walk().until(c.named(c.target)).within(c.moves, start),
        lambda c: plain.within(c.step(), c.start, c.target, c.moves),
    ),
    "stationary": Method(
        lambda c: c.legal and (is_two_way(c) or (c.form == "torus" and not c.holes)),
        lambda c, start: c.walk().stationary(start).ravel(),
        lambda c: plain.stationary(c.step(), c.start),
        has_moves=False,
    ),
}


def random_case(rng: random.Random) -> Case | None:
    form, piece, holes, shape = rng.choice(FORMS), rng.choice(list(PIECES)), rng.choice(HOLES), rng.choice(SHAPES)
    if piece == "rook" and (form == "torus" or max(shape) > LARGEST_RIDE):
        return None
    mask = np.random.default_rng(rng.getrandbits(32)).random(shape) >= holes
    given = plain.board_matrix(mask, PIECES[piece], piece == "rook", form == "torus")
    labels = scipy.sparse.csgraph.connected_components(given, connection="strong")[1]
    largest = np.flatnonzero(labels == np.bincount(labels).argmax()).tolist()
    if len(largest) < 10:
        return None
    legal = form == "graph" or piece == "rook" or rng.random() < 0.4
    return Case(form, piece, holes, mask, rng.choice(HORIZONS), legal, *rng.sample(largest, 2), given)


def questions(seed: int, number: int) -> Iterator[tuple[str, Case]]:
    """Yield so many questions, taking the methods in turn."""
    rng, names = random.Random(seed), list(METHODS)
    for name in (names[i % len(names)] for i in range(number)):
        while not ((case := random_case(rng)) and METHODS[name].suits(case)):
            pass
        yield name, case


def best_time(call: Callable[[], Any]) -> tuple[float, Any]:
    """Return the best time of up to five runs, which stop once a fifth of a second is spent, and the answer."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 0.2:
        began = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - began)
    return min(times), answer


def timed(name: str, case: Case) -> dict[str, Any]:
    """Return both sides' times for one question, after checking that they agree as far as the peer is accurate."""
    method = METHODS[name]
    work = f"{name}, {case}" + (f", 10^{round(math.log10(case.moves))} moves" if method.has_moves else "")
    ours, answer = best_time(lambda: method.ours(case, case.named(case.start)))
    theirs, expected = best_time(lambda: method.theirs(case))
    if isinstance(answer, int | list):
        assert answer == expected, work
    else:
        np.testing.assert_allclose(answer, expected, rtol=1e-5, atol=1e-12, err_msg=work)
    return {"work": work, "ours": ours, "theirs": theirs}


def measure(seed: int, number: int) -> list[dict[str, Any]]:
    """Return the times for so many questions, with the worst ratio first."""
    return sorted(
        (timed(*question) for question in questions(seed, number)), key=lambda row: row["theirs"] / row["ours"]
    )


def main(seed: str = "0", number: str = "170") -> None:
    for row in measure(int(seed), int(number))[:20]:
        print(f"{row['theirs'] / row['ours']:6.2f}x {1000 * row['ours']:9.2f} ms  {row['work']}")


if __name__ == "__main__":
    main(*sys.argv[1:])
