-- What grouping keeps of each record. Records in different blocks are never joined unasked.
CREATE TABLE _signatures (
    record INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    block INTEGER NOT NULL,
    exact INTEGER NOT NULL,                   -- 0 for a record that states nothing
    shape INTEGER NOT NULL,
    size INTEGER NOT NULL
);
CREATE INDEX _signatures_by_block ON _signatures (collection, block, shape, exact);

-- Blocks whose groups may be out of date.
CREATE TABLE _dirty_blocks (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    block INTEGER NOT NULL,
    PRIMARY KEY (collection, block)
) WITHOUT ROWID;

-- The user's splits and joins.
CREATE TABLE _decisions (
    record INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    split INTEGER NOT NULL,                   -- it is never grouped by its facts
    manual_group INTEGER                      -- shared by the records that the user joined
);

-- The user said that the records of one dismissal are all different things.
CREATE TABLE _dismissals (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    dismissal INTEGER NOT NULL,
    record INTEGER NOT NULL,
    PRIMARY KEY (collection, dismissal, record)
) WITHOUT ROWID;

CREATE TABLE _grouping (
    collection INTEGER PRIMARY KEY REFERENCES _collections ON DELETE CASCADE,
    columns TEXT NOT NULL DEFAULT '[]'        -- ids of the columns that the user said count
);
