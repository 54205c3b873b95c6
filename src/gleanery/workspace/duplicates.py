"""The workspace's duplicates calls."""

from __future__ import annotations

from gleanery.workspace.base import WorkspaceBase


class Duplicates(WorkspaceBase):
    pass
