"""`gleanery cluster` and `gleanery worker`."""

from __future__ import annotations

import signal
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated

import typer

from gleanery.cli.options import DEFAULT_WORKSPACE, JsonOption, WorkspaceOption, opened
from gleanery.cli.output import say, show_json, show_table

if TYPE_CHECKING:
    from gleanery.store.nodes import NodeStatus

app = typer.Typer()
cluster = typer.Typer(no_args_is_help=True, help="Set up several machines, and see their state.")
app.add_typer(cluster, name="cluster")


@cluster.command()
def init(
    address: Annotated[
        str, typer.Option(metavar="HOST:PORT", help="Where nodes can reach this machine.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="JOIN_FILE", dir_okay=False, help="For nodes.")
    ],
    listen: Annotated[
        str | None,
        typer.Option(metavar="HOST:PORT", help="Where to listen, if a router forwards --address."),
    ] = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Make the cluster's certificates and a join file. Earlier join files stop working."""
    with opened(workspace, create=True) as ws:
        ws.init_cluster(address, output, listen=listen)
    say(
        f"Wrote {output}. Copy it to each machine, and run there: gleanery worker {output.name}\n"
        "Then add --cluster to crawl, refresh or patents fetch.\n"
        "Keep the file secret: whoever holds it can run code on this machine and on every node.\n"
        "Running `gleanery cluster init` again revokes it, with all its copies."
    )


@cluster.command()
def nodes(
    check: Annotated[
        bool, typer.Option("--check", help="First let waiting nodes dial in.")
    ] = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    json: JsonOption = False,
) -> None:
    """Show each node's indicators, score, state and share."""
    with opened(workspace) as ws:
        found = ws.check_nodes() if check else ws.nodes()
    if json:
        show_json(found)
    elif found:
        show_nodes(found)
    else:
        say("No node has joined. Nodes appear here with --check, or in a run with --cluster.")


@app.command()
def worker(
    join_file: Annotated[Path, typer.Argument(help="From `gleanery cluster init`.")],
    fetch_agents: Annotated[
        int | None, typer.Option(min=1, max=10_000, help="Pages at once [default: 200].")
    ] = None,
    extract_agents: Annotated[
        int | None, typer.Option(min=1, max=10_000, help="Page readers [default: 4].")
    ] = None,
    citation_agents: Annotated[
        int | None, typer.Option(min=0, max=10_000, help="For cited patents [default: 16].")
    ] = None,
    memory: Annotated[
        int | None, typer.Option(min=1, metavar="MB", help="Count no more memory than this.")
    ] = None,
    name: Annotated[str, typer.Option(help="For `status`; by default the host's name.")] = "",
    outbound: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The public address that sites see, if known.")
    ] = "",
    workspace: Annotated[
        Path | None, typer.Option("--workspace", "-w", hidden=True, help="A node keeps no data.")
    ] = None,
) -> None:
    """Work as a node of a cluster, run after run, until stopped."""
    from gleanery.cluster import NodeOptions, work

    stop = Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    options = NodeOptions(fetch_agents, extract_agents, citation_agents, memory, name, outbound)
    work(join_file, options, say, stop)


def show_nodes(found: list[NodeStatus]) -> None:
    idle = ["Idle fetch", "Idle extract", "Idle citation"]
    show_table(
        ["Node", "State", *idle, "Free memory", "Speed", "Score", "Share", "Tasks"],
        (
            [
                node.name,
                node.state + (f": {node.reason}" if node.reason else ""),
                *(f"{pool.idle} of {pool.idle + pool.busy}" for pool in node.agents.values()),
                f"{node.indicators.free_memory:,.0f} MB",
                f"{node.indicators.network_speed:,.0f} KB/s",
                f"{node.score:.2f}",
                f"{node.share:.0%}",
                f"{node.done:,}",
            ]
            for node in found
        ),
    )
