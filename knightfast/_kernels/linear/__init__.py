"""The vector work of iterative solvers."""
