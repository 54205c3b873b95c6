"""The workspace's nodes calls."""

from __future__ import annotations

from gleanery.workspace.base import WorkspaceBase


class Nodes(WorkspaceBase):
    pass
