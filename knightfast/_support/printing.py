"""Users' text, made safe to print."""


def printable(label: str) -> str:
    """Return the label with its control characters spelled out, so that a terminal cannot obey them."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in label)
