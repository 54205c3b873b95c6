-- What each user did or said, from which their interests are worked out. Newer rows have higher ids.
CREATE TABLE _signals (
    id INTEGER PRIMARY KEY,
    user TEXT NOT NULL,
    kind TEXT NOT NULL,                       -- liked, disliked, opened, searched or given
    subject TEXT NOT NULL,                    -- a record's id, a query, or the words given
    words TEXT NOT NULL,                      -- JSON: weight by word
    at REAL NOT NULL,
    UNIQUE (user, kind, subject)
);

CREATE TABLE _profiles_off (user TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE _saved_searches (
    user TEXT NOT NULL,
    query TEXT NOT NULL,
    collection INTEGER REFERENCES _collections ON DELETE CASCADE  -- NULL for all of them
);

-- The newest record and the latest change that there were when a user last read their feed.
CREATE TABLE _feed_marks (
    user TEXT NOT NULL,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    record INTEGER NOT NULL,
    change INTEGER NOT NULL,
    PRIMARY KEY (user, collection)
) WITHOUT ROWID;

-- How many of a sample of a collection's pages hold each term, for choosing keywords.
CREATE TABLE _page_terms (
    collection INTEGER PRIMARY KEY REFERENCES _collections ON DELETE CASCADE,
    frequencies TEXT NOT NULL
);
