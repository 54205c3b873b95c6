"""`gleanery facts`: a record's standard facts, and where each is stated."""

from __future__ import annotations

from typing import Annotated

import typer

from gleanery.cli.options import DEFAULT_WORKSPACE, JsonOption, WorkspaceOption, opened
from gleanery.cli.output import say, show, show_json, show_table
from gleanery.messages import Message

app = typer.Typer()

_SHOWN_CHARACTERS = 100


@app.command()
def facts(
    record: Annotated[int, typer.Argument(metavar="ID", help="A record's id, as in exports.")],
    as_json: JsonOption = False,
    folder: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Show a record's standard facts with their passages, and the records related to it."""
    with opened(folder) as workspace:
        found = workspace.facts(record)
    if as_json:
        return show_json(found)
    if not found.facts:
        return say(Message("facts.none", record=record))
    rows = [(fact.name, fact.value, fact.found_in, fact.passage) for fact in found.facts]
    show_table(["Fact", "Value", "Found in", "Passage"], rows)
    for other in found.related:
        cells = " | ".join(filter(None, other.fields.values()))
        show(f"Related: {other.id}  {' '.join(cells.split())[:_SHOWN_CHARACTERS]}")
    return None
