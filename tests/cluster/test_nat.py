"""A node behind NAT, in network namespaces: it can dial the coordinator, and cannot be dialled."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Addresses that are set aside for tests. The namespaces have no route to anything else.
COORDINATOR, ROUTER = "198.18.0.1", "198.18.0.2"
GATEWAY, NODE = "198.19.0.1", "198.19.0.2"
MASQUERADE = """table ip nat {
    chain out { type nat hook postrouting priority 100; oifname "outer" masquerade; }
}"""
CRAWL = f"""
import json, sys
import gleanery
from gleanery.crawl.options import Placement
from tests.boards import loads, publish
from tests.nodes import Workers, free_address
from tests.sites import Site

with gleanery.Workspace(sys.argv[1]) as workspace, Site("{COORDINATOR}") as site:
    workspace.init_cluster(free_address("{COORDINATOR}"), sys.argv[2])
    with Workers(sys.argv[2], inside=sys.argv[3:]) as workers:
        workers.start("behind")
        url = publish(site, loads(40))
        report = workspace.crawl(url, "loads", delay=0, placement=Placement(cluster=True))
    print(json.dumps([report.ok, report.new, sorted({{visit.client for visit in site.visits}})]))
"""


def inside(namespace):
    return ["ip", "netns", "exec", namespace]


@pytest.fixture
def namespaces():
    """Yield the coordinator's and the node's, with a router between them that hides the node."""
    if not (shutil.which("ip") and shutil.which("nft") and os.geteuid() == 0):
        pytest.skip("needs root, iproute2 and nftables")
    outer, router, inner = names = [f"gleanery-{secrets.token_hex(4)}" for _ in range(3)]
    with ExitStack() as stack:
        for name in names:
            if subprocess.run(["ip", "netns", "add", name], check=False).returncode:
                pytest.skip("network namespaces are not allowed here")
            stack.callback(subprocess.run, ["ip", "netns", "delete", name], check=True)
        steps = [
            *(f"-n {name} link set lo up" for name in names),
            f"-n {router} link add outer type veth peer name wire netns {outer}",
            f"-n {router} link add inner type veth peer name wire netns {inner}",
        ]
        for name, link, address in (
            (outer, "wire", COORDINATOR),
            (router, "outer", ROUTER),
            (router, "inner", GATEWAY),
            (inner, "wire", NODE),
        ):
            steps += [
                f"-n {name} addr add {address}/24 dev {link}",
                f"-n {name} link set {link} up",
            ]
        for step in (*steps, f"-n {inner} route add {COORDINATOR} via {GATEWAY}"):
            subprocess.run(["ip", *step.split()], check=True)
        forward = "echo 1 > /proc/sys/net/ipv4/ip_forward"
        subprocess.run([*inside(router), "sh", "-c", forward], check=True)
        subprocess.run([*inside(router), "nft", "-f", "-"], input=MASQUERADE, text=True, check=True)
        yield outer, inner


def test_a_node_behind_nat_does_the_crawl(namespaces, tmp_path):
    outer, inner = namespaces
    command = [sys.executable, "-c", CRAWL, tmp_path / "data", tmp_path / "join", *inside(inner)]

    done = subprocess.run(
        [*inside(outer), *command], cwd=ROOT, stdout=subprocess.PIPE, check=True, timeout=150
    )

    assert json.loads(done.stdout) == [True, 40, [ROUTER]]
