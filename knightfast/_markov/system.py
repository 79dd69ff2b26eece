"""The linear equations of a chain that is sure to end."""

from dataclasses import dataclass

from .._support.budget import Budget
from .chain import Chain


@dataclass
class System:
    """The matrix D - W of a chain from each of whose nodes some walk ends. W has its weights, and D their totals."""

    chain: Chain
    exact: bool
    threads: int | None
    budget: Budget
