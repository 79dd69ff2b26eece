import spread


def test_spread(benchmark):
    """Ten questions for each method. The report shows their median ratio, and the worst."""
    rows = benchmark.pedantic(spread.measure, (0, 10 * len(spread.METHODS)), rounds=1)
    benchmark.group = "spread"
    benchmark.extra_info.update(spread=rows, who="knightfast", calls=len(rows))
    assert len(rows) == 10 * len(spread.METHODS)
