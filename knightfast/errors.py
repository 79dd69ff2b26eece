"""The errors that bad input raises, and the advice that they carry.

Each is also the built-in exception that a caller would expect, so `except ValueError` and `except TypeError` work.
"""

from collections.abc import Callable
from typing import NamedTuple, Self


class Use(NamedTuple):
    """Advice to use a feature whose name depends on the front end.

    `feature` is spelled as the library spells it, such as "mod=", "exact=True" or "log_survival".
    A front end puts its own spelling in place of the braces in `sentence`.
    """

    feature: str
    sentence: str = "pass {}"


Advice = str | Use | tuple[str | Use, ...]  # a tuple holds alternatives


class Error(Exception):
    """A fault in what was asked, as opposed to a bug in knightfast.

    >>> error = InputError("the count has too many digits", advice=(Use("mod="), "use fewer moves"))
    >>> str(error)
    'the count has too many digits; pass mod=, or use fewer moves'
    >>> error.worded({"mod=": "--mod"}.get)
    'the count has too many digits; pass --mod, or use fewer moves'
    """

    problem: str
    advice: tuple[str | Use, ...]

    def __init__(self, *arguments: object, advice: Advice = ()) -> None:
        self.problem = " ".join(map(str, arguments))
        self.advice = (advice,) if isinstance(advice, str | Use) else advice
        super().__init__(*((self.worded(str),) if self.advice else arguments))

    def worded(self, spell: Callable[[str], str | None]) -> str:
        """Return the message, with each feature named by `spell`. Advice whose feature it cannot name is left out."""
        sentences = []
        for item in self.advice:
            if isinstance(item, str):
                sentences.append(item)
            elif (name := spell(item.feature)) is not None:
                sentences.append(item.sentence.replace("{}", name, 1))
        return f"{self.problem}; {', or '.join(sentences)}" if sentences else self.problem

    def at(self, place: str) -> Self:
        """Return the same error, with a place such as a file's name or a line's number in front of it."""
        return type(self)(f"{place}: {self.problem}", advice=self.advice)


class InputError(Error, ValueError):
    """An argument or a text has the right type, but cannot be used."""


class InputTypeError(Error, TypeError):
    """An argument has the wrong type."""


class TooLargeError(InputError):
    """The question is valid, but its answer would take more memory or time than the limits allow."""


class ResultOverflowError(Error, OverflowError):
    """The answer is finite, but too large for a double."""


class MissingExtraError(Error, ImportError):
    """The question needs an optional package that is not installed."""
