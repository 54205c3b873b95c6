"""`gleanery demo`."""

from __future__ import annotations

import shlex
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from gleanery.cli.options import DEFAULT_WORKSPACE, WorkspaceOption, opened
from gleanery.cli.output import say, show, show_table
from gleanery.cli.serve import PortOption, open_in_browser

if TYPE_CHECKING:
    from gleanery.workspace import Workspace

app = typer.Typer()


@app.command()
def demo(
    serve: Annotated[bool, typer.Option("--serve", help="Then open it in a browser.")] = False,
    sites: Annotated[
        bool, typer.Option("--sites", help="Only serve the sites, for you to crawl.")
    ] = False,
    port: PortOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Crawl, search and export bundled sites, offline."""
    from gleanery.crawl.summary import summary
    from gleanery.demo import NAME, crawled

    if sites:
        _serve_sites(port or 0)
        return
    where = "" if workspace == DEFAULT_WORKSPACE else f" -w {shlex.quote(str(workspace))}"
    say("Crawling invented sites on this machine, with no selectors.")
    with opened(workspace, create=True) as ws, crawled(ws) as crawls:
        for urls, report in crawls:
            say(
                f"\n$ gleanery crawl {' '.join(urls)} --name {report.collection}\n{summary(report)}"
            )
            if not report.ok:
                raise typer.Exit(1)
        if serve:
            open_in_browser(workspace, port=port)
            return
        _search_and_export(ws)
    say(
        "\nTry next (in a clone, ./dev stands for gleanery):\n"
        f'  gleanery search "flatbed 上海"{where}\n'
        f"  gleanery duplicates {NAME}{where}\n"
        f"  gleanery serve{where}\n"
        f"  gleanery crawl URL-OF-YOUR-OWN-LIST{where}"
    )


def _serve_sites(port: int) -> None:
    from gleanery.demo.sites import serving

    with serving(port) as sites, suppress(KeyboardInterrupt):
        show("\n".join(sites.urls.values()))
        say("Press Enter to let a day pass on the boards. Ctrl-C stops.")
        for _ in sys.stdin:
            sites.next_day()
            say(f"Day {sites.day + 1}: three new loads, one new price and one load taken.")
        while True:  # In the background there is no input, and the sites must stay up.
            time.sleep(60)


def _search_and_export(ws: Workspace) -> None:
    from gleanery.demo import NAME, QUERY

    say(f'\n$ gleanery search "{QUERY}"')
    hits = [hit.fields for hit in ws.search(QUERY, collection=NAME, limit=7)]
    names = [name for name in hits[0] if not any("://" in fields[name] for fields in hits)]
    show_table(names, [[fields[name] for name in names] for fields in hits])
    output = ws.path / f"{NAME}.xlsx"
    exported = ws.export(NAME, output)
    say(f"\n$ gleanery export {NAME} -o {shlex.quote(str(output))}")
    say(f"{exported.lines} loads written; {exported.folded} were on both boards, and count once.")
