"""`gleanery extract`: URLs or saved pages in, records out."""

from __future__ import annotations

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gleanery.cli.crawl import crawl_flag
from gleanery.cli.options import DEFAULT_WORKSPACE, WorkspaceOption
from gleanery.cli.output import counted, say, show, show_table
from gleanery.messages import Message

if TYPE_CHECKING:
    from gleanery.crawl.preview import Preview

app = typer.Typer()

_SURE = 0.6


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"


@app.command()
def extract(
    sources: Annotated[
        list[str] | None, typer.Argument(metavar="SOURCE...", help="URLs or saved pages.")
    ] = None,
    rule: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Read with this rule, and learn none.")
    ] = None,
    save_rule: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the rule to this TOML file.")
    ] = None,
    base_url: Annotated[
        str, typer.Option(metavar="URL", help="The URL that a saved page came from.")
    ] = "",
    output: Annotated[Format, typer.Option("--format", help="How to print.")] = Format.TABLE,
    choice: Annotated[
        int, typer.Option("--list", min=1, metavar="N", help="Take the page's Nth likeliest list.")
    ] = 1,
    example: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Add or correct the column that shows this value."),
    ] = None,
    render: Annotated[
        bool | None, typer.Option("--render/--no-render", help="Always, or never, use a browser.")
    ] = None,
    header: Annotated[
        list[str] | None, typer.Option(metavar="'NAME: VALUE'", help="Send this header.")
    ] = None,
    cookies: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Send the cookies of a cookies.txt file.")
    ] = None,
    curl: Annotated[Path | None, crawl_flag("curl")] = None,
    data: Annotated[str | None, crawl_flag("data")] = None,
    form: Annotated[list[str] | None, crawl_flag("form")] = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Print the records of list pages. Nothing is stored."""
    from gleanery.rules import toml
    from gleanery.workspace import Workspace

    previews = []
    for preview in Workspace.preview(
        sources or (),
        rule=toml.load(rule) if rule else None,
        base_url=base_url,
        choice=choice,
        examples=example or (),
        headers=header or (),
        cookies=cookies,
        render=render,
        curl=curl,
        data=data,
        form=form or (),
        workspace=workspace,
    ):
        previews.append(preview)
        _print(preview.records, output)
        _describe(preview)
    if output is Format.CSV:
        _print_csv([record for preview in previews for record in preview.records])
    used = [preview.rule for preview in previews if preview.rule]
    if save_rule and used:
        # A later page may have extended the first one's rule.
        first = used[0]
        ours = [
            each
            for each in used
            if each.records.startswith(first.records)
            and each.names[: len(first.names)] == first.names
        ]
        toml.save(ours[-1], save_rule)
        others = "; the other pages need their own" if len(ours) < len(used) else ""
        say(f"Saved the rule to {save_rule}{others}.")
    if any(preview.problem for preview in previews):
        raise typer.Exit(1)


def _print(records: list[dict[str, str]], output: Format) -> None:
    from msgspec import json

    if records and output is Format.TABLE:
        show_table(list(records[0]), (list(record.values()) for record in records))
    elif records and output is Format.JSONL:
        show(json.Encoder().encode_lines(records).decode().rstrip("\n"))


def _print_csv(records: list[dict[str, str]]) -> None:
    from gleanery.export.csv import write_csv

    if names := list(dict.fromkeys(name for record in records for name in record)):
        rows = ([record.get(name, "") for name in names] for record in records)
        write_csv(sys.stdout.buffer, names, rows)
        sys.stdout.buffer.flush()


def _describe(preview: Preview) -> None:
    is_named = isinstance(preview.problem, Message) and preview.problem.code == "crawl.at_url"
    say(
        preview.problem if is_named else f"{preview.source}: {preview.problem or _summary(preview)}"
    )
    for note in preview.notes:
        say(note)
    for other in preview.runners_up[:2]:
        sample = " | ".join(filter(None, other.first.values()))
        say(f"  --list {other.choice} gives {counted(other.count, 'record')}: {sample[:60]}")


def _summary(preview: Preview) -> str:
    summary = counted(len(preview.records), "record")
    if preview.total and preview.total >= len(preview.records):
        summary += f" (the site says {preview.total:,} in all)"
    if preview.rule and preview.rule.confidence < _SURE:
        summary += f", confidence only {preview.rule.confidence:.0%}"
    names = preview.records[0] if preview.records else ()
    if empty := [name for name in names if not any(each[name] for each in preview.records)]:
        summary += f". The rule finds nothing for: {', '.join(empty)}"
    return summary + (f". Next page: {preview.next_url}" if preview.next_url else ".")
