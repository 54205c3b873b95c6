"""The workspace's calls for what is new since a user last looked, and for alerts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import inf
from typing import TYPE_CHECKING

from gleanery.errors import NotFoundError, UsageError
from gleanery.store import alerts, secrets
from gleanery.workspace.base import WorkspaceBase, listed

if TYPE_CHECKING:
    from gleanery.search.personal.alerts import Deliver
    from gleanery.store.alerts import SearchAlert
    from gleanery.store.news import News
    from gleanery.store.search import Mark


class Following(WorkspaceBase):
    def news(
        self,
        name: str,
        user: str = "",
        *,
        run: int | None = None,
        offset: int = 0,
        limit: int = 50,
        catch_up: bool = True,
    ) -> News:
        """Return what is new, changed, missing, gone or back since `user` marked the news seen.

        With `run`, a report's `id`, it is what that run found. `offset` and `limit` apply to each
        of the five kinds. A duplicate is not new; `catch_up` is as for `table`.
        """
        from gleanery.store import news

        if min(offset, limit) < 0:
            raise UsageError("search.negative_limit")
        store, collection = self._store, self._collection(name)
        if catch_up:
            from gleanery.groups.update import Grouping

            Grouping(store, collection).catch_up_for_reader(self._progress)
        if run is None:
            span = news.seen(store, user, collection.id), news.mark_at(store, collection.id, inf)
        else:
            span = news.span_of_run(store, collection.id, run)
        return news.between(store, collection, *span, offset, limit)

    def news_seen(self, name: str, user: str = "") -> int:
        """Return the highest id of a record that is not new to a user.

        Until they mark the news as seen, that is the last of the collection's first run.
        """
        from gleanery.store import news

        return news.last_known(self._store, user, self._collection(name).id)

    def mark_news_seen(self, marks: Mapping[str, Mark], user: str = "") -> None:
        """Put a user's place in some collections at their news' `until`, or back at its `since`."""
        from gleanery.store import news

        with self._store.transaction():
            for name, mark in marks.items():
                news.mark_seen(self._store, user, self._collection(name).id, mark)

    def alerts(self, name: str) -> list[str]:
        """Return the URLs that are told what a server's runs of a collection find."""
        return secrets.load_alerts(self._store, self._collection(name).id)

    def set_alerts(self, name: str, urls: Iterable[str]) -> None:
        """Name those URLs, which are as for `refresh --notify`."""
        secrets.save_alerts(self._store, self._collection(name).id, listed(urls))

    def add_search_alert(
        self, query: str, user: str, url: str, collection: str | None = None
    ) -> SearchAlert:
        """Save a search, and have `url` told of each later match. It is as for `--notify`."""
        from gleanery.search.personal.alerts import add

        return add(self._indexes, query, user, url, collection)

    def search_alerts(self, user: str | None = None) -> list[SearchAlert]:
        """Return the alerts of one user's saved searches, or of everyone's."""
        return alerts.alerts(self._store, user)

    def remove_search_alert(self, alert_id: int, url: str | None = None) -> None:
        """Send no more matches to one of an alert's URLs, or to any. The search stays saved."""
        if not any(one.id == alert_id and url in (None, *one.urls) for one in self.search_alerts()):
            raise NotFoundError("notify.no_alert", id=alert_id)
        alerts.remove(self._store, alert_id, url)

    def deliver_alerts(self, deliver: Deliver) -> int:
        """Offer each alert's unsent matches to a function, and return how many it sent.

        `gleanery.notify.send_alerts(workspace)` does this with one that posts them.
        """
        from gleanery.search.personal.alerts import deliver_all

        return deliver_all(self._indexes, deliver)
