"""`gleanery duplicates`: list, split and join groups, and review look-alikes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from gleanery.cli.options import (
    DEFAULT_WORKSPACE,
    JsonOption,
    WorkspaceOption,
    listed_items,
    opened,
    record_ids,
)
from gleanery.cli.output import counted, say, show, show_json
from gleanery.errors import UsageError
from gleanery.strings import collapse_spaces

if TYPE_CHECKING:
    from gleanery.store.records import Record
    from gleanery.workspace import Workspace

app = typer.Typer()

_SHOWN_RECORDS = 10
_SHOWN_CHARACTERS = 60


@app.command()
def duplicates(
    name: Annotated[
        str | None, typer.Argument(help="A collection; not needed when there is only one.")
    ] = None,
    similar: Annotated[
        bool, typer.Option("--similar", help="Propose look-alikes, with a score. Joins nothing.")
    ] = False,
    of: Annotated[int | None, typer.Option(metavar="ID", help="Show one record's group.")] = None,
    split: Annotated[
        list[str] | None, typer.Option(metavar="ID,...", help="Take records out of their groups.")
    ] = None,
    join: Annotated[
        list[str] | None, typer.Option(metavar="ID,ID,...", help="Make one group of records.")
    ] = None,
    apart: Annotated[
        list[str] | None,
        typer.Option(metavar="ID,...", help="With --join: never propose these with that group."),
    ] = None,
    dismiss: Annotated[
        list[str] | None,
        typer.Option(metavar="ID,ID,...", help="Never propose these as look-alikes again."),
    ] = None,
    reset: Annotated[
        list[str] | None,
        typer.Option(metavar="ID,...", help="Forget what you decided about records."),
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME,...", help="From now on, only these columns count."),
    ] = None,
    auto_columns: Annotated[bool, typer.Option("--auto-columns", help="Undo --columns.")] = False,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="Show N; 0 shows all.")] = 20,
    as_json: JsonOption = False,
    folder: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """List the groups of records that say the same thing, and correct them. None is deleted."""
    if columns and auto_columns:
        raise UsageError("cli.columns_twice")
    if apart and not join:
        raise UsageError("cli.apart_alone")
    splits, joins, resets, dismissed = (
        record_ids(split),
        record_ids(join),
        record_ids(reset),
        record_ids(dismiss),
    )
    with opened(folder) as workspace:
        if columns or auto_columns:
            workspace.group_by(name or _only_collection(workspace), listed_items(columns))
        if resets:
            workspace.regroup(resets)
        if splits:
            workspace.split_duplicates(splits)
        if joins:
            workspace.join_duplicates(joins, apart=record_ids(apart))
        if dismissed:
            workspace.dismiss_look_alikes(dismissed)
            say(f"{counted(len(set(dismissed)), 'record')} will not be proposed together again.")
        if concerned := [*resets, *splits, *joins, *([] if of is None else [of])]:
            _show_groups_of(workspace, concerned, as_json)
        elif similar:
            _show_look_alikes(workspace, name or _only_collection(workspace), limit, as_json)
        elif not dismissed:
            _show_groups(workspace, name or _only_collection(workspace), limit, as_json)


def _show_groups_of(workspace: Workspace, ids: list[int], as_json: bool) -> None:
    groups = {group.records[0].id: group for group in map(workspace.group_of, ids)}.values()
    if as_json:
        return show_json({"groups": list(groups)})
    for group in groups:
        _show_records(group.reason, group.records, len(group.records))
    return None


def _show_groups(workspace: Workspace, name: str, limit: int, as_json: bool) -> None:
    found = workspace.duplicates(name, limit=limit or None)
    if as_json:
        show_json(found)
    else:
        for group in found.groups:
            _show_records(group.reason, group.records, _SHOWN_RECORDS)
    summary = f"{name}: {counted(found.total, 'group')}, folding {counted(found.folded, 'record')}."
    say(summary + _more(len(found.groups), found.total))
    if found.columns:
        say(f"Only these columns count: {', '.join(found.columns)}.")
    if found.lag:
        say(f"Another process has yet to group about {counted(found.lag, 'record')}.")


def _show_look_alikes(workspace: Workspace, name: str, limit: int, as_json: bool) -> None:
    found = workspace.look_alikes(name, limit=limit or None)
    if as_json:
        show_json(found)
    else:
        for proposal in found.proposals:
            _show_records(f"score {proposal.score:.2f}", proposal.records, _SHOWN_RECORDS)
    sets = counted(found.total, "set")
    say(f"{name}: {sets} of look-alikes.{_more(len(found.proposals), found.total)}")
    if found.left_out:
        say(
            f"The newest {found.compared:,} records were compared, and {found.left_out:,} were not."
        )
    if found.proposals:
        ids = ",".join(str(record.id) for record in found.proposals[0].records[:_SHOWN_RECORDS])
        say(f"Nothing was joined. To accept the first: gleanery duplicates --join {ids}")
        say(f"To refuse it: gleanery duplicates --dismiss {ids}")


def _show_records(heading: str, records: list[Record], most: int) -> None:
    show(f"{counted(len(records), 'record')}: {heading}")
    width = max(len(str(record.id)) for record in records)
    for record in records[:most]:
        cells = " | ".join(_shortened(cell) for cell in record.fields.values() if cell)
        gone = ", gone" if record.gone_at else ""
        show(f"  {record.id:>{width}}  {cells}  ({record.source}{gone})")
    if len(records) > most:
        show(f"  and {len(records) - most:,} more: gleanery duplicates --of {records[0].id}")
    show("")


def _shortened(cell: str) -> str:
    text = collapse_spaces(cell)
    return text if len(text) <= _SHOWN_CHARACTERS else text[: _SHOWN_CHARACTERS - 1] + "…"


def _more(shown: int, total: int) -> str:
    return f" Showing {shown:,}; --limit 0 shows all." if shown < total else ""


def _only_collection(workspace: Workspace) -> str:
    names = [found.name for found in workspace.collections() if found.groupable]
    if len(names) != 1:
        code = "cli.name_a_collection" if names else "cli.no_collection_yet"
        raise UsageError(code, known=names)
    return names[0]
