"""The C and Cython headers that several kernels include."""
