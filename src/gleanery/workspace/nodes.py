"""Setting a cluster up, and seeing its nodes."""

from __future__ import annotations

import os
from pathlib import Path

from gleanery.crawl.options import Placement
from gleanery.store import nodes
from gleanery.store.nodes import NodeStatus
from gleanery.workspace.base import WorkspaceBase


class Nodes(WorkspaceBase):
    def init_cluster(
        self, address: str, join_file: str | os.PathLike[str], *, listen: str | None = None
    ) -> None:
        """Make the certificates for `cluster=True`, and the join file that nodes start from.

        Nodes dial `address` (HOST:PORT). Runs listen there too, or on `listen` if a router
        forwards to it. Whoever holds the join file can run code on this machine and on every
        node. Calling this again revokes all earlier join files.
        """
        from gleanery.cluster import set_up

        set_up(self.path, address, Path(join_file).expanduser(), listen)

    def nodes(self) -> list[NodeStatus]:
        """Return the nodes of the runs under way, in any process, or else of the last one."""
        return nodes.latest(self._store)

    def cluster_address(self) -> str:
        """Return the address of the workspace's cluster; "" until `init_cluster` is called."""
        from gleanery.cluster import address

        return address(self.path)

    def check_nodes(self) -> list[NodeStatus]:
        """Between runs, let the waiting nodes dial in for a few seconds, and return them."""
        from gleanery.cluster import call_roll

        call_roll(self._dispatcher(Placement(cluster=True)))
        return self.nodes()
