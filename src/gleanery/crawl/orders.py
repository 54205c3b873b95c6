"""What passes between the coordinator and agents. All of it is plain data that pickles."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self

from msgspec import Struct

from gleanery.fetch.failures import Failure
from gleanery.fetch.guard import Permit
from gleanery.fetch.response import Response
from gleanery.pages.request import Request

if TYPE_CHECKING:
    from gleanery.fetch.client import Client

Role = str
"""A pool of agents: "fetch", "extract", or one that a keyed service adds."""


class Work(Struct, frozen=True):
    """What agents do for one kind of task. Jobs subclass it with the data that they need."""

    role: ClassVar[Role] = "fetch"
    """The pool that fetches it. Extract agents read every response."""
    in_browser: ClassVar[bool] = False
    """It makes requests of its own, so no other order may use its host meanwhile."""

    async def fetch(self, client: Client, order: FetchOrder) -> Response:
        return await client.fetch(order.request, order.headers, order.permit)

    def read(self, response: Response) -> Any:
        """Turn a 2xx response into what the job stores. Raise FetchError to fail the task."""
        raise NotImplementedError


class FetchOrder(Struct, frozen=True):
    """One attempt at a task, with all that an agent on any machine needs."""

    id: int
    request: Request
    headers: dict[str, str]
    permit: Permit
    work: Work


class FetchResult(Struct):
    """What became of an order: a failure, or a response and what was read from it."""

    order: int
    failure: Failure | None = None
    status: int = 0
    headers: dict[str, str] = {}
    cookies: list[str] = []
    data: Any = None
    """What `Work.read` returned."""
    size: int = 0
    seconds: float = 0.0
    sitemaps: list[str] = []
    """Those that the host's robots.txt names. The coordinator fills this in."""


class Dispatcher(Protocol):
    """Runs fetch orders, on this process's agents or on nodes."""

    async def __aenter__(self) -> Self: ...

    async def __aexit__(self, *_: object) -> None: ...

    @property
    def is_cluster(self) -> bool:
        """Whether it uses the workspace's own cluster, as a run that is resumed then should."""

    @property
    def waiting_for(self) -> str:
        """Why it cannot work just now, for the user; "" when it can."""

    @property
    def notes(self) -> list[str]:
        """What the run's summary should say about it."""

    def room(self) -> int:
        """Return how many more orders it could start at once."""

    def submit(self, orders: list[FetchOrder]) -> None:
        """Take orders. Each gets one result; any later one for the same order is ignored."""

    async def collect(self, timeout: float) -> list[FetchResult]:
        """Return the results that are ready, waiting at most `timeout` seconds for the first."""
