-- What a page's record has besides its cells. A URL is hashed in its canonical form.
CREATE TABLE _pages (
    record INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    url_hash INTEGER NOT NULL,
    off_topic INTEGER NOT NULL,
    marked TEXT NOT NULL,                     -- JSON: text by markup level
    text_version INTEGER NOT NULL DEFAULT 1   -- how its text was read
);
CREATE INDEX _pages_by_url ON _pages (collection, url_hash, off_topic);

-- The anchor texts of links to a page. Each wording is kept once, so a site's menu counts once.
CREATE TABLE _anchors (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    url_hash INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (collection, url_hash, text)
) WITHOUT ROWID;

-- The user's verdicts on a topic crawl's pages, and what the crawl had made of each.
CREATE TABLE _marks (
    record INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    relevant INTEGER NOT NULL,
    was_off_topic INTEGER NOT NULL
);

-- The training data of an unfinished topic crawl, a row for each page. A resumed run replays it.
CREATE TABLE _observations (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    observation BLOB NOT NULL
);
CREATE INDEX _observations_by_source ON _observations (source);
