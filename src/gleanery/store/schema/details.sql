-- Which rule last read each record's own page. What another reads otherwise is no news.
CREATE TABLE _detail_pages (
    record INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    stamp INTEGER NOT NULL
);

-- The tables inside records' own pages. Each is also a view, named COLLECTION/TABLE.
CREATE TABLE _child_tables (
    id INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    name TEXT NOT NULL COLLATE NOCASE,
    headings TEXT NOT NULL,                   -- a JSON array, which only grows
    UNIQUE (collection, name)
);

CREATE TABLE _child_rows (
    child_table INTEGER NOT NULL REFERENCES _child_tables ON DELETE CASCADE,
    record INTEGER NOT NULL,
    position INTEGER NOT NULL,
    cells TEXT NOT NULL,                      -- a JSON array of text, in the order of the headings
    PRIMARY KEY (record, child_table, position)
) WITHOUT ROWID;

-- The files that records' pages link to. `digest` is '' until one is downloaded.
CREATE TABLE _attachments (
    record INTEGER NOT NULL,
    position INTEGER NOT NULL,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    name TEXT NOT NULL,
    url TEXT NOT NULL,
    digest TEXT NOT NULL,
    problem TEXT NOT NULL,                    -- why it, or a part of it, has no text
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE INDEX _attachments_by_url ON _attachments (collection, url);

-- Each downloaded file once, however many URLs lead to it.
CREATE TABLE _attachment_files (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    digest TEXT NOT NULL,
    path TEXT NOT NULL,                       -- from the workspace's folder
    text TEXT NOT NULL,
    PRIMARY KEY (collection, digest)
);
