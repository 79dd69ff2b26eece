"""The hot loops. Each NAME.pyx has a stub, NAME.pyi, that documents it, and a pure-Python twin, NAME_py.py.

Kernels trust their caller and keep no mutable globals. A long one calls `tick(work)` every few milliseconds, which
reports progress and lets Ctrl-C in. A graph is `offsets` and `targets`: node i has an edge to each of
`targets[offsets[i]:offsets[i + 1]]`.
"""
