"""Heat maps of chances, as PNG or SVG."""

import contextlib
import os
import warnings
from typing import Any

from .._support.checks import show
from .._support.extras import matplotlib
from .._support.printing import printable
from .._values.naming import Square
from ..board import Board
from ..piece import STAY
from ..random_walk import RandomWalk

_HOLE = "#c8c8c8"
_ANNOTATED = 14  # up to this side, each square shows its chance
_LABELLED = 40
_PIXELS = 1500  # a longer side is averaged down to about this


def _format(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()


def check(path: str) -> None:
    """Refuse now what would fail after the work."""
    if _format(path) not in ("png", "svg"):
        raise ValueError(f"--plot must name a .png or .svg file, not {show(path)}")
    if not os.path.isdir(os.path.dirname(os.path.realpath(path))):
        raise ValueError(f"cannot write {path}: its folder does not exist; create it first")
    matplotlib("figure")


def save(path: str, chances: Any, board: Board, title: str, start: Square | None) -> None:
    """Write beside the target and then rename, so that a failure leaves an existing file as it was."""
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".knightfast-{os.urandom(6).hex()}")
    # A user's own settings must not turn labels into TeX or mathematics.
    settings = {"text.usetex": False, "text.parse_math": False, "svg.fonttype": "none"}
    try:
        with open(draft, "xb") as file, matplotlib("style").context(["default", settings]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
            _figure(chances, board, title, start).savefig(file, format=_format(path), dpi=150)
        with contextlib.suppress(FileNotFoundError):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    except OSError as error:
        raise ValueError(f"cannot write {path} ({error.strerror}); choose another place") from None
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)


def _averaged(chances: Any, board: Board) -> Any:
    """Masked on holes. A huge board is averaged over blocks, each of which is a hole if most of it is."""
    import numpy as np

    is_open, cells = RandomWalk(board, STAY).survival_map(0), 1
    for axis, side in enumerate(board.shape):
        block = -(-side // _PIXELS)
        firsts = np.arange(0, side, block)
        chances, is_open = (np.add.reduceat(values, firsts, axis) for values in (chances, is_open))
        cells = cells * np.expand_dims(np.diff(firsts, append=side), 1 - axis)
    return np.ma.array(chances / np.maximum(is_open, 1), mask=2 * is_open < cells)


def _figure(chances: Any, board: Board, title: str, start: Square | None) -> Any:
    rows, columns = board.shape
    slope = min(max(rows / columns, 0.3), 1.3)
    figure = matplotlib("figure").Figure(figsize=(7, 1.6 + 5.2 * slope), layout="compressed")
    axes, shown = figure.subplots(), _averaged(chances, board)
    greatest = float(shown.filled(0).max())
    # Matplotlib cannot put ticks on a range near the smallest doubles.
    unit = greatest if 0 < greatest < 1e-200 else 1
    image = axes.imshow(
        shown / unit,
        cmap=matplotlib("colors").ListedColormap(matplotlib("cm").viridis.colors).with_extremes(bad=_HOLE),
        vmin=0,
        vmax=greatest / unit or 1,
        extent=(-0.5, columns - 0.5, rows - 0.5, -0.5),
        aspect="equal" if 1 / 8 <= rows / columns <= 8 else "auto",
    )
    figure.colorbar(image, label="chance" if unit == 1 else f"chance, in units of {unit:.3g}")
    axes.set_title("\n".join(line[:70] for line in title.split("\n")))
    axes.set(xlabel="column", ylabel="row")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(matplotlib("ticker").MaxNLocator(integer=True, min_n_ticks=1))
    _annotate(axes, chances, board, greatest)
    _explain(figure, axes, board, start)
    return figure


def _annotate(axes: Any, chances: Any, board: Board, greatest: float) -> None:
    side = max(board.shape)
    if side > (_LABELLED if board.labelled else _ANNOTATED):
        return
    for square in board:
        row, column = board.position(square)
        lines = ["key " * (side <= _ANNOTATED) + printable(square)[:16]] if board.labelled else []
        lines += [f"{chances[row, column]:.3g}"] if side <= _ANNOTATED else []
        size = min(12, 480 / side / max(7 if side <= _ANNOTATED else 2, *map(len, lines)))
        ink = "black" if chances[row, column] > 0.55 * greatest else "white"
        axes.text(column, row, "\n".join(lines), ha="center", va="center", color=ink, fontsize=size)


def _explain(figure: Any, axes: Any, board: Board, start: Square | None) -> None:
    """Outline the start, and give it and the holes a legend."""
    patches, (rows, columns) = matplotlib("patches"), board.shape
    handles = [patches.Patch(facecolor=_HOLE, label="hole")] if board.size < rows * columns else []
    if start is not None:
        row, column = board.position(start)
        height, width = max(1, rows / 60), max(1, columns / 60)
        corner = column - width / 2, row - height / 2
        outline = {"fill": False, "edgecolor": "#e8402a", "linewidth": 2.5, "clip_on": False, "zorder": 3}
        handles.append(axes.add_patch(patches.Rectangle(corner, width, height, label="start", **outline)))
    if handles:
        figure.legend(handles=handles, loc="outside lower center", ncols=2, frameon=False)
