"""Files that appear whole or not at all, and that leave nothing behind."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from gleanery.errors import StorageError

_PARTIAL = ".gleanery-{}.part"


@contextmanager
def destination(to: Path | BinaryIO) -> Iterator[BinaryIO]:
    """Open a path with `whole_file`, or take a stream as it is. Faults name their cause."""
    if isinstance(to, Path):
        with whole_file(to) as file:
            yield file
        return
    with _faults_named(str(getattr(to, "name", "the stream"))):
        yield to
        to.flush()


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only once the block has finished."""
    with _faults_named(str(path)):
        if path.is_char_device() or path.is_fifo():
            with path.open("wb") as stream:  # Replacing /dev/stdout or a pipe would destroy it.
                yield stream
        else:
            yield from _replacing(path.resolve())


@contextmanager
def _faults_named(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = error.strerror or error
        raise StorageError("export.cannot_write", path=name, cause=cause) from error


def _replacing(path: Path) -> Iterator[BinaryIO]:
    for leftover in path.parent.glob(_PARTIAL.format("?" * 8)):
        # It fails if its export is still running: by the lock, or on Windows as it is open.
        with suppress(OSError):
            with leftover.open("rb") as file:
                _lock(file)
            leftover.unlink()
    partial = path.with_name(_PARTIAL.format(os.urandom(4).hex()))
    nameless = _nameless_file(path.parent)
    try:
        with nameless or partial.open("xb") as file:
            with suppress(OSError):  # Some network drives have no locks.
                _lock(file)
            if path.is_file():
                shutil.copymode(path, _handle(file) if nameless else partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless:
                # With a descriptor among its arguments, os.link follows the link in /proc.
                os.link(_handle(file), partial, src_dir_fd=file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _nameless_file(folder: Path) -> BinaryIO | None:
    """Most Linux file systems can make a file that vanishes if its process is killed."""
    if sys.platform == "linux" and Path("/proc/self/fd").is_dir():
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None


def _handle(file: BinaryIO) -> str:
    return f"/proc/self/fd/{file.fileno()}"


def _lock(file: BinaryIO) -> None:
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
