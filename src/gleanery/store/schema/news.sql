-- The newest record and the latest event that a user has marked as seen.
CREATE TABLE _news_marks (
    user TEXT NOT NULL,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    record INTEGER NOT NULL,
    change INTEGER NOT NULL,
    PRIMARY KEY (user, collection)
) WITHOUT ROWID;
