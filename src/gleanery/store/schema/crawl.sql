-- The frontier of each source's current pass, which is also its exact table of seen URLs.
CREATE TABLE _tasks (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    key BLOB NOT NULL,
    state INTEGER NOT NULL,                   -- 0 waiting, 1 leased, 2 done, 3 failed
    host TEXT NOT NULL,
    priority REAL NOT NULL,
    kind TEXT NOT NULL,
    request BLOB NOT NULL,
    depth INTEGER NOT NULL,
    note BLOB NOT NULL,                       -- what its job needs back with the result
    reason TEXT,
    message TEXT,
    UNIQUE (source, key)
);
CREATE INDEX _tasks_waiting ON _tasks (source, host, priority DESC, id) WHERE state = 0;
CREATE INDEX _tasks_failed ON _tasks (source) WHERE state = 3;

-- What a conditional request needs, and what its job must know when the answer is 304.
CREATE TABLE _validators (
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    key BLOB NOT NULL,
    etag TEXT NOT NULL,
    modified TEXT NOT NULL,
    memo BLOB NOT NULL,
    PRIMARY KEY (source, key)
);
