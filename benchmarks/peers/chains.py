"""Chains for means and stationary shares, and the peers that solve them."""

import numpy as np
import scipy.sparse
import scipy.sparse.linalg

FACES = 6


def dice_game(squares: int, jumps: int, reach: int) -> tuple[scipy.sparse.csr_array, int]:
    """Return the chances of a game with so many snakes and ladders, numbered at random, and its last square."""
    rng, last = np.random.default_rng(1), squares - 1
    leads_to = np.arange(squares)
    feet = rng.choice(np.arange(1, last - FACES), jumps, replace=False)
    leads_to[feet] = np.clip(feet + rng.integers(-reach, reach + 1, jumps), 0, last - 1)
    sources = np.repeat(np.arange(last), FACES)
    targets = leads_to[np.minimum(sources + np.tile(np.arange(1, FACES + 1), last), last)]
    names = rng.permutation(squares)
    entries = np.full(len(sources), 1 / FACES), (names[sources], names[targets])
    return scipy.sparse.csr_array(entries, shape=(squares, squares)), int(names[last])


def spsolve_exits(chances: scipy.sparse.sparray) -> np.ndarray:
    size = chances.shape[0]
    return scipy.sparse.linalg.spsolve((scipy.sparse.eye_array(size) - chances).tocsc(), np.ones(size))


def spsolve_arrivals(chances: scipy.sparse.csr_array, goal: int) -> np.ndarray:
    others = np.arange(chances.shape[0]) != goal
    return np.insert(spsolve_exits(chances[others][:, others]), goal, 0)


def jump_chances(rows: int, columns: int, jumps: list[tuple[int, int]]) -> scipy.sparse.sparray:
    shift = scipy.sparse.eye_array
    return sum(scipy.sparse.kron(shift(rows, k=down), shift(columns, k=right)) for down, right in jumps) / len(jumps)
