"""Users' text, made safe to print."""


def printable(text: str) -> str:
    """Return the text with its control characters spelled out, so that a terminal cannot obey them."""
    if text.isprintable():
        return text
    return "".join(mark if mark.isprintable() else mark.encode("unicode_escape").decode() for mark in text)
