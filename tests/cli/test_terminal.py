"""The command line in pipes and on a terminal."""

import contextlib
import os
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX terminals and signals")


@contextlib.contextmanager
def on_terminal(command, line, **environment):
    """The process, and a function that reads its screen up to some text or to the end."""
    import termios

    screen, device = os.openpty()
    termios.tcsetwinsize(device, (24, 80))
    settings = {**os.environ, "NO_COLOR": "", "TERM": "xterm", **environment}

    def read(until=None):
        seen = b""
        with contextlib.suppress(OSError):
            while not (until and until in seen) and (more := os.read(screen, 4096)):
                seen += more
        return seen

    def restore_ctrl_c():  # a job in the background inherits a SIGINT that is ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    arguments = [command, *line.split()]
    with subprocess.Popen(arguments, stdout=device, stderr=device, env=settings, preexec_fn=restore_ctrl_c) as process:
        os.close(device)
        try:
            yield process, read
        finally:
            process.kill()
            os.close(screen)


def test_long_work_shows_a_bar_and_ctrl_c_ends_it(command):
    with on_terminal(command, "survival --board 2000x2000 --holes 5,6 --moves 1e6") as (process, read):
        assert b"knightfast:" in read(b"%|")
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in read()
        assert process.wait() == 130


@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour_follows_no_color(no_color, command):
    with on_terminal(command, "survival --board 4x4 --moves 1", NO_COLOR=no_color) as (_, read):
        screen = read()
    assert b"0.2500" in screen
    assert (b"\x1b[" in screen) == (not no_color)


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_ends_paths_quietly(flags, command):
    with subprocess.Popen(
        [command, "paths", "--board", "8x8", "--moves", "50", *flags], stdout=PIPE, stderr=PIPE
    ) as run:
        assert len(run.stdout.read(100)) == 100
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)


def test_each_query_is_answered_before_the_next_arrives(command):
    with subprocess.Popen([command, "dialer", "-"], stdin=PIPE, stdout=PIPE, bufsize=0) as process:
        for query, answer in (b"1\n", b"10\n"), (b"3\n", b"46\n"):
            process.stdin.write(query)
            assert process.stdout.readline() == answer
