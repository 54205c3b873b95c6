-- Patent families and US documents are records; these tables hold their parts, in order.
-- A `key` is a number in its one spelling (patents/numbers.py). Dates are ISO, or '' if unknown.

CREATE TABLE _patent_families (
    record INTEGER PRIMARY KEY,
    accession TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    priority_year INTEGER,                -- of the earliest priority, or else filing
    publication_year INTEGER              -- of the earliest publication
);

CREATE TABLE _patent_members (
    record INTEGER, position INTEGER,
    number TEXT,                          -- as its first source writes it
    key TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE INDEX _patent_members_by_key ON _patent_members (key);

CREATE TABLE _patent_inventors (
    record INTEGER, position INTEGER,
    name TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _patent_assignees (
    record INTEGER, position INTEGER,
    name TEXT,
    code TEXT,
    code_type TEXT,                       -- only the type C identifies an owner
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _patent_ipc (
    record INTEGER, position INTEGER,
    code TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _patent_classes (
    record INTEGER, position INTEGER,
    code TEXT,
    description TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _patent_manual_codes (
    record INTEGER, position INTEGER,
    code TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _patent_publications (
    record INTEGER, position INTEGER,
    number TEXT,
    date TEXT,
    main_ipc TEXT,
    update_code TEXT,
    pages TEXT,
    language TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _patent_applications (
    record INTEGER, position INTEGER,
    member TEXT,
    number TEXT,
    date TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _patent_priorities (
    record INTEGER, position INTEGER,
    number TEXT,
    date TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _patent_links (
    record INTEGER, position INTEGER,
    member TEXT,
    relation TEXT,
    number TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _patent_designated_states (
    record INTEGER, position INTEGER,
    member TEXT,
    scope TEXT,
    states TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

-- Rows this long are stored faster in a table with row ids.
CREATE TABLE _patent_abstracts (
    record INTEGER, position INTEGER,
    part TEXT,
    heading TEXT,
    text TEXT,
    member TEXT,                          -- whose abstract it is, where Derwent says
    UNIQUE (record, position)
);

CREATE TABLE _patent_cited_patents (
    record INTEGER, position INTEGER,
    citing TEXT,                          -- the member that cites it
    number TEXT,
    key TEXT,
    assignees TEXT,
    inventors TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _patent_cited_literature (
    record INTEGER, position INTEGER,
    citing TEXT,
    text TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _patent_other_fields (
    record INTEGER, position INTEGER,
    tag TEXT,
    value TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _patent_cpc (
    record INTEGER, position INTEGER,
    code TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

-- Where each field came from. A family with no rows here is Derwent's alone.
CREATE TABLE _patent_sources (
    record INTEGER, position INTEGER,
    member TEXT,                          -- '' for a field of the whole family
    field TEXT,
    source TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

-- The other columns of vendors' exports.
CREATE TABLE _patent_member_fields (
    record INTEGER, position INTEGER,
    member TEXT,
    source TEXT,
    heading TEXT,
    value TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

-- Each vendor's row for each publication (store/publications.py). Families are made from them.
CREATE TABLE _patent_vendor_rows (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    identity TEXT NOT NULL,               -- its key and kind
    number TEXT NOT NULL,
    record INTEGER,                       -- its family
    stale INTEGER NOT NULL DEFAULT 1,     -- its family has yet to be made anew
    links TEXT NOT NULL,
    data TEXT NOT NULL,
    UNIQUE (source, identity)
);
CREATE INDEX _patent_vendor_rows_by_record ON _patent_vendor_rows (record);

-- Derwent's own record of a family that other vendors have added to.
CREATE TABLE _patent_originals (record INTEGER PRIMARY KEY, data TEXT NOT NULL);

-- What has to be done before the families are next read.
CREATE TABLE _patent_tasks (task TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE _us_documents (
    record INTEGER PRIMARY KEY,
    number TEXT NOT NULL UNIQUE,          -- its key
    kind TEXT NOT NULL,
    date TEXT NOT NULL,
    title TEXT NOT NULL,
    application TEXT NOT NULL,
    filed TEXT NOT NULL,
    source TEXT NOT NULL,
    abstract TEXT NOT NULL,
    description TEXT NOT NULL
);

CREATE TABLE _us_inventors (
    record INTEGER, position INTEGER,
    name TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _us_assignees (
    record INTEGER, position INTEGER,
    name TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _us_classifications (
    record INTEGER, position INTEGER,
    scheme TEXT,
    code TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _us_claims (
    record INTEGER, position INTEGER,
    number INTEGER,
    text TEXT,
    depends_on TEXT,                      -- claim numbers, with spaces between
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _us_patent_citations (
    record INTEGER, position INTEGER,
    number TEXT,
    key TEXT,
    date TEXT,
    name TEXT,
    category TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

CREATE TABLE _us_literature_citations (
    record INTEGER, position INTEGER,
    text TEXT,
    category TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;

-- How each fetch ended. A number with a document is fetched, whatever is said here.
CREATE TABLE _us_fetches (
    key TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    note TEXT NOT NULL,
    message TEXT                          -- the note with its code, as JSON
) WITHOUT ROWID;

CREATE VIEW _us_members AS
SELECT m.record, m.position, m.number, m.key, coalesce(f.note, '') AS note,
       CASE WHEN d.record IS NOT NULL THEN 'fetched'
            WHEN instr(m.key, '-') THEN 'unresolved'
            ELSE coalesce(f.status, 'not fetched') END AS status
FROM _patent_members m
LEFT JOIN _us_documents d ON d.number = m.key
LEFT JOIN _us_fetches f ON f.key = m.key
WHERE m.key >= 'US' AND m.key < 'UT';

-- Outside lists of the patents that cite a document. A list with no citations is a count of 0.
CREATE TABLE _us_cited_lists (
    key TEXT,
    source TEXT,
    as_of TEXT NOT NULL,
    PRIMARY KEY (key, source)
) WITHOUT ROWID;

CREATE TABLE _us_cited_by (
    cited TEXT,
    source TEXT,
    number TEXT,
    key TEXT,
    date TEXT,
    name TEXT,
    category TEXT,
    PRIMARY KEY (cited, source, key)
) WITHOUT ROWID;

-- Foreign keys would check each of a family's forty rows as it is stored.
CREATE TRIGGER _patent_families_dropped AFTER DELETE ON _collections
WHEN old.kind = 'patents' AND old.name = 'patents' BEGIN
    DELETE FROM _patent_families;
    DELETE FROM _patent_members;
    DELETE FROM _patent_inventors;
    DELETE FROM _patent_assignees;
    DELETE FROM _patent_ipc;
    DELETE FROM _patent_classes;
    DELETE FROM _patent_manual_codes;
    DELETE FROM _patent_publications;
    DELETE FROM _patent_applications;
    DELETE FROM _patent_priorities;
    DELETE FROM _patent_links;
    DELETE FROM _patent_designated_states;
    DELETE FROM _patent_abstracts;
    DELETE FROM _patent_cited_patents;
    DELETE FROM _patent_cited_literature;
    DELETE FROM _patent_other_fields;
    DELETE FROM _patent_cpc;
    DELETE FROM _patent_sources;
    DELETE FROM _patent_member_fields;
    DELETE FROM _patent_vendor_rows;
    DELETE FROM _patent_originals;
END;

CREATE TRIGGER _us_documents_dropped AFTER DELETE ON _collections
WHEN old.kind = 'patents' AND old.name = 'us_patents' BEGIN
    DELETE FROM _us_documents;
    DELETE FROM _us_inventors;
    DELETE FROM _us_assignees;
    DELETE FROM _us_classifications;
    DELETE FROM _us_claims;
    DELETE FROM _us_patent_citations;
    DELETE FROM _us_literature_citations;
    DELETE FROM _us_fetches;
    INSERT OR IGNORE INTO _patent_tasks VALUES ('regroup');
END;
