"""The workspace's files calls."""

from __future__ import annotations

from gleanery.workspace.base import WorkspaceBase


class Files(WorkspaceBase):
    pass
