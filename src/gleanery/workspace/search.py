"""The workspace's calls for searching, profiles and feeds."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from gleanery import plugins
from gleanery.store import users
from gleanery.workspace.base import WorkspaceBase, listed

if TYPE_CHECKING:
    from gleanery.search.personal.users import User
    from gleanery.search.results import Feed, Profile, Results
    from gleanery.store.search import Mark
    from gleanery.text.encoder import Model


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
        person = None if user is None else self._user(user)
        return search(self._indexes, request, person, partial(plugins.record_named, self._store))

    def similar(
        self,
        record: int | str,
        collection: str | None = None,
        limit: int = 10,
        user: str | None = None,
        *,
        wait: bool = True,
    ) -> Results:
        """Return the records most like one, given by its id or by a patent's number.

        This is a search for `like:17`, which also takes words and filters. Every hit is partial.
        """
        from gleanery.search.similar import like_term

        return self.search(like_term(record), collection, limit, user, wait=wait)

    def matches(
        self, query: str, collection: str | None = None, *, exact: bool = False
    ) -> Iterator[int]:
        """Yield the id of every full match, one for each group, oldest first in each collection."""
        from gleanery.search.execute import matches

        return matches(self._indexes, query, collection, exact)

    def catch_up_search(
        self, collection: str | None = None, *, seconds: float | None = None
    ) -> int:
        """Group and index what has changed.

        Return the lag in records, which is 0 unless another process or thread is doing the same.
        With meaning on, this also encodes records, for at most about `seconds` in each collection.
        """
        indexes = self._indexes
        return sum(
            max(indexes.catch_up(one, 0), indexes.catch_up_vectors(one, seconds))
            for one in indexes.collections(collection)
        )

    def semantic_on(self, model: str | os.PathLike[str] | None = None) -> Model:
        """Have searches, interests and topic crawls go by meaning as well as by words.

        `model` is a sentence-transformers model, by its name on the Hugging Face Hub or its folder.
        None keeps the one in use, or else takes the default. It is copied into the workspace.
        This needs the `semantic` extra. Records are encoded by
        `catch_up_search`, or by a search if they are few.
        """
        from gleanery.text.encoder import install

        return install(self.path, os.fspath(model) if model else None)

    def semantic_off(self) -> None:
        """Go by words alone again, and delete the model and the vectors."""
        from gleanery.text.encoder import uninstall

        uninstall(self.path)
        self._indexes.forget_vectors()

    def semantic_model(self) -> Model | None:
        """Return the sentence model in use, or None if meaning is switched off."""
        from gleanery.text.encoder import encoder_of

        encoder = encoder_of(self.path)
        return encoder.model if encoder else None

    def feedback(self, record_id: int, user: str, liked: bool | None = True) -> None:
        """Record that a user likes or dislikes a record. None takes their verdict back."""
        self._user(user).judge(record_id, liked)

    def note_opened(self, record_id: int, user: str) -> None:
        """Record that a user opened a hit, which counts as a faint like."""
        self._user(user).opened(record_id)

    def users(self) -> list[str]:
        """Return the users about whom anything is kept."""
        return users.users(self._store)

    def profile(self, user: str) -> Profile:
        """Return what is kept about a user: interests, searches, likes and saved searches."""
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
        return self._user(user).edit(listed(add), listed(remove), on)

    def erase_profile(self, user: str) -> None:
        """Delete a user's interests, searches, likes, saved searches and place in their feed."""
        users.erase(self._store, self._user(user).name)

    def rename_user(self, user: str, name: str) -> None:
        """Move a profile to another name. If that has one too, they become one."""
        users.rename(self._store, self._user(user).name, self._user(name).name)

    def forget_search(self, query: str, user: str) -> None:
        """Take a recent search out of a user's profile, and so its matches out of their feed."""
        self._user(user).forget_search(query)

    def save_search(self, query: str, user: str, collection: str | None = None) -> None:
        """Have a user's feed list the new and changed full matches of a query."""
        from gleanery.search.similar import refuse_examples

        person = self._user(user)
        refuse_examples(query)
        person.save_search(self.search(query, collection, limit=0).query, collection)

    def remove_search(self, query: str, user: str) -> None:
        """Stop watching a saved search."""
        self._user(user).remove_search(query)

    def feed(
        self,
        user: str,
        collection: str | None = None,
        *,
        limit: int | None = None,
        offset: int = 0,
        wait: bool = True,
    ) -> Feed:
        """Return what is new or changed since the user last marked their feed read, and fits them.

        `wait` is as for `search`.
        """
        from gleanery.search.personal.feeds import FeedMaker

        return FeedMaker(self._indexes, self._user(user), wait).feed(collection, limit, offset)

    def mark_feed_read(self, user: str, marks: Mapping[str, Mark]) -> None:
        """Count as read all that a feed covered, given its `marks`. Later records stay unread."""
        self._user(user).mark_read(marks)

    def feed_counts(self) -> dict[str, int]:
        """Return how many unread items each user's feed holds."""
        return {user: self.feed(user, limit=0).total for user in self.users()}

    def feed_as_atom(self, feed: Feed) -> str:
        """Return a feed as an Atom document, for a feed reader."""
        from gleanery.search.personal.atom import atom

        return atom(feed, self.path.as_uri())

    def _user(self, name: str) -> User:
        from gleanery.search.personal.users import User

        return User(self._indexes, name)
