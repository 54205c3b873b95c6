"""The files to import, found in folders and unpacked from archives."""

from __future__ import annotations

import gzip
import os
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

import chardet
from xxhash import xxh3_128

from gleanery.errors import FormatError, GleaneryError, LimitError
from gleanery.patents.file_text import BLOCK
from gleanery.patents.importer import recognise
from gleanery.readers import workbook
from gleanery.readers.remarks import Remark, Tell
from gleanery.store.database import DATABASE

MAX_UNPACKED = 2 * 2**30
"""Bytes that one archive may unpack to."""
MAX_MEMBERS = 100_000
"""Files in one archive."""

_UTF8_NAME = 0x800  # Bit 11 of a member's flags (APPNOTE 4.4.4).
# What zipfile raises for damage, a password and an unknown method of compression.
_UNREADABLE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError)


class Input(NamedTuple):
    """A file that can be opened at `path`, and that the user knows as `address`."""

    path: Path
    address: str
    saved_at: float
    named: bool
    """The user named it, rather than the folder or archive that it is in."""
    head: bytes
    """Its first bytes, which say what it is."""
    holds_patents: bool

    def digest(self) -> str:
        digest = xxh3_128()
        with self.path.open("rb") as file:
            while block := file.read(2**20):
                digest.update(block)
        return digest.hexdigest()


def find(path: Path, scratch: Path, tell: Tell) -> Iterator[Input]:
    """Yield the files at or under a path. Archives are unpacked into `scratch`."""
    for file in _walk(path, tell) if path.is_dir() else [path]:
        address = os.fsencode(file).decode(errors="replace")
        try:
            if not file.is_file():
                raise FormatError("It is not an ordinary file. Save its contents to one first.")
            found = _input(file, address, file.stat().st_mtime, named=file == path)
            if found.holds_patents:
                yield found
            elif file.suffix.lower() == ".zip":
                yield from _unzip(found, scratch, tell)
            elif file.suffix.lower() == ".gz":
                with gzip.open(file) as packed:
                    unpacked = _unpack(packed, file.stem, scratch)
                yield _input(unpacked, address, found.saved_at, named=found.named)
            else:
                yield found
        except (GleaneryError, OSError, *_UNREADABLE) as error:
            tell(Remark(_reason(error), failed=True, file=address))


def _input(path: Path, address: str, saved_at: float, *, named: bool) -> Input:
    with path.open("rb") as file:
        head = file.read(BLOCK)
    if path.suffix.lower() != ".zip":
        workbook.check_size(path)  # Before anything loads it, as looking for patents does.
    return Input(path, address, saved_at, named, head[:256], recognise(path, head))


def _walk(folder: Path, tell: Tell) -> Iterator[Path]:
    def unlisted(error: OSError) -> None:
        tell(Remark(_reason(error), failed=True, file=error.filename))

    for parent, folders, files in os.walk(folder, onerror=unlisted):
        # A browser keeps the images and frames of page.html in page_files.
        assets = {f"{Path(name).stem}_files" for name in files if ".htm" in name}
        folders[:] = sorted(
            name
            for name in folders
            if not (_is_litter(name) or name in assets or Path(parent, name, DATABASE).exists())
        )
        yield from (Path(parent, name) for name in sorted(files) if not _is_litter(name))


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _unzip(zipped: Input, scratch: Path, tell: Tell) -> Iterator[Input]:
    with zipfile.ZipFile(zipped.path) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if len(members) > MAX_MEMBERS or sum(m.file_size for m in members) > MAX_UNPACKED:
            raise LimitError(
                f"An archive may hold {MAX_MEMBERS:,} files and {MAX_UNPACKED >> 30} GB. "
                "Unpack it, and import the folder."
            )
        for name, member in sorted(zip(_names(members), members, strict=True), key=lambda m: m[0]):
            parts = PurePosixPath(name).parts
            if any(_is_litter(part) for part in parts if part != ".."):
                continue
            address = f"{zipped.address}/{name}"
            try:
                with archive.open(member) as packed:
                    path = _unpack(packed, parts[-1], scratch)
                saved_at = time.mktime((*member.date_time, 0, 0, -1))
                yield _input(path, address, saved_at, named=False)
            except (GleaneryError, *_UNREADABLE) as error:
                tell(Remark(_reason(error), failed=True, file=address))


def _names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Windows writes names in its own code page, which zipfile reads as cp437."""
    raw = {
        m: m.filename.encode("cp437", "replace") for m in members if not m.flag_bits & _UTF8_NAME
    }
    encoding = chardet.detect(b" ".join(raw.values()), prefer_superset=True)["encoding"] or "cp437"
    return [raw[m].decode(encoding, "replace") if m in raw else m.filename for m in members]


def _unpack(packed: IO[bytes] | gzip.GzipFile, name: str, scratch: Path) -> Path:
    # Nothing of an archive's own paths is used, so no member can land outside the folder.
    safe = "".join(c if c.isalnum() or c in ".-" else "_" for c in name[-60:]).lstrip(".")
    path = Path(tempfile.mkdtemp(dir=scratch), safe or "file")
    with path.open("wb") as file:
        while block := packed.read(2**20):
            if file.tell() + file.write(block) > MAX_UNPACKED:
                raise LimitError(f"It unpacks to over {MAX_UNPACKED >> 30} GB. Unpack it first.")
    return path


def _reason(error: Exception) -> str:
    if isinstance(error, GleaneryError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}."
    if "password" in str(error):
        return "It needs a password. Unpack it, and import the folder."
    return f"It cannot be unpacked ({error})."
