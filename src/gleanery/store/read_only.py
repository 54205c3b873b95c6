"""A workspace that cannot be written, such as a backup or a colleague's share.

Reading needs writing: groups and indexes catch up, and an old format is migrated. So such a
workspace is read through a temporary copy, in which only those derived things may change.
"""

from __future__ import annotations

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from gleanery.errors import BusyError

_TRIES = 5
_INDEX = "index"


def is_read_only(database: Path) -> bool:
    if not database.is_file():
        return False
    if sys.platform != "win32":
        return not (os.access(database, os.W_OK) and os.access(database.parent, os.W_OK))
    # There, os.access ignores permissions. Elsewhere, closing the file would drop SQLite's locks.
    try:
        database.open("r+b").close()
    except PermissionError:
        return True
    return False


def copy(database: Path, folder: Path) -> None:
    """Copy the database with its log, and the search indexes, but none of the secrets."""
    log = database.with_name(f"{database.name}-wal")
    for _ in range(_TRIES):
        before = _stamp(database)
        shutil.copyfile(database, folder / database.name)
        (folder / log.name).unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            shutil.copyfile(log, folder / log.name)
        # Its owner's commits only lengthen the log, until a checkpoint changes the database.
        if _stamp(database) == before:
            break
    else:
        raise BusyError("store.keeps_changing", folder=database.parent)
    # File by file, as `copytree` would make the folders read-only too. A torn index is rebuilt.
    for path in (database.parent / _INDEX).glob("*/*"):
        target = folder / path.relative_to(database.parent)
        target.parent.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):
            shutil.copyfile(path, target)


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
