"""The workspace's rules calls."""

from __future__ import annotations

from gleanery.workspace.base import WorkspaceBase


class Rules(WorkspaceBase):
    pass
