"""`gleanery patents`: choose families, read them, fetch their US text and count them."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import replace

from gleanery.cli.options import (
    DEFAULT_WORKSPACE,
    ClusterOption,
    JsonOption,
    ProcessesOption,
    SchedulerOption,
    WorkspaceOption,
    opened,
)
from gleanery.cli.output import counted, say, show, show_json, show_table
from gleanery.cli.patent_filter import with_patent_filter
from gleanery.crawl.options import Placement
from gleanery.messages import render
from gleanery.patents.analysis.results import named
from gleanery.patents.options import DELAY, FETCHED, NOT_FETCHED, PatentFilter

if TYPE_CHECKING:
    from gleanery.patents.analysis.results import Statistics
    from gleanery.patents.fetch_job import FetchReport
    from gleanery.patents.fetch_plan import FetchPlan
    from gleanery.patents.queries import Patent, PatentList

app = typer.Typer()
patents = typer.Typer(no_args_is_help=True)
app.add_typer(patents, name="patents", help="Choose, read, fetch and count patents.")

Numbers = Annotated[
    list[str] | None, typer.Argument(metavar="NUMBER", help="Patent or accession numbers.")
]
_TOP = 10
_LISTED = 20
_ON_SCREEN = (
    "years",
    "countries",
    "origins",
    "kinds",
    "assignees",
    "ipc",
    "ipc_groups",
    "most_cited",
    "most_cited_families",
    "main_path",
)


def _with_numbers(where: PatentFilter, numbers: list[str] | None) -> PatentFilter:
    return replace(where, numbers=[*where.numbers, *(numbers or ())])


def _few(items: list[str], most: int) -> str:
    return "; ".join(items[:most]) + (f" +{len(items) - most}" if len(items) > most else "")


def _say_notes(found: PatentList | Statistics) -> None:
    if found.in_no_family:
        say(f"Left out, as no family has them: {_few(found.in_no_family, _LISTED)}")
    for note in found.notes:
        say(note)


@patents.command("list")
@with_patent_filter
def list_families(
    where: PatentFilter,
    word: Annotated[
        list[str] | None, typer.Argument(metavar="WORD", help="The same as --words.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="How many to show: 50, or all with --json or 0."),
    ] = None,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """List the patent families that match."""
    where = replace(where, words=" ".join([where.words, *(word or ())]).strip())
    with opened(workspace) as opened_workspace:
        found = opened_workspace.patents(
            where, limit=(50 if limit is None and not as_json else limit) or None
        )
    _say_notes(found)
    if as_json:
        return show_json(found)
    if found.families:
        rows = (
            (
                f.accession,
                f.year,
                _few(f.patent_numbers, 1),
                _few(f.assignees, 1),
                shorten(f.title, 70, placeholder="…"),
                f.status,
            )
            for f in found.families
        )
        show_table(["accession", "year", "numbers", "assignee", "title", "US text"], rows)
    more = f"; {len(found.families)} shown (--limit 0 shows all)" * (
        found.total > len(found.families)
    )
    return say(f"{counted(found.total, 'family', 'families')}{more}.")


@patents.command("show")
def show_patent(
    number: Annotated[
        list[str],
        typer.Argument(metavar="NUMBER", help="In any usual spelling, or an accession number."),
    ],
    description: Annotated[
        bool, typer.Option("--description", help="Show the description too.")
    ] = False,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Show a patent: its claims, its family, and its citations in both directions."""
    with opened(workspace) as opened_workspace:
        patent = opened_workspace.patent(" ".join(number))
    if as_json:
        show_json(patent)
    else:
        show("\n".join(_described(patent, description)))


def _described(patent: Patent, with_description: bool) -> Iterator[str]:
    yield f"{patent.number} {patent.kind}".strip() + f": {patent.title}"
    facts = [
        ("Published", patent.date),
        ("Filed", patent.filed),
        ("Inventors", "; ".join(patent.inventors)),
        ("Assignees", "; ".join(patent.assignees)),
        (
            "Classes",
            "; ".join(dict.fromkeys(c.code for c in patent.classifications if c.scheme != "USPC")),
        ),
        *(("Family", f"{f.accession}: {'; '.join(f.patent_numbers)}") for f in patent.families),
        ("Read from", patent.source),
        ("US text", f"{patent.status}. {patent.note}" if patent.note else patent.status),
        *(
            ("Cited by", f"{by.count:,} ({by.source}, {by.as_of}) {_few(by.numbers, 5)}".strip())
            for by in patent.cited_by
        ),
    ]
    yield from (f"  {name:<10} {value}" for name, value in facts if value)
    sections = {
        "Abstract": patent.abstract,
        f"Claims ({len(patent.claims)})": "\n\n".join(
            c.text.replace("\n", "\n    ") for c in patent.claims
        ),
        "Description": patent.description if with_description else "",
        f"Cited patents ({len(patent.patent_citations)})": "\n".join(
            f"{c.number:<20} {c.date:<10} {c.name}".rstrip() for c in patent.patent_citations
        ),
        f"Cited literature ({len(patent.literature_citations)})": "\n".join(
            f"- {r.text}" for r in patent.literature_citations
        ),
    }
    for family in patent.families:
        if family.abstract != patent.abstract:
            sections[f"Abstract of the family {family.accession}"] = family.abstract
        listed = {cited.key for cited in patent.patent_citations}
        others = [row for row in family.tables["cited_patents"] if row["key"] not in listed]
        sections[f"Other patents that the family {family.accession} cites"] = "\n".join(
            f"{row['number']:<20} by {row['citing']:<20} {row['assignees']}".rstrip()
            for row in others
        )
        cited = {reference.text for reference in patent.literature_citations}
        sections[f"Other literature that the family {family.accession} cites"] = "\n".join(
            f"- {text}" for text in dict.fromkeys(family.cited_literature) if text not in cited
        )
    yield from (f"\n{heading}\n{text}" for heading, text in sections.items() if text)


