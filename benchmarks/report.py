"""Write benchmarks.md and its chart from pytest-benchmark's results.

usage: report.py RESULTS.json FOLDER
"""

import json
import sys
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import Any

import matplotlib
from matplotlib.figure import Figure

Run = dict[str, Any]

PACKAGES = "numpy", "scipy", "numba", "python-flint", "pyamg", "quantecon"
NOTICEABLE = 1e-3  # seconds
WORST_SHOWN = 6

METHOD = Path(__file__).with_name("method.md").read_text(encoding="utf-8")


def duration(seconds: float) -> str:
    unit, scale = next((pair for pair in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)) if seconds >= pair[1]), ("ns", 1e-9))
    return f"{three_digits(seconds / scale)} {unit}"


def three_digits(number: float) -> str:
    return f"{float(f'{number:.3g}'):,g}" if number < 1000 else f"{float(f'{number:.3g}'):,.0f}"


def table(heading: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [heading, ["---"] * len(heading), *rows])


def ratios(runs: list[Run]) -> list[Run]:
    """The peers' runs, each with knightfast's time on the same work."""
    ours = {run["work"]: run["seconds"] for run in runs if run["who"] == "knightfast"}
    peers = [{**run, "ours": ours[run["work"]]} for run in runs if run["who"] != "knightfast"]
    order = list(ours)
    return sorted(peers, key=lambda run: (order.index(run["work"]), run["who"] == "fallback", run["seconds"]))


def comparisons(peers: list[Run]) -> str:
    rows, last = [], None
    for run in peers:
        ratio, target = run["seconds"] / run["ours"], run["target"]
        first = [run["work"], duration(run["ours"])] if run["work"] != last else ["", ""]
        verdict = f"{target:.3g}x, {'met' if ratio >= target else '**missed**'}" if target else ""
        theirs = duration(run["seconds"]) + "\\*" * (run["rounds"] == 1)
        rows.append([*first, run["who"], theirs, f"{three_digits(ratio)}x", verdict])
        last = run["work"]
    return table(["Work", "knightfast", "Peer", "Its time", "Ratio", "Target"], rows)


def floors(runs: list[Run]) -> str:
    (call,) = (run for run in runs if run.get("floor") == "call")
    rows = [
        [
            run["work"],
            "C" if run["work"].startswith("five") else run["who"],
            f"{1e9 * run['seconds'] / run['square_steps']:.2f}",
        ]
        for run in runs
        if run.get("square_steps") and run["who"] in ("knightfast", "Numba")
    ]
    return (
        f"An empty Python function with the dialer's arguments takes {duration(call['seconds'])} in the same loop.\n\n"
        "A knight's step needs five additions a square. Rows that do not say otherwise use every core.\n\n"
        + table(["Work", "By", "ns for each square and step"], rows)
    )


def growth(runs: list[Run]) -> str:
    series = defaultdict(list)
    for run in runs:
        series[run["series"]].append(run)
    parts = []
    for name, points in series.items():
        rows = [["time", *(duration(run["seconds"]) for run in points)]]
        if points[0].get("boards"):
            rows.append(["peak memory, in boards of 64-bit words", *(f"{run['boards']:.2f}" for run in points)])
        parts.append(table([name, *(run["work"] for run in points)], rows))
    return "\n".join(parts)


def spread(rows: list[Run]) -> str:
    """Return the median ratio over the spread of questions, and the worst of those on which knightfast is slow."""
    slow = [row for row in rows if row["ours"] > NOTICEABLE]
    losses = sum(row["theirs"] < row["ours"] for row in slow)
    quick_losses = sum(row["theirs"] < row["ours"] for row in rows) - losses
    cells = [
        [row["work"], duration(row["ours"]), duration(row["theirs"]), f"{three_digits(row['theirs'] / row['ours'])}x"]
        for row in slow[:WORST_SHOWN]
    ]
    return (
        f"Over {len(rows)} seeded questions, the median ratio to plain SciPy and NumPy is"
        f" {three_digits(median(row['theirs'] / row['ours'] for row in rows))}x.\n"
        f"knightfast loses {losses} of the {len(slow)} that take it over a millisecond,"
        f" and {quick_losses} of the others. These are the worst of the former.\n\n"
        + table(["Work", "knightfast", "Plain", "Ratio"], cells)
    )


def chart(peers: list[Run], path: Path) -> None:
    """Each work against its fastest peer."""
    best: dict[str, Run] = {}
    for run in peers:
        if run["who"] != "fallback":
            best.setdefault(run["work"], run)
    values = [run["seconds"] / run["ours"] for run in best.values()]
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "knightfast", "font.size": 9}):
        figure = Figure(figsize=(10, 1 + 0.24 * len(best)), layout="constrained")
        axes = figure.subplots()
        colours = ["#2a6fb0" if value >= 1 else "#c8552b" for value in values]
        axes.barh(list(best), [value - 1 for value in values], left=1, color=colours)
        for place, (run, value) in enumerate(zip(best.values(), values, strict=True)):
            axes.text(1.08 * max(value, 1), place, f"{three_digits(value)}x {run['who']}", va="center")
        axes.axvline(1, color="black", linewidth=0.8)
        axes.set(xscale="log", xlim=(min(0.8, 0.8 * min(values)), 30 * max(values)), title="Against the fastest peer")
        axes.set_xlabel("the peer's time over knightfast's; left of 1 is a loss")
        axes.xaxis.set_major_formatter("{x:g}x")
        axes.invert_yaxis()
        axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(path, metadata={"Date": None})


def main(source: str, folder: str) -> None:
    results = json.loads(Path(source).read_text())
    runs = [
        {
            **item["extra_info"],
            "work": item["group"],
            "seconds": item["stats"]["min"] / item["extra_info"]["calls"],
            "rounds": item["stats"]["rounds"],
        }
        for item in results["benchmarks"]
    ]
    peers = ratios([run for run in runs if not run.keys() & {"series", "floor", "spread"}])
    machine = results["machine_info"]
    packages = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    sections = [
        "# Benchmarks\n",
        "`make bench` measures everything on this page in one run, and writes it. A ratio is the peer's time over\n"
        "knightfast's, so below 1 is a loss.\n",
        f"Measured on {machine['cpu']['brand_raw']} ({machine['cpu']['count']} cores, {runs[0]['simd']} kernels), "
        f"{machine['system']}, Python {machine['python_version']},\n{packages}.\n",
        "![Each workload against its fastest peer](benchmarks.svg)\n",
        f"## Against peers\n\n{comparisons(peers)}",
        *(f"## A spread of questions\n\n{spread(run['spread'])}" for run in runs if "spread" in run),
        f"## Floors\n\n{floors(runs)}",
        f"## Growth with n and k\n\n{growth([run for run in runs if 'series' in run])}",
        METHOD,
    ]
    Path(folder, "benchmarks.md").write_text("\n".join(sections), encoding="utf-8")
    chart(peers, Path(folder, "benchmarks.svg"))


if __name__ == "__main__":
    main(*sys.argv[1:])
