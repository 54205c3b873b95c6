"""A file to read, whether it is on disk or inside an archive."""

from __future__ import annotations

import gzip
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import IO
from urllib.parse import quote

from msgspec import Struct
from xxhash import xxh3_128

from gleanery.errors import FormatError

# zipfile raises RuntimeError for a password or an unknown method of compression.
ARCHIVE_DAMAGE = (
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    UnicodeDecodeError,
)


class InputFile(Struct, frozen=True):
    """Can be opened any number of times, also in another process."""

    name: str
    """As the user knows it: `/data/june.zip/loads.csv`."""
    suffix: str
    """In lower case, and without `.gz`."""
    size: int
    saved_at: float
    opener: Callable[[], AbstractContextManager[IO[bytes]]]
    named: bool = False
    """The user named it, rather than the folder or archive that it is in."""
    archive: str = ""
    """The name of the file on disk that it is packed in."""
    encoding: str = ""
    """Of its text, if the user stated it."""

    @classmethod
    def at(cls, path: Path, *, named: bool = True) -> InputFile:
        with _faults_named():
            status = path.stat()
        if not path.is_file():
            raise FormatError("readers.not_ordinary")
        name, opener = os.fsencode(path).decode(errors="replace"), partial(_open_path, path)
        return cls(name, path.suffix.lower(), status.st_size, status.st_mtime, opener, named)

    @property
    def uri(self) -> str:
        path = Path(self.name)
        return path.as_uri() if path.is_absolute() else f"file:{quote(path.as_posix())}"

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Stream the bytes. A disk fault or a damaged archive raises `FormatError`."""
        with _faults_named(), self.opener() as binary:
            yield binary

    def read(self, size: int = -1) -> bytes:
        with self.open() as binary:
            return binary.read(size)

    def digest(self) -> str:
        digest = xxh3_128()
        with self.open() as binary:
            while block := binary.read(2**20):
                digest.update(block)
        return digest.hexdigest()


def _open_path(path: Path) -> IO[bytes]:
    return path.open("rb")


@contextmanager
def _faults_named() -> Iterator[None]:
    try:
        yield
    except ARCHIVE_DAMAGE as error:
        raise FormatError("readers.damaged_archive", cause=error) from error
    except OSError as error:
        raise FormatError("readers.unreadable", cause=error.strerror or error) from error