@patents.command()
@with_patent_filter
def fetch(
    where: PatentFilter,
    numbers: Numbers = None,
    depth: Annotated[
        int, typer.Option(min=0, metavar="N", help="Follow cited US patents N steps.")
    ] = 0,
    again: Annotated[
        bool, typer.Option("--again", help="Also ask for what was not found before.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only say how long it would take.")
    ] = False,
    delay: Annotated[
        float, typer.Option(metavar="SECONDS", help="For each document, on each key.")
    ] = DELAY,
    cluster: ClusterOption = False,
    scheduler: SchedulerOption = None,
    processes: ProcessesOption = None,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Get US members' claims and citations from the USPTO, with the key in USPTO_API_KEY."""
    where = _with_numbers(where, numbers)
    with opened(workspace, create=bool(where.numbers)) as opened_workspace:
        plan = opened_workspace.plan_patent_fetch(where, depth=depth, again=again, delay=delay)
        say(_expectation(plan, depth))
        if dry_run:
            return show_json(plan) if as_json else None
        report = opened_workspace.fetch_patents(
            where,
            depth=depth,
            again=again,
            delay=delay,
            placement=Placement(cluster, scheduler, processes),
        )
    (show_json if as_json else _show_fetched)(report)
    raise typer.Exit(0 if report.run.ok else 1)


def _expectation(plan: FetchPlan, depth: int) -> str:
    minutes, seconds = divmod(round(plan.seconds), 60)
    hours, minutes = divmod(minutes, 60)
    time = (
        f"{hours} h {minutes} min"
        if hours
        else f"{minutes} min {seconds} s"
        if minutes
        else f"{seconds} s"
    )
    text = f"{counted(plan.numbers, 'US number')}: {plan.held:,} held, {plan.to_fetch:,} to fetch."
    if plan.to_fetch:
        text += f" Expected time: {time} or more with one key."
    if plan.to_fetch and depth:
        text += " Cited patents add to that as they are found, often dozens for each grant."
    return text


def _show_fetched(report: FetchReport) -> None:
    noted = [n for n in report.numbers if n.note or n.status not in (FETCHED, NOT_FETCHED)]
    for number in sorted(noted, key=lambda number: number.status)[:_LISTED]:
        show(f"{number.number}: {number.status}. {number.note}")
    if len(noted) > _LISTED:
        show(f"… and {len(noted) - _LISTED:,} more; --json lists every number.")
    if without := report.families_without_us_member:
        show(f"No US member in {counted(len(without), 'family', 'families')}: {_few(without, 10)}")
    show(
        ", ".join(f"{count:,} {status}" for status, count in report.counts.items())
        or "Nothing to fetch"
    )
    if not report.run.ok:
        say("Run the same command again to go on. Nothing held is fetched twice.")


@patents.command()
@with_patent_filter
def stats(
    where: PatentFilter,
    numbers: Numbers = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="PATH",
            help="An .html file for the report, or a folder for the tables and networks too.",
        ),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Rows in a ranking: 10 on screen, all in files."),
    ] = None,
    table: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Print this table, such as inventors.")
    ] = None,
    by_name: Annotated[
        bool, typer.Option("--by-name", help="Count each name of a company group by itself.")
    ] = False,
    individuals: Annotated[
        bool, typer.Option("--individuals", help="Count people among the assignees.")
    ] = False,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Count families by year, country, assignee and class, and build their networks."""
    with opened(workspace) as opened_workspace:
        found = opened_workspace.patent_stats(
            _with_numbers(where, numbers), top=top, by_name=by_name, individuals=individuals
        )
        written = opened_workspace.write_patent_stats(found, output) if output else []
    _say_notes(found)
    if as_json:
        show_json(found)
    else:
        show(counted(found.families, "family", "families"))
        for name in table or _ON_SCREEN:
            one = named(found.tables, name)
            rows = one.rows[: top or _TOP] if one.is_ranking else one.rows
            if rows or table:
                show(f"\n{one.title}" + f"\n{render(one.note, 'cli')}" * bool(table))
                cells = ([shorten(str(cell), 60, placeholder="…") for cell in row] for row in rows)
                show_table(one.header, cells)
    if written:
        say(
            f"Wrote {written[0]}" + f" and {len(written) - 1} more files" * (len(written) > 1) + "."
        )
    elif not (as_json or table):
        others = ", ".join(name for name in found.tables if name not in _ON_SCREEN)
        say(f"\nAlso, with --table NAME: {others}")
        say("For a report with charts, and the networks, add: -o FOLDER")
