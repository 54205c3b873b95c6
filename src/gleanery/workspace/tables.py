"""The workspace's tables calls."""

from __future__ import annotations

from gleanery.workspace.base import WorkspaceBase


class Tables(WorkspaceBase):
    pass
