"""Saving patent statistics: the report alone, or a folder with the tables and networks too."""

from __future__ import annotations

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from gleanery.errors import StorageError
from gleanery.export.atomic import whole_file
from gleanery.export.csv import write_csv
from gleanery.patents import report as reporting
from gleanery.patents.statistics import Statistics


def write(statistics: Statistics, path: Path) -> list[Path]:
    """Return the files that were written, the report first."""
    report = reporting.report(statistics).encode()
    if path.suffix.lower() in (".html", ".htm"):
        return [_save(path, report)]
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"Could not make the folder {path}: {error.strerror}.") from error
    others = _tables_and_networks(statistics)
    return [_save(path / "report.html", report), *(_save(path / n, data) for n, data in others)]


def _tables_and_networks(statistics: Statistics) -> Iterator[tuple[str, bytes]]:
    for name, table in statistics.tables.items():
        text = BytesIO()
        write_csv(text, table.header, (list(map(str, row)) for row in table.rows))
        yield f"{name}.csv", text.getvalue()
    for name, network in statistics.networks.items():
        items, links = reporting.vosviewer(network)
        yield f"{name}.graphml", reporting.graphml(network)
        yield f"{name}.vosviewer-map.txt", items
        yield f"{name}.vosviewer-network.txt", links


def _save(path: Path, data: bytes) -> Path:
    with whole_file(path) as file:
        file.write(data)
    return path
