-- What a page's record has besides its cells. An address is the hash of its comparable spelling.
CREATE TABLE _pages (
    record INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    address INTEGER NOT NULL,
    off_topic INTEGER NOT NULL,
    marked TEXT NOT NULL                      -- JSON: text by markup level
);
CREATE INDEX _pages_by_address ON _pages (collection, address, off_topic);

-- What links call a page. Each wording is kept once, so a site's menu counts once.
CREATE TABLE _anchors (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    address INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (collection, address, text)
) WITHOUT ROWID;

-- What each page of an unfinished topic crawl taught it. A resumed run learns them again.
CREATE TABLE _lessons (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    lesson BLOB NOT NULL
);
CREATE INDEX _lessons_by_source ON _lessons (source);
