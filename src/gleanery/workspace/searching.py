"""The workspace's searching calls."""

from __future__ import annotations

from gleanery.workspace.base import WorkspaceBase


class Searching(WorkspaceBase):
    pass
