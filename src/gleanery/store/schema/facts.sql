-- The sources whose records are of some domain, such as tender notices.
CREATE TABLE _fact_sources (
    source INTEGER PRIMARY KEY REFERENCES _sources ON DELETE CASCADE,
    domain TEXT NOT NULL,
    holders TEXT NOT NULL                     -- JSON: for each fact that a field holds, its slot
);

-- The column that each standard name stands for.
CREATE TABLE _fact_columns (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    name TEXT NOT NULL,
    column_id INTEGER NOT NULL REFERENCES _columns ON DELETE CASCADE,
    derived INTEGER NOT NULL,                 -- it shows `_facts` for sources that do not fill it
    type TEXT NOT NULL,
    unit_of TEXT NOT NULL,                    -- the fact whose unit it is, or ''
    value_type TEXT NOT NULL,                 -- JSON: how its derived cells are read
    PRIMARY KEY (collection, name)
) WITHOUT ROWID;

CREATE TABLE _facts (
    record INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    link TEXT NOT NULL,                       -- shared by the records about one matter, or ''
    facts TEXT NOT NULL                       -- a JSON object of text
);
CREATE INDEX _facts_by_link ON _facts (collection, link);

-- Postings that share a key may be reposts, though their cells are laid out differently.
CREATE TABLE _posting_keys (
    record INTEGER NOT NULL,
    key INTEGER NOT NULL,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    PRIMARY KEY (record, key)
) WITHOUT ROWID;
CREATE INDEX _posting_keys_by_key ON _posting_keys (collection, key);

-- Where a saved search's new matches are sent. The URLs are in `secrets/`.
CREATE TABLE _alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user TEXT NOT NULL,
    query TEXT NOT NULL,
    collection INTEGER REFERENCES _collections ON DELETE CASCADE  -- NULL for all of them
);

-- The records that each of an alert's URLs has been told of, or that matched when it was set.
CREATE TABLE _alerted (
    alert INTEGER NOT NULL REFERENCES _alerts ON DELETE CASCADE,
    target INTEGER NOT NULL,                  -- a hash of the URL
    record INTEGER NOT NULL,
    PRIMARY KEY (alert, target, record)
) WITHOUT ROWID;
