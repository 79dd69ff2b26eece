"""Weighted walks as dense matrices of Fractions, which share no code with the library."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

from knightfast import Board, Graph, Piece


class Network:
    """Squares, the weights of the moves between them, and the library's arguments for the same.

    `total` is the weight of all of a leaper's jumps. It is None for a rider and for a graph.
    """

    def __init__(self, where, squares, weights, total=None):
        self.where, self.squares, self.weights, self.total = where, squares, weights, total

    def __repr__(self):
        return f"{self.where!r} with {self.weights}"

    def index(self, square):
        return self.where[0].position(square)

    def counts(self, moves, starts, ends, at_most=None):
        marks, cap = at_most or ((), 0)
        ways, terms = Counter((s, int(s in marks)) for s in set(self.squares if starts is None else starts)), []
        for _ in range(moves + 1):
            before, ways = {state: n for state, n in ways.items() if state[1] <= cap}, Counter()
            terms.append(sum(n for (square, _), n in before.items() if ends is None or square in ends))
            for (square, visits), n in before.items():
                for target, weight in self.weights[square].items():
                    ways[target, visits + (target in marks)] += n * weight
        return terms

    def paths(self, moves):
        found = [(square,) for square in self.squares]
        for _ in range(moves):
            found = [(*path, s) for path in found for s in self.squares if s in self.weights[path[-1]]]
        return found

    def chances(self, falls):
        """Return the chance of each move from each square."""
        rows = {}
        for square, row in self.weights.items():
            row = row if row or falls else {square: 1}
            rows[square] = {s: Fraction(w) / (self.total if falls else sum(row.values())) for s, w in row.items()}
        return rows


def stepped(chances, values):
    """Return each square's mean of `values` over its next move."""
    return {square: sum((p * values[s] for s, p in row.items()), Fraction(0)) for square, row in chances.items()}


def spread(chances, shares):
    """Return where the shares are after one move."""
    return {s: sum(shares[a] * row.get(s, 0) for a, row in chances.items()) for s in chances}


def leading_to(chances, goals):
    found = set(goals)
    for _ in chances:
        found |= {square for square, row in chances.items() if found & row.keys()}
    return found


def solve(chances, unknown, rewards):
    """Return x with x = rewards + chances * x on the unknown squares, and 0 elsewhere, by Gauss-Jordan."""
    order = [square for square in chances if square in unknown]
    rows = [[Fraction(a == b) - chances[a].get(b, 0) for b in order] + [Fraction(rewards[a])] for a in order]
    for i in range(len(rows)):
        pivot = rows[i] = [entry / rows[i][i] for entry in rows[i]]
        rows = [r if r is pivot or not r[i] else [a - r[i] * b for a, b in zip(r, pivot, strict=True)] for r in rows]
    return dict.fromkeys(chances, Fraction(0)) | {square: row[-1] for square, row in zip(order, rows, strict=True)}


def arrival(chances, targets, avoid=()):
    """Return the chance of arrival from each square, and the mean and the variance of its moves."""
    chances = {square: {} if square in targets or square in avoid else row for square, row in chances.items()}
    on_target = {square: square in targets for square in chances}
    chance = solve(chances, leading_to(chances, targets), on_target)
    sure = {square for square in chances if chance[square] == 1 and square not in targets}
    mean = solve(chances, sure, dict.fromkeys(chances, 1))
    second = solve(chances, sure, {square: 2 * mean[square] - 1 for square in chances})
    variance = {square: second[square] - mean[square] ** 2 for square in chances}
    return chance, *(
        {s: value if chance[s] == 1 else math.inf for s, value in part.items()} for part in (mean, variance)
    )


def long_run(chances, start):
    """Return the long-run shares from a start: each closed class's chance, over the mean return times within it."""
    shares = dict.fromkeys(chances, Fraction(0))
    for square in chances:
        chance, mean, _ = arrival(chances, [square])
        if all(chance[s] == 1 for s in chances[square]):
            shares[square] = chance[start] / (1 + sum(p * mean[s] for s, p in chances[square].items()))
    return shares


