"""`gleanery import` and `gleanery export`."""

from __future__ import annotations

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gleanery.cli.crawl import sent_alerts
from gleanery.cli.options import (
    DEFAULT_WORKSPACE,
    JsonOption,
    ProcessesOption,
    WorkspaceOption,
    opened,
)
from gleanery.cli.output import counted, say, show, show_json, show_table
from gleanery.cli.plugins import DomainFilter, with_domain_filter
from gleanery.errors import UsageError
from gleanery.export.report import ExportReport, Format

if TYPE_CHECKING:
    from gleanery.importer.reports import ImportReport, TablePreview

app = typer.Typer()

_SHOWN = 20
_SHOWN_WIDTH = 80


@app.command("import")
def import_files(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Files, folders or ZIP archives.")
    ],
    name: Annotated[
        str | None, typer.Option(help="The collection to fill; by default, the file's own name.")
    ] = None,
    key: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN", help="A column that identifies a row, so edits are changes."
        ),
    ] = None,
    base_url: Annotated[
        str, typer.Option(metavar="URL", help="What saved pages' links are relative to.")
    ] = "",
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of text files: gbk, windows-1252.")
    ] = None,
    header_row: Annotated[
        int | None, typer.Option(metavar="N", help="The line or row that names the columns.")
    ] = None,
    no_header: Annotated[
        bool, typer.Option("--no-header", help="Every line is a record; number the columns.")
    ] = False,
    sheet: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only this sheet, by name or number; repeat for more."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show how the files would be read; store nothing.")
    ] = False,
    processes: ProcessesOption = None,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Import CSV, TSV, workbooks, JSON, saved pages, documents and patent files."""
    from tempfile import TemporaryDirectory

    with (
        # A dry run must not even make a workspace.
        TemporaryDirectory(prefix="gleanery-") if dry_run else nullcontext(workspace) as folder,
        opened(Path(folder), create=True) as opened_workspace,
    ):
        report = opened_workspace.import_files(
            files,
            name,
            key=key or (),
            base_url=base_url,
            processes=processes,
            encoding=encoding,
            header_row=header_row,
            no_header=no_header,
            sheet=sheet or (),
            dry_run=dry_run,
        )
        is_sent = sent_alerts(opened_workspace)
    if as_json:
        show_json(report)
    _say_remarks(report)
    if dry_run:
        _show_tables([] if as_json else report.tables)
        raise typer.Exit(1 if report.failures else 0)
    _say_imported(report)
    if report.failures or not is_sent or not (report.collections or report.citations):
        raise typer.Exit(1)


@app.command()
@with_domain_filter
def export(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The collection.")],
    where: DomainFilter,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="By default, standard output."),
    ] = None,
    format: Annotated[
        Format | None,
        typer.Option(help="By default as the file is named, or jsonl."),
    ] = None,
    all: Annotated[
        bool, typer.Option("--all", help="Every record, with duplicates and off-topic pages.")
    ] = False,
    since: Annotated[
        str | None,
        typer.Option(metavar="WHEN", help="Only what is new, changed or gone: 24h, 2025-06-30."),
    ] = None,
    filters: Annotated[
        list[str] | None,
        typer.Option(
            "--where", metavar="FILTER", help="Only rows like 'price>=3000', from=成都 or cargo~钢."
        ),
    ] = None,
    query: Annotated[
        str, typer.Option("--search", metavar="QUERY", help="Only what a search matches.")
    ] = "",
    sort: Annotated[
        str, typer.Option(metavar="COLUMN", help="Sort by a column; -COLUMN for largest first.")
    ] = "",
    columns: Annotated[
        list[str] | None, typer.Option(metavar="A,B,C", help="Only these columns, in this order.")
    ] = None,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Write a collection as JSONL, CSV, XLSX or Parquet, one line per group."""
    to_file = output is not None and output != Path("-")
    if not to_file and (as_json or (format in ("xlsx", "parquet") and sys.stdout.isatty())):
        raise UsageError("cli.needs_output_file")
    with opened(workspace) as opened_workspace:
        report = opened_workspace.export(
            name,
            output if output and to_file else sys.stdout.buffer,
            format,
            all=all,
            since=since,
            where=filters or (),
            patents=where,
            sort=sort,
            query=query,
            columns=columns or (),
        )
    sys.stdout.flush()
    if as_json:
        show_json(report)
    _say_exported(report, f" to {output}" if to_file else "")


def _say_remarks(report: ImportReport) -> None:
    for failed in (False, True):
        remarks = [remark for remark in report.remarks if remark.failed == failed]
        for remark in remarks[:_SHOWN]:
            say(str(remark))
        if remarks[_SHOWN:]:
            say(f"… and {len(remarks) - _SHOWN:,} more, which --json lists.")


def _show_tables(tables: list[TablePreview]) -> None:
    for table in tables:
        show(f"{table.source}: {counted(table.records, 'record')} for {table.collection}")
        show_table(table.columns, ([cell[:_SHOWN_WIDTH] for cell in row] for row in table.rows))
    say("Nothing was stored.")


def _say_imported(report: ImportReport) -> None:
    for name, filled in report.collections.items():
        counts = {
            "changed": filled.changed,
            "already held": filled.unchanged,
            "repeated": filled.repeats,
        }
        others = "".join(f", {count:,} {what}" for what, count in counts.items() if count)
        files = f", from {filled.files:,} files" if filled.files > 1 else ""
        say(f"{name}: {counted(filled.new, 'new record')}{others}{files}.")
    if report.citations:
        say(f"Added {counted(report.citations, 'forward citation')}.")
    if report.failures:
        kept = " The rest was kept." if report.collections else ""
        say(f"Could not read {counted(report.failures, 'row or file', 'rows or files')}.{kept}")
    elif not (report.collections or report.citations):
        say("Found nothing to import.")


def _say_exported(report: ExportReport, destination: str) -> None:
    say(f"Exported {counted(report.lines, 'record')} of {report.collection}{destination}.")
    if report.folded:
        say(f"Folded {counted(report.folded, 'duplicate')} into them; --all gives every record.")
    if report.off_topic:
        say(f"Left out {counted(report.off_topic, 'off-topic page')}; --all gives every record.")
    for note in report.notes:
        say(note)
