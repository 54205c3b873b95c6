"""Real Dask nodes, each a process, on loopback."""

import json
import os
import signal
import socket
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from threading import Event

import psutil
import pytest

from gleanery.cluster.credentials import Credentials
from gleanery.cluster.dask_config import HTTP_ON_LOOPBACK
from gleanery.crawl.options import Placement
from gleanery.errors import BusyError, FormatError, NotFoundError, UsageError
from gleanery.patents.filters import PatentFilter
from tests.boards import cargo, cargo_of, loads, publish
from tests.nodes import Workers, free_address, until
from tests.patents.portal import Portal
from tests.sites import Reply, redirect

CLUSTER = Placement(cluster=True)
ROWS = loads(40)
posix = pytest.mark.skipif(os.name != "posix", reason="uses signals and file modes")


@pytest.fixture
def workers(workspace, tmp_path):
    workspace.init_cluster(free_address(), tmp_path / "join")
    with Workers(tmp_path / "join") as started:
        yield started


@pytest.fixture
def crawling(workspace):
    """Start a crawl in the background."""
    stop = Event()
    with ThreadPoolExecutor(1) as thread:
        yield lambda url, **options: thread.submit(
            workspace.crawl, url, "loads", **{"placement": CLUSTER, "delay": 0} | options, stop=stop
        )
        stop.set()


def states(workspace):
    return {node.name: node.state for node in workspace.nodes()}


def hold(site, path):
    """Keep the requests for a page waiting until the returned event is set."""
    page, release = site.pages.get(path, ""), Event()
    site.pages[path] = lambda visit: release.wait(60) and page
    return release


def test_nodes_share_one_frontier_and_wait_for_the_next_run(
    workspace, workers, crawling, site, cli
):
    url = publish(site, ROWS)
    site.pages["/robots.txt"] = Reply("", headers={"Set-Cookie": "seen=1"})
    release = hold(site, "/robots.txt")
    workers.start("a"), workers.start("b")
    run = crawling(url, delay=0.1)
    until(lambda: states(workspace) == {"a": "ready", "b": "ready"})
    shown = json.loads(cli("cluster", "nodes", "--json").stdout)
    release.set()
    assert sum(node["agents"]["fetch"]["busy"] for node in shown) == 1
    assert run.result().ok
    assert cargo(workspace) == cargo_of(ROWS)
    assert len(site.paths) == len(set(site.paths)) == 8
    assert {visit.headers["Cookie"] for visit in site.visits[1:]} == {"seen=1"}
    assert sum(b.at - a.at for a, b in pairwise(site.visits[1:])) > 0.6
    assert all(node.share > 0 for node in workspace.nodes())

    publish(site, loads(41))
    assert workspace.refresh(placement=CLUSTER)[0].new == 1


def test_the_address_guard_holds_on_a_node(workers, crawling, new_site):
    site, inner = new_site(), new_site()
    site.pages["/"] = redirect(inner.url())
    workers.start("a")
    assert crawling(site.url()).result().failures == {"private address": 1}
    assert inner.visits == []


@posix
@pytest.mark.parametrize(
    ("fault", "reason"),
    [("SIGKILL", "node lost"), ("SIGSTOP", "node lost"), ("SIGTERM", "node left")],
)
def test_a_node_that_goes_in_mid_run_loses_nothing(
    workspace, workers, crawling, site, fault, reason
):
    url = publish(site, ROWS)
    release = hold(site, "/list?page=3")
    first = workers.start("first")
    run = crawling(url)
    until(lambda: "/list?page=3" in site.paths)
    first.send_signal(getattr(signal, fault))
    workers.start("second")
    until(lambda: site.paths.count("/list?page=3") == 2)
    first.send_signal(signal.SIGCONT)
    release.set()
    assert run.result().retries == {reason: 1}
    assert cargo(workspace) == cargo_of(ROWS)


def test_a_stalled_page_is_handed_on(workspace, workers, crawling, site):
    url = publish(site, ROWS)
    page, joined, release = site.pages["/list?page=8"], hold(site, "/robots.txt"), Event()
    answers = iter([lambda: release.wait(60) and page, lambda: page])
    site.pages["/list?page=8"] = lambda visit: next(answers)()
    workers.start("a"), workers.start("b")
    run = crawling(url)
    until(lambda: len(states(workspace)) == 2)
    joined.set()
    assert run.result().retries["handed on"] >= 1
    release.set()
    assert cargo(workspace) == cargo_of(ROWS)


