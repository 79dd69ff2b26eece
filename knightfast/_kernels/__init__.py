"""The hot loops, one kernel to a folder.

In each, `compiled.pyx` is the kernel, `compiled.pyi` documents it, and `twin.py` is the same in pure Python.
Kernels trust their caller and keep no mutable globals.
A long one calls `tick(work)` every few milliseconds, which reports progress and lets Ctrl-C in.
A graph is in compressed sparse row form: node i has an edge to each of `indices[indptr[i]:indptr[i + 1]]`.
"""
