"""`gleanery columns`: how each source's fields map onto a collection's columns."""

from __future__ import annotations

import shlex
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gleanery.cli.options import DEFAULT_WORKSPACE, JsonOption, WorkspaceOption, opened
from gleanery.cli.output import say, show, show_json, show_table
from gleanery.cli.rule import ShowByDefault

if TYPE_CHECKING:
    from gleanery.columns.edit import ColumnReport

app = typer.Typer()
commands = typer.Typer(cls=ShowByDefault, no_args_is_help=True)
app.add_typer(commands, name="columns", help="Show or edit how sources' columns line up.")

Name = Annotated[str, typer.Argument(help="The collection.")]


@commands.command("show")
def show_columns(
    name: Name, as_json: JsonOption = False, workspace: WorkspaceOption = DEFAULT_WORKSPACE
) -> None:
    """List the columns, their types and their names in the sources. This is the default."""
    with opened(workspace) as ws:
        mapping = ws.columns(name)
    if as_json:
        show_json(mapping)
        return
    show_table(["column", "type", "sources", "called"], map(_row, mapping.columns))
    for column in mapping.columns:
        _show_doubt(name, column)
        for note in column.notes:
            show("")
            show(note)
    for told in mapping.joins:
        show("")
        show(told)
    if mapping.offers:
        show("\nThese may mean the same, and were left apart. To join a pair:")
    for offer in mapping.offers:
        pair = shlex.join([name, offer.column, offer.other])
        show(f"  gleanery columns join {pair}  # {offer.reason}")


@commands.command()
def join(
    name: Name, column: str, other: str, workspace: WorkspaceOption = DEFAULT_WORKSPACE
) -> None:
    """Make OTHER part of COLUMN."""
    with opened(workspace) as ws:
        ws.join_columns(name, column, other)
    say(f"{other} is now part of {column}.")


@commands.command()
def split(
    name: Name,
    column: str,
    source: Annotated[
        str, typer.Argument(help="What the source calls the column, or a part of its URL or path.")
    ],
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Take a source's cells out of COLUMN, into a column of their own."""
    with opened(workspace) as ws:
        say(f"Moved them to the column {ws.split_column(name, column, source)}.")


@commands.command()
def rename(
    name: Name, column: str, new_name: str, workspace: WorkspaceOption = DEFAULT_WORKSPACE
) -> None:
    """Rename a column. Each source keeps its own name for it."""
    with opened(workspace) as ws:
        ws.rename_column(name, column, new_name)
    say(f"{column} is now called {new_name}.")


@commands.command()
def hide(
    name: Name,
    column: str,
    undo: Annotated[bool, typer.Option("--undo", help="Bring the column back.")] = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Leave a column out of searches and exports. Its cells stay stored."""
    with opened(workspace) as ws:
        ws.hide_column(name, column, hidden=not undo)
    say(f"{column} is back." if undo else f"{column} is hidden; --undo brings it back.")


@commands.command("type")
def set_type(
    name: Name,
    column: str,
    written: Literal[
        "dmy",
        "mdy",
        "ymd",
        "my",
        "past",
        "future",
        "decimal-point",
        "decimal-comma",
        "number",
        "date",
        "text",
        "auto",
    ],
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Say how a column is written, where its cells do not show it."""
    with opened(workspace) as ws:
        report = ws.set_column_type(name, column, written)
    say(f"The type of {column} is {_kind(report)}.")
    _show_doubt(name, report)


def _show_doubt(name: str, column: ColumnReport) -> None:
    if column.doubt:
        show(f"\nIn {column.name}, {column.doubt}. To settle it:")
        show(
            f"  gleanery columns type {shlex.join([name, column.name])} {'|'.join(column.choices)}"
        )


def _kind(column: ColumnReport) -> str:
    return f"{column.kind} ({column.unit})" if column.unit else column.kind


def _row(column: ColumnReport) -> list[object]:
    called = ", ".join(dict.fromkeys(column.fields.values()))
    return [column.name, "hidden" if column.hidden else _kind(column), len(column.fields), called]
