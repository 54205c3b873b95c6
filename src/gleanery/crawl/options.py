"""How a source is to be crawled, and where the work is to run."""

from __future__ import annotations

from math import isfinite

from msgspec import Struct

from gleanery.errors import UsageError

DELAY = 0.5
CONCURRENCY = 2
STRATEGIES = ("learned", "keyword", "bfs", "dfs")


class CrawlOptions(Struct, frozen=True, omit_defaults=True):
    """Stored with each source, so that `refresh` crawls it as it was set up."""

    details: bool = False
    render: bool = False
    max_pages: int | None = None
    delay: float = DELAY
    concurrency: int = CONCURRENCY
    site: bool = False
    keywords: tuple[str, ...] = ()
    topic: str | None = None
    """The path of a topic file."""
    same_site: bool = False
    strategy: str = "learned"
    seeds: tuple[str, ...] = ()
    """All the start addresses of a topic crawl, which share one frontier."""
    private: frozenset[str] = frozenset()
    """The hosts and ports that were private when the user named them."""

    def __post_init__(self) -> None:
        if not isfinite(self.delay) or self.delay < 0:
            raise UsageError("--delay is a number of seconds, 0 or more.")
        if self.concurrency < 1 or (self.max_pages is not None and self.max_pages < 1):
            raise UsageError("--concurrency and --max-pages must be at least 1.")
        if self.strategy not in STRATEGIES:
            raise UsageError(f"--strategy must be one of: {', '.join(STRATEGIES)}.")
        if self.site and self.has_topic:
            raise UsageError("--site reads a whole site. To keep a topic to one, use --same-site.")
        if self.details and self.walks:
            raise UsageError("--details is for lists; a site or topic crawl stores pages anyway.")

    @property
    def has_topic(self) -> bool:
        return bool(self.keywords or self.topic)

    @property
    def walks(self) -> bool:
        """Whether it follows links and stores pages, rather than following one list."""
        return self.site or self.has_topic


class Placement(Struct, frozen=True):
    """Where agents run. By default, in this process."""

    cluster: bool = False
    scheduler: str | None = None
    processes: int | None = None

    def __post_init__(self) -> None:
        if self.cluster + bool(self.scheduler) + (self.processes is not None) > 1:
            raise UsageError("Give only one of --cluster, --scheduler and --processes.")

    @property
    def is_local(self) -> bool:
        return not (self.cluster or self.scheduler or (self.processes or 1) > 1)
