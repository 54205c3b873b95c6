"""Writing Parquet, a row group at a time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import islice
from typing import BinaryIO

from gleanery.errors import needs_extra

with needs_extra("parquet", "Parquet export"):
    import pyarrow
    import pyarrow.parquet

_ROW_GROUP = 20_000
_TYPES = {
    str: pyarrow.string(),
    int: pyarrow.int64(),
    float: pyarrow.float64(),
    datetime: pyarrow.timestamp("ms"),
    list: pyarrow.list_(pyarrow.string()),
}


def write_parquet(
    file: BinaryIO, header: Sequence[str], types: Sequence[type], rows: Iterable[Sequence[object]]
) -> None:
    """Write rows whose columns hold these Python types. A list is a list of text."""
    schema = pyarrow.schema(zip(header, (_TYPES[one] for one in types), strict=True))
    remaining = iter(rows)
    with pyarrow.parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        while batch := list(islice(remaining, _ROW_GROUP)):
            writer.write_batch(pyarrow.record_batch(list(zip(*batch, strict=True)), schema=schema))
