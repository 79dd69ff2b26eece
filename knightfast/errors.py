"""The package's own exception."""


class TooLargeError(ValueError):
    """The question is valid, but its answer would take more memory or time than the limits allow."""
