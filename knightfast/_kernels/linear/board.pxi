# The residual of a leaper's system on a board, which needs no graph.

def subtract_on_board(
    Py_ssize_t columns, const uint8_t[::1] mask, const int32_t[::1] jumps, const double[::1] x, double[::1] residual
):
    cdef Py_ssize_t rows = x.shape[0] // columns, choices = jumps.shape[0] // 2
    cdef Py_ssize_t row, column, jump, first, shift
    cdef double[::1] lows = array("d", [0]) * columns  # with a row of `residual`, these hold twice the precision
    cdef bint has_holes = mask is not None
    cdef Wide total
    with nogil:
        for row in range(rows):
            first = row * columns
            for column in range(columns):
                total = exact_product(-<double>choices, x[first + column])
                total = wide_sum(Wide(residual[first + column], 0), total)
                residual[first + column], lows[column] = total.high, total.low
            for jump in range(choices):
                if not 0 <= row + jumps[2 * jump] < rows:
                    continue
                shift = jumps[2 * jump] * columns + jumps[2 * jump + 1]
                for column in range(max(0, -jumps[2 * jump + 1]), columns - max(0, jumps[2 * jump + 1])):
                    total = exact_sum(residual[first + column], x[first + column + shift])
                    residual[first + column] = total.high
                    lows[column] += total.low
            for column in range(columns):
                residual[first + column] += lows[column]
                if has_holes and not mask[first + column]:
                    residual[first + column] = 0
