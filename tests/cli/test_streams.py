"""Standard output as other systems, and other callers, provide it."""

import errno
import io
import sys

import pytest

from knightfast.cli import main, terminal


def test_a_closed_standard_output(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["dialer", "5"]) == 2
    assert "standard output is closed" in capsys.readouterr().err


@pytest.mark.parametrize(("code", "status"), [(errno.EPIPE, 0), (errno.EINVAL, 0), (errno.ENOSPC, 2)])
def test_a_closed_pipe_is_no_error_but_a_full_disk_is(code, status, monkeypatch):
    class Failing(io.StringIO):
        def flush(self):
            raise OSError(code, "failed")

    monkeypatch.setattr(sys, "stdout", Failing())
    assert main(["dialer", "5"]) == status


def test_a_b_file_has_lf_where_lines_end_with_crlf(monkeypatch):
    written = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written, encoding="ascii", newline="\r\n"))
    assert main(["series", "--board", "phone", "--length", "2", "--bfile"]) == 0
    assert written.getvalue() == b"1 10\n2 20\n"


def test_ctrl_c_while_the_bar_is_built_leaves_nothing_to_close(monkeypatch):
    closed = []

    def interrupted(bar, **settings):
        raise KeyboardInterrupt

    monkeypatch.setattr("tqdm.tqdm.__init__", interrupted)
    monkeypatch.setattr("tqdm.tqdm.close", lambda bar: closed.append(True))
    with pytest.raises(KeyboardInterrupt):
        terminal._new_bar(0, 10)
    assert not closed
