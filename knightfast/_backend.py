"""Choose between the compiled kernels and their Python twins. Nothing else imports `_kernels`.

The chosen kernels are this module's attributes `chain`, `dialer` and so on.
Those ending in `_twin` are always the twins, for numbers that do not fit a machine word.
"""

import importlib
import os
import warnings
from typing import TYPE_CHECKING, Literal, NamedTuple

from ._kernels.dialer import twin as dialer_twin
from ._kernels.elimination import twin as elimination_twin
from ._kernels.modular import twin as modular_twin
from ._kernels.search import twin as search_twin

if TYPE_CHECKING:
    from ._kernels.chain import compiled as chain
    from ._kernels.dialer import compiled as dialer
    from ._kernels.elimination import compiled as elimination
    from ._kernels.linear import compiled as linear
    from ._kernels.modular import compiled as modular
    from ._kernels.quarter import compiled as quarter
    from ._kernels.search import compiled as search
    from ._kernels.stencil import compiled as stencil

# The rest of the package reads these; the names of the kernels are bound by `load`.
__all__ = ["Backend", "active", "avx2", "backend", "load"]
__all__ += ["chain", "dialer", "elimination", "linear", "modular", "quarter", "search", "stencil"]
__all__ += ["dialer_twin", "elimination_twin", "modular_twin", "search_twin"]

KERNELS = ("chain", "dialer", "elimination", "linear", "modular", "quarter", "search", "stencil")


class Backend(NamedTuple):
    """Which kernels run, with which instructions, and why the Python ones do if they do."""

    name: Literal["compiled", "python"]
    simd: Literal["avx2", "baseline"] | None
    reason: str | None


active = Backend("python", None, None)
avx2 = False


def load(chosen: Backend) -> None:
    version = "compiled" if chosen.name == "compiled" else "twin"
    modules = {name: importlib.import_module(f"._kernels.{name}.{version}", __package__) for name in KERNELS}
    globals().update(modules, active=chosen, avx2=chosen.simd == "avx2")


def _setting(name: str, *allowed: str) -> str:
    value = os.environ.get(name, "")
    if value and value not in allowed:
        raise ValueError(f"{name} must be {', '.join(allowed)} or unset, not {value!r}")
    return value


def _why_missing(error: ImportError) -> str:
    reason = f"the compiled extension did not load ({error})"
    setup = os.path.join(os.path.dirname(__file__), os.pardir, "setup.py")
    if isinstance(error, ModuleNotFoundError) and os.path.exists(setup):
        return (
            f"{reason}: Python imported knightfast from a clone that is not built for it; run `make build` or"
            " `pip install -e .` there, or start Python in another folder"
        )
    return f"{reason}: reinstall knightfast with a C compiler"


def _choose() -> None:
    wanted = _setting("KNIGHTFAST_BACKEND", "auto", "compiled", "python")
    narrow = _setting("KNIGHTFAST_SIMD", "baseline") == "baseline"
    reason = "KNIGHTFAST_BACKEND is python"
    if wanted != "python":
        try:
            load(Backend("compiled", "baseline", None))
        except ImportError as error:
            reason = _why_missing(error)
            if wanted == "compiled":
                raise ImportError(f"KNIGHTFAST_BACKEND is compiled, but {reason}") from error
            message = f"knightfast is using its slow Python fallback, because {reason}"
            warnings.warn(f"{message}. KNIGHTFAST_BACKEND=python silences this.", RuntimeWarning, stacklevel=2)
        else:
            if not narrow and globals()["stencil"].has_avx2():
                load(Backend("compiled", "avx2", None))
            return
    load(Backend("python", None, reason))


def backend() -> Backend:
    """Which kernels are in use.

    >>> backend().name in ("compiled", "python")
    True
    """
    return active


_choose()
