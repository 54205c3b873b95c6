"""The self-contained HTML report, alone or in a folder with the tables and networks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader
from msgspec.structs import replace

from gleanery.charts.figures import Bars, Figure, Graph, HeatMap
from gleanery.charts.html import STYLE, drawn
from gleanery.errors import StorageError
from gleanery.export.atomic import whole_file
from gleanery.export.csv import write_csv
from gleanery.messages import Language, Message, label, render
from gleanery.patents.analysis import charts, network_files
from gleanery.patents.analysis.results import (
    INCOMPLETE,
    UNKNOWN,
    Network,
    Statistics,
    StatisticsTable,
)
from gleanery.patents.owners import GROUP

_ROWS = 15
_NOTE_SAYS_WHY = ("s_curve",)
_WIDE = ("years", "_by_year", "_proposals", "most_cited_families")  # How their names end.
_OWN_WORDS = ("kind", "measure", "note", "source", "year")  # The columns that hold no names.


class Section(NamedTuple):
    """A table, a network, or both where they share a name, in the reader's language."""

    name: str
    title: str
    note: str
    table: StatisticsTable | None
    network: Network | None
    wide: bool
    chart: str
    """As HTML; "" if there is nothing to draw."""


def sections(statistics: Statistics, language: Language = "en") -> list[Section]:
    """Return what a report shows, in order. An empty table is shown only if its note says why."""
    found, figures = [], charts.figures(statistics)
    for name in {**statistics.tables, **statistics.networks}:
        table, network = statistics.tables.get(name), statistics.networks.get(name)
        subject = table or statistics.networks[name]
        if (table and table.rows) or (network and network.edges) or name in _NOTE_SAYS_WHY:
            title, wide = label(subject.title, language), bool(network) or name.endswith(_WIDE)
            chart = ""
            if name in figures:
                figure = _worded_figure(figures[name], name == "kinds", language)
                chart = drawn(figure, title, partial(label, language=language))
            table = table and _worded_table(table, language)
            found.append(Section(name, title, subject.note, table, network, wide, chart))
    return found


def _worded_cell(text: str, is_ours: bool, language: Language) -> str:
    """Translate what gleanery wrote, and never a name or a term that happens to be such a word."""
    if is_ours or text in (UNKNOWN, INCOMPLETE):
        return label(text, language)
    return text.replace(GROUP, label(GROUP, language))


def _worded_table(table: StatisticsTable, language: Language) -> StatisticsTable:
    ours = [name in _OWN_WORDS for name in table.header]
    rows = [
        [
            _worded_cell(cell, is_ours, language) if isinstance(cell, str) else cell
            for cell, is_ours in zip(row, ours, strict=True)
        ]
        for row in table.rows
    ]
    header = [label(_worded_cell(name, False, language), language) for name in table.header]
    return StatisticsTable(table.title, table.note, header, rows)


def _worded_figure(figure: Figure, is_ours: bool, language: Language) -> Figure:
    def worded(labels: list[str]) -> list[str]:
        return [_worded_cell(one, is_ours, language) for one in labels]

    if isinstance(figure, Bars):
        return replace(figure, labels=worded(figure.labels), hints=worded(figure.hints))
    if isinstance(figure, HeatMap):
        return replace(figure, rows=worded(figure.rows))
    if isinstance(figure, Graph):
        dots = [replace(dot, label=worded([dot.label])[0]) for dot in figure.vertices]
        return replace(figure, vertices=dots)
    return figure


def as_csv(table: StatisticsTable) -> bytes:
    text = BytesIO()
    write_csv(text, table.header, (list(map(str, row)) for row in table.rows))
    return text.getvalue()


def html(statistics: Statistics, language: Language = "en") -> str:
    """Return a page that needs no network and no script."""

    def worded(value: object) -> object:
        # The report's readers have no command line or Python at hand.
        return render(value, "web", language) if isinstance(value, Message) else value

    loader = PackageLoader("gleanery.patents.analysis", "")
    environment = Environment(finalize=worded, loader=loader, autoescape=True)
    chosen_by = re.sub(
        r"\b[a-z]+(?=: )", lambda name: label(name[0], language), statistics.chosen_by
    )
    counted = {"count": statistics.families, "day": statistics.made_on, "filter": chosen_by}
    code = "statistics.report_of_some" if chosen_by else "statistics.report_of_all"
    return environment.get_template("report.html").render(
        language=language,
        title=label("Patent report", language),
        as_table=label("As a table", language),
        notes=[Message(code, **counted), *statistics.notes],
        sections=sections(statistics, language),
        rankings={name for name, table in statistics.tables.items() if table.is_ranking},
        size_of=_size_of,
        rows=_ROWS,
        style=STYLE,
    )


def _size_of(network: Network) -> Message:
    return Message("statistics.network_size", nodes=len(network.nodes), links=len(network.edges))


def write(statistics: Statistics, path: Path, language: Language = "en") -> list[Path]:
    """Return the files that were written, the report first."""
    report = html(statistics, language).encode()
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


def _save(path: Path, data: bytes) -> Path:
    with whole_file(path) as file:
        file.write(data)
    return path
