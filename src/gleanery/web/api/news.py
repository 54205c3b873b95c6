"""What has happened since a user last looked, and where alerts go."""

from urllib.parse import urlsplit

from fastapi import Request
from msgspec.structs import replace

from gleanery.crawl.sources import permit_for
from gleanery.crawl.start_urls import checked_url
from gleanery.errors import NotFoundError, UsageError
from gleanery.messages import Message
from gleanery.notify import IN_CHINESE, Notifier
from gleanery.pages.urls import is_url
from gleanery.store.alerts import SearchAlert
from gleanery.store.news import News
from gleanery.store.search import Mark
from gleanery.web.api.routing import Body, Count, Limit, Place, Router, Text
from gleanery.web.app_state import AppState, Context
from gleanery.web.templating import language_of

router = Router(tags=["News and alerts"])


class Position(Body):
    record: Count = 0
    change: Count = 0


class Marks(Body):
    marks: dict[Text, Position]

    def by_collection(self) -> dict[str, Mark]:
        return {name: Mark(**place.model_dump()) for name, place in self.marks.items()}


class Alert(Body):
    url: Text


class NewSearchAlert(Alert):
    query: Text
    collection: Text | None = None


@router.get("/news")
def list_news(context: Context, user: Text = "", limit: Limit = 10) -> list[News]:
    """Each collection that has news for a user, with `limit` records of each kind."""
    names = (one.name for one in context.workspace.collections())
    return [one for name in names if (one := get_news(context, name, user, limit=limit)).counts]


@router.get("/collections/{name}/news")
def get_news(
    context: Context,
    name: str,
    user: Text = "",
    run: Count | None = None,
    offset: Count = 0,
    limit: Limit = 50,
) -> News:
    """Since a user's marks, or in one run. `offset` and `limit` apply to each kind."""
    return context.workspace.news(
        name, user, run=run, offset=offset, limit=limit, catch_up=context.waits
    )


@router.put("/users/{user}/news")
def mark_news_seen(context: Context, user: str, seen: Marks) -> None:
    """Give each collection's `until` to mark its news as seen, or its `since` to undo that."""
    context.workspace.mark_news_seen(seen.by_collection(), user)


@router.get("/collections/{name}/alerts")
def list_alerts(context: Context, name: str) -> list[str]:
    """Where the server's runs are reported. The URLs hold tokens, so only a hint is given."""
    return list(map(hint_of, context.workspace.alerts(name)))


@router.post("/collections/{name}/alerts")
def add_alert(request: Request, context: Context, name: str, alert: Alert) -> None:
    """Its messages are in the language of this request."""
    held = context.workspace.alerts(name)
    url = _target(request, context, alert.url, held)
    context.workspace.set_alerts(name, dict.fromkeys([*held, url]))


@router.delete("/collections/{name}/alerts/{place}")
def remove_alert(context: Context, name: str, place: Place) -> None:
    removed = _at(urls := context.workspace.alerts(name), place)
    context.workspace.set_alerts(name, [url for url in urls if url != removed])


@router.post("/collections/{name}/alerts/{place}/test")
def try_alert(context: Context, name: str, place: Place) -> None:
    Notifier([_at(context.workspace.alerts(name), place)]).test(Message("notify.test", name=name))


@router.get("/users/{user}/alerts")
def list_search_alerts(context: Context, user: str) -> list[SearchAlert]:
    """Where saved searches' new matches are sent, with only a hint of each URL."""
    alerts = context.workspace.search_alerts(user)
    return [replace(one, urls=list(map(hint_of, one.urls))) for one in alerts]


@router.post("/users/{user}/alerts")
def add_search_alert(request: Request, context: Context, user: str, alert: NewSearchAlert) -> None:
    """Save a search, and send each later match to a URL, once."""
    same = (one for one in context.workspace.search_alerts(user) if one.query == alert.query)
    url = _target(request, context, alert.url, [url for one in same for url in one.urls])
    context.workspace.add_search_alert(alert.query, user, url, alert.collection or None)


@router.delete("/users/{user}/alerts/{alert}/{place}")
def remove_search_alert(context: Context, user: str, alert: Count, place: Place) -> None:
    url = _at(_search_alert(context, user, alert).urls, place)
    context.workspace.remove_search_alert(alert, url)


@router.post("/users/{user}/alerts/{alert}/{place}/test")
def try_search_alert(context: Context, user: str, alert: Count, place: Place) -> None:
    found = _search_alert(context, user, alert)
    Notifier([_at(found.urls, place)]).test(Message("notify.test", name=found.query))


def hint_of(url: str) -> str:
    # In other schemes, a token often stands where the host would.
    scheme, host = url.partition("://")[0], urlsplit(url).hostname if is_url(url) else ""
    return f"{scheme}://{host}/…" if host else f"{scheme}://…"


def _target(request: Request, context: AppState, url: str, held: list[str]) -> str:
    """Return a URL as it is `held` already, or else marked with the visitor's language.

    Refuse one that is no target for alerts, or that visitors may not reach.
    """
    url = url.strip()
    Notifier([url])
    if context.private_hosts is not None:
        # Other schemes can name further hosts, and files, in their parameters.
        if not is_url(url):
            raise UsageError("web.only_webhooks")
        permit_for([checked_url(url)], context.private_hosts)
    plain = url.removesuffix(IN_CHINESE)
    marked = plain + IN_CHINESE if language_of(request) == "zh" else url
    return next((one for one in held if one.removesuffix(IN_CHINESE) == plain), marked)


def _search_alert(context: AppState, user: str, alert: int) -> SearchAlert:
    for one in context.workspace.search_alerts(user):
        if one.id == alert:
            return one
    raise NotFoundError("web.not_found")


def _at(urls: list[str], place: int) -> str:
    if place > len(urls):
        raise NotFoundError("web.not_found")
    return urls[place - 1]
