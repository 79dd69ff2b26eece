"""What several kernels share: C and Cython headers, and their twins."""
