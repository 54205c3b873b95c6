"""The workspace's calls for searching, profiles and feeds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from gleanery.errors import NotFoundError, UsageError
from gleanery.store import catalog
from gleanery.store import users as profiles
from gleanery.workspace.base import WorkspaceBase, listed

if TYPE_CHECKING:
    from gleanery.search.indexes import IndexSet
    from gleanery.search.personal.users import User
    from gleanery.search.results import Feed, Profile, Results
    from gleanery.store.search import Mark


class Searching(WorkspaceBase):
    def search(
        self,
        query: str,
        collection: str | None = None,
        limit: int = 10,
        user: str | None = None,
        *,
        offset: int = 0,
        exact: bool = False,
        sort: str | None = None,
        facets: bool | Sequence[str] = False,
        wait: bool = True,
    ) -> Results:
        """Search one collection or all. Iterate over the result for its hits, best first.

        With a `user`, their interests reorder the hits and the search is recorded. `exact` turns
        synonyms off. `sort` is "newest", "oldest", or a typed column ("-price" for the highest
        first), and leaves partial hits out. `facets` names columns to count by, or is True to
        have them chosen. With `wait=False` the answer comes from the index as it is, which suits
        a server that calls `catch_up_search` in the background; `lag` says how far behind it is.
        """
        from gleanery.search.execute import SearchRequest, search

        named = [facets] if isinstance(facets, str) else facets
        request = SearchRequest(query, collection, limit, offset, exact, sort, named, wait)
        return search(self._library, request, None if user is None else self._user(user))

    def matches(
        self, query: str, collection: str | None = None, *, exact: bool = False
    ) -> Iterator[int]:
        """Yield the id of every full match, one for each group, oldest first in each collection."""
        from gleanery.search.execute import matches

        return matches(self._library, query, collection, exact)

    def catch_up_search(self, collection: str | None = None) -> int:
        """Group and index what has changed, for every kind of query.

        Return the lag in records, which is 0 unless another process or thread is doing the same.
        """
        library = self._library
        return sum(library.catch_up(one, True, 0) for one in library.collections(collection))

    def feedback(self, record_id: int, user: str, liked: bool | None = True) -> None:
        """Record that a user likes or dislikes a record. None takes their verdict back."""
        self._user(user).judge(record_id, liked)

    def note_opened(self, record_id: int, user: str) -> None:
        """Record that a user opened a hit, which counts as a faint like."""
        self._user(user).opened(record_id)

    def users(self) -> list[str]:
        """Return the users about whom anything is kept."""
        return profiles.users(self._store)

    def profile(self, user: str) -> Profile:
        return self._user(user).profile()

    def edit_profile(
        self,
        user: str,
        *,
        add: Iterable[str] = (),
        remove: Iterable[str] = (),
        on: bool | None = None,
    ) -> Profile:
        """Give or remove interests, or switch a profile off: it then neither learns nor ranks."""
        person = self._user(user)
        with self._store.transaction():
            if on is not None:
                profiles.switch(self._store, person.name, on)
            for words in listed(remove):
                person.forget(words)
            for words in listed(add):
                person.give(words)
        return person.profile()

    def erase_profile(self, user: str) -> None:
        """Delete a user's interests, searches, likes, saved searches and place in their feed."""
        profiles.erase(self._store, self._user(user).name)

    def save_search(self, query: str, user: str, collection: str | None = None) -> None:
        """Have a user's feed list the new and changed full matches of a query."""
        name = self._user(user).name
        results = self.search(query, collection, limit=0)
        if not any(character.isalnum() for character in results.query):
            raise UsageError(f"The query {query!r} has no word to search for.")
        owner = None if collection is None else catalog.get(self._store, collection).id
        profiles.save_search(self._store, name, results.query, owner)

    def remove_search(self, query: str, user: str) -> None:
        if not profiles.remove_search(self._store, self._user(user).name, query.strip()):
            raise NotFoundError(
                f"{user!r} has no saved search {query!r}. `gleanery profile` lists theirs."
            )

    def feed(
        self,
        user: str,
        collection: str | None = None,
        *,
        limit: int | None = None,
        wait: bool = True,
    ) -> Feed:
        """Return what is new or changed since the user last marked their feed read, and fits them.

        `wait` is as for `search`.
        """
        from gleanery.search.personal.feeds import FeedMaker

        return FeedMaker(self._library, self._user(user), wait).feed(collection, limit)

    def mark_feed_read(self, user: str, marks: Mapping[str, Mark]) -> None:
        """Count as read all that a feed covered, given its `marks`. Later records stay unread."""
        name = self._user(user).name
        with self._store.transaction():
            for collection, mark in marks.items():
                owner = catalog.get(self._store, collection).id
                profiles.move_feed_mark(self._store, name, owner, mark)

    def feed_counts(self) -> dict[str, int]:
        """Return how many unread items each user's feed holds."""
        return {user: self.feed(user, limit=0).total for user in self.users()}

    def feed_as_atom(self, feed: Feed) -> str:
        from gleanery.search.personal.atom import atom

        return atom(feed, self.path.as_uri())

    def drop(self, name: str) -> None:
        collection = catalog.get(self._store, name)
        super().drop(name)
        self._library.forget(collection)

    def close(self) -> None:
        self.__dict__.pop("_library", None)  # Windows cannot delete an index that is open.
        super().close()

    @cached_property
    def _library(self) -> IndexSet:
        from gleanery.search.indexes import IndexSet

        return IndexSet(self._store, self._progress)

    def _user(self, name: str) -> User:
        from gleanery.search.personal.users import User

        return User(self._library, name)
