"""The home page: what needs attention, and what has happened since the user last looked."""

from collections.abc import Iterator

from fastapi import APIRouter, Request
from fastapi.responses import Response

from gleanery.messages import Message
from gleanery.store.status import Status
from gleanery.web.api import news, runs
from gleanery.web.app_state import AppState, Context
from gleanery.web.templating import page, user_of

router = APIRouter()

_LINES_OF_A_KIND = 5


@router.get("/")
def home(request: Request, context: Context) -> Response:
    collections = runs.list_collections(context)
    found = news.list_news(context, user_of(request) or "", _LINES_OF_A_KIND)
    troubles = [trouble for one in collections for trouble in _troubles(context, one)]
    return page(request, "home", collections=collections, news=found, troubles=troubles)


def _troubles(context: AppState, status: Status) -> Iterator[tuple[str, str, str]]:
    """Yield the collection's name, the source if it is about one, and what is wrong."""
    name, last = status.name, status.last_run
    if problem := context.supervisor.problems.get(name):
        yield name, "", problem
    if last and status.is_running and last.waiting_for:
        yield name, "", last.waiting_for
    for source in status.sources:
        if source.problem:
            yield name, source.address, source.problem
        elif source.is_crawled and source.waiting and last and last.status == "interrupted":
            yield name, source.address, Message("web.interrupted", count=source.waiting)
