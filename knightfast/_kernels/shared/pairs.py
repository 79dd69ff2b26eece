"""The twin of pairs.h: numbers of about 31 digits, as the sum of two doubles."""

Pair = tuple[float, float]  # a high and a low part

SPLITTER = 2.0**27 + 1


def pair_sum(a: Pair, b: Pair) -> Pair:
    """Return a sum, whose low part is within a rounding of its high part."""
    rounded = a[0] + b[0]
    moved = rounded - a[0]
    rest = ((a[0] - (rounded - moved)) + (b[0] - moved)) + (a[1] + b[1])
    high = rounded + rest
    return high, rest - (high - rounded)


def pair_product(a: Pair, b: Pair) -> Pair:
    """Return a product, by splitting each high part into halves whose products are exact."""
    (x, x_low), (y, y_low) = a, b
    x_top, y_top = SPLITTER * x - (SPLITTER * x - x), SPLITTER * y - (SPLITTER * y - y)
    x_rest, y_rest, rounded = x - x_top, y - y_top, x * y
    lost = ((x_top * y_top - rounded) + x_top * y_rest + x_rest * y_top) + x_rest * y_rest
    return rounded, lost + (x * y_low + x_low * y)
