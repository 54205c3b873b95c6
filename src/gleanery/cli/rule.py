"""`gleanery rule`: show, edit and revert a collection's rule."""

from __future__ import annotations

import os
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from gleanery.cli.options import DEFAULT_WORKSPACE, JsonOption, WorkspaceOption, opened
from gleanery.cli.output import say, show, show_json, show_table, when
from gleanery.errors import GleaneryError, NotFoundError
from gleanery.messages import Message

if TYPE_CHECKING:
    from gleanery.rules.proposal import Proposal
    from gleanery.rules.rule import RuleVersion
    from gleanery.workspace import Workspace


class ShowByDefault(TyperGroup):
    """Reads `gleanery rule loads` as `gleanery rule show loads`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and args[0] not in (*self.commands, "-h", "--help"):
            args = ["show", *args]
        return super().parse_args(ctx, args)


app = typer.Typer()
commands = typer.Typer(cls=ShowByDefault, no_args_is_help=True)
app.add_typer(commands, name="rule", help="Show, correct or revert the rule that reads a site.")

Name = Annotated[str, typer.Argument(help="The collection.")]
Source = Annotated[
    str | None,
    typer.Option(metavar="URL", help="The rule of the source whose URL holds this text."),
]
Yes = Annotated[bool, typer.Option("--yes", help="Save without asking, even if a column empties.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what it would do, and save nothing.")]

_SHOWN = 5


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
    yes: Yes = False,
    dry_run: DryRun = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Change a rule in your editor, or replace it with a file."""
    from gleanery.rules import toml

    with opened(workspace) as ws:
        draft = file or _edited(ws, ws.rule_versions(name, source=source)[-1].toml)
        proposal = ws.propose_rule(name, toml.dumps(toml.load(draft)), source=source)
        try:
            _offer(ws, name, proposal, source, yes, dry_run)
        except (GleaneryError, typer.Abort):
            if not file:
                say(f"Your edit is kept in {draft}.")
            raise
    # A draft that was refused stays, and the error names it, so that the edit is not lost.
    if not file:
        draft.unlink()


@commands.command()
def example(
    name: Name,
    column: Annotated[str, typer.Argument(help="The column to add or correct.")],
    values: Annotated[
        list[str],
        typer.Argument(metavar="VALUE...", help="What a record shows. A second settles a doubt."),
    ],
    url: Annotated[str, typer.Option("--url", metavar="URL", help="The page that shows it.")] = "",
    source: Source = None,
    yes: Yes = False,
    dry_run: DryRun = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Add or correct a column by a value that the list, or a record's own page, shows."""
    with opened(workspace) as ws:
        proposal = ws.propose_rule(name, examples={column: values}, url=url, source=source)
        _offer(ws, name, proposal, source, yes, dry_run)


@commands.command()
def lift(
    name: Name,
    field: Annotated[str, typer.Argument(help="A field in the column that gathers rare ones.")],
    source: Source = None,
    yes: Yes = False,
    dry_run: DryRun = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Give a gathered field a column of its own."""
    with opened(workspace) as ws:
        _offer(ws, name, ws.propose_rule(name, lift=field, source=source), source, yes, dry_run)


@commands.command()
def relearn(
    name: Name,
    source: Source = None,
    yes: Yes = False,
    dry_run: DryRun = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Learn each list afresh and offer its table. Records keep their ids and history."""
    with opened(workspace) as ws:
        for url in [each.sources[0] for each in ws.rules(name, source=source)]:
            say(url)
            _offer(ws, name, ws.propose_rule(name, relearn=True, source=url), url, yes, dry_run)


def _offer(
    ws: Workspace, name: str, proposal: Proposal, source: str | None, yes: bool, dry_run: bool
) -> None:
    """Show what an edit does, and save it. A person at a terminal is asked first."""
    from gleanery.rules import toml

    if toml.dumps(proposal.rule) == ws.rule_versions(name, source=source)[-1].toml:
        say("The rule is unchanged.")
        return
    if records := proposal.records[:_SHOWN]:
        show_table(list(records[0]), (list(record.values()) for record in records))
    is_asked = not yes and sys.stdin is not None and sys.stdin.isatty()
    for line in (
        *proposal.effects,
        *proposal.doubts,
        *proposal.warnings * (is_asked or yes or dry_run),
    ):
        say(line)
    if dry_run:
        return
    if is_asked:
        typer.confirm("Save it?", default=not proposal.warnings, abort=True, err=True)
    _tell(ws.set_rule(name, proposal, source=source, force=yes or is_asked))


def _tell(made: RuleVersion) -> None:
    code = "edits.saved_so_far" if made.is_waiting else "edits.saved"
    say(Message(code, note=made.note, version=made.version, corrected=made.corrected))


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
    _tell(made)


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
    """Hide a column. It is still read, so records keep their identity and their links."""
    with opened(workspace) as ws:
        ws.drop_rule_column(name, column)
    say(f"Dropped {column}.")
