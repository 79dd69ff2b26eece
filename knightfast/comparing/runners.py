"""The three ways to run a solution: a Python file in a child, a command, and a function in this process."""

import contextlib
import ctypes
import io
import json
import os
import pickle
import queue
import re
import sys
import threading
import time
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import IO, Any, TypeVar

from ..errors import InputError
from .calling import LONGEST_TEXT, RECURSION_LIMIT, Outcome, attempt, start_deep_thread, timed_out
from .child import Load
from .problems import Case
from .processes import ProcessTree, describe_exit

Event = TypeVar("Event")

SECONDS_BETWEEN_TICKS = 0.05  # between progress reports and chances for Ctrl-C, while a solution runs
SECONDS_TO_START = 60.0  # for an interpreter that has not yet seen the solution, so only a broken one takes so long
SECONDS_TO_LOAD = 3.0  # at least, for the file's own top level; importing Numba takes about a second
SECONDS_TO_UNWIND = 0.15  # for an interrupted function; short enough that Ctrl-C still seems immediate
MAX_OUTPUT = 2**20  # bytes that a command may print for one query, on each stream
_SHELL_COULD_NOT_RUN = (126, 127)

# The child finds its modules where this process does, as the children of `multiprocessing` do.
_BOOTSTRAP = f"import json, sys; sys.path[:] = json.loads(sys.argv[1]); from {__package__}.child import main; main()"


class Runner:
    """A solution that can be asked one case at a time. `tick` is called often while it works."""

    repeatable = True  # whether `forget` is sure to leave no cached answer

    def __init__(self, tick: Callable[[], None]) -> None:
        self.notes: list[str] = []
        self._tick = tick

    def call(self, arguments: Case, limit: float) -> Outcome:
        """Return the outcome of one case, which is stopped after `limit` seconds."""
        raise NotImplementedError

    def forget(self) -> None:
        """Drop what the solution has kept from earlier calls."""

    def close(self) -> None:
        """End all that is running. A later call starts again."""

    def _wait(
        self, events: queue.SimpleQueue[Event], limit: float, has_ended: Callable[[], bool] = lambda: False
    ) -> Event | None:
        """Return the next event, or None after `limit` seconds or once its source has ended."""
        deadline = time.monotonic() + limit
        while True:
            self._tick()
            is_last_chance = time.monotonic() >= deadline or has_ended()
            with contextlib.suppress(queue.Empty):
                return events.get(timeout=SECONDS_BETWEEN_TICKS)
            if is_last_chance:
                return None


class FileRunner(Runner):
    """A Python file in one child process, which keeps its state from case to case, as it would on a judge."""

    def __init__(self, load: Load, tick: Callable[[], None]) -> None:
        super().__init__(tick)
        self._load = load
        self._child: ProcessTree | None = None
        self._replies: queue.SimpleQueue[Outcome] = queue.SimpleQueue()
        self._is_loaded = False

    def call(self, arguments: Case, limit: float) -> Outcome:
        child = self._child or self._start()
        if not self._is_loaded:
            child.send(pickle.dumps(self._load))
            loaded = self._reply(child, max(limit, SECONDS_TO_LOAD))
            if not isinstance(loaded.value, list):
                return Outcome(loaded.kind, f"{loaded.value} as the file was loaded")
            self.notes, self._is_loaded = loaded.value, True
        child.send(pickle.dumps(arguments))
        return self._reply(child, limit)

    def _start(self) -> ProcessTree:
        search_path = json.dumps([str(entry) for entry in sys.path])
        child = self._child = ProcessTree([sys.executable, "-P", "-W", "ignore", "-c", _BOOTSTRAP, search_path])
        replies = self._replies = queue.SimpleQueue()
        child.in_background(lambda: _read_replies(child.stdout, replies))
        greeting = self._reply(child, SECONDS_TO_START)
        if greeting.kind != "answer":
            raise ChildProcessError(f"{sys.executable} {greeting.value} before it had read the solution")
        return child

    def _reply(self, child: ProcessTree, limit: float) -> Outcome:
        reply = self._wait(self._replies, limit, lambda: child.process.poll() is not None)
        if reply is not None:
            return reply
        status = child.process.poll()
        self.close()
        return timed_out(limit) if status is None else Outcome("error", describe_exit(status))

    def forget(self) -> None:
        self._is_loaded = False

    def close(self) -> None:
        if self._child is not None:
            self._child.end()
        self._child, self._is_loaded = None, False


def _read_replies(pipe: IO[bytes], replies: queue.SimpleQueue[Outcome]) -> None:
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            replies.put(pickle.load(pipe))


