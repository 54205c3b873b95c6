"""Noticing, in a child process, that its parent has ended or wants it to stop."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from threading import Thread

_POLL_SECONDS = 0.2


def when_input_closes(then: Callable[[], object]) -> None:
    """Call `then` from a thread, once the parent has closed the pipe to standard input."""

    def watch() -> None:
        _wait_for_end(sys.stdin.fileno())
        then()

    Thread(target=watch, daemon=True).start()


def _wait_for_end(pipe: int) -> None:
    if sys.platform == "win32":
        # There, a read that waits on the pipe is reported to hang the loading of numpy's
        # libraries in any other thread (numpy issue 24290). A peek never waits.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(pipe))
        while ctypes.windll.kernel32.PeekNamedPipe(handle, None, 0, None, None, None):
            time.sleep(_POLL_SECONDS)
    else:
        os.read(pipe, 1)
