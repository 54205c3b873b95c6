"""One user's profile: recording what they do, and reading and editing what is kept."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Mapping, Sequence

from gleanery.errors import NotFoundError, UsageError
from gleanery.pages.term_weights import idf
from gleanery.search.documents import is_link
from gleanery.search.indexes import PATIENCE, IndexSet
from gleanery.search.personal.interests import Interests, top_terms, vector
from gleanery.search.results import Profile
from gleanery.store import catalog, records, users
from gleanery.store.search import Mark
from gleanery.store.users import Kind, Signal
from gleanery.strings import collapse_spaces
from gleanery.text.fold import fold
from gleanery.text.words import STOP_WORDS, stem

MAX_NAME = 100
_LONGEST_INTEREST = 2000
_TEXT_READ = 20_000
_UNIQUE_WORD = 0.3  # The weight of a word that no other record holds, and so leads to none.


class User:
    def __init__(self, indexes: IndexSet, name: str) -> None:
        self.name = name.strip()
        if not 0 < len(self.name) <= MAX_NAME or not self.name.isprintable():
            raise UsageError("search.bad_user", name=name, most=MAX_NAME)
        self._indexes = indexes
        self._store = indexes.store

    @property
    def is_on(self) -> bool:
        return users.is_on(self._store, self.name)

    def signals(self) -> list[Signal]:
        return users.signals(self._store, self.name)

    def interests(self, leave_out: Iterable[str] = ()) -> Interests:
        return Interests(self.signals(), leave_out)

    def ratings(self) -> dict[int, bool]:
        """Return whether the user liked each record that they have judged."""
        judged = users.signals_about(self._store, self.name, ("liked", "disliked"))
        return {record: kind == "liked" for record, kind in judged.items()}

    def profile(self) -> Profile:
        signals, ratings = self.signals(), self.ratings()
        return Profile(
            user=self.name,
            on=self.is_on,
            given=[signal.subject for signal in reversed(signals) if signal.kind == "given"],
            interests=Interests(signals).spelt_out(),
            searches=[s.subject for s in signals if s.kind == "searched"],
            saved=users.saved_searches(self._store, self.name),
            liked=sorted(record for record, liked in ratings.items() if liked),
            disliked=sorted(record for record, liked in ratings.items() if not liked),
        )

    def edit(self, add: Iterable[str], remove: Iterable[str], on: bool | None) -> Profile:
        with self._store.transaction():
            if on is not None:
                users.switch(self._store, self.name, on)
            for words in remove:
                self.forget(words)
            for words in add:
                self.give(words)
        return self.profile()

    def save_search(self, query: str, collection: str | None) -> None:
        if not any(character.isalnum() for character in query):
            raise UsageError("workspace.no_word_to_watch", query=query)
        owner = None if collection is None else catalog.get(self._store, collection).id
        users.save_search(self._store, self.name, query, owner)

    def remove_search(self, query: str) -> None:
        if not users.remove_search(self._store, self.name, query.strip()):
            raise NotFoundError("workspace.no_saved_search", user=self.name, query=query)
        # It was also a recent search, as which it would go on filling the feed.
        self.forget_search(query)

    def forget_search(self, query: str) -> None:
        with self._store.transaction():
            users.remove_signal(self._store, self.name, "searched", query.strip())

    def mark_read(self, marks: Mapping[str, Mark]) -> None:
        with self._store.transaction():
            for collection, mark in marks.items():
                owner = catalog.get(self._store, collection).id
                users.move_feed_mark(self._store, self.name, owner, mark)

    def words_of(self, text: str) -> list[str]:
        words = self._indexes.pipeline.cut(fold(text), inner=True)
        return [word for word in words if word not in STOP_WORDS]

    def searched(self, query: str, words: Sequence[str]) -> None:
        self._add("searched", query, top_terms(vector(words, lambda _: 1.0)))

    def give(self, text: str) -> None:
        """Take words as an interest, under all their names."""
        text = collapse_spaces(text)
        if (
            len(text) > _LONGEST_INTEREST
            or not text.isprintable()
            or not (words := self.words_of(text))
        ):
            raise UsageError("search.bad_interest", text=text[:50])
        pipeline = self._indexes.pipeline
        weight = 1 / math.sqrt(len(set(words)))
        for _, _, term in pipeline.mentions(pipeline.words(text)):
            names = map(fold, [*term.names(), *pipeline.vocabulary.narrower(term.name)])
            words += [name for name in names if " " not in name]
        self._add("given", text, dict.fromkeys(words, round(weight, 4)))

    def opened(self, record: int) -> None:
        if self.is_on:
            self._add("opened", str(record), self._record_words(record))

    def judge(self, record: int, liked: bool | None) -> None:
        if liked is not None and not self.is_on:
            raise UsageError("search.profile_off", user=self.name)
        words = self._record_words(record)
        with self._store.transaction():
            users.remove_signal(self._store, self.name, "liked", str(record))
            users.remove_signal(self._store, self.name, "disliked", str(record))
            if liked is not None:
                self._add("liked" if liked else "disliked", str(record), words)

    def forget(self, text: str) -> None:
        """Remove words from the interests, with the searches and given words that hold them."""
        roots = {stem(word) for word in self.words_of(text)}
        removed = False
        with self._store.transaction():
            for signal in self.signals():
                kept = {w: weight for w, weight in signal.words.items() if stem(w) not in roots}
                if kept == signal.words and signal.subject != text.strip():
                    continue
                if signal.kind in ("given", "searched"):
                    users.remove_signal(self._store, self.name, signal.kind, signal.subject)
                else:
                    users.set_words(self._store, self.name, signal, kept)
                removed = True
        if not removed:
            raise NotFoundError("search.no_interest", text=text, user=self.name)

    def _add(self, kind: Kind, subject: str, words: dict[str, float]) -> None:
        users.add_signal(self._store, self.name, Signal(kind, subject, words, time.time()))

    def _record_words(self, record: int) -> dict[str, float]:
        """Return what a record is about, weighed against the rest of its collection."""
        indexes = self._indexes
        owner = records.collection_of(self._store, record)
        collection = [c for c in indexes.collections(None) if c.id == owner]
        # The last commit will do for IDF, however far behind it is.
        searchers = indexes.open(collection, None)[0]
        searchers = searchers or indexes.open(collection, PATIENCE)[0]
        fields = records.Reader(self._store, owner).by_id([record])[0].fields
        cells = [text[:_TEXT_READ] for text in fields.values() if not is_link(text)]
        words = self.words_of("\n".join(cells))
        spelt = {stem(word): word for word in sorted(set(words), key=lambda w: (-len(w), w))}

        def rarity(root: str) -> float:
            if not searchers:
                return 1.0
            frequency = searchers[0].doc_freq("words", root)
            return idf(frequency, searchers[0].snapshot.size) * (
                1 if frequency > 1 else _UNIQUE_WORD
            )

        weights = top_terms(vector(map(stem, words), rarity))
        return {spelt[root]: weight for root, weight in weights.items()}
