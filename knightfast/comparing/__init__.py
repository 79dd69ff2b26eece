"""Check somebody's own solution of a classic problem against ours, and time the two."""

from .command import Command
from .comparison import compare
from .report import Mismatch, Report, Result, Timing

__all__ = ["Command", "Mismatch", "Report", "Result", "Timing", "compare"]
