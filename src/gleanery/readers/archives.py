"""Finding the files in folders and archives. Members are streamed, never unpacked by name."""

from __future__ import annotations

import gzip
import os
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import IO, cast

from msgspec.structs import replace

from gleanery.errors import FormatError, GleaneryError, LimitError
from gleanery.pages.encodings import detect_encoding
from gleanery.readers.files import InputFile
from gleanery.readers.remarks import Remark, Tell, loss
from gleanery.readers.sniff import Sample, sample

MAX_UNPACKED = 2 * 2**30
"""Bytes that one archive may unpack to, apart from the members that are streamed."""
MAX_MEMBERS = 100_000
"""Files in one archive."""
MAX_NESTING = 3
"""Archives within archives."""

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # Bits 0 and 11 of a member's flags (APPNOTE 4.4.4).


class FileFinder(ExitStack):
    """The files that it finds can be opened until it is closed."""

    def __init__(self, tell: Tell, skip_folder: Callable[[Path], bool] = lambda _: False) -> None:
        super().__init__()
        self._tell = tell
        self._skip_folder = skip_folder

    def find(self, path: Path) -> Iterator[Sample]:
        """Yield each file at or under a path, with its first bytes."""
        for one in self._walk(path) if path.is_dir() else [path]:
            with self._reporting(os.fsencode(one).decode(errors="replace")):
                yield from self._expand(InputFile.at(one, named=one == path), one, 0)

    @contextmanager
    def _reporting(self, name: str) -> Iterator[None]:
        try:
            yield
        except GleaneryError as error:
            self._tell(Remark(error.message, failed=True, file=name))

    def _walk(self, folder: Path) -> Iterator[Path]:
        def unlisted(error: OSError) -> None:
            self._tell(loss("readers.unreadable", file=error.filename, cause=error.strerror))

        for parent, folders, files in os.walk(folder, onerror=unlisted):
            assets = set(map(_assets_of, files))
            folders[:] = sorted(
                name
                for name in folders
                if not (_is_litter(name) or name in assets or self._skip_folder(Path(parent, name)))
            )
            yield from (Path(parent, name) for name in sorted(files) if not _is_litter(name))

    def _expand(self, file: InputFile, on_disk: Path | None, depth: int) -> Iterator[Sample]:
        found = sample(file)
        if found.kind not in ("zip", "gzip"):
            yield found
            return
        if depth == MAX_NESTING:
            raise LimitError("readers.nested_archives", limit=MAX_NESTING)
        if found.kind == "gzip":
            yield from self._expand(_gunzipped(file), None, depth + 1)
            return
        path = on_disk or self.enter_context(_on_disk(file))
        self.callback(_zip_file.cache_clear)
        for member in _members(file, path):
            with self._reporting(member.name):
                yield from self._expand(member, None, depth + 1)


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _assets_of(name: str) -> str:
    """A browser keeps the images and frames of page.html in the folder page_files."""
    return f"{name.rpartition('.')[0]}_files" if ".htm" in name else ""


def _members(zipped: InputFile, path: Path) -> Iterator[InputFile]:
    with zipped.open():
        members = [one for one in _zip_file(path, zipped.saved_at).infolist() if not one.is_dir()]
    if len(members) > MAX_MEMBERS:
        raise LimitError("readers.too_many_members", limit=MAX_MEMBERS)
    names = _names(members)
    assets = set(map(_assets_of, names))
    for name, member in sorted(zip(names, members, strict=True), key=lambda pair: pair[0]):
        inner = PurePosixPath(name)
        is_litter = any(_is_litter(part) for part in inner.parts if part != "..")
        if not is_litter and assets.isdisjoint(map(str, inner.parents)):
            yield InputFile(
                f"{zipped.name}/{name}",
                inner.suffix.lower(),
                member.file_size,
                time.mktime((*member.date_time, 0, 0, -1)),
                partial(_open_member, path, zipped.saved_at, member),
                archive=zipped.archive or zipped.name,
            )


def _names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Windows writes names in its own code page, which zipfile reads as cp437."""
    raw = {
        m: m.filename.encode("cp437", "replace") for m in members if not m.flag_bits & _UTF8_NAME
    }
    encoding = detect_encoding(b" ".join(raw.values())) or "cp437"
    return [raw[m].decode(encoding, "replace") if m in raw else m.filename for m in members]


@lru_cache(maxsize=MAX_NESTING)
def _zip_file(path: Path, saved_at: float) -> zipfile.ZipFile:
    """Reading the directory again for each member would take quadratic time."""
    return zipfile.ZipFile(path)


def _open_member(path: Path, saved_at: float, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED:
        raise FormatError("readers.locked_archive")
    return _zip_file(path, saved_at).open(member)


def _gunzipped(file: InputFile) -> InputFile:
    with file.open() as binary:
        binary.seek(max(file.size - 4, 0))
        size = int.from_bytes(binary.read(4), "little")  # Modulo 4 GB (RFC 1952, ISIZE).
    suffix = PurePosixPath(file.name.lower().removesuffix(".gz")).suffix
    opener, archive = partial(_open_gzip, file), file.archive or file.name
    return replace(file, suffix=suffix, size=size, opener=opener, archive=archive)


@contextmanager
def _open_gzip(file: InputFile) -> Iterator[IO[bytes]]:
    with file.open() as packed, gzip.open(packed) as binary:
        yield cast(IO[bytes], binary)


@contextmanager
def unpacked(file: InputFile) -> Iterator[InputFile]:
    """Put a member on disk, for a reader that goes through it more than once."""
    if not file.archive:
        yield file
        return
    with _on_disk(file) as path:
        copy = InputFile.at(path)
        yield replace(file, size=copy.size, opener=copy.opener, archive="")


@contextmanager
def _on_disk(file: InputFile) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="gleanery-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "member")
        with file.open() as packed, path.open("wb") as copy:
            while block := packed.read(2**20):
                check_unpacked(copy.tell() + copy.write(block))
        yield path


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED:
        raise LimitError("readers.archive_too_large", limit=MAX_UNPACKED >> 30)
