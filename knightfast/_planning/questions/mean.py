"""The mean number of moves until a walk ends."""

from dataclasses import dataclass

from .arrival import ArrivalQuestion


@dataclass
class MeanQuestion(ArrivalQuestion):
    """How many moves a walk makes on average, at least one, until it falls off or stands on one of `targets`."""

    @property
    def goals(self) -> None:
        return None
