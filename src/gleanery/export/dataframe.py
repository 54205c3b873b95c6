"""A collection as a pandas DataFrame."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from gleanery.columns.types import column_types
from gleanery.errors import needs_extra
from gleanery.export.formats import FACT_TYPES, typed_columns, without_zone
from gleanery.export.rows import ExportRows
from gleanery.store.database import Store

with needs_extra("pandas", "A DataFrame"):
    import pandas


def dataframe(store: Store, lines: ExportRows) -> pandas.DataFrame:
    """Return the lines, indexed by record id."""
    typed = {c.position: c for c in typed_columns(lines, column_types(store, lines.collection.id))}
    rows = list(lines.rendered(without_zone))
    names = [column.name for column in lines.columns]
    series: dict[str, Any] = {}
    for position, name in enumerate(names):
        texts = [row[0][position] or None for row in rows]
        series[name] = _array(texts, str)
        if column := typed.get(position):
            values = [column.value(cells, source, read_at) for cells, _, _, source, read_at in rows]
            text = series[name]
            series[name] = _array(values, _holding(column.value_type.kind, values))
            if values.count(None) > texts.count(None):
                series[f"{name}_text" + "_" * (f"{name}_text" in names)] = text
    for position, name in enumerate(lines.facts):
        series[name] = _array([row[2][position] for row in rows], FACT_TYPES.get(name, datetime))
    frame = pandas.DataFrame(series)
    frame.index = pandas.Index([row[1] for row in rows], dtype="int64", name="_id")
    frame.attrs["units"] = {
        names[p]: c.value_type.label for p, c in typed.items() if c.value_type.label
    }
    frame.attrs |= {"folded": lines.folded, "off_topic": lines.off_topic}
    return frame


def _holding(kind: str, values: Sequence[object]) -> type:
    """Counts and years are integers, unless one is missing, as with `pandas.read_csv`."""
    if kind == "date":
        return datetime
    whole = (isinstance(one, float) and one.is_integer() and abs(one) < 2**53 for one in values)
    return int if kind == "number" and all(whole) else float


def _array(values: Sequence[object], holding: type) -> Any:
    dtypes = {datetime: "datetime64[s]", float: "float64", int: "int64", str: "string"}
    return pandas.Series(values, dtype=dtypes.get(holding, "object"))
