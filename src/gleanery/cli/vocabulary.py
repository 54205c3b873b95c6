"""`gleanery vocabulary`: the terms that search, duplicates and topics treat as one."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from gleanery.cli.options import DEFAULT_WORKSPACE, JsonOption, WorkspaceOption, opened
from gleanery.cli.output import counted, say, show_json, show_table
from gleanery.errors import UsageError

app = typer.Typer()
commands = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(commands, name="vocabulary", help="List and edit the names that mean the same.")


@commands.command("list")
def list_terms(
    containing: Annotated[str, typer.Argument(help="Only terms with this in a name.")] = "",
    own: Annotated[bool, typer.Option("--own", help="Leave out the built-in terms.")] = False,
    as_json: JsonOption = False,
    folder: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Show your terms, then the built-in ones."""
    with opened(folder) as workspace:
        terms = workspace.vocabulary(containing, built_in=not own)
    if as_json:
        show_json(terms)
    elif terms:
        rows = (
            (
                term.name,
                ", ".join([*term.variants, *(f"({name})" for name in term.in_context)]),
                ", ".join(term.narrower),
                term.english,
                "built in" if term.built_in else "yours",
            )
            for term in terms
        )
        show_table(
            ("term", "variants (in brackets: only within their domain)", "narrower", "English", ""),
            rows,
        )
    say(f"{counted(len(terms), 'term')}.")


@commands.command()
def add(
    term: Annotated[str, typer.Argument(help="The standard name.")],
    variants: Annotated[list[str] | None, typer.Argument(help="Its other names.")] = None,
    narrower: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A kind of it, which a search for it finds."),
    ] = None,
    english: Annotated[str, typer.Option(metavar="NAME", help="Its English name.")] = "",
    filler: Annotated[
        bool, typer.Option("--filler", help="These say nothing: a repost may gain or lose them.")
    ] = False,
    folder: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Add a term, or more names to one."""
    if Path(term).suffix.lower() in (".csv", ".tsv", ".txt", ".xlsx"):
        raise UsageError("cli.term_is_a_file", term=term)
    with opened(folder, create=True) as workspace:
        added = workspace.add_term(
            term, variants or (), narrower=narrower or (), english=english, kind="filler" * filler
        )
    say(f"Saved {' = '.join(added.names())}.")


@commands.command("import")
def import_files(
    files: Annotated[list[Path], typer.Argument(help="CSV, TSV, XLSX or Solr synonyms files.")],
    as_json: JsonOption = False,
    folder: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Add the terms in some files. Importing one twice changes nothing."""
    reports = []
    with opened(folder, create=True) as workspace:
        for file in files:
            reports.append(read := workspace.import_terms(file))
            for remark in read.remarks:
                say(str(remark))
            added = counted(read.added, "term")
            say(f"{file}: {added} added, {read.changed:,} changed, {read.unchanged:,} unchanged.")
    if as_json:
        show_json(reports)
    if any(remark.failed for read in reports for remark in read.remarks):
        raise typer.Exit(1)


@commands.command()
def remove(
    names: Annotated[list[str] | None, typer.Argument(help="Terms, or single variants.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Remove all your terms.")] = False,
    folder: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Remove terms or variants that you added."""
    if bool(names) == everything:
        raise UsageError("cli.nothing_to_remove")
    with opened(folder) as workspace:
        if names:
            workspace.remove_terms(names)
            say(f"Removed {', '.join(names)}.")
        else:
            say(f"Removed {counted(workspace.clear_terms(), 'term')}.")
