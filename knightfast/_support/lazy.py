"""Values that are computed when they are first needed, and then kept with the object that they belong to."""

import functools
from collections.abc import Callable
from typing import Any, Generic, TypeVar

Question = TypeVar("Question")
Value = TypeVar("Value")


class lazy(Generic[Value]):
    """A `functools.cached_property` without the lock.

    In Python 3.11 that lock is shared by all instances, so one thread's long search would hold up every other's.
    """

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: object = None) -> Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self._compute.__name__] = self._compute(instance)
        return value


def once_a_question(function: Callable[[Question], Value]) -> Callable[[Question], Value]:
    """Keep a function's result with the question, as a lazy attribute would, since pricing and running both need it."""

    @functools.wraps(function)
    def remembered(question: Question) -> Value:
        known: dict[str, Value] = vars(question)
        if function.__name__ not in known:
            known[function.__name__] = function(question)
        return known[function.__name__]

    return remembered
