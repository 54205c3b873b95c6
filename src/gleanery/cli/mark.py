"""`gleanery mark`."""

from __future__ import annotations

from collections import Counter
from typing import Annotated

import typer

from gleanery.cli.options import DEFAULT_WORKSPACE, WorkspaceOption, opened, record_ids
from gleanery.cli.output import counted, say
from gleanery.errors import UsageError

app = typer.Typer()


@app.command()
def mark(
    relevant: Annotated[
        list[str] | None, typer.Option(metavar="ID,...", help="Pages that are on topic.")
    ] = None,
    irrelevant: Annotated[
        list[str] | None, typer.Option(metavar="ID,...", help="Pages that are not.")
    ] = None,
    clear: Annotated[
        list[str] | None, typer.Option(metavar="ID,...", help="Take pages' marks away.")
    ] = None,
    folder: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Mark a topic crawl's pages as relevant or not. Its next run learns from them."""
    marks = {True: record_ids(relevant), False: record_ids(irrelevant), None: record_ids(clear)}
    named = Counter(record for ids in marks.values() for record in set(ids))
    if not named:
        raise UsageError("cli.mark_nothing")
    if twice := [record for record, count in named.items() if count > 1]:
        raise UsageError("topic.marked_twice", record=twice[0])
    with opened(folder) as workspace:
        for verdict, ids in marks.items():
            workspace.mark_pages(ids, verdict)
    say(f"Changed the marks of {counted(len(named), 'page')}. Run the crawl again to go on.")
