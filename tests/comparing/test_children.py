"""Children that hang, flood, fork or exit, and commands."""

import shlex
import socket
import subprocess
import sys
import textwrap

import pytest

from knightfast.comparing import Command, compare

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX processes")


@pytest.fixture
def program(tmp_path):
    """The command that runs a script."""

    def make(script):
        (tmp_path / "program.py").write_text(textwrap.dedent(script))
        words = [sys.executable, "-S", str(tmp_path / "program.py")]
        return Command(subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words))

    return make


@pytest.fixture
def server():
    """A listening socket. A process that has connected to it is gone once its connection closes."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(60)
        yield listener


def leaving_a_sleeper(server, options=""):
    """Return a line of Python that starts a process, and waits until that has connected to the server."""
    connect = f"import socket, time; s = socket.create_connection({server.getsockname()})"
    sleeper = f"{connect}; print(flush=True); time.sleep(120)"
    start = f"subprocess.Popen([sys.executable, '-c', {sleeper!r}], stdout=subprocess.PIPE, {options})"
    return f"import subprocess, sys; {start}.stdout.readline()"


def has_ended(server):
    connection, _ = server.accept()
    with connection:
        connection.settimeout(30)
        try:
            return connection.recv(1) == b""
        except ConnectionResetError:
            return True


@pytest.mark.parametrize("loop", ["while True: print('x' * 9999)", "10**10**9"], ids=["printing", "compiled"])
def test_an_endless_loop_times_out(pasted, impatient, loop):
    report = pasted(f"def knightDialer(n):\n    {loop}")
    assert report.mismatch == ((1,), "timed out after 0.3 s", 10, "time-out", "dialer")
    assert report.timings == []


@pytest.mark.parametrize("options", ["", "start_new_session=True"][: 1 + (sys.platform == "linux")])
def test_a_file_leaves_no_process_behind(pasted, server, options):
    assert pasted(f"def knightDialer(n):\n    {leaving_a_sleeper(server, options)}", seconds=60).mismatch.got is None
    assert has_ended(server)


def test_a_command_leaves_no_process_behind(program, server):
    assert compare(program(leaving_a_sleeper(server)), "dialer", seconds=60).mismatch.got == "printed nothing"
    assert has_ended(server)


@posix_only
def test_a_forked_copy_does_not_answer_too(pasted):
    report = pasted(
        "import os, knightfast\ndef knightDialer(n):\n    os.fork()\n    return knightfast.knight_dialer(n)"
    )
    assert report.ok, report


@posix_only
def test_a_crash_names_its_signal(pasted):
    got = pasted("import os\ndef knightDialer(n): os.kill(os.getpid(), 9)").mismatch.got
    assert got.startswith("was killed by signal 9")


@posix_only
def test_the_child_ends_when_its_parent_is_killed(tmp_path, server):
    kill_parent = "import os; os.kill(os.getppid(), 9)"
    (tmp_path / "mine.py").write_text(
        f"def knightDialer(n):\n    {leaving_a_sleeper(server)}\n    {kill_parent}\n    while True: pass"
    )
    script = "from knightfast.comparing import compare; compare('mine.py', seconds=600)"
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == -9
    assert has_ended(server)


def test_a_command_reads_a_query_and_prints_its_answer(program):
    script = "n, k, row, column = map(int, input().split()); print('debug'); print('Answer:', 1.0 * (k < n + 1))"
    report = compare(program(script), "probability", seconds=600)
    assert report.mismatch[:3] == ((1, 1, 0, 0), 1.0, 0.0)


@pytest.mark.parametrize(
    ("script", "got"),
    [
        ("while True: print('x' * 9999)", "printed more than 1 MiB of output"),
        ("print(10); raise SystemExit('no luck')", "exited with status 1 (no luck)"),
        ("print('ten \\x1b[2J')", "ten \x1b[2J"),
    ],
)
def test_a_commands_failure_is_that_cases_result(program, script, got):
    report = compare(program(script), "dialer", seconds=60)
    assert report.mismatch.got == got
    assert "\x1b" not in str(report)


def test_a_command_that_hangs_times_out(program, impatient):
    assert compare(program("import time; time.sleep(120)"), "paths", seconds=0.1).mismatch.kind == "time-out"


def test_a_command_needs_a_problem():
    with pytest.raises(ValueError, match="which problem"):
        compare(Command("echo 10"))


@posix_only
def test_a_missing_program_is_an_error(tmp_path):
    with pytest.raises(ValueError, match="cannot be run"):
        compare(Command(str(tmp_path / "missing")), "dialer")
