"""The workspace's crawling calls."""

from __future__ import annotations

from gleanery.workspace.base import WorkspaceBase


class Crawling(WorkspaceBase):
    pass
