"""Writing Parquet, a row group at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import chain, islice
from typing import Any, BinaryIO

import numpy

from gleanery.errors import needs_extra

with needs_extra("parquet"):
    import pyarrow
    import pyarrow.parquet

_BLOCKS_PER_ROW_GROUP = 60
_EPOCH = datetime(1970, 1, 1)
_TYPES = {
    str: pyarrow.string(),
    int: pyarrow.int64(),
    float: pyarrow.float64(),
    datetime: pyarrow.timestamp("ms"),
    list: pyarrow.list_(pyarrow.string()),
}


def write_parquet(
    file: BinaryIO, types: Mapping[str, type], blocks: Iterable[Sequence[Sequence[Any]]]
) -> None:
    """Write blocks of columns that hold these Python types. A list is a list of text."""
    schema = pyarrow.schema((name, _TYPES[holds]) for name, holds in types.items())
    batches = _batches(schema, list(types.values()), blocks)
    with pyarrow.parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        while group := list(islice(batches, _BLOCKS_PER_ROW_GROUP)):
            writer.write_table(pyarrow.Table.from_batches(group))


def _batches(
    schema: Any, types: list[type], blocks: Iterable[Sequence[Sequence[Any]]]
) -> Iterator[Any]:
    """A column that is as it was in the block before, as a file's facts are, is not made again."""
    before: Sequence[Sequence[Any] | None] = [None] * len(types)
    arrays: list[Any] = [None] * len(types)
    for block in blocks:
        for at, values in enumerate(block):
            if values != before[at]:
                arrays[at] = _array(values, types[at])
        before = block
        yield pyarrow.RecordBatch.from_arrays(arrays, schema=schema)


def _array(values: Sequence[Any], holds: type) -> Any:
    """Lay the buffers out, since `pyarrow.array` imports pandas, which doubles time and memory."""
    count, present, children = len(values), None, None
    if holds is str and (texts := _texts(values)) is not None:
        return texts
    if holds is not list and None in values:
        present = numpy.packbits([value is not None for value in values], bitorder="little")
        blank = _EPOCH if holds is datetime else holds()
        values = [blank if value is None else value for value in values]
    if holds in (str, list):
        items = values if holds is list else list(map(str.encode, values))
        offsets = numpy.zeros(count + 1, numpy.int32)
        numpy.cumsum(numpy.fromiter(map(len, items), numpy.int32, count), out=offsets[1:])
        data: list[Any] = [offsets] if holds is list else [offsets, b"".join(items)]
        children = [_array(list(chain.from_iterable(items)), str)] if holds is list else None
    elif holds is datetime:
        stamps = {one: (one - _EPOCH) // timedelta(milliseconds=1) for one in set(values)}
        data = [numpy.fromiter(map(stamps.__getitem__, values), numpy.int64, count)]
    else:
        data = [numpy.array(values, numpy.int64 if holds is int else numpy.float64)]
    buffers = [None if one is None else pyarrow.py_buffer(one) for one in (present, *data)]
    return pyarrow.Array.from_buffers(_TYPES[holds], count, buffers, children=children)


def _texts(values: Sequence[Any]) -> Any:
    """Encode a column at once, and find its cells by a mark between them. None if that fails."""
    try:
        joined = "\0".join(["", *values, ""]).encode()
    except TypeError:
        return None
    marks = numpy.flatnonzero(numpy.frombuffer(joined, numpy.uint8) == 0)
    if len(marks) != len(values) + 1:
        return None
    offsets = (marks - numpy.arange(len(marks))).astype(numpy.int32)
    buffers = [None, pyarrow.py_buffer(offsets), pyarrow.py_buffer(joined.replace(b"\0", b""))]
    return pyarrow.Array.from_buffers(_TYPES[str], len(values), buffers)
