"""Which of the functions in a file or a class solves which problem."""

import ast
import inspect
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..errors import InputError, Use
from .problems import PROBLEMS, Case, Problem

_NAMES_OF_A_LENGTH = {"n", "length", "digits", "numdigits", "ndigits"}


class Candidate(NamedTuple):
    """A function or method that might be a solution."""

    name: str
    parameters: tuple[str, ...] | None = None  # the positional ones after self; None if any number might do
    optional: int = 0  # how many of them have defaults
    owner: str | None = None  # the name of its class
    statement: int = 0  # the index of the top-level statement that defines it in a file
    is_helper: bool = False  # whether another function in the file uses it

    def __str__(self) -> str:
        return self.name if self.owner is None else f"{self.owner}.{self.name}"

    def accepts(self, count: int) -> bool:
        """Return whether it can be called with so many arguments."""
        return self.parameters is None or len(self.parameters) - self.optional <= count <= len(self.parameters)

    def arrange(self, problem: Problem, case: Case) -> Case:
        """Return the arguments in its own order, which for the paths may be (n, start) as well as (start, n)."""
        length_is_first = bool(self.parameters and _plain(self.parameters[0]) in _NAMES_OF_A_LENGTH)
        return case[::-1] if problem.name == "paths" and length_is_first else case


def _plain(name: str) -> str:
    return name.lower().replace("_", "")


def describe(function: Any, name: str, owner: str | None = None, *, unbound: bool = False) -> Candidate:
    """Return the candidate for a live function. An unbound method has its first parameter left out."""
    try:
        parameters = list(inspect.signature(function).parameters.values())[unbound:]
    except (TypeError, ValueError):  # some compiled functions have no signature
        return Candidate(name, owner=owner)
    if any(parameter.kind == parameter.VAR_POSITIONAL for parameter in parameters):
        return Candidate(name, owner=owner)
    positional = [parameter for parameter in parameters if parameter.kind <= parameter.POSITIONAL_OR_KEYWORD]
    optional = sum(parameter.default is not parameter.empty for parameter in positional)
    return Candidate(name, tuple(parameter.name for parameter in positional), optional, owner)


def candidates_in_object(holder: object) -> Iterator[Candidate]:
    """Yield the public methods of a class or an instance, without making an instance or reading a property."""
    is_class = isinstance(holder, type)
    owner = getattr(holder, "__name__", type(holder).__name__)
    for name in dir(holder):
        member = inspect.getattr_static(holder, name, None)
        is_static = isinstance(member, staticmethod | classmethod)
        if not name.startswith("_") and (is_static or callable(member)):
            yield describe(getattr(holder, name), name, owner, unbound=is_class and not is_static)


def names_bound_by(statement: ast.stmt) -> list[str]:
    """Return the names that a definition, a plain assignment or a `from` import gives a value."""
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
            return [name]
        case ast.Assign(targets=targets):
            return [target.id for target in targets if isinstance(target, ast.Name)]
        case ast.ImportFrom(names=aliases):
            return [alias.asname or alias.name for alias in aliases]
    return []


def candidates_in_source(tree: ast.Module) -> Iterator[Candidate]:
    """Yield the functions and methods of a file, without running it."""
    uses = _uses(tree)
    for index, statement in enumerate(tree.body):
        owner = statement.name if isinstance(statement, ast.ClassDef) else None
        for member in statement.body if isinstance(statement, ast.ClassDef) else [statement]:
            if isinstance(member, ast.FunctionDef):
                yield Candidate(member.name, *_signature(member.args), owner, index, member.name in uses)
            elif not isinstance(member, ast.ClassDef):
                # An alias, a lambda or an import. Most such names hold data, so only a problem's full name counts.
                full_names = [name for name in names_bound_by(member) if _has_full_name(name)]
                yield from (Candidate(name, owner=owner, statement=index) for name in full_names)


def _has_full_name(name: str) -> bool:
    return any(_plain(name) == problem.spellings[0] for problem in PROBLEMS.values())


def _signature(arguments: ast.arguments) -> tuple[tuple[str, ...] | None, int]:
    names = [argument.arg for argument in arguments.posonlyargs + arguments.args]
    after_self = names[1:] if names[:1] in (["self"], ["cls"]) else names
    return None if arguments.vararg else tuple(after_self), len(arguments.defaults)


def _uses(tree: ast.Module) -> set[str]:
    """Return the names that functions use, apart from their own. A `main` only drives the solution, and is ignored."""
    used: set[str] = set()
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef) and not function.name.startswith(("main", "test")):
            nodes = list(ast.walk(function))
            names = {node.id for node in nodes if isinstance(node, ast.Name)}
            attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
            used |= (names | attributes) - {function.name}
    return used


def _by_name(candidates: list[Candidate], problem: Problem) -> Candidate | None:
    """Return the candidate whose name best says that it solves the problem. The last of equals wins, as in Python."""

    def fits(candidate: Candidate) -> bool:
        return candidate.accepts(len(problem.parameters))

    def has_full_name(candidate: Candidate) -> bool:
        return _plain(candidate.name) == problem.spellings[0]

    def has_similar_name(candidate: Candidate) -> bool:
        name = _plain(candidate.name)
        return not name.startswith("test") and any(spelling in name for spelling in problem.spellings)

    def merit(candidate: Candidate) -> tuple[bool, ...]:
        return fits(candidate), has_full_name(candidate), candidate.owner == "Solution", not candidate.is_helper

    named = [each for each in candidates if has_full_name(each) or (has_similar_name(each) and fits(each))]
    return max(reversed(named), key=merit, default=None)


def _by_parameters(candidates: list[Candidate], problem: Problem, where: str) -> Candidate:
    """Return the one function that takes the problem's arguments and is not another's helper."""
    fitting = [each for each in candidates if each.accepts(len(problem.parameters)) and not each.name.startswith("_")]
    outermost = [each for each in fitting if not each.is_helper] or fitting
    names = sorted(set(map(str, outermost)))
    if len(names) == 1:
        return outermost[-1]
    signature = f"({', '.join(problem.parameters)})"
    if not names:
        advice = Use("Command", "run a program that reads standard input with {}")
        raise InputError(f"{where} has no function that takes {signature}", advice=advice)
    advice_on_names = f"name the solution knight_{problem.name}"
    raise InputError(f"{where} has several functions that take {signature}: {', '.join(names)}", advice=advice_on_names)


def choose(candidates: list[Candidate], problem: Problem | None, where: str) -> list[tuple[Problem, Candidate]]:
    """Return each problem that is to be compared, with its solution. `where` names the file or the object."""
    if problem is not None:
        named = _by_name(candidates, problem)
        if named is not None and named.accepts(len(problem.parameters)):
            return [(problem, named)]
        return [(problem, _by_parameters(candidates, problem, where))]
    found = [(each, named) for each in PROBLEMS.values() if (named := _by_name(candidates, each)) is not None]
    if not found:
        raise InputError(
            f"no name in {where} says which problem it solves, as knightDialer or knight_probability would",
            advice=Use("problem=", "choose dialer, paths or probability with {}"),
        )
    return found
