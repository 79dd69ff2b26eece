"""Turn whatever was passed to `compare` into solutions that are ready to run."""

import inspect
import os
from collections.abc import Callable
from typing import Any, NamedTuple

from .._support.checks import show
from .._support.printing import printable
from ..errors import InputError, InputTypeError, Use
from . import pasted
from .child import Load
from .command import Command
from .finding import Candidate, candidates_in_object, candidates_in_source, choose, describe
from .problems import Problem
from .runners import CommandRunner, FileRunner, FunctionRunner, Runner

Tick = Callable[[], None]


class Entrant(NamedTuple):
    """One solution of one problem. Nothing runs until the runner's first call."""

    problem: Problem
    candidate: Candidate
    runner: Runner


def find_entrants(solution: object, problem: Problem | None, tick: Tick) -> list[Entrant]:
    """Return an entrant for `problem`, or if that is None, for each problem that the solution's names point to."""
    if isinstance(solution, Command):
        return [_from_command(solution.line, problem, tick)]
    if isinstance(solution, str | os.PathLike):
        return _from_file(os.fsdecode(solution), problem, tick)
    if callable(solution) and not isinstance(solution, type):
        return _from_function(solution, problem, tick)
    if type(solution).__module__ == "builtins" and not isinstance(solution, type) and not inspect.ismodule(solution):
        raise InputTypeError(f"solution must be a path, a function, a class or an instance, not {show(solution)}")
    return _from_object(solution, problem, tick)


def _from_command(line: object, problem: Problem | None, tick: Tick) -> Entrant:
    if not isinstance(line, str) or not line.strip() or "\0" in line:
        raise InputError(f"the command must be a line for the shell, not {show(line)}")
    if problem is None:
        advice = Use("problem=", "choose dialer, paths or probability with {}")
        raise InputError("a command does not say which problem it solves", advice=advice)
    return Entrant(problem, Candidate(f"`{line}`"), CommandRunner(line, tick))


def _from_file(path: str, problem: Problem | None, tick: Tick) -> list[Entrant]:
    if "\n" in path or "\0" in path:
        raise InputError(f"solution must be the path of a file, not {show(path)}", advice="save the code in a file")
    source = pasted.read_source(path)
    chosen = choose(list(candidates_in_source(pasted.parse(source, path))), problem, printable(path))
    return [Entrant(each, candidate, FileRunner(Load(source, path, candidate), tick)) for each, candidate in chosen]


def _from_function(function: Callable[..., object], problem: Problem | None, tick: Tick) -> list[Entrant]:
    named = getattr(function, "func", function)  # a partial has no name of its own
    candidate = describe(function, getattr(named, "__name__", type(named).__name__))
    chosen = [(problem, candidate)] if problem is not None else choose([candidate], None, str(candidate))
    relatives = _relatives(function, getattr(function, "__self__", None))
    return [Entrant(each, candidate, FunctionRunner(function, relatives, tick)) for each, _ in chosen]


def _from_object(holder: object, problem: Problem | None, tick: Tick) -> list[Entrant]:
    def runner_for(method: str) -> Runner:
        def call(*arguments: int) -> object:
            instance = holder() if isinstance(holder, type) else holder  # a judge makes a new one for each case
            return getattr(instance, method)(*arguments)

        return FunctionRunner(call, _relatives(getattr(holder, method), holder), tick)

    where = getattr(holder, "__name__", type(holder).__name__)
    chosen = choose(list(candidates_in_object(holder)), problem, where)
    return [Entrant(each, candidate, runner_for(candidate.name)) for each, candidate in chosen]


def _relatives(function: Any, holder: object) -> list[Any]:
    """Return a function, the other members of its class, and the globals and enclosed values that it names."""
    owner = holder if isinstance(holder, type) else type(holder)
    relatives = [function, *vars(owner).values()]
    inner = inspect.unwrap(getattr(function, "__func__", function))
    if inspect.isfunction(inner):
        named = inspect.getclosurevars(inner)
        relatives += [*named.globals.values(), *named.nonlocals.values()]
    return relatives
