"""The self-contained HTML report, alone or in a folder with the tables and networks."""

from __future__ import annotations

from collections.abc import Iterator
from importlib.resources import files
from io import BytesIO
from pathlib import Path

from jinja2 import Environment, PackageLoader

from gleanery.errors import StorageError
from gleanery.export.atomic import whole_file
from gleanery.export.csv import write_csv
from gleanery.patents import charts, network_files
from gleanery.patents.statistics import Statistics

_ROWS = 25


def html(statistics: Statistics) -> str:
    """Return a page that needs no network: Plotly's script is inside it."""
    environment = Environment(loader=PackageLoader("gleanery.patents", ""), autoescape=True)
    return environment.get_template("report.html").render(
        statistics=statistics,
        figures=charts.figures(statistics),
        rows=_ROWS,
        plotly=(files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8"),
    )


def write(statistics: Statistics, path: Path) -> list[Path]:
    """Return the files that were written, the report first."""
    report = html(statistics).encode()
    if path.suffix.lower() in (".html", ".htm"):
        return [_save(path, report)]
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError("patents.no_folder", path=path, reason=error.strerror) from error
    others = _tables_and_networks(statistics)
    return [_save(path / "report.html", report), *(_save(path / n, data) for n, data in others)]


def _tables_and_networks(statistics: Statistics) -> Iterator[tuple[str, bytes]]:
    for name, table in statistics.tables.items():
        text = BytesIO()
        write_csv(text, table.header, (list(map(str, row)) for row in table.rows))
        yield f"{name}.csv", text.getvalue()
    for name, network in statistics.networks.items():
        items, links = network_files.vosviewer(network)
        yield f"{name}.graphml", network_files.graphml(network)
        yield f"{name}.vosviewer-map.txt", items
        yield f"{name}.vosviewer-network.txt", links


def _save(path: Path, data: bytes) -> Path:
    with whole_file(path) as file:
        file.write(data)
    return path
