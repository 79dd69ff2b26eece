"""Sums of Chebyshev polynomials of a chain's matrix, in fixed point."""
