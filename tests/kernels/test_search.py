import random

from kernels.samples import on_random_graphs
from oracles import random_game

from knightfast import _backend as kernels
from knightfast._graph import Survey
from knightfast._support.budget import Budget


def test_explore(same):
    def run(seed):
        rng = random.Random(seed)
        game = random_game(rng, 7, riders=True)
        starts, ends, marks = (rng.choice([None, rng.sample(game.squares, 1), game.squares[::3]]) for _ in range(3))
        survey = Survey(game.board, game.piece, starts, rng.randint(0, 9), ends=ends, marks=marks or (), cap=seed % 3)
        return survey.build(Budget(), idle=seed % 2 == 0, ordered=seed % 5 == 0)

    same(lambda: list(map(run, range(200))))


def test_transpose(same):
    on_random_graphs(same, lambda rng, indptr, indices, nodes: kernels.search.transpose(indptr, indices))


def test_precede(same):
    def run(rng, indptr, indices, nodes):
        return kernels.search.precede(indptr, indices, bytes(rng.random() < 0.2 for _ in range(nodes)), nodes)

    on_random_graphs(same, run)