class CommandRunner(Runner):
    """A shell command, run once for each case. The last word that it prints is its answer."""

    def __init__(self, line: str, tick: Callable[[], None]) -> None:
        super().__init__(tick)
        self.notes = ["their times include starting the program"]
        self._line = line
        self._has_run = False

    def call(self, arguments: Case, limit: float) -> Outcome:
        printed, complaints = bytearray(), bytearray()
        endings: queue.SimpleQueue[float] = queue.SimpleQueue()  # when it exited, or printed too much

        def collect(pipe: IO[bytes], text: bytearray) -> None:
            while chunk := os.read(pipe.fileno(), MAX_OUTPUT // 16):
                text += chunk
                if len(text) > MAX_OUTPUT:
                    return endings.put(time.perf_counter())

        def await_exit() -> None:
            child.process.wait()
            endings.put(time.perf_counter())

        began = time.perf_counter()
        child = ProcessTree(self._line)
        try:
            child.send(" ".join(map(str, arguments)).encode() + b"\n")
            child.close_input()
            child.in_background(lambda: collect(child.stdout, printed))
            child.in_background(lambda: collect(child.stderr, complaints))
            child.in_background(await_exit)
            ended = self._wait(endings, limit)
        finally:
            child.end()
        if ended is None:
            return timed_out(limit)
        if max(len(printed), len(complaints)) > MAX_OUTPUT:
            return Outcome("error", "printed more than 1 MiB of output")
        if child.process.returncode:
            return self._failure(child.process.returncode, _last_line(complaints)[:LONGEST_TEXT])
        self._has_run = True
        if not printed.strip():
            return Outcome("error", "printed nothing")
        return Outcome("answer", _read_answer(_last_line(printed)), ended - began)

    def _failure(self, status: int, complaint: str) -> Outcome:
        if status in _SHELL_COULD_NOT_RUN and not self._has_run:
            raise InputError(f"the command cannot be run ({complaint or describe_exit(status)})")
        return Outcome("error", describe_exit(status) + (f" ({complaint})" if complaint else ""))


def _last_line(output: bytearray) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2].strip()


def _read_answer(line: str) -> object:
    """Return the number that ends the line, after any prompt, or else the line itself."""
    word = re.split(r"[\s:=]", line)[-1]
    if re.fullmatch(r"[-+]?[0-9]+", word):
        return int(Decimal(word))  # `int` alone refuses more than 4300 digits
    try:
        return float(word)
    except ValueError:
        return line[:LONGEST_TEXT]


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


class FunctionRunner(Runner):
    """A function in a thread of this process. It can be interrupted between bytecodes, but not inside compiled code."""

    repeatable = False  # it may keep answers in a dictionary

    def __init__(self, function: Callable[..., object], relatives: Iterable[Any], tick: Callable[[], None]) -> None:
        """`relatives` are the functions that it may call. Those with a `functools` cache are cleared for timing."""
        super().__init__(tick)
        self._function = function
        self._caches = [relative for relative in relatives if hasattr(type(relative), "cache_clear")]
        self._thread: threading.Thread | None = None
        self._is_busy = False
        self._requests: queue.SimpleQueue[Case | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[Outcome] = queue.SimpleQueue()
        self._usual_limit = sys.getrecursionlimit()

    def call(self, arguments: Case, limit: float) -> Outcome:
        if self._thread is None:
            self._start()
        with contextlib.redirect_stdout(_Nowhere()):
            self._is_busy = True
            try:
                self._requests.put(arguments)
                outcome = self._wait(self._replies, limit)
                self._is_busy = outcome is None
            finally:
                if self._is_busy:
                    self.close()
        return outcome or timed_out(limit)

    def _start(self) -> None:
        requests = self._requests = queue.SimpleQueue()
        replies = self._replies = queue.SimpleQueue()

        def serve() -> None:
            with contextlib.suppress(SystemExit):  # an interruption may land just after the call
                while (arguments := requests.get()) is not None:
                    replies.put(attempt(self._function, arguments))

        self._thread = start_deep_thread(serve)
        sys.setrecursionlimit(max(RECURSION_LIMIT, self._usual_limit))

    def forget(self) -> None:
        for cached in self._caches:
            cached.cache_clear()

    def close(self) -> None:
        if self._thread is not None:
            self._requests.put(None)
            if self._is_busy:
                thread_id = ctypes.c_ulong(self._thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread_id, ctypes.py_object(SystemExit))
            self._thread.join(SECONDS_TO_UNWIND)
        self._thread = None
        sys.setrecursionlimit(self._usual_limit)
