-- What `gleanery serve` is to go on with after a restart.
CREATE TABLE _background_jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    job TEXT NOT NULL
);

CREATE TABLE _schedules (
    collection INTEGER PRIMARY KEY REFERENCES _collections ON DELETE CASCADE,
    every TEXT NOT NULL,
    quick INTEGER NOT NULL,
    due REAL NOT NULL
);
