"""A crawl's options, defined once for the command line, Python, HTTP and background jobs."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import fields

from gleanery.errors import UsageError
from gleanery.strings import is_file_text

if TYPE_CHECKING:
    from gleanery.rules.rule import Rule
else:
    Rule = object  # `--help` reads these annotations, and must not wait for the rule modules.

STRATEGIES = ("learned", "keyword", "bfs", "dfs")

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Option(NamedTuple):
    """Marks a field as one that users set. Every face then offers it."""

    help: str
    kind: Any = None
    """What the command line and HTTP take, if not the field's type. `Path` stands for a file."""
    flag: str = ""
    """On the command line, if not the field's name."""


class Search(Struct, frozen=True, omit_defaults=True):
    """What a source's first request has beside its URL. None of it is secret."""

    method: str = "GET"
    body: str = ""
    content_type: str = ""
    headers: tuple[str, ...] = ()
    page: str = ""
    """The page that sends the request, which the links in its data are relative to."""
    secrets_url: str = ""
    """A URL whose query has the placeholders of the body's secrets."""
    form: tuple[tuple[str, str], ...] = ()
    """Values for the search form at the URL, which is then sent in place of all the above."""


class CrawlOptions(Struct, frozen=True, omit_defaults=True):
    """Stored with each source, so that `refresh` crawls it as it was set up."""

    details: Annotated[bool, Option("Read each record's own page.")] = False
    attachments: Annotated[bool, Option("Also download and read its files.")] = False
    render: Annotated[
        bool | None,
        Option(
            "Always, or never, use a browser; by default, when needed.", flag="--render/--no-render"
        ),
    ] = None
    max_pages: Annotated[int | None, Option("Stop after so many requests.")] = None
    delay: Annotated[float, Option("Seconds between requests to a host.")] = 0.5
    concurrency: Annotated[int, Option("Requests at once to a host.")] = 2
    site: Annotated[bool, Option("Crawl the whole site.")] = False
    keywords: Annotated[
        tuple[str, ...], Option("Look for pages about this.", list[str], "--keyword")
    ] = ()
    topic: Annotated[str | None, Option("Look for pages on this file's topic.", Path)] = None
    same_site: Annotated[bool, Option("Keep a topic crawl to its start sites.")] = False
    strategy: Annotated[
        str, Option(f"How a topic crawl chooses links: {', '.join(STRATEGIES)}.")
    ] = STRATEGIES[0]
    search: Search | None = None
    seeds: tuple[str, ...] = ()
    """All the start URLs of a topic crawl, which share one frontier."""
    private: frozenset[str] = frozenset()
    """The hosts and ports that were private when the user named them."""

    def __post_init__(self) -> None:
        if not isfinite(self.delay) or self.delay < 0:
            raise UsageError("crawl.bad_delay")
        if self.concurrency < 1 or (self.max_pages is not None and self.max_pages < 1):
            raise UsageError("crawl.bad_count")
        if self.strategy not in STRATEGIES:
            raise UsageError("crawl.bad_strategy", known=STRATEGIES)
        if self.site and self.has_topic:
            raise UsageError("crawl.site_and_topic")
        if self.reads_details and self.walks:
            raise UsageError("crawl.details_of_pages")

    @property
    def reads_details(self) -> bool:
        return self.details or self.attachments

    @property
    def has_topic(self) -> bool:
        return bool(self.keywords or self.topic)

    @property
    def walks(self) -> bool:
        """Whether it follows links and stores pages, rather than following one list."""
        return self.site or self.has_topic


class CrawlRequest(CrawlOptions, frozen=True):
    """Adds the options that are stored in another form: as a rule, a search or secrets."""

    rule: Annotated[Rule | str | Path | None, Option("Use this rule; learn none.", Path)] = None
    headers: Annotated[
        Mapping[str, str] | Iterable[str],
        Option('Send "Name: value" to the named sites.', list[str], "--header"),
    ] = ()
    cookies: Annotated[str | Path | None, Option("A cookies.txt to log in with.", Path)] = None

    curl: Annotated[str | Path | None, Option('Start from a browser\'s "Copy as cURL".', Path)] = (
        None
    )
    data: Annotated[str | None, Option("Start by posting this form or JSON body.")] = None
    form: Annotated[
        Mapping[str, str] | Iterable[str],
        Option("Fill in the page's search form: NAME=VALUE.", list[str]),
    ] = ()

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> CrawlRequest:
        """Take options as a face gives them. None stands for the default."""
        offered = {name: option for name, option, _ in user_options()}
        if unknown := given.keys() - offered.keys():
            raise TypeError(f"crawl() got an unexpected keyword argument {unknown.pop()!r}")
        chosen = {name: value for name, value in given.items() if value is not None}
        for name, value in chosen.items():
            if offered[name].kind is Path and isinstance(value, str | Path):
                # A refresh may run in another folder.
                is_path = value and not is_file_text(value)
                chosen[name] = (
                    str(Path(value).expanduser().absolute()) if is_path else value or None
                )
        words = chosen.get("keywords", ())
        chosen["keywords"] = (words,) if isinstance(words, str) else tuple(words)
        return cls(**chosen)

    def stored(self, **changes: Any) -> CrawlOptions:
        own = {name: getattr(self, name) for name in CrawlOptions.__struct_fields__}
        return CrawlOptions(**own | changes)


@cache
def user_options() -> list[tuple[str, Option, Any]]:
    """Return the name, description and default of each option that users set."""
    return [
        (field.name, option._replace(kind=option.kind or field.type.__origin__), field.default)
        for field in fields(CrawlRequest)
        for option in getattr(field.type, "__metadata__", ())
    ]


def takes_options(annotate: Callable[[str, Option], Any]) -> Callable[[_Function], _Function]:
    """Spell out a function's `**options` in its signature, for `help()` and for Typer."""

    def decorate(function: _Function) -> _Function:
        own = list(inspect.signature(function).parameters.values())[:-1]
        keyword = inspect.Parameter.KEYWORD_ONLY
        added = [
            inspect.Parameter(name, keyword, default=default, annotation=annotate(name, option))
            for name, option, default in user_options()
        ]
        # The sort is stable, so the options come first among the keyword parameters.
        ordered = sorted([*added, *own], key=lambda parameter: parameter.kind)
        function.__signature__ = inspect.Signature(ordered)  # type: ignore[attr-defined]
        function.__annotations__ |= {each.name: each.annotation for each in added}
        return function

    return decorate


class Placement(Struct, frozen=True):
    """Where agents run. By default, in this process."""

    cluster: bool = False
    scheduler: str | None = None
    processes: int | None = None

    def __post_init__(self) -> None:
        if self.cluster + bool(self.scheduler) + (self.processes is not None) > 1:
            raise UsageError("crawl.two_placements")

    @property
    def is_local(self) -> bool:
        return not (self.cluster or self.scheduler or (self.processes or 1) > 1)
