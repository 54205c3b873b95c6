"""Importing a file again that was read another way before, without holding its rows twice.

Workspace format 1 holds cells as they were then read: 0.12 for 12%, 601 for 00601. Those records
are corrected in place, which is no news, and their sources keep their columns.
"""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct, json
from msgspec.structs import replace

from gleanery.importer.options import ImportOptions
from gleanery.pages.urls import strip_tracking
from gleanery.readers.cells import is_quantity
from gleanery.readers.sheet import Batch
from gleanery.readers.tables import FileTable
from gleanery.store import catalog, columns, imports
from gleanery.store.database import Store
from gleanery.store.writer import Writer

_TEXT_FORMULA = re.compile(r'="(.*)"', re.DOTALL)
_BEYOND_ASCII = re.compile(r"[\x80-\u2bff]")  # What single-byte encodings disagree about.
_CLOCK = re.compile(r"(?:(\d+) days?, |(\S+) )?(\d+):(\d\d)(?::(\d\d)(?:\.\d+)?)?")
_NUMBER = re.compile(r"(\D*?)(\d[\d,]*(?:\.\d+)?(?:e-\d+)?)(\D*)")
_BARE_NUMBER = re.compile(r"-?[\d.]+(?:e[-+]\d+)?")
_PATTERNED = re.compile(r"\(?\d[\d ()-]+\d")


class Reading(Struct, frozen=True):
    """A file's content and how it was read, as it is kept to tell whether to read it again."""

    digest: str
    identity: str
    """The key and the base URL."""
    layout: str = ""
    """The options that decide its cells and columns, if any were given."""
    sheets: str = ""
    from_format_1: bool = False
    is_corrected: bool = True
    key: Sequence[str] = ()
    header_row: int | None = None
    no_header: bool = False
    """What the user said of the file's table, which holds for its later versions too."""

    @classmethod
    def of(cls, digest: str, options: ImportOptions, before: Reading | None) -> Reading:
        def layout(header: Reading | ImportOptions) -> str:
            stated = (options.encoding.lower(), header.header_row, header.no_header)
            return repr(stated) if any(stated) else ""

        key = list(options.key or (before.key if before else ()))
        header = before if before and not (options.header_row or options.no_header) else options
        now = cls(digest, f"{key} {options.base_url}", layout(header), "/".join(options.sheets))
        now = replace(now, key=key, header_row=header.header_row, no_header=header.no_header)
        if before is None:
            return now
        if (digest, now.identity, now.sheets) == (before.digest, before.identity, before.sheets):
            return replace(before, layout=layout(options) or before.layout)
        return replace(now, from_format_1=before.from_format_1)

    @classmethod
    def loads(cls, text: str) -> Reading:
        if text.startswith("{"):
            return json.decode(text, type=cls)
        digest, _, identity = text.partition(" ")
        return cls(digest, identity, from_format_1=True, is_corrected=False)

    def dumps(self) -> str:
        return json.encode(self).decode()


class OldSource:
    """A table that format 1 holds."""

    def __init__(self, store: Store, source: catalog.Source) -> None:
        self._store = store
        self._source = source
        fields = columns.fields(store, source.collection)
        self._names = [field.name for field in fields if field.source == source.id]

    def under_old_names(self, table: FileTable) -> Iterator[Batch]:
        """Yield a table's rows under the names that its columns were given then."""
        old = self._names[: len(table.header)]
        for names, rows in table.batches:
            if not table.header_rows and old[:1] != ["column 1"] and len(old) == len(table.header):
                # Its first line was taken for the header, and lives on as the names.
                taken = [_loose(name, as_number=False) for name in old]
                rows = [row for row in rows if not _names_were(row, taken)]
                yield [*old, *names[len(old) :]], rows
                continue
            kept = [
                was if was not in names and _was_named(was, name, table.header_rows) else name
                for was, name in zip(old, names, strict=False)
            ]
            yield [*kept, *names[len(kept) :]], rows

    def correct(self, batches: Iterable[Batch], *, is_workbook: bool) -> None:
        """Rewrite each record whose row is now read differently."""

        def key(cells: Sequence[str]) -> tuple[str, ...]:
            return tuple(_loose(cell, as_number=is_workbook) for cell in cells)

        held: defaultdict[tuple[str, ...], deque[tuple[int, list[str]]]] = defaultdict(deque)
        for record, cells in imports.stored_cells(self._store, self._source.id):
            padded = cells + [""] * (len(self._names) - len(cells))
            held[key(padded)].append((record, padded))
        writer, above = Writer(self._store, self._source), [""] * len(self._names)
        with self._store.transaction():
            for names, rows in batches:
                for row in rows:
                    now = dict(zip(names, row, strict=True))
                    cells = [now.get(name, "") for name in self._names]
                    # A number that is merged downwards used to fill each of its rows.
                    pairs = zip(cells, above, strict=True)
                    above = [cell or (up if up and is_quantity(up) else "") for cell, up in pairs]
                    if same := held.get(key(cells)) or (is_workbook and held.get(key(above))):
                        record, stored = same.popleft()
                        was = dict(zip(self._names, stored, strict=True))
                        # The writer brings back the tracking parameters of links by itself.
                        changes = {
                            name: cell
                            for name, cell in now.items()
                            if was.get(name, "") not in (cell, strip_tracking(cell, by_name=True))
                        }
                        # Formats change only numbers. Text that differs was edited.
                        is_edit = is_workbook and any(_is_text(was.get(n, "")) for n in changes)
                        if changes and not is_edit:
                            writer.amend(record, changes, is_change=False)
            imports.forget_identity(self._store, self._source.id)


def _is_text(old: str) -> bool:
    return not (_BARE_NUMBER.fullmatch(old) or _CLOCK.fullmatch(old) or not old)


def _names_were(row: list[str], names: list[str]) -> bool:
    cells = (_loose(cell, as_number=False) for cell in row)
    return all(not cell or name.startswith(cell) for cell, name in zip(cells, names, strict=False))


def _was_named(old: str, new: str, header_rows: int) -> bool:
    if header_rows > 1 and (old.startswith("column ") or re.sub(r"_\d+$", "", old) in new):
        return True
    return _loose(old, as_number=True) == _loose(new, as_number=True)


def _loose(cell: str, *, as_number: bool) -> str:
    """Return what a cell's old and new readings have in common."""
    if formula := _TEXT_FORMULA.fullmatch(cell):
        return formula[1]
    if not as_number:
        return _BEYOND_ASCII.sub("?", strip_tracking(cell, by_name=True))
    if clock := _CLOCK.fullmatch(cell):
        hours = 24 * int(clock[1] or 0) + int(clock[3])
        return f"{clock[2]} {hours}:{clock[4]}:{clock[5] or '00'}"
    if _PATTERNED.fullmatch(cell) and not cell.isdigit() and not cell.startswith("("):
        cell = re.sub(r"\D", "", cell)
    if number := _NUMBER.fullmatch(cell):
        around = number[1] + number[3]
        value = float(number[2].replace(",", "")) / (100 if "%" in around else 1)
        return f"{'-' * ('-' in around or '(' in around)}{value:.15g}"
    return strip_tracking(cell, by_name=True)
