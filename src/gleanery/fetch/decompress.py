"""Undoing Content-Encoding, within a limit.

aiohttp can do this as it reads, but takes a gzip, Brotli or Zstandard stream that breaks off for
a whole one.
"""

from __future__ import annotations

import sys
import zlib
from collections.abc import Callable
from typing import Protocol

import brotli

from gleanery.errors import GleaneryError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ACCEPTED = "gzip, deflate, br, zstd"
_MOST_LAYERS = 3
_SLICE = 16_384


class DamagedError(GleaneryError, ValueError):
    """The body is not what its Content-Encoding says."""


class _Stream(Protocol):
    @property
    def eof(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: memoryview, max_length: int, /) -> bytes: ...


def decoded(body: bytes, content_encoding: str, limit: int) -> bytes:
    """Return the plain body, or some more than `limit` bytes of it if it is longer than that.

    Raises EOFError if the body is cut short, and DamagedError if it is damaged.
    """
    codings = content_encoding.lower().replace(",", " ").split()
    if len(codings) > _MOST_LAYERS:
        raise DamagedError("fetch.too_many_layers")
    try:
        # Browsers ignore names that they do not know, and servers do send "none" and "utf-8".
        for coding in reversed(codings):
            if len(body) > limit:
                break
            if coding in ("gzip", "x-gzip"):
                body = _members(body, lambda: zlib.decompressobj(31), b"\x1f\x8b", limit)
            elif coding == "deflate":
                body = _inflated(body, limit)
            elif coding == "zstd":
                body = _members(body, zstd.ZstdDecompressor, b"\x28\xb5\x2f\xfd", limit)
            elif coding == "br":
                body = _unbrotli(body, limit)
    except (zlib.error, zstd.ZstdError, brotli.error):
        raise DamagedError("fetch.damaged_compression") from None
    return body


def _members(body: bytes, start: Callable[[], _Stream], magic: bytes, limit: int) -> bytes:
    """Decode one stream, and those that follow it. Other trailing bytes are padding."""
    plain, view, at, stream = bytearray(), memoryview(body), 0, start()
    while len(plain) <= limit:
        if stream.eof:
            at -= len(stream.unused_data)
            if not (magic and body.startswith(magic, at)):
                break
            stream = start()
        # In slices, because each member copies all that follows it into `unused_data`.
        piece = view[at : at + _SLICE]
        if not piece:
            raise EOFError
        at += len(piece)
        plain += stream.decompress(piece, limit + 1 - len(plain))
    return bytes(plain)


def _inflated(body: bytes, limit: int) -> bytes:
    # The standard asks for a zlib header, which IIS leaves out.
    has_header = body[:1] != b"" and body[0] & 0x0F == 8 and int.from_bytes(body[:2]) % 31 == 0
    return _members(body, lambda: zlib.decompressobj(15 if has_header else -15), b"", limit)


def _unbrotli(body: bytes, limit: int) -> bytes:
    stream = brotli.Decompressor()
    plain: bytes = stream.process(body, output_buffer_limit=limit + 1)
    if len(plain) <= limit and not stream.is_finished():
        raise EOFError
    return plain
