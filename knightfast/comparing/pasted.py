"""Read and run a Python file as it is pasted from a judge, a blog or a chat."""

import ast
import builtins
import codecs
import importlib
import os
import re
import sys
import textwrap
import types
import warnings
from collections.abc import Callable
from typing import Any

from .._support.printing import printable
from ..errors import InputError, TooLargeError, Use
from .calling import describe_error
from .finding import Candidate, names_bound_by

MAX_SOURCE = 2**22  # bytes; judges take a hundredth of this
_MODULE_NAME = "solution"  # not "__main__", so that a guarded block does not run

# A judge imports these modules, and every name in them. Of two with the same name, the earlier wins.
_PRELUDE = (
    *("collections", "typing", "functools", "itertools", "math", "heapq", "bisect", "operator"),
    *("copy", "random", "statistics", "string", "re", "sys", "io", "json", "datetime"),
)
_FENCED = re.compile(r"^[ \t]*(```|~~~)[ \t]*(\w*)[^\n]*\n(.*?)^[ \t]*\1", re.MULTILINE | re.DOTALL)
_WEB_SPACES = str.maketrans({"\N{NO-BREAK SPACE}": " ", "\N{ZERO WIDTH SPACE}": None})


def read_source(path: str) -> str:
    """Return the Python in a file, with each line keeping its number."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_SOURCE + 1)
    except OSError as error:
        raise InputError(f"cannot read {printable(path)} ({error.strerror})") from None
    if len(data) > MAX_SOURCE:
        raise TooLargeError(f"{printable(path)} is past the limit of 4 MiB for a solution")
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    text = re.sub(r"\r\n?", "\n", text).translate(_WEB_SPACES)
    try:
        parse(text, path)
    except InputError:
        return _unfenced(text)
    return text


def _unfenced(text: str) -> str:
    """Return the Python in Markdown's code fences, or else the whole text, without any common indentation."""
    code = ""
    for block in _FENCED.finditer(text):
        if block[2].lower() in ("", "py", "python", "python3"):
            lines_before = text.count("\n", 0, block.start(3))
            code += "\n" * (lines_before - code.count("\n")) + textwrap.dedent(block[3])
    return code or textwrap.dedent(text)


def parse(source: str, path: str) -> ast.Module:
    """Return the syntax tree, or say where the source stops being Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, path)
    except SyntaxError as error:
        cause = error.msg if error.lineno is None else f"line {error.lineno}: {error.msg}"
    except (ValueError, RecursionError, MemoryError) as error:
        cause = describe_error(error)
    advice = Use("Command", "run a program in another language with {}")
    raise InputError(printable(f"{path} is not valid Python ({cause})"), advice=advice)


def _prelude(tree: ast.Module) -> dict[str, Any]:
    """Return what a judge would have imported, for the names that the source mentions."""
    mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - vars(builtins).keys()
    namespace: dict[str, Any] = {"xrange": range}
    for module in map(importlib.import_module, reversed(_PRELUDE)):
        namespace |= {name: getattr(module, name) for name in mentioned & set(getattr(module, "__all__", dir(module)))}
    namespace |= {name: sys.modules[name] for name in _PRELUDE}
    namespace |= {name: importlib.import_module("numpy") for name in mentioned & {"np", "numpy"}}
    return namespace


def _statements_for(tree: ast.Module, solution: Candidate) -> list[ast.stmt]:
    """Return the top-level statements to run.

    Two solutions that are pasted one after the other are both called Solution, and may share other names. The first
    is then protected from all that would replace one of its names.
    """
    earlier, later = tree.body[: solution.statement + 1], tree.body[solution.statement + 1 :]
    if not any(solution.owner in names_bound_by(statement) for statement in later):
        return tree.body
    taken = {name for statement in earlier for name in names_bound_by(statement)}
    definitions = [each for each in later if isinstance(each, ast.Import) or names_bound_by(each)]
    return earlier + [each for each in definitions if taken.isdisjoint(names_bound_by(each))]


def load(source: str, path: str, solution: Candidate) -> tuple[Callable[..., object], list[str]]:
    """Run the source in a new module. Return the solution as a function, and notes on the lines that failed.

    A failed import, definition or `raise` is fatal. Any other statement is taken for a driver, such as a call of
    `input`, and is passed over if it fails.
    """
    tree = parse(source, path)
    module = sys.modules[_MODULE_NAME] = types.ModuleType(_MODULE_NAME)
    namespace = vars(module)
    namespace.update(_prelude(tree), __file__=os.path.abspath(path))
    skipped = []
    future_flags = 0
    for statement in _statements_for(tree, solution):
        try:
            code = compile(ast.Module([statement], []), path, "exec", future_flags, dont_inherit=True)
            future_flags |= code.co_flags & importlib.import_module("__future__").annotations.compiler_flag
            exec(code, namespace)
        except SystemExit:
            if (solution.owner or solution.name) not in namespace:
                raise
            break
        except Exception as error:
            if isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef | ast.Raise):
                raise
            skipped.append(f"line {statement.lineno} was passed over: {describe_error(error)}")
    return _entry_point(namespace, tree, solution), skipped[:1]  # later failures mostly follow from the first


def _entry_point(namespace: dict[str, Any], tree: ast.Module, solution: Candidate) -> Callable[..., object]:
    """Return a function that calls the solution. Like a judge, it makes a new instance for each case."""
    bare_methods = {
        statement.name: namespace.get(statement.name)
        for statement in tree.body
        if isinstance(statement, ast.FunctionDef) and statement.args.args and statement.args.args[0].arg == "self"
    }
    if solution.owner is not None:
        owner = namespace[solution.owner]
    elif solution.name in bare_methods:  # the methods were pasted without their class
        owner = type("Solution", (), bare_methods)
    else:
        function: Callable[..., object] = namespace[solution.name]
        return function
    return lambda *arguments: getattr(owner(), solution.name)(*arguments)
