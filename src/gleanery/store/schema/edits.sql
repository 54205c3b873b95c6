-- Pages that an edit of a rule is tried on: a few of each crawled source, and every saved list.
CREATE TABLE _samples (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    template INTEGER NOT NULL,                -- -1 for the list, or else a detail rule's index
    name TEXT NOT NULL,                       -- its URL or file
    pass INTEGER NOT NULL,
    url TEXT NOT NULL,
    base TEXT NOT NULL,
    encoding TEXT NOT NULL,
    text BLOB NOT NULL,                       -- UTF-8, compressed with zlib
    UNIQUE (source, template, name)
);

-- Each time that the user changed a source's rule.
CREATE TABLE _edits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    version INTEGER NOT NULL,                 -- the one that it replaced, counted from 1
    fields TEXT NOT NULL,                     -- the name of each slot until then, as a JSON array
    state INTEGER NOT NULL,                   -- 0 done, 1 waiting for a pass, 2 being read again
    corrected INTEGER NOT NULL DEFAULT 0      -- how many records it has rewritten
);
CREATE INDEX _edits_by_source ON _edits (source);

-- Records whose cells are still as the rule before an edit read them.
CREATE TABLE _stale_records (
    record INTEGER NOT NULL,
    is_detail INTEGER NOT NULL,
    edit INTEGER NOT NULL REFERENCES _edits ON DELETE CASCADE,
    key INTEGER NOT NULL,                     -- by that rule's identity
    PRIMARY KEY (record, is_detail)
) WITHOUT ROWID;
CREATE INDEX _stale_records_by_key ON _stale_records (edit, is_detail, key);

-- The cells that an edit corrected, so that going back restores them.
CREATE TABLE _corrections (
    id INTEGER PRIMARY KEY,
    edit INTEGER NOT NULL REFERENCES _edits ON DELETE CASCADE,
    record INTEGER NOT NULL,
    cells TEXT NOT NULL                       -- a JSON array of [slot, old, new]
);
CREATE INDEX _corrections_by_edit ON _corrections (edit, record);
