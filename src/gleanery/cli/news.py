"""`gleanery news`."""

from __future__ import annotations

from typing import Annotated

import typer

from gleanery.cli.options import DEFAULT_WORKSPACE, JsonOption, WorkspaceOption, opened
from gleanery.cli.output import say, show, show_json

app = typer.Typer()


@app.command()
def news(
    name: Annotated[str | None, typer.Argument(help="Default: every collection.")] = None,
    user: Annotated[str, typer.Option(metavar="NAME", help="Whose place to go by.")] = "",
    limit: Annotated[int, typer.Option(min=0, help="Records of each kind.")] = 20,
    seen: Annotated[bool, typer.Option("--seen", help="Then mark it all as seen.")] = False,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Show what is new, changed, missing or gone since it was last marked as seen."""
    from gleanery.crawl.digest import news_lines

    with opened(workspace) as ws:
        names = [name] if name else [one.name for one in ws.collections()]
        found = [one for each in names if (one := ws.news(each, user, limit=limit)).counts]
        if as_json:
            show_json(found)
        elif not found:
            say("Nothing has happened since then.")
        for line in () if as_json else (line for one in found for line in news_lines(one)):
            show(line)
        if seen:
            ws.mark_news_seen({one.collection: one.until for one in found}, user)
