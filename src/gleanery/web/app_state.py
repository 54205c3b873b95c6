"""What every page and API call works with."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from gleanery.background.supervisor import Supervisor
from gleanery.web.drafts import Drafts
from gleanery.workspace import Workspace

# Up to this size, catching up takes moments, so an answer waits for it and is never behind.
_SMALL = 20_000


@dataclass(frozen=True)
class AppState:
    workspace: Workspace
    supervisor: Supervisor
    private_hosts: frozenset[str] | None
    """The private hosts that visitors may crawl; None when only this machine can visit."""
    drafts: Drafts = field(default_factory=Drafts)

    @property
    def waits(self) -> bool:
        return self.workspace.size() <= _SMALL


async def _state(request: Request) -> AppState:
    state: AppState = request.app.state.gleanery
    return state


Context = Annotated[AppState, Depends(_state)]
