"""`gleanery rule`: show, edit and revert a collection's rule."""

from __future__ import annotations

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from gleanery.cli.options import DEFAULT_WORKSPACE, JsonOption, WorkspaceOption, opened
from gleanery.cli.output import say, show, show_json, show_table, when
from gleanery.errors import GleaneryError, NotFoundError

if TYPE_CHECKING:
    from gleanery.workspace import Workspace


class ShowByDefault(TyperGroup):
    """Reads `gleanery rule loads` as `gleanery rule show loads`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and args[0] not in (*self.commands, "-h", "--help"):
            args = ["show", *args]
        return super().parse_args(ctx, args)


app = typer.Typer()
commands = typer.Typer(cls=ShowByDefault, no_args_is_help=True)
app.add_typer(commands, name="rule", help="Show, edit or revert the rule that reads a site.")

Name = Annotated[str, typer.Argument(help="The collection.")]
Source = Annotated[
    str | None,
    typer.Option(metavar="URL", help="Only the source whose URL holds this text."),
]


@commands.command("show")
def show_rule(
    name: Name,
    version: Annotated[int | None, typer.Option(min=1, help="An earlier version.")] = None,
    source: Source = None,
    json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Print a rule as TOML."""
    with opened(workspace) as ws:
        if version:
            found = ws.rule_versions(name, source=source)[version - 1 : version]
        else:
            found = ws.rules(name, source=source)
    if not found:
        raise NotFoundError("cli.no_version", version=version, name=name)
    if json:
        show_json(found)
        return
    for each in found:
        show(f"# Version {each.version}, for {', '.join(each.sources)}\n{each.toml}")


@commands.command()
def edit(
    name: Name,
    file: Annotated[
        Path | None, typer.Argument(help="Take the rule from this file, and open no editor.")
    ] = None,
    source: Source = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Change a rule in your editor, or replace it with a file."""
    from gleanery.rules import toml

    with opened(workspace) as ws:
        before = ws.rule_versions(name, source=source)[-1]
        draft = file or _edited(ws, before.toml)
        after = ws.set_rule(name, toml.dumps(toml.load(draft)), source=source)
    # A draft that was refused stays, and the error names it, so that the edit is not lost.
    if not file:
        draft.unlink()
    if after.version == before.version:
        say("The rule is unchanged.")
    else:
        say(f"Saved version {after.version}. To read the site with it: gleanery refresh {name}")


def _edited(ws: Workspace, text: str) -> Path:
    import subprocess

    draft = ws.path / f"rule-{os.getpid()}.toml"
    draft.write_text(text, encoding="utf-8")
    on_windows = os.name == "nt"
    editor = (
        os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if on_windows else "vi")
    )
    try:
        subprocess.run([*shlex.split(editor, posix=not on_windows), draft], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        draft.unlink()
        raise GleaneryError("cli.editor_failed", editor=editor) from error
    return draft


@commands.command()
def versions(
    name: Name,
    source: Source = None,
    json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """List the versions of a rule, and why each was made."""
    with opened(workspace) as ws:
        found = ws.rule_versions(name, source=source)
    if json:
        show_json(found)
    else:
        rows = ((each.version, when(each.made_at), each.note) for each in found)
        show_table(("version", "made", "note"), rows)


@commands.command()
def revert(
    name: Name,
    version: Annotated[int | None, typer.Argument(help="By default, the one before.")] = None,
    source: Source = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Go back to an earlier version of a rule."""
    with opened(workspace) as ws:
        made = ws.revert_rule(name, version, source=source)
    say(f"{made.note}, as version {made.version}.")


@commands.command()
def rename(
    name: Name, column: str, new_name: str, workspace: WorkspaceOption = DEFAULT_WORKSPACE
) -> None:
    """Rename a column. Records keep their values and their identity."""
    with opened(workspace) as ws:
        ws.rename_rule_column(name, column, new_name)
    say(f"Renamed {column} to {new_name}.")


@commands.command()
def drop(name: Name, column: str, workspace: WorkspaceOption = DEFAULT_WORKSPACE) -> None:
    """Stop reading and showing a column. Its stored values are kept."""
    with opened(workspace) as ws:
        ws.drop_rule_column(name, column)
    say(f"Dropped {column}.")
