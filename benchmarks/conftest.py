import time

import pytest

import knightfast
from knightfast import _backend

SECONDS = 2  # spent on each contender, unless one run takes longer


@pytest.fixture
def race(benchmark, request):
    """Time one contender on a workload, and return its last result.

    A contender's name is the test's parameter `who`. "knightfast" is the compiled backend and "fallback" the twins.
    `targets` maps peers to the ratios aimed at. A run answers `calls` queries. A `slow` contender runs once.
    """
    who = (getattr(request.node, "callspec", None) and request.node.callspec.params.get("who")) or "knightfast"
    before = knightfast.backend()
    assert before.name == "compiled"
    if who == "fallback":
        _backend.load(knightfast.Backend("python", None, "a benchmark"))

    def run(workload, function, *, targets=None, calls=1, slow=False, **details):
        benchmark.group = workload
        benchmark.extra_info.update(details, who=who, calls=calls, target=(targets or {}).get(who), simd=before.simd)
        time.sleep(0.2)  # the last contender's idle threads stop spinning
        if slow:
            return benchmark.pedantic(function, rounds=1)
        function()  # compiles Numba's kernels, and imports
        began = time.perf_counter()
        function()
        seconds = SECONDS / 3 if "series" in details else SECONDS
        return benchmark.pedantic(function, rounds=max(3, min(5000, int(seconds / (time.perf_counter() - began)))))

    yield run
    _backend.load(before)
