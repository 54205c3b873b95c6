-- What each imported file held, so that importing it again touches nothing.
CREATE TABLE _imports (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    path TEXT NOT NULL,
    digest TEXT NOT NULL,
    records INTEGER NOT NULL,
    remarks TEXT NOT NULL,
    PRIMARY KEY (collection, path)
) WITHOUT ROWID;

-- The type of each of a source's fields, inferred from a sample of its records.
CREATE TABLE _field_types (
    source INTEGER PRIMARY KEY REFERENCES _sources ON DELETE CASCADE,
    cache_key TEXT NOT NULL,                  -- stays the same until the sample is worth reading again
    types TEXT NOT NULL
);

-- What the user has said about how a column is written.
CREATE TABLE _column_types (
    column_id INTEGER PRIMARY KEY REFERENCES _columns ON DELETE CASCADE,
    written TEXT NOT NULL
);

-- Fields that the user put in their columns, which schema matching leaves where they are.
CREATE TABLE _pinned_fields (
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    slot INTEGER NOT NULL,
    PRIMARY KEY (source, slot)
) WITHOUT ROWID;

-- The index of values: one column's values for one run of record ids, packed as an array.
CREATE TABLE _value_blocks (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    part TEXT NOT NULL,
    block INTEGER NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (collection, part, block)
);

-- The types that those blocks were read with.
CREATE TABLE _value_types (
    collection INTEGER PRIMARY KEY REFERENCES _collections ON DELETE CASCADE,
    types TEXT NOT NULL
);

-- The state of a collection's sources at their last schema matching.
CREATE TABLE _alignments (
    collection INTEGER PRIMARY KEY REFERENCES _collections ON DELETE CASCADE,
    cache_key TEXT NOT NULL
);
