from array import array

from knightfast import _backend as kernels


def test_knight_square(same):
    same(lambda: [kernels.quarter.knight_square(n, 21, n - 1, n // 2, kernels.avx2) for n in range(1, 65)])


def test_knight_squares(same):
    def run(n):
        out = array("d", [0, 0])
        kernels.quarter.knight_squares(n, array("q", [19, 0, n - 1, 23, n // 2, n // 2]), out, kernels.avx2)
        return out

    same(lambda: list(map(run, range(1, 65))))
