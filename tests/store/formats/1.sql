BEGIN TRANSACTION;
CREATE TABLE _anchors (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    address INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (collection, address, text)
) WITHOUT ROWID;
CREATE TABLE _collections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    kind TEXT NOT NULL
);
INSERT INTO "_collections" VALUES(1,'loads','list');
CREATE TABLE _column_types (
    column_id INTEGER PRIMARY KEY REFERENCES _columns ON DELETE CASCADE,
    written TEXT NOT NULL
);
CREATE TABLE _columns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    name TEXT NOT NULL,
    hidden INTEGER NOT NULL DEFAULT 0,
    UNIQUE (collection, name)
);
INSERT INTO "_columns" VALUES(1,1,'货物',0);
INSERT INTO "_columns" VALUES(2,1,'link',0);
INSERT INTO "_columns" VALUES(3,1,'出发地',0);
INSERT INTO "_columns" VALUES(4,1,'运费',0);
INSERT INTO "_columns" VALUES(5,1,'日期',0);
CREATE TABLE _cursors (
    consumer TEXT NOT NULL,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    PRIMARY KEY (consumer, collection)
) WITHOUT ROWID;
INSERT INTO "_cursors" VALUES('groups',1,5);
CREATE TABLE _decisions (
    record INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    split INTEGER NOT NULL,                   -- it is never grouped by its facts
    party INTEGER                             -- records of one party were joined
);
CREATE TABLE _errands (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    errand TEXT NOT NULL
);
CREATE TABLE _feed_marks (
    user TEXT NOT NULL,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    record INTEGER NOT NULL,
    change INTEGER NOT NULL,
    PRIMARY KEY (user, collection)
) WITHOUT ROWID;
CREATE TABLE _field_types (
    source INTEGER PRIMARY KEY REFERENCES _sources ON DELETE CASCADE,
    stamp TEXT NOT NULL,                      -- stays the same until the sample is worth judging again
    types TEXT NOT NULL
);
CREATE TABLE _fields (
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    slot INTEGER NOT NULL,
    name TEXT NOT NULL,
    column_id INTEGER NOT NULL,
    drifts INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (source, slot)
) WITHOUT ROWID;
INSERT INTO "_fields" VALUES(1,0,'货物',1,0);
INSERT INTO "_fields" VALUES(1,1,'link',2,0);
INSERT INTO "_fields" VALUES(1,2,'出发地',3,0);
INSERT INTO "_fields" VALUES(1,3,'运费',4,0);
INSERT INTO "_fields" VALUES(1,4,'日期',5,0);
INSERT INTO "_fields" VALUES(2,0,'货物',1,0);
INSERT INTO "_fields" VALUES(2,1,'link',2,0);
INSERT INTO "_fields" VALUES(2,2,'出发地',3,0);
INSERT INTO "_fields" VALUES(2,3,'运费',4,0);
INSERT INTO "_fields" VALUES(2,4,'日期',5,0);
CREATE TABLE _grouping (
    collection INTEGER PRIMARY KEY REFERENCES _collections ON DELETE CASCADE,
    columns TEXT NOT NULL DEFAULT '[]',       -- ids of the columns that the user said count
    basis TEXT NOT NULL DEFAULT ''            -- all that the signatures depend on, but cells
);
INSERT INTO "_grouping" VALUES(1,'[]','method 2, vocabulary 1, columns []');
CREATE TABLE _history (
    id INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    record INTEGER NOT NULL,
    pass INTEGER NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,                       -- changed, gone or back
    old TEXT,
    new TEXT
);
INSERT INTO "_history" VALUES(1,1,4,2,1799063214.83465,'changed','["苹果第4批","http://127.0.0.1:37485/load/4","武汉","1148元","2024-01-05"]','["苹果第4批","http://127.0.0.1:37485/load/4","武汉","1元","2024-01-05"]');
CREATE TABLE _imports (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    address TEXT NOT NULL,
    digest TEXT NOT NULL,
    records INTEGER NOT NULL,
    remarks TEXT NOT NULL,
    PRIMARY KEY (collection, address)
) WITHOUT ROWID;
CREATE TABLE _lessons (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    lesson BLOB NOT NULL
);
CREATE TABLE _lined_up (
    collection INTEGER PRIMARY KEY REFERENCES _collections ON DELETE CASCADE,
    stamp TEXT NOT NULL
);
CREATE TABLE _log (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    kind TEXT NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL
);
INSERT INTO "_log" VALUES(1,1,'added',1,3);
INSERT INTO "_log" VALUES(2,1,'added',4,7);
INSERT INTO "_log" VALUES(3,1,'edited',4,4);
INSERT INTO "_log" VALUES(4,1,'regrouped',1,3);
INSERT INTO "_log" VALUES(5,1,'regrouped',5,7);
CREATE TABLE _members (
    record INTEGER PRIMARY KEY,
    leader INTEGER NOT NULL,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE
);
INSERT INTO "_members" VALUES(1,1,1);
INSERT INTO "_members" VALUES(2,2,1);
INSERT INTO "_members" VALUES(3,3,1);
INSERT INTO "_members" VALUES(5,1,1);
INSERT INTO "_members" VALUES(6,2,1);
INSERT INTO "_members" VALUES(7,3,1);
CREATE TABLE _nodes (
    run TEXT PRIMARY KEY,
    seen REAL NOT NULL,
    live INTEGER NOT NULL,
    nodes TEXT NOT NULL
);
CREATE TABLE _page_terms (
    collection INTEGER PRIMARY KEY REFERENCES _collections ON DELETE CASCADE,
    census TEXT NOT NULL
);
CREATE TABLE _pages (
    record INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    address INTEGER NOT NULL,
    off_topic INTEGER NOT NULL,
    marked TEXT NOT NULL                      -- JSON: text by markup level
);
CREATE TABLE _patent_abstracts (
    record INTEGER, position INTEGER,
    part TEXT,
    heading TEXT,
    text TEXT,
    member TEXT,                          -- whose abstract it is, where Derwent says
    UNIQUE (record, position)
);
CREATE TABLE _patent_applications (
    record INTEGER, position INTEGER,
    member TEXT,
    number TEXT,
    date TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE TABLE _patent_assignees (
    record INTEGER, position INTEGER,
    name TEXT,
    code TEXT,
    code_type TEXT,                       -- only the type C identifies an owner
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE TABLE _patent_cited_literature (
    record INTEGER, position INTEGER,
    citing TEXT,
    text TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE TABLE _patent_cited_patents (
    record INTEGER, position INTEGER,
    citing TEXT,                          -- the member that cites it
    number TEXT,
    key TEXT,
    assignees TEXT,
    inventors TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE TABLE _patent_classes (
    record INTEGER, position INTEGER,
    code TEXT,
    description TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE TABLE _patent_designated_states (
    record INTEGER, position INTEGER,
    member TEXT,
    scope TEXT,
    states TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE TABLE _patent_families (
    record INTEGER PRIMARY KEY,
    accession TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    priority_year TEXT NOT NULL,          -- of the earliest priority
    publication_year TEXT NOT NULL        -- of the earliest publication
);
CREATE TABLE _patent_inventors (
    record INTEGER, position INTEGER,
    name TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE TABLE _patent_ipc (
    record INTEGER, position INTEGER,
    code TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE TABLE _patent_links (
    record INTEGER, position INTEGER,
    member TEXT,
    relation TEXT,
    number TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE TABLE _patent_manual_codes (
    record INTEGER, position INTEGER,
    code TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE TABLE _patent_members (
    record INTEGER, position INTEGER,
    number TEXT,                          -- as Derwent writes it
    key TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE TABLE _patent_other_fields (
    record INTEGER, position INTEGER,
    tag TEXT,
    value TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE TABLE _patent_priorities (
    record INTEGER, position INTEGER,
    number TEXT,
    date TEXT,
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
CREATE TABLE _pinned_fields (
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    slot INTEGER NOT NULL,
    PRIMARY KEY (source, slot)
) WITHOUT ROWID;
CREATE TABLE _profiles_off (user TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE _records (
    id INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL,
    source INTEGER NOT NULL,
    key INTEGER NOT NULL,
    pass INTEGER NOT NULL,                    -- the last pass that saw it
    copies INTEGER NOT NULL DEFAULT 1,        -- how often that pass saw it
    first_seen REAL NOT NULL,
    last_seen REAL NOT NULL,
    read_at REAL NOT NULL,                    -- when its cells were read, for "3 minutes ago"
    changed_at REAL,
    gone_at REAL,
    url TEXT NOT NULL,
    cells TEXT NOT NULL                       -- a JSON array of text
);
INSERT INTO "_records" VALUES(1,1,2,8388905204815040097,2,1,1.79906321480712914467e+09,1.79906321483232736588e+09,1.79906321480712914467e+09,NULL,NULL,'http://127.0.0.1:37485/b?page=1','["家具第3批","http://127.0.0.1:37485/load/3","成都","1111元","2024-01-04"]');
INSERT INTO "_records" VALUES(2,1,2,3792119314864333245,2,1,1.79906321480712914467e+09,1.79906321483232736588e+09,1.79906321480712914467e+09,NULL,NULL,'http://127.0.0.1:37485/b?page=1','["水泥第2批","http://127.0.0.1:37485/load/2","广州","1074元","2024-01-03"]');
INSERT INTO "_records" VALUES(3,1,2,3847557074292449237,2,1,1.79906321480712914467e+09,1.79906321483232736588e+09,1.79906321480712914467e+09,NULL,NULL,'http://127.0.0.1:37485/b?page=1','["玉米第1批","http://127.0.0.1:37485/load/1","上海","1037元","2024-01-02"]');
INSERT INTO "_records" VALUES(4,1,1,2235674874824880482,2,1,1.79906321481662344933e+09,1799063214.83465,1799063214.83465,1799063214.83465,NULL,'http://127.0.0.1:37485/a?page=1','["苹果第4批","http://127.0.0.1:37485/load/4","武汉","1元","2024-01-05"]');
INSERT INTO "_records" VALUES(5,1,1,8388905204815040097,2,1,1.79906321481662344933e+09,1799063214.83465,1.79906321481662344933e+09,NULL,NULL,'http://127.0.0.1:37485/a?page=1','["家具第3批","http://127.0.0.1:37485/load/3","成都","1111元","2024-01-04"]');
INSERT INTO "_records" VALUES(6,1,1,3792119314864333245,2,1,1.79906321481662344933e+09,1799063214.83465,1.79906321481662344933e+09,NULL,NULL,'http://127.0.0.1:37485/a?page=1','["水泥第2批","http://127.0.0.1:37485/load/2","广州","1074元","2024-01-03"]');
INSERT INTO "_records" VALUES(7,1,1,3847557074292449237,2,1,1.79906321481662344933e+09,1799063214.83465,1.79906321481662344933e+09,NULL,NULL,'http://127.0.0.1:37485/a?page=1','["玉米第1批","http://127.0.0.1:37485/load/1","上海","1037元","2024-01-02"]');
CREATE TABLE _retired (id INTEGER PRIMARY KEY);
CREATE TABLE _rules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    made_at REAL NOT NULL,
    note TEXT NOT NULL,
    toml TEXT NOT NULL,
    sketch TEXT NOT NULL                      -- what its columns held, as JSON
);
INSERT INTO "_rules" VALUES(1,1,1.79906321481390500069e+09,'learned','# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column''s `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
format = 1
records = "table.loads tr"
identity = ["link"]
confidence = 1.0

[[columns]]
name = "货物"
selector = "td:nth-child(1) a"
heading = "货物"

[[columns]]
name = "link"
selector = "td:nth-child(1) a"
attribute = "href"

[[columns]]
name = "出发地"
selector = "td:nth-child(2)"
heading = "出发地"

[[columns]]
name = "运费"
selector = "td:nth-child(3)"
heading = "运费"

[[columns]]
name = "日期"
selector = "td:nth-child(4)"
heading = "日期"
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#家具第9批":0.3333333333333333,"#水泥第9批":0.3333333333333333,"#玉米第9批":0.3333333333333333},"values":["水泥第2批","家具第3批","玉米第1批"],"tokens":["泥","具","批","米","水","第","玉","家"],"usual_tokens":["第","批"],"length":5.0},{"filled":1.0,"families":{"link":1.0},"shapes":{"@/load":1.0},"values":["http://127.0.0.1:37485/load/1","http://127.0.0.1:37485/load/2","http://127.0.0.1:37485/load/3"],"tokens":["/",".","7485",":","http","load"],"usual_tokens":["/",".","7485",":","http","load"],"length":29.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["广州","成都","上海"],"tokens":["都","上","州","成","广","海"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9元":1.0},"values":["1037元","1111元","1074元"],"tokens":["元"],"usual_tokens":["元"],"length":5.0},{"filled":1.0,"families":{"date":1.0},"shapes":{"#9-9-9":1.0},"values":["2024-01-03","2024-01-02","2024-01-04"],"tokens":["-","2024"],"usual_tokens":["-","2024"],"length":10.0}],"owners":{"广州":2,"成都":2,"上海":2},"layouts":{"1903923520":12193673,"101853729":692752383,"3064410838":601601441},"nested":[],"headings":["货物","出发地","运费","日期"],"settings":[["has href","tags a td","under 货物","says 1 批","path a td","says 0 批","reads  0","holds "],["has href","tags a td","reads href 0","under 货物","says 1 批","path a td","says 0 批","holds "],["holds ","path td","tags td","under 出发地","reads  0"],["says 0 元","path td","tags td","under 运费","reads  0","holds "],["path td","under 日期","tags td","reads  0","holds "]],"footprints":{".loads":[45130466,7003508,2943167933,3040445741,1893478829]},"unread":{"…":1.3333333333333333}}');
CREATE TABLE _runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    report TEXT NOT NULL
);
INSERT INTO "_runs" VALUES(1,1,'{"new":7,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"loads","kind":"crawl","id":1,"status":"complete","started":1799063214.6618037,"ended":1799063214.820486,"since":1799063214.6618037,"is_told":true,"pages":2,"requests":2,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[{"货物":"家具第3批","link":"http://127.0.0.1:37485/load/3","出发地":"成都","运费":"1111元","日期":"2024-01-04"},{"货物":"水泥第2批","link":"http://127.0.0.1:37485/load/2","出发地":"广州","运费":"1074元","日期":"2024-01-03"},{"货物":"玉米第1批","link":"http://127.0.0.1:37485/load/1","出发地":"上海","运费":"1037元","日期":"2024-01-02"},{"货物":"苹果第4批","link":"http://127.0.0.1:37485/load/4","出发地":"武汉","运费":"1148元","日期":"2024-01-05"},{"货物":"家具第3批","link":"http://127.0.0.1:37485/load/3","出发地":"成都","运费":"1111元","日期":"2024-01-04"},{"货物":"水泥第2批","link":"http://127.0.0.1:37485/load/2","出发地":"广州","运费":"1074元","日期":"2024-01-03"},{"货物":"玉米第1批","link":"http://127.0.0.1:37485/load/1","出发地":"上海","运费":"1037元","日期":"2024-01-02"}],"changes":[]}');
INSERT INTO "_runs" VALUES(2,1,'{"new":0,"changed":1,"unchanged":6,"repeats":0,"gone":0,"collection":"loads","kind":"crawl","id":2,"status":"complete","started":1799063214.8248274,"ended":1799063214.8380015,"since":1799063214.8248274,"is_told":true,"pages":2,"requests":2,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[],"changes":[{"record":4,"at":1799063214.83465,"kind":"changed","changes":{"运费":["1148元","1元"]}}]}');
CREATE TABLE _saved_searches (
    user TEXT NOT NULL,
    query TEXT NOT NULL,
    collection INTEGER REFERENCES _collections ON DELETE CASCADE  -- NULL for all of them
);
CREATE TABLE _schedules (
    collection INTEGER PRIMARY KEY REFERENCES _collections ON DELETE CASCADE,
    every TEXT NOT NULL,
    quick INTEGER NOT NULL,
    due REAL NOT NULL
);
CREATE TABLE _signals (
    id INTEGER PRIMARY KEY,
    user TEXT NOT NULL,
    kind TEXT NOT NULL,                       -- liked, disliked, opened, searched or given
    subject TEXT NOT NULL,                    -- a record's id, a query, or the words given
    words TEXT NOT NULL,                      -- JSON: weight by word
    at REAL NOT NULL,
    UNIQUE (user, kind, subject)
);
INSERT INTO "_signals" VALUES(1,'ann','given','水泥','{"水泥":1.0,"cement":1.0,"散装水泥":1.0,"袋装水泥":1.0}',1.79906321505635333061e+09);
CREATE TABLE _signatures (
    record INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    block INTEGER NOT NULL,
    exact INTEGER NOT NULL,                   -- 0 for a record that states nothing
    shape INTEGER NOT NULL,
    size INTEGER NOT NULL
);
INSERT INTO "_signatures" VALUES(1,1,-828530643689565696,2619156560570012223,-1052212673,5);
INSERT INTO "_signatures" VALUES(2,1,8296976298870628907,-1462641274322827280,-1052212673,5);
INSERT INTO "_signatures" VALUES(3,1,8725146555188473924,1140581178699308061,-1052212673,5);
INSERT INTO "_signatures" VALUES(4,1,3464475176314345577,3848623616038137825,-1052212673,5);
INSERT INTO "_signatures" VALUES(5,1,-828530643689565696,2619156560570012223,-1052212673,5);
INSERT INTO "_signatures" VALUES(6,1,8296976298870628907,-1462641274322827280,-1052212673,5);
INSERT INTO "_signatures" VALUES(7,1,8725146555188473924,1140581178699308061,-1052212673,5);
CREATE TABLE _source_rules (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    rule INTEGER NOT NULL
);
INSERT INTO "_source_rules" VALUES(1,2,1);
INSERT INTO "_source_rules" VALUES(2,1,1);
CREATE TABLE _sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    address TEXT NOT NULL,
    options TEXT NOT NULL DEFAULT '',         -- how `refresh` repeats it; '' if it cannot
    state TEXT NOT NULL DEFAULT '',           -- what its job remembers between runs
    identity TEXT NOT NULL DEFAULT '',        -- the slots that its records' keys were made from
    pass INTEGER NOT NULL DEFAULT 0,
    unfinished INTEGER NOT NULL DEFAULT 0,
    complete_pass INTEGER NOT NULL DEFAULT 0, -- the last pass that read everything
    UNIQUE (collection, address)
);
INSERT INTO "_sources" VALUES(1,1,'http://127.0.0.1:37485/a?page=1','{"delay":0,"private":["127.0.0.1:37485"]}','{"sites":["127.0.0.1:37485"],"stated":null,"pages":1,"order":{"first":{"0":3.0,"1":3.0,"4":1704326400.0},"falls":false,"news_on_top":null},"detail_rule":null,"has_gate":false,"is_whole":true,"was_retried":false,"was_clean":true}','[1] less []',2,0,2);
INSERT INTO "_sources" VALUES(2,1,'http://127.0.0.1:37485/b?page=1','{"delay":0,"private":["127.0.0.1:37485"]}','{"sites":["127.0.0.1:37485"],"stated":null,"pages":1,"order":{"first":{"0":2.0,"1":2.0,"4":1704240000.0},"falls":false,"news_on_top":null},"detail_rule":null,"has_gate":false,"is_whole":true,"was_retried":false,"was_clean":true}','[1] less []',2,0,2);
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
    note BLOB NOT NULL,
    reason TEXT,
    message TEXT,
    UNIQUE (source, key)
);
INSERT INTO "_tasks" VALUES(3,1,X'2407A2A7B465343A688C90AF249D0204',2,'http://127.0.0.1:37485',0.0,'list',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(4,2,X'F0629B4F290211DA7485696E4F5B7FF4',2,'http://127.0.0.1:37485',0.0,'list',X'',0,X'',NULL,NULL);
CREATE TABLE _terms (
    key      TEXT PRIMARY KEY,  -- the name, folded and stemmed
    name     TEXT NOT NULL,
    variants TEXT NOT NULL,
    narrower TEXT NOT NULL,
    english  TEXT NOT NULL,
    kind     TEXT NOT NULL
);
INSERT INTO "_terms" VALUES('玉米','玉米','["苞谷"]','[]','','');
CREATE TABLE _unsettled (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    block INTEGER NOT NULL,
    PRIMARY KEY (collection, block)
) WITHOUT ROWID;
CREATE TABLE _us_assignees (
    record INTEGER, position INTEGER,
    name TEXT,
    PRIMARY KEY (record, position)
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
CREATE TABLE _us_cited_lists (
    key TEXT,
    source TEXT,
    as_of TEXT NOT NULL,
    PRIMARY KEY (key, source)
) WITHOUT ROWID;
CREATE TABLE _us_claims (
    record INTEGER, position INTEGER,
    number TEXT,
    text TEXT,
    depends_on TEXT,                      -- claim numbers, with spaces between
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE TABLE _us_classifications (
    record INTEGER, position INTEGER,
    scheme TEXT,
    code TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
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
CREATE TABLE _us_fetches (
    key TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    note TEXT NOT NULL
) WITHOUT ROWID;
CREATE TABLE _us_inventors (
    record INTEGER, position INTEGER,
    name TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
CREATE TABLE _us_literature_citations (
    record INTEGER, position INTEGER,
    text TEXT,
    category TEXT,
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
CREATE TABLE _validators (
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    key BLOB NOT NULL,
    etag TEXT NOT NULL,
    modified TEXT NOT NULL,
    memo BLOB NOT NULL,
    PRIMARY KEY (source, key)
);
CREATE TABLE _value_blocks (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    part TEXT NOT NULL,
    block INTEGER NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (collection, part, block)
);
CREATE TABLE _value_readings (
    collection INTEGER PRIMARY KEY REFERENCES _collections ON DELETE CASCADE,
    readings TEXT NOT NULL
);
CREATE TABLE _vocabulary (version INTEGER NOT NULL);
INSERT INTO "_vocabulary" VALUES(1);
CREATE INDEX _records_by_key ON _records (source, key);
CREATE INDEX _records_by_collection ON _records (collection);
CREATE INDEX _history_by_record ON _history (record);
CREATE INDEX _history_by_time ON _history (collection, at);
CREATE INDEX _members_by_leader ON _members (leader);
CREATE INDEX _log_by_collection ON _log (collection);
CREATE INDEX _source_rules_by_source ON _source_rules (source);
CREATE INDEX _tasks_waiting ON _tasks (source, host, priority DESC, id) WHERE state = 0;
CREATE INDEX _tasks_failed ON _tasks (source) WHERE state = 3;
CREATE INDEX _signatures_by_block ON _signatures (collection, block, shape, exact);
CREATE INDEX _pages_by_address ON _pages (collection, address, off_topic);
CREATE INDEX _lessons_by_source ON _lessons (source);
CREATE INDEX _patent_members_by_key ON _patent_members (key);
CREATE VIEW _us_members AS
SELECT m.record, m.position, m.number, m.key, coalesce(f.note, '') AS note,
       CASE WHEN d.record IS NOT NULL THEN 'fetched'
            WHEN instr(m.key, '-') THEN 'unresolved'
            ELSE coalesce(f.status, 'not fetched') END AS status
FROM _patent_members m
LEFT JOIN _us_documents d ON d.number = m.key
LEFT JOIN _us_fetches f ON f.key = m.key
WHERE m.key >= 'US' AND m.key < 'UT';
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
END;
CREATE VIEW "loads" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 1)), '') AS "货物", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 2)), '') AS "link", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 3)), '') AS "出发地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 4)), '') AS "运费", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 5)), '') AS "日期", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 1;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('_collections',1);
INSERT INTO "sqlite_sequence" VALUES('_sources',2);
INSERT INTO "sqlite_sequence" VALUES('_runs',2);
INSERT INTO "sqlite_sequence" VALUES('_rules',1);
INSERT INTO "sqlite_sequence" VALUES('_columns',5);
INSERT INTO "sqlite_sequence" VALUES('_log',5);
COMMIT;
PRAGMA application_id = 1196183122;
PRAGMA user_version = 1;