@posix
def test_a_lone_node_that_was_given_up_joins_again_when_it_wakes(
    workspace, workers, crawling, site
):
    (workspace.path / "cluster.toml").write_text("lost_after = 3")
    url = publish(site, ROWS)
    release = hold(site, "/list?page=3")
    node = workers.start("a")
    run = crawling(url)
    until(lambda: "/list?page=3" in site.paths)
    node.send_signal(signal.SIGSTOP)
    release.set()
    until(lambda: states(workspace) == {"a": "lost"})
    node.send_signal(signal.SIGCONT)
    assert run.result().ok
    assert cargo(workspace) == cargo_of(ROWS)


def test_nodes_fetch_patents_with_their_own_keys(workspace, workers, monkeypatch):
    keys = {"a": "good", "b": "good", "c": "wrong"}
    with Portal(["good"], latency=0.02) as portal, ThreadPoolExecutor(1) as thread:
        monkeypatch.setenv("USPTO_API_URL", portal.url)
        wanted = PatentFilter(numbers=portal.add_generated(12))
        answer, joined = portal.api.pages["*"], Event()
        portal.api.pages["*"] = lambda visit: joined.wait(60) and answer(visit)
        workers.ready(*(workers.start(name, USPTO_API_KEY=key) for name, key in keys.items()))
        run = thread.submit(workspace.fetch_patents, wanted, delay=0.02, cluster=True)
        until(lambda: len(states(workspace)) == 3 and "silent" not in states(workspace).values())
        joined.set()
        report = run.result()
    assert (report.counts, portal.overlaps) == ({"fetched": 12}, 0)
    assert states(workspace)["c"] == "suspended"
    assert any("more nodes will not help" in note for note in report.run.notes)


def test_a_killed_coordinator_resumes_and_its_node_comes_back(workspace, workers, site, cli):
    arguments = ["crawl", publish(site, ROWS), "--name", "loads", "--cluster", "--delay", "0"]
    release = hold(site, "/list?page=5")
    workers.start("a")
    with subprocess.Popen(
        [sys.executable, "-m", "gleanery", *arguments, "-w", workspace.path]
    ) as run:
        until(lambda: "/list?page=5" in site.paths)
        run.kill()
    release.set()
    cli(*arguments)
    assert cargo(workspace) == cargo_of(ROWS)
    assert site.paths.count("/list?page=4") == 1


def test_a_run_says_what_it_waits_for_and_can_be_stopped(workspace, workers, site):
    said, stop = [], Event()

    def progress(activity, done, total):
        said.append(activity)
        if "gleanery worker" in activity and not workers.started:
            workers.start("small", "--memory", 100)
        if "small is suspended (free memory is under 256 MB)" in activity:
            stop.set()

    with type(workspace)(workspace.path, progress=progress) as watched:
        report = watched.crawl(publish(site, ROWS), placement=CLUSTER, stop=stop)
    assert (report.status, site.visits) == ("interrupted", [])
    assert said[-1].startswith("Waiting for a node")


def test_outdated_and_revoked_nodes_are_turned_away(workspace, workers, crawling, site, tmp_path):
    workspace.init_cluster(Credentials.load(workers.join_file).address, tmp_path / "new")
    older = "import gleanery.version as v; v.__version__ = '0.0.1'"
    older += "; from gleanery.cli import main; main()"
    revoked = workers.start("revoked")
    outdated = workers.start("outdated", join_file=tmp_path / "new", program=("-c", older))
    crawling(publish(site, ROWS))
    assert (revoked.wait(), outdated.wait()) == (1, 1)
    assert "revokes earlier join files" in revoked.stderr.read()
    assert "it has gleanery 0.0.1" in outdated.stderr.read()
    until(lambda: states(workspace) == {"outdated": "turned away"})
    assert site.visits == []


def test_every_open_port_wants_a_certificate(workspace, workers, crawling, site):
    url = publish(site, ROWS)
    before = {c.laddr for c in psutil.Process().net_connections() if c.status == "LISTEN"}
    release = hold(site, "/robots.txt")
    node = workers.start("a")
    crawling(url)
    until(lambda: site.visits)
    processes = psutil.Process(), psutil.Process(node.pid)
    ports = {
        c.laddr for p in processes for c in p.net_connections() if c.status == "LISTEN"
    } - before
    assert [port.ip for port in ports] == ["127.0.0.1"] * 2
    anonymous = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    anonymous.check_hostname, anonymous.verify_mode = False, ssl.CERT_NONE
    for port in ports:
        with (
            anonymous.wrap_socket(socket.create_connection(port, timeout=30)) as connection,
            pytest.raises(ssl.SSLError, match="CERTIFICATE_REQUIRED"),
        ):
            connection.recv(1)
    release.set()


