"""The options that commands share, and the workspace that they name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gleanery.cli.output import progress_line
from gleanery.errors import UsageError

if TYPE_CHECKING:
    from gleanery.workspace import Workspace

DEFAULT_WORKSPACE = Path("gleanery-data")

WorkspaceOption = Annotated[
    Path,
    typer.Option(
        "--workspace", "-w", envvar="GLEANERY_WORKSPACE", help="The folder that holds the data."
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ClusterOption = Annotated[
    bool, typer.Option("--cluster", help="Hand the work to the nodes of `gleanery cluster init`.")
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Hand the work to an existing Dask cluster.")
]
ProcessesOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Work in N processes on this machine.")
]


@contextmanager
def opened(folder: Path, *, create: bool = False) -> Iterator[Workspace]:
    """Open a workspace whose long jobs show their progress. Commands that fill it `create`."""
    from gleanery.workspace import Workspace

    try:
        with Workspace(folder, create=create, progress=progress_line.show) as workspace:
            yield workspace
    finally:
        progress_line.clear()


def listed_items(options: list[str] | None) -> list[str]:
    """Return the items of an option that may be repeated, and may hold several between commas."""
    items = (item.strip() for option in options or () for item in re.split("[,，]", option))
    return [item for item in items if item]


def record_ids(options: list[str] | None) -> list[int]:
    items = listed_items(options)
    if not all(item.isdecimal() and len(item) < 19 for item in items):
        raise UsageError("cli.not_ids", given=options)
    return list(map(int, items))
