"""A collection as a sheet for people: what is useful first, and bookkeeping folded away."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, starmap
from typing import BinaryIO

from msgspec.structs import replace

from gleanery.columns.types import ColumnTypes
from gleanery.columns.value_columns import TypedColumn
from gleanery.export.plugins import ExportPlugin
from gleanery.export.rows import Block, ExportRows, as_cell
from gleanery.export.values import typed_columns, value_headings
from gleanery.export.xlsx import Cell, OutputSheet, write_xlsx
from gleanery.pages.urls import is_url
from gleanery.store import catalog, children, rows
from gleanery.store.database import Store
from gleanery.values.cells import is_plain

_ENOUGH_LINES = 10
"""With fewer, nothing shows that a column is nearly empty, or always the same."""
_NEARLY_EMPTY = 0.2
_PROSE = 200
"""The mean length of the cells that are read one at a time, rather than down the column."""


def write_sheet(
    store: Store,
    file: BinaryIO,
    lines: ExportRows,
    typings: Mapping[int, ColumnTypes],
    tables: ExportPlugin | None,
) -> list[str]:
    """Bare numbers and whole dates become such cells; other values get a column of their own."""
    plain = {key: _as_written(one) for key, one in typings.items() if one.value_type.plain}
    in_place = typed_columns(lines, plain)
    beside = typed_columns(lines, {key: one for key, one in typings.items() if key not in plain})
    names = [*lines.names, *value_headings(lines, beside)]

    written: list[int] = []

    def cells(block: Block) -> list[Sequence[Cell]]:
        written.extend(block.ids if tables else ())
        own: list[Sequence[Cell]] = list(block.cells)
        for column in in_place:
            texts = block.cells[column.position]
            values = column.values(texts, block.readings)[0]
            own[column.position] = [
                text if value is None or not is_plain(text) else value
                for text, value in zip(texts, values, strict=True)
            ]
        values_beside = (one.values(block.cells[one.position], block.readings) for one in beside)
        return [*own, block.ids, *block.facts, *chain.from_iterable(values_beside)]

    blocks = lines.blocks(as_cell)
    head = list(islice(blocks, 1))
    texts = head[0].cells if head else [()] * len(lines.columns)
    first = cells(head[0]) if head else [()] * len(names)
    order, hidden = _order(store, lines, texts, beside)
    formats = {
        c.position: _format_as_written(texts[c.position], first[c.position]) for c in in_place
    }
    formats |= {at: _amount_format(first[at]) for at in range(len(lines.names), len(names))}

    def lines_in_order() -> Iterator[Sequence[Cell]]:
        for columns in chain([first], map(cells, blocks)):
            yield from zip(*(columns[at] for at in order), strict=True)

    sheet = OutputSheet(
        lines.collection.name,
        [names[at] for at in order],
        lines_in_order(),
        range(len(order) - hidden, len(order)),
        {place: formats[at] for place, at in enumerate(order) if at in formats},
    )

    def sheets() -> Iterator[OutputSheet]:
        yield sheet
        if tables:
            yield from starmap(OutputSheet, tables.sheets(store, lines.collection, written))

    notes = write_xlsx(file, sheets())
    return [*notes, *(note for column in (*in_place, *beside) for note in column.notes())]


def _order(
    store: Store, lines: ExportRows, sample: Sequence[Sequence[str]], beside: list[TypedColumn]
) -> tuple[list[int], int]:
    """Return the order of the columns, and how many of the last are hidden."""
    place = {name: at for at, name in enumerate(lines.names)}
    owners = [column.position for column in beside for _ in column.parts]
    values = dict(enumerate(owners, len(place)))
    if lines.chosen:
        return [*(place[name] for name in lines.chosen), *values], 0
    collection = lines.collection.id
    # A file's columns are in an order that someone chose. A site's are as its markup has them.
    is_crawled = any(is_url(source.address) for source in catalog.sources(store, collection))
    order = [place[name] for name in ("_change", "_was") if name in place]
    for own in sorted(range(len(sample)), key=lambda at: _rank(sample[at], is_crawled)):
        order += [own, *(at for at, owner in values.items() if owner == own)]
    telling = ["_id"] * bool(children.headings(store, collection))  # It ties the sheets together.
    telling += ["_count", "_group"] * rows.has_groups(store, collection)
    gone, missing = rows.count_absent(store, collection)
    telling += ["_gone_at"] * bool(gone) + ["_missing_at"] * bool(missing)
    order += [place[name] for name in telling if name in place]
    hidden = [at for at in range(len(sample), len(place)) if at not in order]
    return order + hidden, len(hidden)


def _rank(cells: Sequence[str], is_crawled: bool) -> int:
    """Short facts come first, then links, prose, what never varies, and what is seldom there."""
    filled = list(filter(None, cells))
    is_known = len(cells) >= _ENOUGH_LINES
    if not filled or (is_known and len(filled) < _NEARLY_EMPTY * len(cells)):
        return 4 + (not filled)
    if not is_crawled:
        return 0
    if is_known and len(set(filled)) == 1:
        return 3
    return 1 if all(map(is_url, filled)) else 2 * (sum(map(len, filled)) > _PROSE * len(filled))


def _format_as_written(texts: Sequence[str], values: Sequence[Cell]) -> str:
    """Keep the thousands separators and trailing zeros that a column's numbers are written with."""
    decimals, is_grouped = set(), False
    for text, value in zip(texts, values, strict=True):
        if isinstance(value, float):
            whole = len(str(int(abs(value))))
            digits = sum(map(str.isdigit, text))
            decimals.add(max(digits - whole, 0))
            is_grouped |= len(text.lstrip("-")) - digits > (digits > whole)
    if len(decimals) > 1 and not is_grouped:
        return "General"
    return _number_format(max(decimals, default=0), is_grouped)


def _amount_format(values: Sequence[Cell]) -> str:
    numbers = [value for value in values if isinstance(value, float)]
    fitting = (places for places in range(4) if all(n == round(n, places) for n in numbers))
    places = next(fitting, None)
    return "General" if places is None else _number_format(places, True)


def _number_format(decimals: int, is_grouped: bool) -> str:
    return "#,##" * is_grouped + "0" + f".{'0' * decimals}" * bool(decimals)


def _as_written(types: ColumnTypes) -> ColumnTypes:
    """Under the heading "预算（万元）", the cell 120 must stay 120."""
    unscaled = {
        source: replace(one, size=(one.scale or 1) * one.multiplier)
        for source, one in types.by_source.items()
    }
    return ColumnTypes(types.value_type, unscaled)
