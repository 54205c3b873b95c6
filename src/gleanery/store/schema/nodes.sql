-- What each run that uses nodes last knew of them, for other processes to show.
CREATE TABLE _nodes (
    run TEXT PRIMARY KEY,
    seen REAL NOT NULL,
    live INTEGER NOT NULL,
    nodes TEXT NOT NULL
);