@posix
def test_init_warns_and_keeps_the_keys_private(cli, workspace, tmp_path):
    said = cli("cluster", "init", "--address", "127.0.0.1:8786", "-o", "join").stderr
    assert "can run code" in said
    for path in (tmp_path / "join", workspace.path / "cluster.key"):
        assert path.stat().st_mode & 0o777 == 0o600


def test_mistakes_in_setting_up_are_explained(workspace, site, tmp_path):
    with pytest.raises(NotFoundError, match="init_cluster"):
        workspace.crawl(site.url(), placement=CLUSTER)
    with pytest.raises(UsageError, match="HOST:PORT"):
        workspace.init_cluster("crawler.example", tmp_path / "join")
    with pytest.raises(UsageError, match="tls://"):
        workspace.crawl(site.url(), placement=Placement(scheduler="tcp://dask.example:8786"))
    workspace.init_cluster(site.url("").removeprefix("http://"), tmp_path / "join")
    with pytest.raises(BusyError, match="in use"):
        workspace.crawl(site.url(), placement=CLUSTER)
    (tmp_path / "join").write_text((tmp_path / "join").read_text().replace("MI", "??"))
    with pytest.raises(FormatError, match="damaged"):
        Credentials.load(tmp_path / "join")


def test_processes_are_replaced_and_a_page_that_keeps_killing_them_is_set_aside(workspace, site):
    others = set(psutil.Process().children())

    def kill_the_nodes(visit):
        for child in set(psutil.Process().children()) - others:
            child.kill()

    url = publish(site, ROWS)
    site.pages["/list?page=8"] = kill_the_nodes
    report = workspace.crawl(url, "loads", delay=0, placement=Placement(processes=2))
    assert (report.failures, report.retries) == ({"kills nodes": 1}, {"node lost": 2})
    assert cargo(workspace) == cargo_of(ROWS[:35])
    assert set(psutil.Process().children()) <= others


def test_a_teams_own_cluster_is_used_and_left_as_it_was(workspace, site):
    from distributed import Client, LocalCluster

    def plugins(dask_worker):
        return [name for name in dask_worker.plugins if name.startswith("gleanery")]

    loopback = {"host": "127.0.0.1", "scheduler_kwargs": HTTP_ON_LOOPBACK}
    with (
        LocalCluster(n_workers=1, worker_dashboard_address="127.0.0.1:0", **loopback) as team,
        Client(team) as client,
    ):
        placement = Placement(scheduler=team.scheduler_address)
        assert workspace.crawl(publish(site, ROWS), "loads", delay=0, placement=placement).ok
        assert cargo(workspace) == cargo_of(ROWS)
        until(lambda: list(client.run(plugins).values()) == [[]])
        assert client.submit(abs, -1).result() == 1


def test_an_adaptive_cluster_grows_under_a_crawl_and_shrinks_after_it(
    workspace, crawling, new_site
):
    from distributed import LocalCluster

    # More lists than one node has agents, each of which waits for a second node to join.
    sites, grown = [new_site() for _ in range(4)], Event()
    urls = [publish(site, loads(6), f"/{n}") for site in sites for n in range(60)]
    for site in sites:
        for path, page in list(site.pages.items()):
            if path.endswith("=2"):
                site.pages[path] = lambda visit, page=page: grown.wait(150) and page
    loopback = {"host": "127.0.0.1", "scheduler_kwargs": HTTP_ON_LOOPBACK, "threads_per_worker": 1}
    with LocalCluster(n_workers=0, worker_dashboard_address="127.0.0.1:0", **loopback) as team:
        team.adapt(minimum=0, maximum=2, interval="200ms")
        run = crawling(urls, concurrency=64, placement=Placement(scheduler=team.scheduler_address))
        try:
            until(lambda: sum(n.agents["fetch"].busy > 0 for n in workspace.nodes()) == 2, 120)
        finally:
            grown.set()
        assert run.result().ok
        assert len(list(workspace.records("loads"))) == 6 * len(urls)
        assert sum(node.share > 0 for node in workspace.nodes()) >= 2
        assert "gleanery-batch" in team.scheduler.task_prefixes
        until(lambda: not team.scheduler.workers)
