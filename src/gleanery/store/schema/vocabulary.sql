-- The user's own terms. Lists are JSON arrays.
CREATE TABLE _terms (
    key      TEXT PRIMARY KEY,  -- the name, folded and stemmed
    name     TEXT NOT NULL,
    variants TEXT NOT NULL,
    narrower TEXT NOT NULL,
    english  TEXT NOT NULL,
    kind     TEXT NOT NULL
);

-- One row. Whatever was derived under another version is derived again.
CREATE TABLE _vocabulary (version INTEGER NOT NULL);
INSERT INTO _vocabulary VALUES (0);
