"""Every example in the docstrings and in the manual."""

import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import knightfast

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = ["knightfast", *(module.name for module in pkgutil.walk_packages(knightfast.__path__, "knightfast."))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


def skip_without_extras(text):
    if re.search(r"generating_function|formula", text):
        pytest.importorskip("flint")
    if "--plot" in text or "heatmap" in text:
        pytest.importorskip("matplotlib")
    if ".matrix()" in text:
        pytest.importorskip("scipy")


def test_docstrings(backend):
    results = [doctest.testmod(importlib.import_module(name), verbose=False) for name in MODULES]
    assert sum(result.attempted for result in results) > 20
    assert not any(result.failed for result in results)


@pages_with("pycon")
def test_sessions(page):
    text = "\n".join(blocks(page, "pycon"))
    skip_without_extras(text)
    session = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(session).failed == 0


@pages_with("python")
def test_scripts(page, tmp_path):
    """A script ends with a comment that says what it prints."""
    for script in blocks(page, "python"):
        (tmp_path / "script.py").write_text(script, encoding="utf-8")
        printed = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True)
        assert printed.strip() == script.rsplit("# ", 1)[1].strip()


@pages_with("console")
@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("sh"), reason="needs a POSIX shell")
def test_commands(page, command, tmp_path):
    text = "".join(blocks(page, "console"))
    skip_without_extras(text)
    path = f"{Path(command).parent}{os.pathsep}{os.environ['PATH']}"
    for line, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        done = subprocess.run(
            ["sh", "-c", line],
            cwd=tmp_path,
            env={**os.environ, "PATH": path, "PYTHONIOENCODING": "utf-8"},
            capture_output=True,
            encoding="utf-8",
        )
        assert doctest.OutputChecker().check_output(expected, done.stdout + done.stderr, doctest.ELLIPSIS), done


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
