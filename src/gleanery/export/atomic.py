"""Files that appear whole or not at all."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from gleanery.errors import StorageError


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only once the block has finished."""
    try:
        if path.is_char_device() or path.is_fifo():
            with path.open("wb") as stream:  # Replacing /dev/stdout or a pipe would destroy it.
                yield stream
        else:
            yield from _replacing(path.resolve())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StorageError(
            "export.cannot_write", path=path, cause=error.strerror or error
        ) from error


def _replacing(path: Path) -> Iterator[BinaryIO]:
    partial = path.with_name(f".gleanery-{secrets.token_hex(4)}.part")
    try:
        with partial.open("xb") as file:
            if path.is_file():
                shutil.copymode(path, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
