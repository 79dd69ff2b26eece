"""Graphs, wrapped boards and weighted pieces on the command line."""

import json
import re

import pytest

from knightfast.cli import main

FILES = {
    "weather.csv": "from,to,weight\nsun,sun,0.9\nsun,rain,1/10\nrain,sun,50%\nrain,rain,0.5\n",
    "labelled.csv": ",sun,rain\nsun,9,1\nrain,1,1\n",
    "fibonacci.txt": "2\n1 1\n1 0\n",
    "path.txt": "3 2\n1 2\n2 3\n",
    "unfair.txt": "a b 0.5\nb a 1\n",
}
RUIN = "--board 1x5 --piece jump:0,1@0.6+jump:0,-1@2/5"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command beside the files, check its status, and return what it printed."""
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        assert main(line.split()) == status, capsys.readouterr().err
        return "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("line", "text", "data"),
    [
        ("count --matrix fibonacci.txt --moves 90 --start 0 --end 1", "2880067194370816120", "2880067194370816120"),
        ("series --matrix fibonacci.txt --moves 2 --at-most 1 0", "1\n1\n1", ["1", "1", "1"]),
        ("paths --matrix fibonacci.txt --moves 1 --start 0", "0 0\n0 1", [[0, 0], [0, 1]]),
        ("paths --graph path.txt --skip 1 --moves 2", "1 2 3", [["1", "2", "3"]]),
        ("allows --graph path.txt --skip 1 --path 3 2", "false", False),
        ("allows --graph path.txt --skip 1 --two-way --path 3 2", "true", True),
        ("survival --graph weather.csv --moves 9", "sun  1.0\nrain 1.0", {"sun": 1.0, "rain": 1.0}),
        ("distribution --matrix fibonacci.txt --moves 2 --start 0 --exact", "0 3/4\n1 1/4", {"0": "3/4", "1": "1/4"}),
        ("expected --graph weather.csv --start sun --target sun --exact", "6/5", "6/5"),
        ("stationary --graph weather.csv --exact", "sun  5/6\nrain 1/6", {"sun": "5/6", "rain": "1/6"}),
        ("stationary --matrix labelled.csv --normalize --exact", "sun  5/6\nrain 1/6", {"sun": "5/6", "rain": "1/6"}),
        (
            "arrival --graph weather.csv --start sun --target rain --exact",
            "chance: 1\nmean: 10\nvariance: 90",
            {"chance": "1", "mean": "10", "variance": "90"},
        ),
        ("arrival --graph weather.csv --start sun --target rain --moves 2 --exact", "19/100", "19/100"),
        (
            f"arrival {RUIN} --start 0,2 --target 0,4 --avoid 0,0 --exact",
            "chance: 9/13\nmean: inf\nvariance: inf",
            {"chance": "9/13", "mean": "inf", "variance": "inf"},
        ),
        (f"survival {RUIN} --moves 1 --start 0,0 --exact", "3/5", "3/5"),
        ("count --board 1x3 --piece jump:0,1@2 --piece jump:0,1@1 --moves 2", "9", "9"),
        ("survival --board 1x2 --piece jump:0,1@.1+jump:1,0@.3 --normalize --moves 1 --start a1 --exact", "1/4", "1/4"),
        ("count --board 1x4 --piece ray:0,1 --moves 2", "4", "4"),
        ("count --board 8x8 --wrap both --moves 3 --start a1", "512", "512"),
        ("count --board 8x8 --wrap rows --wrap columns --moves 3 --start a1", "512", "512"),
        ("count --board 2x5 --wrap rows --piece jump:1,0 --moves 7", "10", "10"),
        ("count --board 2x5 --wrap columns --piece jump:1,0 --moves 7", "0", "0"),
        ("expected --board 1x2 --piece jump:0,1 --exact", "\u25882 \u25931", [["2", "1"]]),
        ("expected --board 1x2 --wrap both", "\u2588inf \u2588inf", [["inf", "inf"]]),
    ],
    ids=lambda value: value if isinstance(value, str) and "--" in value else "",
)
def test_answers(line, text, data, run, flint):
    assert run(line) == text + "\n"
    assert json.loads(run(line + " --json")) == {"result": data}


def test_arrivals_from_every_start(run):
    line = "arrival --graph weather.csv --target rain"
    result = json.loads(run(line + " --json"))["result"]
    assert result["mean"] == {"sun": pytest.approx(10, 1e-11), "rain": 0}
    assert re.findall(r"(\w+):", run(line)) == ["chance", "mean", "variance"]


def test_a_graph_is_shown_as_it_was_understood(run, flint):
    assert run("board --graph path.txt --skip 1") == "nodes: 3, edges: 2\n1 -> 2\n2 -> 3\n3 ->\n"
    assert json.loads(run("board --matrix fibonacci.txt --json"))["result"]["nodes"] == [0, 1]
    assert json.loads(run("formula --matrix fibonacci.txt --json"))["result"]["denominator"] == ["1", "-1", "-1"]


def test_a_graph_can_be_plotted(run, tmp_path, flint):
    pytest.importorskip("matplotlib")
    run("stationary --graph weather.csv --exact --plot shares.svg")
    assert "rain" in (tmp_path / "shares.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("count --graph path.txt --moves 1", "path.txt: line 1.*nodes and edges.*--skip 1"),
        ("stationary --graph unfair.txt", "unfair.txt: .*'a'.*--normalize"),
        ("count --graph weather.csv --moves 1", "chance"),
        ("count --matrix fibonacci.txt --moves 1 --start 2", "start 2"),
        ("count --matrix fibonacci.txt --moves 1 --piece king", "--piece goes with --board"),
        ("count --matrix fibonacci.txt --moves 1 --two-way", "--two-way goes with --graph"),
        ("count --matrix fibonacci.txt --moves 1 --wrap both", "--wrap goes with"),
        ("count --board 8x8 --moves 1 --piece jump:0,1@2+king", "'king' cannot be part of a weighted piece"),
        ("count --board 8x8 --moves 1 --piece jump:0,1@-2", "negative"),
        ("stationary --board 8x8", "--legal-only"),
        ("stationary --board phone --legal-only", "--start"),
        ("expected --graph weather.csv --target sun", "add --start"),
    ],
)
def test_bad_input(line, message, run):
    assert re.search(message, run(line, status=2))
