"""`gleanery serve`."""

from __future__ import annotations

import signal
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from gleanery.cli.options import DEFAULT_WORKSPACE, WorkspaceOption
from gleanery.cli.output import say, show

app = typer.Typer()

PortOption = Annotated[
    int | None, typer.Option(min=0, max=65535, help="Default: 8765, or any free port.")
]


@app.command()
def serve(
    port: PortOption = None,
    host: Annotated[str, typer.Option(help="The IP address to listen on.")] = "127.0.0.1",
    public_name: Annotated[
        list[str] | None, typer.Option(help="A host name by which others reach it. Repeat it.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A private host that others may crawl. Repeat it.")
    ] = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Open the workspace in a browser, and serve its JSON API."""
    open_in_browser(
        workspace,
        host=host,
        port=port,
        public_names=public_name or (),
        private_hosts=allow_host or (),
    )


def open_in_browser(folder: Path, **options: Any) -> None:
    from gleanery.web import app
    from gleanery.workspace import Workspace

    def ready(url: str) -> None:
        show(url)
        say("Open that URL in a browser; whoever has it has the workspace. Ctrl-C stops.")
        if sys.stdout.isatty():
            typer.launch(url)

    # uvicorn passes a SIGTERM on when it has stopped, and runs must still be ended in order.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with Workspace(folder) as ws:
        app.serve(ws, ready, **options)
