"""Previewing a page, and starting its crawl."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from gleanery.background.process import BackgroundJob
from gleanery.crawl.options import CrawlRequest, Option, user_options
from gleanery.crawl.preview import Preview
from gleanery.crawl.searches import starts
from gleanery.crawl.sources import permit_for
from gleanery.crawl.start_urls import checked_url
from gleanery.errors import UsageError
from gleanery.rules import toml
from gleanery.rules.edit import with_names
from gleanery.web.api.routing import Body, Count, LongText, Router, Text
from gleanery.web.api.runs import Started
from gleanery.web.app_state import Context

router = Router(tags=["Sources and runs"])


class PreviewRequest(Body):
    url: Text = ""
    curl: Annotated[LongText, Field(description="The text of a cURL command.")] = ""
    data: LongText = ""
    form: list[Text] = []
    choice: Annotated[int, Field(ge=1, le=100)] = 1
    render: bool | None = None
    headers: list[LongText] = []
    cookies: Annotated[LongText, Field(description="The text of a cookies.txt file.")] = ""


class _Crawl(Body):
    urls: Annotated[list[Text], Field(max_length=1000)] = []
    name: Text = ""
    mode: Literal["list", "details", "site", "topic"] = "list"
    columns: Annotated[
        dict[Text, Text], Field(description="New names for the rule's columns; '' drops one.")
    ] = {}
    cluster: bool = False


def _field(option: Option, default: Any) -> tuple[Any, Any]:
    # A request must not name the server's files, so it carries their text.
    said = option.help + " Give the file's text." * (option.kind is Path)
    limited = {
        Path: LongText | None,
        list[str]: list[LongText],
        str: Text,
        str | None: LongText | None,
        int: Count,
    }
    kind = (limited | {int | None: Count | None}).get(option.kind, option.kind)
    return kind, Field(default, description=said)


_OPTIONS: dict[str, Any] = {name: _field(option, usual) for name, option, usual in user_options()}
NewCrawl: Any = create_model("NewCrawl", __base__=_Crawl, **_OPTIONS)


@router.post("/preview")
def preview(context: Context, asked: PreviewRequest) -> Preview:
    """Fetch one page and show its list. Nothing is stored."""
    # Anything but a URL would be read as the path of a saved page, and one line as a file's.
    urls = [checked_url(asked.url)] if asked.url or not asked.curl else []
    search: dict[str, Any] = {
        "curl": asked.curl and f"{asked.curl}\n",
        "data": asked.data,
        "form": asked.form,
    }
    permit = permit_for(starts(urls, CrawlRequest.of(search))[0].typed, context.private_hosts)
    return next(
        context.workspace.preview(
            urls,
            choice=asked.choice,
            headers=asked.headers,
            cookies=f"{asked.cookies}\n" if asked.cookies else None,
            render=asked.render,
            permit=permit,
            workspace=context.workspace.path,
            **search,
        )
    )


@router.post("/crawls")
def start_crawl(context: Context, crawl: NewCrawl) -> Started:
    """Start a crawl, which goes on in the background."""
    options = crawl.model_dump(include=set(_OPTIONS), exclude_unset=True)
    if crawl.mode in ("details", "site"):
        options[crawl.mode] = True
    if crawl.mode == "site":
        options.pop("keywords", None)  # The form sends its hidden fields too.
    for name, option, _ in user_options():
        if option.kind is Path and options.get(name):
            options[name] += "\n"
    request = CrawlRequest.of(options)
    if crawl.mode == "topic" and not request.has_topic:
        raise UsageError("crawl.no_keyword")
    if options.pop("rule", None) and not request.walks:
        options["rule"] = toml.dumps(with_names(toml.loads(crawl.rule), crawl.columns))
    name = crawl.name.strip() or context.workspace.name_for("".join(crawl.urls[:1]), **options)
    options |= {"urls": crawl.urls, "private_hosts": context.private_hosts}
    context.supervisor.start(BackgroundJob("crawl", [name], options, crawl.cluster))
    return Started(name)
