"""`gleanery login`."""

from __future__ import annotations

import os
import sys
from threading import Event, Thread
from typing import Annotated

import typer

from gleanery.cli.options import DEFAULT_WORKSPACE, WorkspaceOption, opened
from gleanery.cli.output import say
from gleanery.messages import Message

app = typer.Typer()


@app.command()
def login(
    url: Annotated[str, typer.Argument(metavar="URL", help="The list, or the site's login page.")],
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Log in to a site in a browser window, and keep the session."""
    done = Event()

    def wait_for_enter() -> None:
        # Unbuffered, since a thread that holds the buffer's lock would stop Python's exit.
        if os.read(sys.stdin.fileno(), 1):
            done.set()

    with opened(workspace, create=True) as opened_workspace:
        say(Message("browser.log_in"))
        Thread(target=wait_for_enter, daemon=True).start()
        say(Message("browser.logged_in", site=opened_workspace.login(url, done=done)))
