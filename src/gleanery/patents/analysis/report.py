"""The self-contained HTML report, alone or in a folder with the tables and networks."""

from __future__ import annotations

from collections.abc import Iterator
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader

from gleanery.errors import StorageError
from gleanery.export.atomic import whole_file
from gleanery.export.csv import write_csv
from gleanery.messages import Message, render
from gleanery.patents.analysis import charts, network_files
from gleanery.patents.analysis.results import Network, Statistics, StatisticsTable

_ROWS = 15
_NOTE_SAYS_WHY = ("s_curve",)
_WIDE = ("years", "_by_year", "_proposals", "most_cited_families")  # How their names end.


class Section(NamedTuple):
    """A table, a network, or both where they share a name."""

    name: str
    title: str
    note: str
    table: StatisticsTable | None
    network: Network | None
    wide: bool


def sections(statistics: Statistics) -> list[Section]:
    """Return what a report shows, in order. An empty table is shown only if its note says why."""
    found = []
    for name in {**statistics.tables, **statistics.networks}:
        table, network = statistics.tables.get(name), statistics.networks.get(name)
        subject = table or statistics.networks[name]
        if (table and table.rows) or (network and network.edges) or name in _NOTE_SAYS_WHY:
            wide = bool(network) or name.endswith(_WIDE)
            found.append(Section(name, subject.title, subject.note, table, network, wide))
    return found


def as_csv(table: StatisticsTable) -> bytes:
    text = BytesIO()
    write_csv(text, table.header, (list(map(str, row)) for row in table.rows))
    return text.getvalue()


def html(statistics: Statistics) -> str:
    """Return a page that needs no network: Plotly's script is inside it."""
    environment = Environment(
        finalize=_worded, loader=PackageLoader("gleanery.patents.analysis", ""), autoescape=True
    )
    return environment.get_template("report.html").render(
        statistics=statistics,
        figures=charts.figures(statistics),
        sections=sections(statistics),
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
        yield f"{name}.csv", as_csv(table)
    for name, network in statistics.networks.items():
        for ending, writer in network_files.WRITERS.items():
            yield f"{name}.{ending}", writer(network)


def _worded(value: object) -> object:
    """The report's readers have no command line or Python at hand."""
    return render(value, "web") if isinstance(value, Message) else value


def _save(path: Path, data: bytes) -> Path:
    with whole_file(path) as file:
        file.write(data)
    return path
