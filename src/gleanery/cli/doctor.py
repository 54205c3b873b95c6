"""`gleanery doctor`."""

from __future__ import annotations

import typer

from gleanery.cli.options import DEFAULT_WORKSPACE, JsonOption, WorkspaceOption
from gleanery.cli.output import show, show_json

app = typer.Typer()


@app.command()
def doctor(as_json: JsonOption = False, workspace: WorkspaceOption = DEFAULT_WORKSPACE) -> None:
    """Check the browser, the extras, SQLite and the workspace, and say how to mend each."""
    from gleanery.doctor import check_up

    findings = list(check_up(workspace.expanduser().absolute()))
    if as_json:
        show_json(findings)
    else:
        width = max(len(found.subject) for found in findings)
        for found in findings:
            show(f"{found.state:<5}  {found.subject:<{width}}  {found.message}")
    if any(found.state == "fault" for found in findings):
        raise typer.Exit(1)
