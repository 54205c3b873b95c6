"""The workspace's patents calls."""

from __future__ import annotations

from gleanery.workspace.base import WorkspaceBase


class Patents(WorkspaceBase):
    pass
