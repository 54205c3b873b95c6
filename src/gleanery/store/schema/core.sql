-- Every table starts with an underscore, which leaves the plain names to collections' views.
-- Times are seconds since 1970, in UTC.

CREATE TABLE _collections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    kind TEXT NOT NULL
);

CREATE TABLE _columns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    name TEXT NOT NULL,
    hidden INTEGER NOT NULL DEFAULT 0,
    UNIQUE (collection, name)
);

CREATE TABLE _sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    address TEXT NOT NULL,                    -- a start URL or a file's path
    options TEXT NOT NULL DEFAULT '',         -- how `refresh` repeats it; '' if it cannot
    state TEXT NOT NULL DEFAULT '',           -- what its job remembers between runs
    identity TEXT NOT NULL DEFAULT '',        -- the slots that its records' keys were made from
    pass INTEGER NOT NULL DEFAULT 0,
    unfinished INTEGER NOT NULL DEFAULT 0,
    complete_pass INTEGER NOT NULL DEFAULT 0, -- the last pass that read everything
    evidence TEXT NOT NULL DEFAULT '',        -- what its passes have shown to change by itself
    format_1_pass INTEGER NOT NULL DEFAULT 0, -- up to this pass, a file's cells were not as typed
    UNIQUE (collection, address)
);

-- A record's cells are in its source's order; this maps them onto the collection's columns.
CREATE TABLE _fields (
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    slot INTEGER NOT NULL,
    name TEXT NOT NULL,
    column_id INTEGER NOT NULL,
    drifts INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (source, slot)
) WITHOUT ROWID;

CREATE TABLE _records (
    id INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL,
    source INTEGER NOT NULL,
    key INTEGER NOT NULL,
    pass INTEGER NOT NULL,                    -- the last pass that saw it
    copies INTEGER NOT NULL DEFAULT 1,        -- how often that pass saw it
    first_seen REAL NOT NULL,
    last_seen REAL NOT NULL,
    read_at REAL NOT NULL,                    -- when its cells were read, for "3 minutes ago"
    changed_at REAL,
    gone_at REAL,
    url TEXT NOT NULL,
    cells TEXT NOT NULL,                      -- a JSON array of text
    missing_at REAL                           -- one complete pass has missed it, and it is not gone
);
CREATE INDEX _records_by_key ON _records (source, key);
CREATE INDEX _records_by_collection ON _records (collection);

-- The records whose cells differ from those before the current pass. Some become news.
CREATE TABLE _differences (
    record INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    at REAL NOT NULL,
    elapsed REAL NOT NULL,                    -- since the record was seen before
    claim REAL,                               -- how well the row fits the record; NULL if exactly
    verdict INTEGER NOT NULL                  -- 0 pending, 1 drift, 2 news, 3 news and pending again
);
CREATE INDEX _differences_by_source ON _differences (source, verdict);

-- The highest record id of any dropped collection, so that no id is given out twice.
CREATE TABLE _retired_ids (id INTEGER PRIMARY KEY);

CREATE TABLE _history (
    id INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    record INTEGER NOT NULL,
    pass INTEGER NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,                       -- changed, missing, gone or back
    old TEXT,
    new TEXT
);
CREATE INDEX _history_by_record ON _history (record);
CREATE INDEX _history_by_time ON _history (collection, at);

-- Only groups of two or more are here. A leader is a member of its own group.
CREATE TABLE _group_members (
    record INTEGER PRIMARY KEY,
    leader INTEGER NOT NULL,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE
);
CREATE INDEX _group_members_by_leader ON _group_members (leader);

-- Ranges of record ids, so that a page of new records costs one row.
CREATE TABLE _changelog (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    kind TEXT NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL
);
CREATE INDEX _changelog_by_collection ON _changelog (collection);

CREATE TABLE _cursors (
    consumer TEXT NOT NULL,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    PRIMARY KEY (consumer, collection)
) WITHOUT ROWID;

CREATE TABLE _runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    report TEXT NOT NULL
);

CREATE TABLE _source_sizes (
    source INTEGER PRIMARY KEY REFERENCES _sources ON DELETE CASCADE,
    size INTEGER NOT NULL,                    -- rows in the last complete pass that was believed
    collapsed_at REAL,                        -- since when it has shown far fewer
    passes INTEGER NOT NULL DEFAULT 0,        -- in how many passes
    last_pass INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE _rules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    made_at REAL NOT NULL,
    note TEXT NOT NULL,
    toml TEXT NOT NULL,
    baseline TEXT NOT NULL,                   -- what its columns held, as JSON
    origin TEXT NOT NULL DEFAULT 'learned'    -- or given, or edited
);

-- The last row of a source names its rule; the earlier rows are that rule's versions.
CREATE TABLE _source_rules (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    rule INTEGER NOT NULL
);
CREATE INDEX _source_rules_by_source ON _source_rules (source);
