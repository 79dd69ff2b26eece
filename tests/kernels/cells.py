"""Seeded boards for the kernels that take a byte of flags for each square."""

OPEN, START, END = 1, 2, 4


def random_cells(rng, longest=12):
    """Return the cells of a rectangle, its rows and its columns."""
    rows, columns = rng.randint(1, longest), rng.randint(1, longest)
    blocked, marked = rng.choice([0, 0.05, 0.4]), rng.choice([0.1, 0.5, 1])

    def cell():
        return 0 if rng.random() < blocked else OPEN + START * (rng.random() < marked) + END * (rng.random() < marked)

    return bytes(cell() for _ in range(rows * columns)), rows, columns


def random_jumps(rng, rows, columns, count):
    """Return up to so many different jumps that can land on the rectangle, none of them (0, 0)."""
    jumps = {(rng.randint(-3, 3), rng.randint(-3, 3)) for _ in range(count)} - {(0, 0)}
    return sorted((down, right) for down, right in jumps if abs(down) < rows and abs(right) < columns)