def random_weights(rng, count, whole):
    """Return weights that may be stiff, as they are given to the library and as they are meant."""
    choices = rng.choice([[1], [1, 2, 3], [1, 2, 3], [1, 10**17], [2**63 - 1, 5], [10**40, 3]])
    if not whole:
        choices = rng.choice([[0.1, 0.25, 0.7], [0.5, 1e-17], [Fraction(1, 3), 0.3, 2]])
    given = rng.choices(choices, k=count)
    return given, [Fraction(str(weight)) if isinstance(weight, float) else weight for weight in given]


def random_graph(rng, whole):
    """Often periodic, reducible or disconnected, and sometimes two-way."""
    names = rng.sample(["a", "bc", 0, 1, (0, 1), 2.5, frozenset([1])], rng.randint(1, 7))
    period, two_way = rng.choice([1, 1, 2, 3]), rng.random() < 0.3
    pairs = [(a, b) for (i, a), (j, b) in product(enumerate(names), repeat=2) if (j - i - 1) % period == 0]
    pairs = rng.choices(pairs, k=rng.randint(0, 2 * len(names) + 2)) if pairs else []
    given, meant = random_weights(rng, len(pairs), whole)
    weights = {name: Counter() for name in names}
    for (a, b), weight in zip(pairs, meant, strict=True):
        weights[a][b] += weight
        if two_way and a != b:
            weights[b][a] += weight
    edges = [(*pair, weight) for pair, weight in zip(pairs, given, strict=True)]
    return Network((Graph(edges, nodes=names, two_way=two_way, normalize=True),), names, weights)


def random_board(rng, whole):
    """Often wrapped, and with a weighted piece or a one-way rider."""
    rows = rng.randint(1, 4)
    shape, wrap = (rows, rng.choice([rows, rng.randint(1, 4)])), (rng.random() < 0.5, rng.random() < 0.5)
    holes = [square for square in product(*map(range, shape)) if rng.random() < 0.1 and square != (0, 0)]
    squares = [square for square in product(*map(range, shape)) if square not in holes]
    jumps = [(rng.randint(-2, 2), rng.randint(-5, 5) // 2) for _ in range(rng.randint(1, 3))]
    images = rng.choice([[(1, 1)], [(1, 1)], [(1, 1), (-1, -1)], [(1, 1), (1, -1), (-1, 1), (-1, -1)]])
    given, meant = random_weights(rng, len(jumps), whole)
    given, meant = (
        {(i * r, j * c): weight for (r, c), weight in zip(jumps, part, strict=True) for i, j in images}
        for part in (given, meant)
    )
    piece, rides = Piece(given, normalize=True), []
    if rng.random() < 0.25:
        rides = rng.sample([(0, 1), (0, -1), (1, 1), (1, 2), (0, 2)], 2)
        meant = dict.fromkeys(meant.keys() - rides, 1)
        piece = Piece(list(given)) | Piece.rider(*rides[0], one_way=True) | Piece.rider(*rides[1], one_way=True)

    def moved(square, jump):
        return tuple(
            (a + b) % side if wraps else a + b for a, b, side, wraps in zip(square, jump, shape, wrap, strict=True)
        )

    weights = {square: Counter() for square in squares}
    for square, row in weights.items():
        for leap, weight in meant.items():
            if moved(square, leap) in weights:
                row[moved(square, leap)] += weight
        for ride in rides:
            target = square
            while (target := moved(target, ride)) in weights and target != square:
                row[target] = 1
    board = Board(*shape, holes=holes).wrapped(*wrap)
    return Network((board, piece), squares, weights, None if rides else sum(meant.values()))


def random_network(rng, whole=True):
    return rng.choice([random_graph, random_board])(rng, whole)
