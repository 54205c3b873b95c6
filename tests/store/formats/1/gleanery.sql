PRAGMA journal_mode = wal;
PRAGMA application_id = 1196183122;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE _anchors (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    address INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (collection, address, text)
) WITHOUT ROWID;
INSERT INTO "_anchors" VALUES(6,942766063423899232,'rope trade');
INSERT INTO "_anchors" VALUES(6,3398478860539334747,'slate trade');
INSERT INTO "_anchors" VALUES(6,5539963700804125799,'货源');
INSERT INTO "_anchors" VALUES(6,5541531429414256566,'下一页');
INSERT INTO "_anchors" VALUES(6,7980084269441786347,'timber trade');
INSERT INTO "_anchors" VALUES(6,8256086636429779747,'barley trade');
INSERT INTO "_anchors" VALUES(6,8312918243217599768,'wool trade');
INSERT INTO "_anchors" VALUES(6,8574069170789493991,'下一页');
INSERT INTO "_anchors" VALUES(6,8656697360425897756,'salt trade');
INSERT INTO "_anchors" VALUES(13,873809504382390414,'货源');
INSERT INTO "_anchors" VALUES(13,1167555605808967187,'下一页');
INSERT INTO "_anchors" VALUES(13,2914514700307682397,'rope trade');
INSERT INTO "_anchors" VALUES(13,3500856044178143567,'timber trade');
INSERT INTO "_anchors" VALUES(13,4391506076115743038,'barley trade');
INSERT INTO "_anchors" VALUES(13,4521524313958121849,'salt trade');
INSERT INTO "_anchors" VALUES(13,5413665340392947646,'wool trade');
INSERT INTO "_anchors" VALUES(13,7517768680489200417,'slate trade');
INSERT INTO "_anchors" VALUES(15,1969268556393229970,'minutes');
INSERT INTO "_anchors" VALUES(15,2690638065355874722,'minutes');
INSERT INTO "_anchors" VALUES(15,2864742415340058907,'bird nest');
INSERT INTO "_anchors" VALUES(15,4895632370784348651,'bird nest');
INSERT INTO "_anchors" VALUES(15,5894851868129818076,'bird nest');
INSERT INTO "_anchors" VALUES(15,6643460083878371229,'bird nest');
INSERT INTO "_anchors" VALUES(15,8164593016147724282,'minutes');
INSERT INTO "_anchors" VALUES(15,8522942946199479624,'minutes');
INSERT INTO "_anchors" VALUES(16,3476194778829936410,'minutes');
INSERT INTO "_anchors" VALUES(16,4987018319783843916,'bird nest');
INSERT INTO "_anchors" VALUES(16,5057437313414492657,'bird nest');
INSERT INTO "_anchors" VALUES(16,5083144736819020623,'minutes');
INSERT INTO "_anchors" VALUES(16,5840656306697815656,'bird nest');
INSERT INTO "_anchors" VALUES(16,5973898999490793266,'minutes');
CREATE TABLE _collections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    kind TEXT NOT NULL
);
INSERT INTO "_collections" VALUES(1,'loads','list');
INSERT INTO "_collections" VALUES(2,'boards','list');
INSERT INTO "_collections" VALUES(3,'api','list');
INSERT INTO "_collections" VALUES(4,'lively','list');
INSERT INTO "_collections" VALUES(5,'members','list');
INSERT INTO "_collections" VALUES(6,'museum','pages');
INSERT INTO "_collections" VALUES(7,'museum_list','list');
INSERT INTO "_collections" VALUES(8,'keyed','list');
INSERT INTO "_collections" VALUES(9,'long','list');
INSERT INTO "_collections" VALUES(10,'queued','list');
INSERT INTO "_collections" VALUES(11,'failing','list');
INSERT INTO "_collections" VALUES(12,'tenders','list');
INSERT INTO "_collections" VALUES(13,'depot','pages');
INSERT INTO "_collections" VALUES(14,'depot_list','list');
INSERT INTO "_collections" VALUES(15,'birds','pages');
INSERT INTO "_collections" VALUES(16,'owls','pages');
INSERT INTO "_collections" VALUES(17,'ledger','list');
INSERT INTO "_collections" VALUES(18,'campaigns','list');
INSERT INTO "_collections" VALUES(19,'stock','list');
INSERT INTO "_collections" VALUES(20,'events','list');
INSERT INTO "_collections" VALUES(21,'orders','list');
INSERT INTO "_collections" VALUES(22,'rates','list');
INSERT INTO "_collections" VALUES(23,'parts','list');
INSERT INTO "_collections" VALUES(24,'saved','list');
INSERT INTO "_collections" VALUES(25,'notes','list');
INSERT INTO "_collections" VALUES(26,'patents','patents');
INSERT INTO "_collections" VALUES(27,'us_patents','patents');
CREATE TABLE _column_types (
    column_id INTEGER PRIMARY KEY REFERENCES _columns ON DELETE CASCADE,
    written TEXT NOT NULL
);
INSERT INTO "_column_types" VALUES(105,'decimal-comma');
INSERT INTO "_column_types" VALUES(106,'dmy');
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
INSERT INTO "_columns" VALUES(4,1,'卸货地',0);
INSERT INTO "_columns" VALUES(5,1,'运费',0);
INSERT INTO "_columns" VALUES(6,1,'日期',0);
INSERT INTO "_columns" VALUES(7,2,'货物',0);
INSERT INTO "_columns" VALUES(8,2,'link',0);
INSERT INTO "_columns" VALUES(9,2,'装货地',0);
INSERT INTO "_columns" VALUES(10,2,'目的地',0);
INSERT INTO "_columns" VALUES(11,2,'运费',0);
INSERT INTO "_columns" VALUES(12,2,'日期',0);
INSERT INTO "_columns" VALUES(14,3,'id',0);
INSERT INTO "_columns" VALUES(15,3,'title',0);
INSERT INTO "_columns" VALUES(16,3,'price_amount',0);
INSERT INTO "_columns" VALUES(17,3,'price_currency',0);
INSERT INTO "_columns" VALUES(18,3,'route_from_city',0);
INSERT INTO "_columns" VALUES(19,3,'tags',0);
INSERT INTO "_columns" VALUES(20,3,'posted',1);
INSERT INTO "_columns" VALUES(21,4,'货物',0);
INSERT INTO "_columns" VALUES(22,4,'link',0);
INSERT INTO "_columns" VALUES(23,4,'出发地',0);
INSERT INTO "_columns" VALUES(24,4,'目的地',0);
INSERT INTO "_columns" VALUES(25,4,'运费',0);
INSERT INTO "_columns" VALUES(26,4,'发布时间',0);
INSERT INTO "_columns" VALUES(27,4,'浏览量',0);
INSERT INTO "_columns" VALUES(28,5,'货物',0);
INSERT INTO "_columns" VALUES(29,5,'link',0);
INSERT INTO "_columns" VALUES(30,5,'出发地',0);
INSERT INTO "_columns" VALUES(31,5,'目的地',0);
INSERT INTO "_columns" VALUES(32,5,'运费',0);
INSERT INTO "_columns" VALUES(33,5,'日期',0);
INSERT INTO "_columns" VALUES(34,6,'url',0);
INSERT INTO "_columns" VALUES(35,6,'title',0);
INSERT INTO "_columns" VALUES(36,6,'keywords',0);
INSERT INTO "_columns" VALUES(37,6,'text',0);
INSERT INTO "_columns" VALUES(38,7,'货物',0);
INSERT INTO "_columns" VALUES(39,7,'出发地',0);
INSERT INTO "_columns" VALUES(40,7,'目的地',0);
INSERT INTO "_columns" VALUES(41,7,'运费',0);
INSERT INTO "_columns" VALUES(42,7,'日期',0);
INSERT INTO "_columns" VALUES(43,8,'货物',0);
INSERT INTO "_columns" VALUES(44,8,'link',0);
INSERT INTO "_columns" VALUES(45,8,'出发地',0);
INSERT INTO "_columns" VALUES(46,8,'目的地',0);
INSERT INTO "_columns" VALUES(47,8,'运费',0);
INSERT INTO "_columns" VALUES(48,8,'日期',0);
INSERT INTO "_columns" VALUES(49,9,'货物',0);
INSERT INTO "_columns" VALUES(50,9,'出发地',0);
INSERT INTO "_columns" VALUES(51,9,'目的地',0);
INSERT INTO "_columns" VALUES(52,9,'运费',0);
INSERT INTO "_columns" VALUES(53,9,'日期',0);
INSERT INTO "_columns" VALUES(54,10,'货物',0);
INSERT INTO "_columns" VALUES(55,10,'link',0);
INSERT INTO "_columns" VALUES(56,10,'出发地',0);
INSERT INTO "_columns" VALUES(57,10,'目的地',0);
INSERT INTO "_columns" VALUES(58,10,'运费',0);
INSERT INTO "_columns" VALUES(59,10,'日期',0);
INSERT INTO "_columns" VALUES(60,11,'货物',0);
INSERT INTO "_columns" VALUES(61,11,'link',0);
INSERT INTO "_columns" VALUES(62,11,'出发地',0);
INSERT INTO "_columns" VALUES(63,11,'目的地',0);
INSERT INTO "_columns" VALUES(64,11,'运费',0);
INSERT INTO "_columns" VALUES(65,11,'日期',0);
INSERT INTO "_columns" VALUES(66,12,'货物',0);
INSERT INTO "_columns" VALUES(67,12,'link',0);
INSERT INTO "_columns" VALUES(68,12,'出发地',0);
INSERT INTO "_columns" VALUES(69,12,'目的地',0);
INSERT INTO "_columns" VALUES(70,12,'运费',0);
INSERT INTO "_columns" VALUES(71,12,'日期',0);
INSERT INTO "_columns" VALUES(72,12,'title',0);
INSERT INTO "_columns" VALUES(73,12,'联系人',0);
INSERT INTO "_columns" VALUES(74,12,'车型',0);
INSERT INTO "_columns" VALUES(75,12,'重量',0);
INSERT INTO "_columns" VALUES(76,13,'url',0);
INSERT INTO "_columns" VALUES(77,13,'title',0);
INSERT INTO "_columns" VALUES(78,13,'keywords',0);
INSERT INTO "_columns" VALUES(79,13,'text',0);
INSERT INTO "_columns" VALUES(80,14,'货物',0);
INSERT INTO "_columns" VALUES(81,14,'出发地',0);
INSERT INTO "_columns" VALUES(82,14,'目的地',0);
INSERT INTO "_columns" VALUES(83,14,'运费',0);
INSERT INTO "_columns" VALUES(84,14,'日期',0);
INSERT INTO "_columns" VALUES(85,15,'url',0);
INSERT INTO "_columns" VALUES(86,15,'title',0);
INSERT INTO "_columns" VALUES(87,15,'keywords',0);
INSERT INTO "_columns" VALUES(88,15,'text',0);
INSERT INTO "_columns" VALUES(89,15,'score',0);
INSERT INTO "_columns" VALUES(90,15,'terms',0);
INSERT INTO "_columns" VALUES(91,16,'url',0);
INSERT INTO "_columns" VALUES(92,16,'title',0);
INSERT INTO "_columns" VALUES(93,16,'keywords',0);
INSERT INTO "_columns" VALUES(94,16,'text',0);
INSERT INTO "_columns" VALUES(95,16,'score',0);
INSERT INTO "_columns" VALUES(96,16,'terms',0);
INSERT INTO "_columns" VALUES(97,17,'Customer',0);
INSERT INTO "_columns" VALUES(98,17,'Item',0);
INSERT INTO "_columns" VALUES(99,17,'Amount',0);
INSERT INTO "_columns" VALUES(100,18,'="Code"',0);
INSERT INTO "_columns" VALUES(101,18,'Landing page',0);
INSERT INTO "_columns" VALUES(102,18,'Terms',0);
INSERT INTO "_columns" VALUES(103,19,'SKU',0);
INSERT INTO "_columns" VALUES(104,19,'Name',0);
INSERT INTO "_columns" VALUES(105,19,'Price',0);
INSERT INTO "_columns" VALUES(106,19,'Checked',0);
INSERT INTO "_columns" VALUES(107,19,'Supplier page',0);
INSERT INTO "_columns" VALUES(108,20,'id',0);
INSERT INTO "_columns" VALUES(109,20,'price.amount',0);
INSERT INTO "_columns" VALUES(110,20,'price.currency',0);
INSERT INTO "_columns" VALUES(111,20,'tags',0);
INSERT INTO "_columns" VALUES(112,20,'seen',0);
INSERT INTO "_columns" VALUES(113,20,'paid',0);
INSERT INTO "_columns" VALUES(114,21,'order.no',0);
INSERT INTO "_columns" VALUES(115,21,'lines',0);
INSERT INTO "_columns" VALUES(116,21,'url',0);
INSERT INTO "_columns" VALUES(117,22,'Code',0);
INSERT INTO "_columns" VALUES(118,22,'Name',0);
INSERT INTO "_columns" VALUES(119,22,'Discount',0);
INSERT INTO "_columns" VALUES(120,22,'Price',0);
INSERT INTO "_columns" VALUES(121,22,'Transit',0);
INSERT INTO "_columns" VALUES(122,22,'Valid from',0);
INSERT INTO "_columns" VALUES(123,22,'Terms',0);
INSERT INTO "_columns" VALUES(124,23,'Code',0);
INSERT INTO "_columns" VALUES(125,23,'Name',0);
INSERT INTO "_columns" VALUES(126,23,'Discount',0);
INSERT INTO "_columns" VALUES(127,23,'Price',0);
INSERT INTO "_columns" VALUES(128,23,'Transit',0);
INSERT INTO "_columns" VALUES(129,23,'Valid from',0);
INSERT INTO "_columns" VALUES(130,23,'Terms',0);
INSERT INTO "_columns" VALUES(131,24,'货物',0);
INSERT INTO "_columns" VALUES(132,24,'link',0);
INSERT INTO "_columns" VALUES(133,24,'出发地',0);
INSERT INTO "_columns" VALUES(134,24,'目的地',0);
INSERT INTO "_columns" VALUES(135,24,'运费',0);
INSERT INTO "_columns" VALUES(136,24,'日期',0);
INSERT INTO "_columns" VALUES(137,25,'topic',0);
INSERT INTO "_columns" VALUES(138,25,'about.depth',0);
INSERT INTO "_columns" VALUES(140,26,'accession',0);
INSERT INTO "_columns" VALUES(141,26,'title',0);
INSERT INTO "_columns" VALUES(142,26,'patent_numbers',0);
INSERT INTO "_columns" VALUES(143,26,'assignees',0);
INSERT INTO "_columns" VALUES(144,26,'inventors',0);
INSERT INTO "_columns" VALUES(145,26,'ipc',0);
INSERT INTO "_columns" VALUES(146,26,'year',0);
INSERT INTO "_columns" VALUES(147,26,'abstract',0);
INSERT INTO "_columns" VALUES(148,26,'claims',0);
INSERT INTO "_columns" VALUES(149,27,'number',0);
INSERT INTO "_columns" VALUES(150,27,'title',0);
INSERT INTO "_columns" VALUES(151,27,'kind',0);
INSERT INTO "_columns" VALUES(152,27,'date',0);
INSERT INTO "_columns" VALUES(153,27,'assignees',0);
INSERT INTO "_columns" VALUES(154,27,'inventors',0);
INSERT INTO "_columns" VALUES(155,27,'classifications',0);
INSERT INTO "_columns" VALUES(156,27,'abstract',0);
INSERT INTO "_columns" VALUES(157,27,'claims',0);
CREATE TABLE _cursors (
    consumer TEXT NOT NULL,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    PRIMARY KEY (consumer, collection)
) WITHOUT ROWID;
INSERT INTO "_cursors" VALUES('groups',1,7);
INSERT INTO "_cursors" VALUES('groups',2,87);
INSERT INTO "_cursors" VALUES('groups',3,82);
INSERT INTO "_cursors" VALUES('groups',4,88);
INSERT INTO "_cursors" VALUES('groups',5,23);
INSERT INTO "_cursors" VALUES('groups',6,98);
INSERT INTO "_cursors" VALUES('groups',7,36);
INSERT INTO "_cursors" VALUES('groups',8,39);
INSERT INTO "_cursors" VALUES('groups',9,41);
INSERT INTO "_cursors" VALUES('groups',10,42);
INSERT INTO "_cursors" VALUES('groups',11,43);
INSERT INTO "_cursors" VALUES('groups',12,52);
INSERT INTO "_cursors" VALUES('groups',13,106);
INSERT INTO "_cursors" VALUES('groups',14,61);
INSERT INTO "_cursors" VALUES('groups',15,110);
INSERT INTO "_cursors" VALUES('groups',16,114);
INSERT INTO "_cursors" VALUES('groups',17,70);
INSERT INTO "_cursors" VALUES('groups',18,71);
INSERT INTO "_cursors" VALUES('groups',19,84);
INSERT INTO "_cursors" VALUES('groups',20,73);
INSERT INTO "_cursors" VALUES('groups',21,74);
INSERT INTO "_cursors" VALUES('groups',22,75);
INSERT INTO "_cursors" VALUES('groups',23,76);
INSERT INTO "_cursors" VALUES('groups',24,77);
INSERT INTO "_cursors" VALUES('groups',25,78);
INSERT INTO "_cursors" VALUES('keywords-1',6,98);
INSERT INTO "_cursors" VALUES('keywords-1',13,106);
INSERT INTO "_cursors" VALUES('keywords-1',15,110);
INSERT INTO "_cursors" VALUES('keywords-1',16,114);
INSERT INTO "_cursors" VALUES('types',1,7);
INSERT INTO "_cursors" VALUES('types',2,87);
INSERT INTO "_cursors" VALUES('types',3,82);
INSERT INTO "_cursors" VALUES('types',4,88);
INSERT INTO "_cursors" VALUES('types',5,23);
INSERT INTO "_cursors" VALUES('types',6,98);
INSERT INTO "_cursors" VALUES('types',7,36);
INSERT INTO "_cursors" VALUES('types',8,39);
INSERT INTO "_cursors" VALUES('types',9,41);
INSERT INTO "_cursors" VALUES('types',10,42);
INSERT INTO "_cursors" VALUES('types',11,43);
INSERT INTO "_cursors" VALUES('types',12,52);
INSERT INTO "_cursors" VALUES('types',13,106);
INSERT INTO "_cursors" VALUES('types',14,61);
INSERT INTO "_cursors" VALUES('types',15,110);
INSERT INTO "_cursors" VALUES('types',16,114);
INSERT INTO "_cursors" VALUES('types',17,70);
INSERT INTO "_cursors" VALUES('types',18,71);
INSERT INTO "_cursors" VALUES('types',19,84);
INSERT INTO "_cursors" VALUES('types',20,73);
INSERT INTO "_cursors" VALUES('types',21,74);
INSERT INTO "_cursors" VALUES('types',22,75);
INSERT INTO "_cursors" VALUES('types',23,76);
INSERT INTO "_cursors" VALUES('types',24,77);
INSERT INTO "_cursors" VALUES('types',25,78);
INSERT INTO "_cursors" VALUES('types',26,117);
INSERT INTO "_cursors" VALUES('types',27,118);
INSERT INTO "_cursors" VALUES('values',1,7);
INSERT INTO "_cursors" VALUES('values',2,87);
INSERT INTO "_cursors" VALUES('values',3,82);
INSERT INTO "_cursors" VALUES('values',4,88);
INSERT INTO "_cursors" VALUES('values',5,23);
INSERT INTO "_cursors" VALUES('values',6,98);
INSERT INTO "_cursors" VALUES('values',7,36);
INSERT INTO "_cursors" VALUES('values',8,39);
INSERT INTO "_cursors" VALUES('values',9,41);
INSERT INTO "_cursors" VALUES('values',10,42);
INSERT INTO "_cursors" VALUES('values',11,43);
INSERT INTO "_cursors" VALUES('values',12,52);
INSERT INTO "_cursors" VALUES('values',13,106);
INSERT INTO "_cursors" VALUES('values',14,61);
INSERT INTO "_cursors" VALUES('values',15,110);
INSERT INTO "_cursors" VALUES('values',16,114);
INSERT INTO "_cursors" VALUES('values',17,70);
INSERT INTO "_cursors" VALUES('values',18,71);
INSERT INTO "_cursors" VALUES('values',19,84);
INSERT INTO "_cursors" VALUES('values',20,73);
INSERT INTO "_cursors" VALUES('values',21,74);
INSERT INTO "_cursors" VALUES('values',22,75);
INSERT INTO "_cursors" VALUES('values',23,76);
INSERT INTO "_cursors" VALUES('values',24,77);
INSERT INTO "_cursors" VALUES('values',25,78);
INSERT INTO "_cursors" VALUES('values',26,117);
INSERT INTO "_cursors" VALUES('values',27,118);
CREATE TABLE _decisions (
    record INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    split INTEGER NOT NULL,                   -- it is never grouped by its facts
    party INTEGER                             -- records of one party were joined
);
INSERT INTO "_decisions" VALUES(14,2,1,NULL);
INSERT INTO "_decisions" VALUES(50,4,0,1);
INSERT INTO "_decisions" VALUES(51,4,0,1);
CREATE TABLE _errands (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    errand TEXT NOT NULL
);
INSERT INTO "_errands" VALUES(1,'{"kind":"refresh","names":["queued"],"options":{"resume":true},"cluster":false}');
CREATE TABLE _feed_marks (
    user TEXT NOT NULL,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    record INTEGER NOT NULL,
    change INTEGER NOT NULL,
    PRIMARY KEY (user, collection)
) WITHOUT ROWID;
INSERT INTO "_feed_marks" VALUES('bob',1,13,2);
INSERT INTO "_feed_marks" VALUES('bob',2,37,2);
INSERT INTO "_feed_marks" VALUES('bob',3,49,2);
INSERT INTO "_feed_marks" VALUES('bob',4,61,2);
INSERT INTO "_feed_marks" VALUES('bob',5,73,2);
INSERT INTO "_feed_marks" VALUES('bob',6,91,2);
INSERT INTO "_feed_marks" VALUES('bob',7,95,2);
INSERT INTO "_feed_marks" VALUES('bob',8,107,2);
INSERT INTO "_feed_marks" VALUES('bob',9,115,2);
INSERT INTO "_feed_marks" VALUES('bob',10,119,2);
INSERT INTO "_feed_marks" VALUES('bob',11,123,2);
INSERT INTO "_feed_marks" VALUES('bob',12,131,2);
INSERT INTO "_feed_marks" VALUES('bob',13,139,2);
INSERT INTO "_feed_marks" VALUES('bob',14,143,2);
INSERT INTO "_feed_marks" VALUES('bob',15,147,2);
INSERT INTO "_feed_marks" VALUES('bob',16,151,2);
INSERT INTO "_feed_marks" VALUES('bob',17,156,2);
INSERT INTO "_feed_marks" VALUES('bob',18,159,2);
INSERT INTO "_feed_marks" VALUES('bob',19,162,2);
INSERT INTO "_feed_marks" VALUES('bob',20,165,2);
INSERT INTO "_feed_marks" VALUES('bob',21,167,2);
INSERT INTO "_feed_marks" VALUES('bob',22,170,2);
INSERT INTO "_feed_marks" VALUES('bob',23,173,2);
INSERT INTO "_feed_marks" VALUES('bob',24,177,2);
INSERT INTO "_feed_marks" VALUES('bob',25,179,2);
CREATE TABLE _field_types (
    source INTEGER PRIMARY KEY REFERENCES _sources ON DELETE CASCADE,
    stamp TEXT NOT NULL,                      -- stays the same until the sample is worth judging again
    types TEXT NOT NULL
);
INSERT INTO "_field_types" VALUES(1,'(72, 63, [(''货物'', ''auto''), (''link'', ''auto''), (''出发地'', ''auto''), (''卸货地'', ''auto''), (''运费'', ''auto''), (''日期'', ''auto'')])','[[{},13],[{},13],[{},13],[{},13],[{"kind":"money","unit":"元","scale":1.0},13],[{"kind":"date","plain":true},13]]');
INSERT INTO "_field_types" VALUES(2,'(71, 63, [(''货物'', ''auto''), (''link'', ''auto''), (''出发地'', ''auto''), (''目的地'', ''auto''), (''运费'', ''auto''), (''日期'', ''auto'')])','[[{},12],[{},12],[{},12],[{},12],[{"kind":"money","unit":"元","scale":1.0},12],[{"kind":"date","plain":true},12]]');
INSERT INTO "_field_types" VALUES(3,'(71, 63, [(''货物'', ''auto''), (''link'', ''auto''), (''出发地'', ''auto''), (''目的地'', ''auto''), (''甲栏'', ''auto''), (''日期'', ''auto'')])','[[{},12],[{},12],[{},12],[{},12],[{"kind":"money","unit":"元","scale":1.0},12],[{"kind":"date","plain":true},12]]');
INSERT INTO "_field_types" VALUES(4,'(68, 63, [(''id'', ''auto''), (''title'', ''auto''), (''price_amount'', ''auto''), (''price_currency'', ''auto''), (''route_from_city'', ''auto''), (''tags'', ''auto''), (''posted'', ''auto'')])','[[{},12],[{},12],[{"kind":"number","scale":1.0,"plain":true},12],[{},12],[{},12],[{},12],[{"kind":"number","scale":1.0,"plain":true},12]]');
INSERT INTO "_field_types" VALUES(5,'(71, 63, [(''货物'', ''auto''), (''link'', ''auto''), (''出发地'', ''auto''), (''目的地'', ''auto''), (''运费'', ''auto''), (''发布时间'', ''auto''), (''浏览量'', ''auto'')])','[[{},12],[{},12],[{},12],[{},12],[{"kind":"money","unit":"元","scale":1.0},12],[{"kind":"date"},12],[{"kind":"number","scale":1.0,"plain":true},12]]');
INSERT INTO "_field_types" VALUES(6,'(71, 63, [(''货物'', ''auto''), (''link'', ''auto''), (''出发地'', ''auto''), (''目的地'', ''auto''), (''运费'', ''auto''), (''日期'', ''auto'')])','[[{},12],[{},12],[{},12],[{},12],[{"kind":"money","unit":"元","scale":1.0},12],[{"kind":"date","plain":true},12]]');
INSERT INTO "_field_types" VALUES(7,'(81, 63, [(''url'', ''auto''), (''title'', ''auto''), (''keywords'', ''auto''), (''text'', ''auto'')])','[[{},10],[{},10],[{},10],[{},10]]');
INSERT INTO "_field_types" VALUES(8,'(65, 63, [(''货物'', ''auto''), (''出发地'', ''auto''), (''目的地'', ''auto''), (''运费'', ''auto''), (''日期'', ''auto'')])','[[{},12],[{},12],[{},12],[{"kind":"money","unit":"元","scale":1.0},12],[{"kind":"date","plain":true},12]]');
INSERT INTO "_field_types" VALUES(9,'(71, 63, [(''货物'', ''auto''), (''link'', ''auto''), (''出发地'', ''auto''), (''目的地'', ''auto''), (''运费'', ''auto''), (''日期'', ''auto'')])','[[{},12],[{},12],[{},12],[{},12],[{"kind":"money","unit":"元","scale":1.0},12],[{"kind":"date","plain":true},12]]');
INSERT INTO "_field_types" VALUES(11,'(61, 63, [(''货物'', ''auto''), (''出发地'', ''auto''), (''目的地'', ''auto''), (''运费'', ''auto''), (''日期'', ''auto'')])','[[{},8],[{},8],[{},8],[{"kind":"money","unit":"元","scale":1.0},8],[{"kind":"date","plain":true},8]]');
INSERT INTO "_field_types" VALUES(12,'(60, 63, [(''货物'', ''auto''), (''link'', ''auto''), (''出发地'', ''auto''), (''目的地'', ''auto''), (''运费'', ''auto''), (''日期'', ''auto'')])','[[{},4],[{},4],[{},4],[{},4],[{"kind":"money","unit":"元","scale":1.0},4],[{"kind":"date","plain":true},4]]');
INSERT INTO "_field_types" VALUES(13,'(60, 63, [(''货物'', ''auto''), (''link'', ''auto''), (''出发地'', ''auto''), (''目的地'', ''auto''), (''运费'', ''auto''), (''日期'', ''auto'')])','[[{},4],[{},4],[{},4],[{},4],[{"kind":"money","unit":"元","scale":1.0},4],[{"kind":"date","plain":true},4]]');
INSERT INTO "_field_types" VALUES(14,'(70, 63, [(''货物'', ''auto''), (''link'', ''auto''), (''出发地'', ''auto''), (''目的地'', ''auto''), (''运费'', ''auto''), (''日期'', ''auto''), (''title'', ''auto''), (''联系人'', ''auto''), (''车型'', ''auto''), (''重量'', ''auto'')])','[[{},8],[{},8],[{},8],[{},8],[{"kind":"money","unit":"元","scale":1.0},8],[{"kind":"date","plain":true},8],[{},7],[{},7],[{"kind":"number","unit":"米高栏","scale":1.0},7],[{"kind":"weight","unit":"t","scale":1.0},7]]');
INSERT INTO "_field_types" VALUES(15,'(79, 63, [(''url'', ''auto''), (''title'', ''auto''), (''keywords'', ''auto''), (''text'', ''auto'')])','[[{},8],[{},8],[{},8],[{},8]]');
INSERT INTO "_field_types" VALUES(16,'(54, 63, [(''货物'', ''auto''), (''出发地'', ''auto''), (''目的地'', ''auto''), (''运费'', ''auto''), (''日期'', ''auto'')])','[[{},4],[{},4],[{},4],[{"kind":"money","unit":"元","scale":1.0},4],[{"kind":"date","plain":true},4]]');
INSERT INTO "_field_types" VALUES(17,'(72, 63, [(''url'', ''auto''), (''title'', ''auto''), (''keywords'', ''auto''), (''text'', ''auto''), (''score'', ''auto''), (''terms'', ''auto'')])','[[{},4],[{},4],[{},4],[{},4],[{"kind":"number","scale":1.0,"plain":true},4],[{},4]]');
INSERT INTO "_field_types" VALUES(18,'(73, 63, [(''url'', ''auto''), (''title'', ''auto''), (''keywords'', ''auto''), (''text'', ''auto''), (''score'', ''auto''), (''terms'', ''auto'')])','[[{},4],[{},4],[{},4],[{},4],[{"kind":"number","scale":1.0,"plain":true},4],[{},4]]');
INSERT INTO "_field_types" VALUES(19,'(49, 63, [(''Customer'', ''auto''), (''Item'', ''auto''), (''Amount'', ''auto'')])','[[{},5],[{},4],[{"kind":"number","scale":1.0,"plain":true},5]]');
INSERT INTO "_field_types" VALUES(20,'(53, 63, [(''="Code"'', ''auto''), (''Landing page'', ''auto''), (''Terms'', ''auto'')])','[[{},3],[{},3],[{},3]]');
INSERT INTO "_field_types" VALUES(21,'(56, 63, [(''SKU'', ''auto''), (''Name'', ''auto''), (''Price'', ''decimal-comma''), (''Checked'', ''dmy''), (''Supplier page'', ''auto'')])','[[{},3],[{},3],[{"kind":"number","scale":1.0,"decimal_comma":true,"plain":true},3],[{"kind":"date","order":"dmy","plain":true},3],[{},3]]');
INSERT INTO "_field_types" VALUES(22,'(48, 62, [(''id'', ''auto''), (''price.amount'', ''auto''), (''price.currency'', ''auto''), (''tags'', ''auto''), (''seen'', ''auto''), (''paid'', ''auto'')])','[[{},3],[{},3],[{},3],[{},2],[{"kind":"date"},2],[{},1]]');
INSERT INTO "_field_types" VALUES(23,'(51, 63, [(''order.no'', ''auto''), (''lines'', ''auto''), (''url'', ''auto'')])','[[{},2],[{},2],[{},2]]');
INSERT INTO "_field_types" VALUES(24,'(56, 63, [(''Code'', ''auto''), (''Name'', ''auto''), (''Discount'', ''auto''), (''Price'', ''auto''), (''Transit'', ''auto''), (''Valid from'', ''auto''), (''Terms'', ''auto'')])','[[{},3],[{},3],[{"kind":"number","scale":1.0,"plain":true},3],[{"kind":"number","scale":1.0,"plain":true},3],[{},3],[{"kind":"date","plain":true},3],[{},3]]');
INSERT INTO "_field_types" VALUES(25,'(56, 63, [(''Code'', ''auto''), (''Name'', ''auto''), (''Discount'', ''auto''), (''Price'', ''auto''), (''Transit'', ''auto''), (''Valid from'', ''auto''), (''Terms'', ''auto'')])','[[{},3],[{},3],[{"kind":"number","scale":1.0,"plain":true},3],[{"kind":"number","scale":1.0,"plain":true},3],[{},3],[{"kind":"date","plain":true},3],[{},3]]');
INSERT INTO "_field_types" VALUES(26,'(59, 63, [(''货物'', ''auto''), (''link'', ''auto''), (''出发地'', ''auto''), (''目的地'', ''auto''), (''运费'', ''auto''), (''日期'', ''auto'')])','[[{},4],[{},4],[{},4],[{},4],[{"kind":"money","unit":"元","scale":1.0},4],[{"kind":"date","plain":true},4]]');
INSERT INTO "_field_types" VALUES(27,'(34, 63, [(''topic'', ''auto''), (''about.depth'', ''auto'')])','[[{},2],[{"kind":"number","scale":1.0,"plain":true},1]]');
INSERT INTO "_field_types" VALUES(28,'(67, 63, [(''accession'', ''auto''), (''title'', ''auto''), (''patent_numbers'', ''auto''), (''assignees'', ''auto''), (''inventors'', ''auto''), (''ipc'', ''auto''), (''year'', ''auto''), (''abstract'', ''auto''), (''claims'', ''auto'')])','[[{},2],[{},2],[{},2],[{},2],[{},1],[{},2],[{"kind":"number","scale":1.0,"plain":true},2],[{},1],[{},1]]');
INSERT INTO "_field_types" VALUES(29,'(61, 60, [(''number'', ''auto''), (''title'', ''auto''), (''kind'', ''auto''), (''date'', ''auto''), (''assignees'', ''auto''), (''inventors'', ''auto''), (''classifications'', ''auto''), (''abstract'', ''auto''), (''claims'', ''auto'')])','[[{},2],[{},2],[{},2],[{"kind":"date","plain":true},2],[{},2],[{},2],[{},2],[{},2],[{},2]]');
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
INSERT INTO "_fields" VALUES(1,3,'卸货地',4,0);
INSERT INTO "_fields" VALUES(1,4,'运费',5,0);
INSERT INTO "_fields" VALUES(1,5,'日期',6,0);
INSERT INTO "_fields" VALUES(2,0,'货物',7,0);
INSERT INTO "_fields" VALUES(2,1,'link',8,0);
INSERT INTO "_fields" VALUES(2,2,'出发地',9,0);
INSERT INTO "_fields" VALUES(2,3,'目的地',10,0);
INSERT INTO "_fields" VALUES(2,4,'运费',11,0);
INSERT INTO "_fields" VALUES(2,5,'日期',12,0);
INSERT INTO "_fields" VALUES(3,0,'货物',7,0);
INSERT INTO "_fields" VALUES(3,1,'link',8,0);
INSERT INTO "_fields" VALUES(3,2,'出发地',9,0);
INSERT INTO "_fields" VALUES(3,3,'目的地',10,0);
INSERT INTO "_fields" VALUES(3,4,'甲栏',11,0);
INSERT INTO "_fields" VALUES(3,5,'日期',12,0);
INSERT INTO "_fields" VALUES(4,0,'id',14,0);
INSERT INTO "_fields" VALUES(4,1,'title',15,0);
INSERT INTO "_fields" VALUES(4,2,'price_amount',16,0);
INSERT INTO "_fields" VALUES(4,3,'price_currency',17,0);
INSERT INTO "_fields" VALUES(4,4,'route_from_city',18,0);
INSERT INTO "_fields" VALUES(4,5,'tags',19,0);
INSERT INTO "_fields" VALUES(4,6,'posted',20,0);
INSERT INTO "_fields" VALUES(5,0,'货物',21,0);
INSERT INTO "_fields" VALUES(5,1,'link',22,0);
INSERT INTO "_fields" VALUES(5,2,'出发地',23,0);
INSERT INTO "_fields" VALUES(5,3,'目的地',24,0);
INSERT INTO "_fields" VALUES(5,4,'运费',25,0);
INSERT INTO "_fields" VALUES(5,5,'发布时间',26,1);
INSERT INTO "_fields" VALUES(5,6,'浏览量',27,1);
INSERT INTO "_fields" VALUES(6,0,'货物',28,0);
INSERT INTO "_fields" VALUES(6,1,'link',29,0);
INSERT INTO "_fields" VALUES(6,2,'出发地',30,0);
INSERT INTO "_fields" VALUES(6,3,'目的地',31,0);
INSERT INTO "_fields" VALUES(6,4,'运费',32,0);
INSERT INTO "_fields" VALUES(6,5,'日期',33,0);
INSERT INTO "_fields" VALUES(7,0,'url',34,0);
INSERT INTO "_fields" VALUES(7,1,'title',35,0);
INSERT INTO "_fields" VALUES(7,2,'keywords',36,0);
INSERT INTO "_fields" VALUES(7,3,'text',37,0);
INSERT INTO "_fields" VALUES(8,0,'货物',38,0);
INSERT INTO "_fields" VALUES(8,1,'出发地',39,0);
INSERT INTO "_fields" VALUES(8,2,'目的地',40,0);
INSERT INTO "_fields" VALUES(8,3,'运费',41,0);
INSERT INTO "_fields" VALUES(8,4,'日期',42,0);
INSERT INTO "_fields" VALUES(9,0,'货物',43,0);
INSERT INTO "_fields" VALUES(9,1,'link',44,0);
INSERT INTO "_fields" VALUES(9,2,'出发地',45,0);
INSERT INTO "_fields" VALUES(9,3,'目的地',46,0);
INSERT INTO "_fields" VALUES(9,4,'运费',47,0);
INSERT INTO "_fields" VALUES(9,5,'日期',48,0);
INSERT INTO "_fields" VALUES(11,0,'货物',49,0);
INSERT INTO "_fields" VALUES(11,1,'出发地',50,0);
INSERT INTO "_fields" VALUES(11,2,'目的地',51,0);
INSERT INTO "_fields" VALUES(11,3,'运费',52,0);
INSERT INTO "_fields" VALUES(11,4,'日期',53,0);
INSERT INTO "_fields" VALUES(12,0,'货物',54,0);
INSERT INTO "_fields" VALUES(12,1,'link',55,0);
INSERT INTO "_fields" VALUES(12,2,'出发地',56,0);
INSERT INTO "_fields" VALUES(12,3,'目的地',57,0);
INSERT INTO "_fields" VALUES(12,4,'运费',58,0);
INSERT INTO "_fields" VALUES(12,5,'日期',59,0);
INSERT INTO "_fields" VALUES(13,0,'货物',60,0);
INSERT INTO "_fields" VALUES(13,1,'link',61,0);
INSERT INTO "_fields" VALUES(13,2,'出发地',62,0);
INSERT INTO "_fields" VALUES(13,3,'目的地',63,0);
INSERT INTO "_fields" VALUES(13,4,'运费',64,0);
INSERT INTO "_fields" VALUES(13,5,'日期',65,0);
INSERT INTO "_fields" VALUES(14,0,'货物',66,0);
INSERT INTO "_fields" VALUES(14,1,'link',67,0);
INSERT INTO "_fields" VALUES(14,2,'出发地',68,0);
INSERT INTO "_fields" VALUES(14,3,'目的地',69,0);
INSERT INTO "_fields" VALUES(14,4,'运费',70,0);
INSERT INTO "_fields" VALUES(14,5,'日期',71,0);
INSERT INTO "_fields" VALUES(14,6,'title',72,0);
INSERT INTO "_fields" VALUES(14,7,'联系人',73,0);
INSERT INTO "_fields" VALUES(14,8,'车型',74,0);
INSERT INTO "_fields" VALUES(14,9,'重量',75,0);
INSERT INTO "_fields" VALUES(15,0,'url',76,0);
INSERT INTO "_fields" VALUES(15,1,'title',77,0);
INSERT INTO "_fields" VALUES(15,2,'keywords',78,0);
INSERT INTO "_fields" VALUES(15,3,'text',79,0);
INSERT INTO "_fields" VALUES(16,0,'货物',80,0);
INSERT INTO "_fields" VALUES(16,1,'出发地',81,0);
INSERT INTO "_fields" VALUES(16,2,'目的地',82,0);
INSERT INTO "_fields" VALUES(16,3,'运费',83,0);
INSERT INTO "_fields" VALUES(16,4,'日期',84,0);
INSERT INTO "_fields" VALUES(17,0,'url',85,0);
INSERT INTO "_fields" VALUES(17,1,'title',86,0);
INSERT INTO "_fields" VALUES(17,2,'keywords',87,0);
INSERT INTO "_fields" VALUES(17,3,'text',88,0);
INSERT INTO "_fields" VALUES(17,4,'score',89,1);
INSERT INTO "_fields" VALUES(17,5,'terms',90,1);
INSERT INTO "_fields" VALUES(18,0,'url',91,0);
INSERT INTO "_fields" VALUES(18,1,'title',92,0);
INSERT INTO "_fields" VALUES(18,2,'keywords',93,0);
INSERT INTO "_fields" VALUES(18,3,'text',94,0);
INSERT INTO "_fields" VALUES(18,4,'score',95,1);
INSERT INTO "_fields" VALUES(18,5,'terms',96,1);
INSERT INTO "_fields" VALUES(19,0,'Customer',97,0);
INSERT INTO "_fields" VALUES(19,1,'Item',98,0);
INSERT INTO "_fields" VALUES(19,2,'Amount',99,0);
INSERT INTO "_fields" VALUES(20,0,'="Code"',100,0);
INSERT INTO "_fields" VALUES(20,1,'Landing page',101,0);
INSERT INTO "_fields" VALUES(20,2,'Terms',102,0);
INSERT INTO "_fields" VALUES(21,0,'SKU',103,0);
INSERT INTO "_fields" VALUES(21,1,'Name',104,0);
INSERT INTO "_fields" VALUES(21,2,'Price',105,0);
INSERT INTO "_fields" VALUES(21,3,'Checked',106,0);
INSERT INTO "_fields" VALUES(21,4,'Supplier page',107,0);
INSERT INTO "_fields" VALUES(22,0,'id',108,0);
INSERT INTO "_fields" VALUES(22,1,'price.amount',109,0);
INSERT INTO "_fields" VALUES(22,2,'price.currency',110,0);
INSERT INTO "_fields" VALUES(22,3,'tags',111,0);
INSERT INTO "_fields" VALUES(22,4,'seen',112,0);
INSERT INTO "_fields" VALUES(22,5,'paid',113,0);
INSERT INTO "_fields" VALUES(23,0,'order.no',114,0);
INSERT INTO "_fields" VALUES(23,1,'lines',115,0);
INSERT INTO "_fields" VALUES(23,2,'url',116,0);
INSERT INTO "_fields" VALUES(24,0,'Code',117,0);
INSERT INTO "_fields" VALUES(24,1,'Name',118,0);
INSERT INTO "_fields" VALUES(24,2,'Discount',119,0);
INSERT INTO "_fields" VALUES(24,3,'Price',120,0);
INSERT INTO "_fields" VALUES(24,4,'Transit',121,0);
INSERT INTO "_fields" VALUES(24,5,'Valid from',122,0);
INSERT INTO "_fields" VALUES(24,6,'Terms',123,0);
INSERT INTO "_fields" VALUES(25,0,'Code',124,0);
INSERT INTO "_fields" VALUES(25,1,'Name',125,0);
INSERT INTO "_fields" VALUES(25,2,'Discount',126,0);
INSERT INTO "_fields" VALUES(25,3,'Price',127,0);
INSERT INTO "_fields" VALUES(25,4,'Transit',128,0);
INSERT INTO "_fields" VALUES(25,5,'Valid from',129,0);
INSERT INTO "_fields" VALUES(25,6,'Terms',130,0);
INSERT INTO "_fields" VALUES(26,0,'货物',131,0);
INSERT INTO "_fields" VALUES(26,1,'link',132,0);
INSERT INTO "_fields" VALUES(26,2,'出发地',133,0);
INSERT INTO "_fields" VALUES(26,3,'目的地',134,0);
INSERT INTO "_fields" VALUES(26,4,'运费',135,0);
INSERT INTO "_fields" VALUES(26,5,'日期',136,0);
INSERT INTO "_fields" VALUES(27,0,'topic',137,0);
INSERT INTO "_fields" VALUES(27,1,'about.depth',138,0);
INSERT INTO "_fields" VALUES(28,0,'accession',140,0);
INSERT INTO "_fields" VALUES(28,1,'title',141,0);
INSERT INTO "_fields" VALUES(28,2,'patent_numbers',142,0);
INSERT INTO "_fields" VALUES(28,3,'assignees',143,0);
INSERT INTO "_fields" VALUES(28,4,'inventors',144,0);
INSERT INTO "_fields" VALUES(28,5,'ipc',145,0);
INSERT INTO "_fields" VALUES(28,6,'year',146,0);
INSERT INTO "_fields" VALUES(28,7,'abstract',147,0);
INSERT INTO "_fields" VALUES(28,8,'claims',148,0);
INSERT INTO "_fields" VALUES(29,0,'number',149,0);
INSERT INTO "_fields" VALUES(29,1,'title',150,0);
INSERT INTO "_fields" VALUES(29,2,'kind',151,0);
INSERT INTO "_fields" VALUES(29,3,'date',152,0);
INSERT INTO "_fields" VALUES(29,4,'assignees',153,0);
INSERT INTO "_fields" VALUES(29,5,'inventors',154,0);
INSERT INTO "_fields" VALUES(29,6,'classifications',155,0);
INSERT INTO "_fields" VALUES(29,7,'abstract',156,0);
INSERT INTO "_fields" VALUES(29,8,'claims',157,0);
CREATE TABLE _grouping (
    collection INTEGER PRIMARY KEY REFERENCES _collections ON DELETE CASCADE,
    columns TEXT NOT NULL DEFAULT '[]',       -- ids of the columns that the user said count
    basis TEXT NOT NULL DEFAULT ''            -- all that the signatures depend on, but cells
);
INSERT INTO "_grouping" VALUES(1,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(2,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(3,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(4,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(5,'[28,32]','method 2, vocabulary 1, columns [28, 32]');
INSERT INTO "_grouping" VALUES(6,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(7,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(8,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(9,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(10,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(11,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(12,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(13,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(14,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(15,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(16,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(17,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(18,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(19,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(20,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(21,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(22,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(23,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(24,'[]','method 2, vocabulary 1, columns []');
INSERT INTO "_grouping" VALUES(25,'[]','method 2, vocabulary 1, columns []');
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
INSERT INTO "_history" VALUES(1,1,8,2,1.7990710773356616497e+09,'changed','["钢材第5批","http://loads.internal/load/5","西安","上海","999元","2024-01-06"]','["钢材第5批","http://loads.internal/load/5","西安","上海","1185元","2024-01-06"]');
INSERT INTO "_history" VALUES(2,1,13,3,1.79907107740233516693e+09,'gone',NULL,NULL);
CREATE TABLE _imports (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    address TEXT NOT NULL,
    digest TEXT NOT NULL,
    records INTEGER NOT NULL,
    remarks TEXT NOT NULL,
    PRIMARY KEY (collection, address)
) WITHOUT ROWID;
INSERT INTO "_imports" VALUES(17,'{files}/ledger.csv','40a9ce482db17394b6bb2c3bd071b684 [] ',5,'{"listed":[],"failures":0,"others":0}');
INSERT INTO "_imports" VALUES(18,'{files}/campaigns.csv','ad7ce49cdc0559145de174cc9d74ab63 [] ',3,'{"listed":[],"failures":0,"others":0}');
INSERT INTO "_imports" VALUES(19,'{files}/stock.csv','3a1ddb3d786688be7616a86c16f383cf [''SKU''] ',3,'{"listed":[],"failures":0,"others":0}');
INSERT INTO "_imports" VALUES(20,'{files}/events.jsonl','dd703b8b7be9db366fef023e3c41c945 [] ',3,'{"listed":[],"failures":0,"others":0}');
INSERT INTO "_imports" VALUES(21,'{files}/orders.jsonl','8c9de089cfd9999bec8f92b6c6608d27 [''order.no''] ',2,'{"listed":[],"failures":0,"others":0}');
INSERT INTO "_imports" VALUES(22,'{files}/rates.xlsx','5ebb54ad43168f4d9b6396da46c13e84 [] ',3,'{"listed":[],"failures":0,"others":0}');
INSERT INTO "_imports" VALUES(23,'{files}/parts.xlsx','5ebb54ad43168f4d9b6396da46c13e84 [''Code''] ',3,'{"listed":[],"failures":0,"others":0}');
INSERT INTO "_imports" VALUES(24,'{files}/saved.html','735fa5c6ff61a4ffca1bbc92fec70fe6 [] http://saved.internal/list',4,'{"listed":[],"failures":0,"others":0}');
CREATE TABLE _lessons (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    lesson BLOB NOT NULL
);
INSERT INTO "_lessons" VALUES(1,17,X'99C4100B2E6C1681AEDC3B1FD78546E8F858A5AE62697264732E696E7465726E616C00CB3FFD8F62283EC738CB3FEEB851EB851EB8930001029BCE0001C062CE0001AEE4CE0007D187CDA7EBCE0001EA0BCE0003102DCE0004DF90CE00028A94CE00031374CE000770B8CE00075CDF9BCE0001C062CE0001AEE4CE0007D187CDA7EBCE0001EA0BCE0003102DCE0004DF90CE00028A94CE00031374CE000770B8CE00075CDF9293C4106C64BD4EC8A3051CEB0FCD0539114D24C298C391CE0001C06292CE0006F243CE00014DDD92CE00026BB5CE0003E7A590CB00000000000000009092000193C410BB18459216D7EB32A77ECD84FBCEE6A2C298C392CE00031374CE0007D18792CE00012352CE00014DDD92CE0007C5EDCD1562920001CB3FEC71C71C71C71C9090');
INSERT INTO "_lessons" VALUES(2,17,X'99C4106C64BD4EC8A3051CEB0FCD0539114D24AE62697264732E696E7465726E616C01CB3FF1A77DD2FFB45FCB3FEDC28F5C28F5C39200019ECE0007FEA1CE0001C062CE00036923CE0007D187CDA7EBCE0006088BCE0006CFF2CE00015E73CE00028A94CE00031374CE00053DF4CDD01FCE000364BDCE0007AEFF9ECE0007FEA1CE0001C062CE00036923CE0007D187CDA7EBCE0006088BCE0006CFF2CE00015E73CE00028A94CE00031374CE00053DF4CDD01FCE000364BDCE0007AEFF9293C410A29A16B732B3C820E0F2CAA651F5AD7AC298C391CE0001C06292CE0006F243CE00014DDD92CE00026BB5CE0003E7A590CB00000000000000009092000193C4105F3522E5BAB3158DE4BFD2DC985F6F57C298C392CE00031374CE0007D18792CE00012352CE00014DDD92CE0007C5EDCD1562920001CB3FEC71C71C71C71C9090');
INSERT INTO "_lessons" VALUES(3,17,X'99C410A29A16B732B3C820E0F2CAA651F5AD7AAE62697264732E696E7465726E616C02CB3FF1A77DD2FFB45FCB3FEF0A3D70A3D70A9200019ECE0003ACC0CE0007FEA1CE0001C062CE00036923CE0007D187CDA7EBCE0001BCF2CE0006CFF2CE00028A94CE00031374CE00053DF4CE00015E73CDD01FCE0007AEFF9ECE0003ACC0CE0007FEA1CE0001C062CE00036923CE0007D187CDA7EBCE0001BCF2CE0006CFF2CE00028A94CE00031374CE00053DF4CE00015E73CDD01FCE0007AEFF9293C410C083EA17667C2A43115AB91E9059CB63C298C391CE0001C06292CE0006F243CE00014DDD92CE00026BB5CE0003E7A590CB00000000000000009092000193C4103D77F79AA381BE3312AD9CE654E81E03C298C392CE00031374CE0007D18792CE00012352CE00014DDD92CE0007C5EDCD1562920001CB3FEC71C71C71C71C9090');
INSERT INTO "_lessons" VALUES(4,17,X'99C410BB18459216D7EB32A77ECD84FBCEE6A2AE62697264732E696E7465726E616C01CB3FFD8F62283EC738CB3FEFAE147AE147AE930001029BCE00012121CE00048762CE0001C062CE0001AEE4CE0007D187CDA7EBCE0001EA0BCE0003102DCE00028A94CE00031374CE000770B89BCE00012121CE00048762CE0001C062CE0001AEE4CE0007D187CDA7EBCE0001EA0BCE0003102DCE00028A94CE00031374CE000770B89293C410BDCCB94D37D1E4860AA767B38F49F8BCC298C391CE0001C06292CE0006F243CE00014DDD92CE00026BB5CE0003E7A590CB00000000000000009092000193C4104A1AF692FB9DE1629DE156818273265AC298C392CE00031374CE0007D18792CE00012352CE00014DDD92CE0007C5EDCD1562920001CB3FEC71C71C71C71C9090');
INSERT INTO "_lessons" VALUES(5,18,X'99C41070C33AEC447CBF8B82A8517350FBE199AD6F776C732E696E7465726E616C00CB3FF92AC1D8D720F3CB3FEDC28F5C28F5C39800030406050708099BCE0001C062CE0001AEE4CE0007D187CDA7EBCE0001EA0BCE0003102DCE0004DF90CE00028A94CE00031374CE000770B8CE00075CDF9BCE0001C062CE0001AEE4CE0007D187CDA7EBCE0001EA0BCE0003102DCE0004DF90CE00028A94CE00031374CE000770B8CE00075CDF9293C4100708DC9180B48914141192491935A889C298C391CE0001C06292CE0006F243CE0005A9EE92CE00026BB5CE0003E7A590CB0000000000000000909309000693C4109041F5C07C4CC4DF8AB27E4BDCF7789DC298C392CE00031374CE0007D18792CE00012352CE0005A9EE92CE0007C5EDCD1562920006CB3FEC71C71C71C71C909109');
INSERT INTO "_lessons" VALUES(6,18,X'99C4109041F5C07C4CC4DF8AB27E4BDCF7789DAD6F776C732E696E7465726E616C01CB3FF92AC1D8D720F3CB3FEF5C28F5C28F5C9800030406050708099BCE00012121CE00048762CE0001C062CE0001AEE4CE0007D187CDA7EBCE0001EA0BCE0003102DCE00028A94CE00031374CE000770B89BCE00012121CE00048762CE0001C062CE0001AEE4CE0007D187CDA7EBCE0001EA0BCE0003102DCE00028A94CE00031374CE000770B89293C410D954BD2143D39070E48B733CCA05173BC298C391CE0001C06292CE0006F243CE0005A9EE92CE00026BB5CE0003E7A590CB0000000000000000909309000693C41024DDCB2E9F1F8ADA0474E2371A4A7BE5C298C392CE00031374CE0007D18792CE00012352CE0005A9EE92CE0007C5EDCD1562920006CB3FEC71C71C71C71C909109');
INSERT INTO "_lessons" VALUES(7,18,X'99C4100708DC9180B48914141192491935A889AD6F776C732E696E7465726E616C01CB3FEC4B49F6CE34D5CB3FED70A3D70A3D7194000306099ECE0007FEA1CE0001C062CE00036923CE0007D187CDA7EBCE0006088BCE0006CFF2CE00015E73CE00028A94CE00031374CE00053DF4CDD01FCE000364BDCE0007AEFF9ECE0007FEA1CE0001C062CE00036923CE0007D187CDA7EBCE0006088BCE0006CFF2CE00015E73CE00028A94CE00031374CE00053DF4CDD01FCE000364BDCE0007AEFF9293C410A70CB4CC24B03A98AB2F20373A1929A3C298C391CE0001C06292CE0006F243CE0005A9EE92CE00026BB5CE0003E7A590CB0000000000000000909309000693C410DE81361DF58D6177E3CB212A1620117AC298C392CE00031374CE0007D18792CE00012352CE0005A9EE92CE0007C5EDCD1562920006CB3FEC71C71C71C71C909109');
INSERT INTO "_lessons" VALUES(8,18,X'99C41024DDCB2E9F1F8ADA0474E2371A4A7BE5AD6F776C732E696E7465726E616C02CB3FF8561DC4A0A6C8CB3FEF5C28F5C28F5C9800030405060708099ACE0001AEE4CE0007D187CDA7EBCE0001EA0BCE0003102DCE0002A36FCE00028A94CE00031374CE000770B8CD6D199ACE0001AEE4CE0007D187CDA7EBCE0001EA0BCE0003102DCE0002A36FCE00028A94CE00031374CE000770B8CD6D1990');
CREATE TABLE _lined_up (
    collection INTEGER PRIMARY KEY REFERENCES _collections ON DELETE CASCADE,
    stamp TEXT NOT NULL
);
INSERT INTO "_lined_up" VALUES(2,'(1, [4, 4], [((''货物'', ''link'', ''出发地'', ''目的地'', ''运费'', ''日期''), [2]), ((''货物'', ''link'', ''出发地'', ''目的地'', ''甲栏'', ''日期''), [3])])');
CREATE TABLE _log (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    kind TEXT NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL
);
INSERT INTO "_log" VALUES(1,1,'added',1,4);
INSERT INTO "_log" VALUES(2,1,'added',5,8);
INSERT INTO "_log" VALUES(3,1,'added',9,12);
INSERT INTO "_log" VALUES(4,1,'added',13,13);
INSERT INTO "_log" VALUES(5,1,'edited',8,8);
INSERT INTO "_log" VALUES(6,1,'edited',1,13);
INSERT INTO "_log" VALUES(7,1,'edited',13,13);
INSERT INTO "_log" VALUES(8,2,'added',14,17);
INSERT INTO "_log" VALUES(9,2,'added',18,21);
INSERT INTO "_log" VALUES(10,2,'added',22,25);
INSERT INTO "_log" VALUES(11,2,'added',26,29);
INSERT INTO "_log" VALUES(12,2,'added',30,33);
INSERT INTO "_log" VALUES(13,2,'added',34,37);
INSERT INTO "_log" VALUES(14,2,'edited',14,37);
INSERT INTO "_log" VALUES(15,3,'added',38,41);
INSERT INTO "_log" VALUES(16,3,'added',42,45);
INSERT INTO "_log" VALUES(17,3,'added',46,49);
INSERT INTO "_log" VALUES(18,4,'added',50,53);
INSERT INTO "_log" VALUES(19,4,'added',54,57);
INSERT INTO "_log" VALUES(20,4,'added',58,61);
INSERT INTO "_log" VALUES(21,5,'added',62,65);
INSERT INTO "_log" VALUES(22,5,'added',66,69);
INSERT INTO "_log" VALUES(23,5,'added',70,73);
INSERT INTO "_log" VALUES(24,6,'added',74,74);
INSERT INTO "_log" VALUES(25,6,'added',75,75);
INSERT INTO "_log" VALUES(26,6,'added',76,76);
INSERT INTO "_log" VALUES(27,6,'added',77,77);
INSERT INTO "_log" VALUES(28,6,'added',78,78);
INSERT INTO "_log" VALUES(29,6,'added',79,79);
INSERT INTO "_log" VALUES(30,6,'added',80,80);
INSERT INTO "_log" VALUES(31,6,'added',81,81);
INSERT INTO "_log" VALUES(32,7,'added',82,85);
INSERT INTO "_log" VALUES(33,6,'added',86,86);
INSERT INTO "_log" VALUES(34,7,'added',87,90);
INSERT INTO "_log" VALUES(35,6,'added',91,91);
INSERT INTO "_log" VALUES(36,7,'added',92,95);
INSERT INTO "_log" VALUES(37,8,'added',96,99);
INSERT INTO "_log" VALUES(38,8,'added',100,103);
INSERT INTO "_log" VALUES(39,8,'added',104,107);
INSERT INTO "_log" VALUES(40,9,'added',108,111);
INSERT INTO "_log" VALUES(41,9,'added',112,115);
INSERT INTO "_log" VALUES(42,10,'added',116,119);
INSERT INTO "_log" VALUES(43,11,'added',120,123);
INSERT INTO "_log" VALUES(44,12,'added',124,127);
INSERT INTO "_log" VALUES(45,12,'added',128,131);
INSERT INTO "_log" VALUES(46,12,'edited',124,124);
INSERT INTO "_log" VALUES(47,12,'edited',126,126);
INSERT INTO "_log" VALUES(48,12,'edited',125,125);
INSERT INTO "_log" VALUES(49,12,'edited',127,127);
INSERT INTO "_log" VALUES(50,12,'edited',128,128);
INSERT INTO "_log" VALUES(51,12,'edited',130,130);
INSERT INTO "_log" VALUES(52,12,'edited',129,129);
INSERT INTO "_log" VALUES(53,13,'added',132,132);
INSERT INTO "_log" VALUES(54,13,'added',133,133);
INSERT INTO "_log" VALUES(55,13,'added',134,134);
INSERT INTO "_log" VALUES(56,13,'added',135,135);
INSERT INTO "_log" VALUES(57,13,'added',136,136);
INSERT INTO "_log" VALUES(58,13,'added',137,137);
INSERT INTO "_log" VALUES(59,13,'added',138,138);
INSERT INTO "_log" VALUES(60,13,'added',139,139);
INSERT INTO "_log" VALUES(61,14,'added',140,143);
INSERT INTO "_log" VALUES(62,15,'added',144,144);
INSERT INTO "_log" VALUES(63,15,'added',145,145);
INSERT INTO "_log" VALUES(64,15,'added',146,146);
INSERT INTO "_log" VALUES(65,15,'added',147,147);
INSERT INTO "_log" VALUES(66,16,'added',148,148);
INSERT INTO "_log" VALUES(67,16,'added',149,149);
INSERT INTO "_log" VALUES(68,16,'added',150,150);
INSERT INTO "_log" VALUES(69,16,'added',151,151);
INSERT INTO "_log" VALUES(70,17,'added',152,156);
INSERT INTO "_log" VALUES(71,18,'added',157,159);
INSERT INTO "_log" VALUES(72,19,'added',160,162);
INSERT INTO "_log" VALUES(73,20,'added',163,165);
INSERT INTO "_log" VALUES(74,21,'added',166,167);
INSERT INTO "_log" VALUES(75,22,'added',168,170);
INSERT INTO "_log" VALUES(76,23,'added',171,173);
INSERT INTO "_log" VALUES(77,24,'added',174,177);
INSERT INTO "_log" VALUES(78,25,'added',178,179);
INSERT INTO "_log" VALUES(79,2,'edited',14,37);
INSERT INTO "_log" VALUES(80,2,'edited',14,37);
INSERT INTO "_log" VALUES(81,2,'edited',14,37);
INSERT INTO "_log" VALUES(82,3,'edited',38,49);
INSERT INTO "_log" VALUES(83,19,'edited',160,162);
INSERT INTO "_log" VALUES(84,19,'edited',160,162);
INSERT INTO "_log" VALUES(85,2,'regrouped',14,37);
INSERT INTO "_log" VALUES(86,2,'regrouped',14,14);
INSERT INTO "_log" VALUES(87,2,'regrouped',26,26);
INSERT INTO "_log" VALUES(88,4,'regrouped',50,51);
INSERT INTO "_log" VALUES(89,6,'edited',74,74);
INSERT INTO "_log" VALUES(90,6,'edited',75,75);
INSERT INTO "_log" VALUES(91,6,'edited',76,76);
INSERT INTO "_log" VALUES(92,6,'edited',77,77);
INSERT INTO "_log" VALUES(93,6,'edited',78,78);
INSERT INTO "_log" VALUES(94,6,'edited',79,79);
INSERT INTO "_log" VALUES(95,6,'edited',80,80);
INSERT INTO "_log" VALUES(96,6,'edited',81,81);
INSERT INTO "_log" VALUES(97,6,'edited',86,86);
INSERT INTO "_log" VALUES(98,6,'edited',91,91);
INSERT INTO "_log" VALUES(99,13,'edited',132,132);
INSERT INTO "_log" VALUES(100,13,'edited',133,133);
INSERT INTO "_log" VALUES(101,13,'edited',134,134);
INSERT INTO "_log" VALUES(102,13,'edited',135,135);
INSERT INTO "_log" VALUES(103,13,'edited',136,136);
INSERT INTO "_log" VALUES(104,13,'edited',137,137);
INSERT INTO "_log" VALUES(105,13,'edited',138,138);
INSERT INTO "_log" VALUES(106,13,'edited',139,139);
INSERT INTO "_log" VALUES(107,15,'edited',144,144);
INSERT INTO "_log" VALUES(108,15,'edited',145,145);
INSERT INTO "_log" VALUES(109,15,'edited',146,146);
INSERT INTO "_log" VALUES(110,15,'edited',147,147);
INSERT INTO "_log" VALUES(111,16,'edited',148,148);
INSERT INTO "_log" VALUES(112,16,'edited',149,149);
INSERT INTO "_log" VALUES(113,16,'edited',150,150);
INSERT INTO "_log" VALUES(114,16,'edited',151,151);
INSERT INTO "_log" VALUES(115,26,'added',180,181);
INSERT INTO "_log" VALUES(116,27,'added',182,182);
INSERT INTO "_log" VALUES(117,26,'edited',180,180);
INSERT INTO "_log" VALUES(118,27,'added',183,183);
INSERT INTO "_log" VALUES(119,10,'added',184,187);
CREATE TABLE _members (
    record INTEGER PRIMARY KEY,
    leader INTEGER NOT NULL,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE
);
INSERT INTO "_members" VALUES(15,15,2);
INSERT INTO "_members" VALUES(16,16,2);
INSERT INTO "_members" VALUES(17,17,2);
INSERT INTO "_members" VALUES(18,18,2);
INSERT INTO "_members" VALUES(19,19,2);
INSERT INTO "_members" VALUES(20,20,2);
INSERT INTO "_members" VALUES(21,21,2);
INSERT INTO "_members" VALUES(22,22,2);
INSERT INTO "_members" VALUES(23,23,2);
INSERT INTO "_members" VALUES(24,24,2);
INSERT INTO "_members" VALUES(25,25,2);
INSERT INTO "_members" VALUES(27,15,2);
INSERT INTO "_members" VALUES(28,16,2);
INSERT INTO "_members" VALUES(29,17,2);
INSERT INTO "_members" VALUES(30,18,2);
INSERT INTO "_members" VALUES(31,19,2);
INSERT INTO "_members" VALUES(32,20,2);
INSERT INTO "_members" VALUES(33,21,2);
INSERT INTO "_members" VALUES(34,22,2);
INSERT INTO "_members" VALUES(35,23,2);
INSERT INTO "_members" VALUES(36,24,2);
INSERT INTO "_members" VALUES(37,25,2);
INSERT INTO "_members" VALUES(50,50,4);
INSERT INTO "_members" VALUES(51,50,4);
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
INSERT INTO "_page_terms" VALUES(6,'{"pages":10,"sampled":10,"vocabulary":1,"holding":{"reader":7,"was":7,"see":7,"first":7,"on":7,"handl":7,"hidden":7,"timber":2,"has":7,"warehous":7,"trade":7,"wool":2,"sinc":7,"salt":2,"weekday":7,"barg":7,"quay":7,"here":7,"slate":2,"货源":10,"built":7,"call":7,"rope":2,"the":7,"from":7,"barley":2,"郑州":3,"货物":3,"批":3,"元":3,"目的地":3,"日期":3,"苹果":2,"广州":3,"西安":3,"第":3,"武汉":3,"钢材":2,"运费":3,"01":3,"上海":3,"2024":3,"玉米":3,"水泥":3,"出发地":3,"成都":3,"北京":3,"家具":2}}');
INSERT INTO "_page_terms" VALUES(13,'{"pages":8,"sampled":8,"vocabulary":1,"holding":{"reader":7,"was":7,"see":7,"first":7,"on":7,"handl":7,"hidden":7,"timber":2,"has":7,"warehous":7,"trade":7,"wool":2,"sinc":7,"salt":2,"weekday":7,"barg":7,"quay":7,"here":7,"slate":2,"货源":8,"built":7,"call":7,"rope":2,"the":7,"from":7,"barley":2}}');
INSERT INTO "_page_terms" VALUES(15,'{"pages":4,"sampled":4,"vocabulary":1,"holding":{"see":4,"each":2,"nest":4,"on":4,"this":2,"of":2,"in":2,"and":4,"moult":2,"build":2,"minut":4,"a":2,"feather":2,"spring":2,"here":4,"bird":4,"then":4,"the":4,"note":4,"from":4,"council":2,"year":2,"budget":2,"s":2,"next":2,"talk":2,"to":2,"about":2,"met":2,"settl":2}}');
INSERT INTO "_page_terms" VALUES(16,'{"pages":4,"sampled":4,"vocabulary":1,"holding":{"see":4,"each":3,"nest":4,"on":4,"this":3,"of":3,"in":3,"and":3,"moult":3,"build":3,"minut":3,"a":3,"feather":3,"spring":3,"here":4,"bird":4,"then":3,"the":4,"note":4,"from":4}}');
CREATE TABLE _pages (
    record INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    address INTEGER NOT NULL,
    off_topic INTEGER NOT NULL,
    marked TEXT NOT NULL                      -- JSON: text by markup level
);
INSERT INTO "_pages" VALUES(74,6,8824124178840852303,0,'{"1":"The whole trade","2":"The whole trade rope trade timber trade salt trade wool trade slate trade barley trade 货源","8":"The quay has handled cargo since the first warehouse was built.Hidden from readers. Barges call on weekdays. From here, see and then and then and then and then and then and then ."}');
INSERT INTO "_pages" VALUES(75,6,942766063423899232,0,'{"1":"The rope trade","2":"The rope trade 货源","8":"The quay has handled rope since the first warehouse was built.Hidden from readers. Barges call on weekdays. From here, see ."}');
INSERT INTO "_pages" VALUES(76,6,7980084269441786347,0,'{"1":"The timber trade","2":"The timber trade 货源","8":"The quay has handled timber since the first warehouse was built.Hidden from readers. Barges call on weekdays. From here, see ."}');
INSERT INTO "_pages" VALUES(77,6,8656697360425897756,0,'{"1":"The salt trade","2":"The salt trade 货源","8":"The quay has handled salt since the first warehouse was built.Hidden from readers. Barges call on weekdays. From here, see ."}');
INSERT INTO "_pages" VALUES(78,6,8312918243217599768,0,'{"1":"The wool trade","2":"The wool trade 货源","8":"The quay has handled wool since the first warehouse was built.Hidden from readers. Barges call on weekdays. From here, see ."}');
INSERT INTO "_pages" VALUES(79,6,3398478860539334747,0,'{"1":"The slate trade","2":"The slate trade 货源","8":"The quay has handled slate since the first warehouse was built.Hidden from readers. Barges call on weekdays. From here, see ."}');
INSERT INTO "_pages" VALUES(80,6,8256086636429779747,0,'{"1":"The barley trade","2":"The barley trade 货源","8":"The quay has handled barley since the first warehouse was built.Hidden from readers. Barges call on weekdays. From here, see ."}');
INSERT INTO "_pages" VALUES(81,6,5539963700804125799,0,'{"1":"货源","6":"货物 出发地 目的地 运费 日期","8":"水泥第12批 西安 上海 1444元 2024-01-13 玉米第11批 武汉 北京 1407元 2024-01-12 钢材第10批 成都 郑州 1370元 2024-01-11 苹果第9批 广州 西安 1333元 2024-01-10"}');
INSERT INTO "_pages" VALUES(86,6,5541531429414256566,0,'{"1":"货源","6":"货物 出发地 目的地 运费 日期","8":"家具第8批 上海 武汉 1296元 2024-01-09 水泥第7批 北京 成都 1259元 2024-01-08 玉米第6批 郑州 广州 1222元 2024-01-07 钢材第5批 西安 上海 1185元 2024-01-06"}');
INSERT INTO "_pages" VALUES(91,6,8574069170789493991,0,'{"1":"货源","6":"货物 出发地 目的地 运费 日期","8":"苹果第4批 武汉 北京 1148元 2024-01-05 家具第3批 成都 郑州 1111元 2024-01-04 水泥第2批 广州 西安 1074元 2024-01-03 玉米第1批 上海 武汉 1037元 2024-01-02"}');
INSERT INTO "_pages" VALUES(132,13,7644649552194840142,0,'{"1":"The whole trade","2":"The whole trade rope trade timber trade salt trade wool trade slate trade barley trade 货源","8":"The quay has handled cargo since the first warehouse was built.Hidden from readers. Barges call on weekdays. From here, see and then and then and then and then and then and then ."}');
INSERT INTO "_pages" VALUES(133,13,2914514700307682397,0,'{"1":"The rope trade","2":"The rope trade 货源","8":"The quay has handled rope since the first warehouse was built.Hidden from readers. Barges call on weekdays. From here, see ."}');
INSERT INTO "_pages" VALUES(134,13,3500856044178143567,0,'{"1":"The timber trade","2":"The timber trade 货源","8":"The quay has handled timber since the first warehouse was built.Hidden from readers. Barges call on weekdays. From here, see ."}');
INSERT INTO "_pages" VALUES(135,13,4521524313958121849,0,'{"1":"The salt trade","2":"The salt trade 货源","8":"The quay has handled salt since the first warehouse was built.Hidden from readers. Barges call on weekdays. From here, see ."}');
INSERT INTO "_pages" VALUES(136,13,5413665340392947646,0,'{"1":"The wool trade","2":"The wool trade 货源","8":"The quay has handled wool since the first warehouse was built.Hidden from readers. Barges call on weekdays. From here, see ."}');
INSERT INTO "_pages" VALUES(137,13,7517768680489200417,0,'{"1":"The slate trade","2":"The slate trade 货源","8":"The quay has handled slate since the first warehouse was built.Hidden from readers. Barges call on weekdays. From here, see ."}');
INSERT INTO "_pages" VALUES(138,13,4391506076115743038,0,'{"1":"The barley trade","2":"The barley trade 货源","8":"The quay has handled barley since the first warehouse was built.Hidden from readers. Barges call on weekdays. From here, see ."}');
INSERT INTO "_pages" VALUES(139,13,873809504382390414,0,'{"1":"货源","6":"货物 出发地 目的地 运费 日期","8":"水泥第12批 西安 上海 1444元 2024-01-13 玉米第11批 武汉 北京 1407元 2024-01-12 钢材第10批 成都 郑州 1370元 2024-01-11 苹果第9批 广州 西安 1333元 2024-01-10"}');
INSERT INTO "_pages" VALUES(144,15,7554018593325121066,0,'{"1":"Note 1 on wren","2":"Note 1 on wren minutes bird nest","8":"This bird, the wren, builds a nest of feathers. Birds moult each feather in spring. From here, see and then ."}');
INSERT INTO "_pages" VALUES(145,15,8164593016147724282,0,'{"1":"Note 2 on mayor","2":"Note 2 on mayor minutes bird nest","8":"The council met to talk about mayor, and to settle next year''s budget. From here, see and then ."}');
INSERT INTO "_pages" VALUES(146,15,8522942946199479624,0,'{"1":"Note 4 on taxes","2":"Note 4 on taxes minutes bird nest","8":"The council met to talk about taxes, and to settle next year''s budget. From here, see and then ."}');
INSERT INTO "_pages" VALUES(147,15,5894851868129818076,0,'{"1":"Note 3 on finch","2":"Note 3 on finch minutes bird nest","8":"This bird, the finch, builds a nest of feathers. Birds moult each feather in spring. From here, see and then ."}');
INSERT INTO "_pages" VALUES(148,16,2246465236811544363,0,'{"1":"Note 1 on wren","2":"Note 1 on wren minutes bird nest","8":"This bird, the wren, builds a nest of feathers. Birds moult each feather in spring. From here, see and then ."}');
INSERT INTO "_pages" VALUES(149,16,5057437313414492657,0,'{"1":"Note 3 on finch","2":"Note 3 on finch minutes bird nest","8":"This bird, the finch, builds a nest of feathers. Birds moult each feather in spring. From here, see and then ."}');
INSERT INTO "_pages" VALUES(150,16,5083144736819020623,0,'{"1":"Note 2 on mayor","2":"Note 2 on mayor minutes bird nest","8":"The council met to talk about mayor, and to settle next year''s budget. From here, see and then ."}');
INSERT INTO "_pages" VALUES(151,16,5840656306697815656,0,'{"1":"Note 7 on heron","2":"Note 7 on heron","8":"This bird, the heron, builds a nest of feathers. Birds moult each feather in spring. From here, see ."}');
CREATE TABLE _patent_abstracts (
    record INTEGER, position INTEGER,
    part TEXT,
    heading TEXT,
    text TEXT,
    member TEXT,                          -- whose abstract it is, where Derwent says
    UNIQUE (record, position)
);
INSERT INTO "_patent_abstracts" VALUES(180,1,'abstract','NOVELTY','The pump runs at 40℃ for R&notes; it has a valve.','');
INSERT INTO "_patent_abstracts" VALUES(180,2,'abstract','USE','For drying hops.','');
INSERT INTO "_patent_abstracts" VALUES(180,3,'abstract','DESCRIPTION OF DRAWING(S)','The drawing shows the pump.','');
INSERT INTO "_patent_abstracts" VALUES(180,4,'technology focus','TECHNOLOGY FOCUS','METALLURGY - The valve is brass.','');
CREATE TABLE _patent_applications (
    record INTEGER, position INTEGER,
    member TEXT,
    number TEXT,
    date TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
INSERT INTO "_patent_applications" VALUES(180,1,'WO2020111222-A1','WOJP012345','2019-11-27');
INSERT INTO "_patent_applications" VALUES(180,2,'US2021123456-A1','US17111222','2021-01-05');
CREATE TABLE _patent_assignees (
    record INTEGER, position INTEGER,
    name TEXT,
    code TEXT,
    code_type TEXT,                       -- only the type C identifies an owner
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
INSERT INTO "_patent_assignees" VALUES(180,1,'NORTH (COAST) DRYERS LTD','NCDR','C');
INSERT INTO "_patent_assignees" VALUES(180,2,'HOP & VINE CO','HOPV','Non-standard');
INSERT INTO "_patent_assignees" VALUES(181,1,'NORTH DRYERS KK','NCDR','C');
CREATE TABLE _patent_cited_literature (
    record INTEGER, position INTEGER,
    citing TEXT,
    text TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
INSERT INTO "_patent_cited_literature" VALUES(180,1,'US11222333-B2','A handbook of kilns; second edition, 1999.');
CREATE TABLE _patent_cited_patents (
    record INTEGER, position INTEGER,
    citing TEXT,                          -- the member that cites it
    number TEXT,
    key TEXT,
    assignees TEXT,
    inventors TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
INSERT INTO "_patent_cited_patents" VALUES(180,1,'US11222333-B2','US20190222333-A1','US20190222333','','');
INSERT INTO "_patent_cited_patents" VALUES(180,2,'US11222333-B2','US7111222-B2','US7111222','OLD KILN & OVEN CO (OLDK); KILN LLC (KILN-Non-standard)','THREE D, FOUR E');
INSERT INTO "_patent_cited_patents" VALUES(180,3,'US11222333-B2','US400111-S','USD400111','','');
INSERT INTO "_patent_cited_patents" VALUES(180,4,'WO2020111222-A1','US2021123456-A1','US20210123456','NORTH DRYERS (NCDR)','ONE A B');
INSERT INTO "_patent_cited_patents" VALUES(180,5,'WO2020111222-A1','CN101222333','CN101222333','','');
INSERT INTO "_patent_cited_patents" VALUES(181,1,'US2019222333-A1','US7111222-B2','US7111222','','');
CREATE TABLE _patent_classes (
    record INTEGER, position INTEGER,
    code TEXT,
    description TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
INSERT INTO "_patent_classes" VALUES(180,1,'Q75','Refrigeration; heat pumps (F25');
INSERT INTO "_patent_classes" VALUES(180,2,'X27','Domestic appliances');
INSERT INTO "_patent_classes" VALUES(180,3,'J07','');
CREATE TABLE _patent_designated_states (
    record INTEGER, position INTEGER,
    member TEXT,
    scope TEXT,
    states TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
INSERT INTO "_patent_designated_states" VALUES(180,1,'WO2020111222-A1','National','AE; AG');
INSERT INTO "_patent_designated_states" VALUES(180,2,'WO2020111222-A1','Regional','BW; GH');
CREATE TABLE _patent_families (
    record INTEGER PRIMARY KEY,
    accession TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    priority_year TEXT NOT NULL,          -- of the earliest priority
    publication_year TEXT NOT NULL        -- of the earliest publication
);
INSERT INTO "_patent_families" VALUES(180,'202012345X','Heat pump for drying hops, has a valve <5 mm wide','2018','2020');
INSERT INTO "_patent_families" VALUES(181,'2019A00001','Kiln with a glazed lining','2017','2018');
CREATE TABLE _patent_inventors (
    record INTEGER, position INTEGER,
    name TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
INSERT INTO "_patent_inventors" VALUES(180,1,'ONE A B');
INSERT INTO "_patent_inventors" VALUES(180,2,'TWO C');
CREATE TABLE _patent_ipc (
    record INTEGER, position INTEGER,
    code TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
INSERT INTO "_patent_ipc" VALUES(180,1,'F25B 30/02');
INSERT INTO "_patent_ipc" VALUES(180,2,'F26B 3/00');
INSERT INTO "_patent_ipc" VALUES(180,3,'H01M 8/04007');
INSERT INTO "_patent_ipc" VALUES(181,1,'F26B 3/02');
INSERT INTO "_patent_ipc" VALUES(181,2,'F27B 1/00');
CREATE TABLE _patent_links (
    record INTEGER, position INTEGER,
    member TEXT,
    relation TEXT,
    number TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
INSERT INTO "_patent_links" VALUES(180,1,'US11222333-B2','Previous Publ. Patent','US2021123456');
CREATE TABLE _patent_manual_codes (
    record INTEGER, position INTEGER,
    code TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
INSERT INTO "_patent_manual_codes" VALUES(180,1,'Q75-A02');
INSERT INTO "_patent_manual_codes" VALUES(180,2,'X27-F');
CREATE TABLE _patent_members (
    record INTEGER, position INTEGER,
    number TEXT,                          -- as Derwent writes it
    key TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
INSERT INTO "_patent_members" VALUES(180,1,'WO2020111222-A1','WO2020111222');
INSERT INTO "_patent_members" VALUES(180,2,'US2021123456-A1','US20210123456');
INSERT INTO "_patent_members" VALUES(180,3,'US11222333-B2','US11222333');
INSERT INTO "_patent_members" VALUES(181,1,'US2019222333-A1','US20190222333');
INSERT INTO "_patent_members" VALUES(181,2,'CN109111222-A','CN109111222');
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
INSERT INTO "_patent_priorities" VALUES(180,1,'JP012345','2018-11-28');
INSERT INTO "_patent_priorities" VALUES(180,2,'US17111222','2021-01-05');
INSERT INTO "_patent_priorities" VALUES(181,1,'US123456','2017-01-02');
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
INSERT INTO "_patent_publications" VALUES(180,1,'WO2020111222-A1','2020-06-04','F25B 30/02','202047','23','Japanese');
INSERT INTO "_patent_publications" VALUES(180,2,'US2021123456-A1','2021-04-29','','202136','','English');
INSERT INTO "_patent_publications" VALUES(180,3,'US11222333-B2','2022-01-11','F25B 30/02','202204','','');
INSERT INTO "_patent_publications" VALUES(181,1,'US2019222333-A1','2018-07-01','','201827','','English');
CREATE TABLE _pinned_fields (
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    slot INTEGER NOT NULL,
    PRIMARY KEY (source, slot)
) WITHOUT ROWID;
INSERT INTO "_pinned_fields" VALUES(2,4);
INSERT INTO "_pinned_fields" VALUES(3,4);
CREATE TABLE _profiles_off (user TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "_profiles_off" VALUES('cyd');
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
INSERT INTO "_records" VALUES(1,1,1,2493733073671201821,3,1,1.79907107726534342766e+09,1.7990710773892390728e+09,1.79907107726534342766e+09,NULL,NULL,'http://loads.internal/list?page=1','["水泥第12批","http://loads.internal/load/12","西安","上海","1444元","2024-01-13"]');
INSERT INTO "_records" VALUES(2,1,1,2223739362811315624,3,1,1.79907107726534342766e+09,1.7990710773892390728e+09,1.79907107726534342766e+09,NULL,NULL,'http://loads.internal/list?page=1','["玉米第11批","http://loads.internal/load/11","武汉","北京","1407元","2024-01-12"]');
INSERT INTO "_records" VALUES(3,1,1,3491311806372326027,3,1,1.79907107726534342766e+09,1.7990710773892390728e+09,1.79907107726534342766e+09,NULL,NULL,'http://loads.internal/list?page=1','["钢材第10批","http://loads.internal/load/10","成都","郑州","1370元","2024-01-11"]');
INSERT INTO "_records" VALUES(4,1,1,5773845168107618289,3,1,1.79907107726534342766e+09,1.7990710773892390728e+09,1.79907107726534342766e+09,NULL,NULL,'http://loads.internal/list?page=1','["苹果第9批","http://loads.internal/load/9","广州","西安","1333元","2024-01-10"]');
INSERT INTO "_records" VALUES(5,1,1,2669447481114259259,3,1,1.79907107728325653076e+09,1.79907107739326190948e+09,1.79907107728325653076e+09,NULL,NULL,'http://loads.internal/list?page=2','["家具第8批","http://loads.internal/load/8","上海","武汉","1296元","2024-01-09"]');
INSERT INTO "_records" VALUES(6,1,1,2785609840784061076,3,1,1.79907107728325653076e+09,1.79907107739326190948e+09,1.79907107728325653076e+09,NULL,NULL,'http://loads.internal/list?page=2','["水泥第7批","http://loads.internal/load/7","北京","成都","1259元","2024-01-08"]');
INSERT INTO "_records" VALUES(7,1,1,5272937015788051250,3,1,1.79907107728325653076e+09,1.79907107739326190948e+09,1.79907107728325653076e+09,NULL,NULL,'http://loads.internal/list?page=2','["玉米第6批","http://loads.internal/load/6","郑州","广州","1222元","2024-01-07"]');
INSERT INTO "_records" VALUES(8,1,1,9006691209489574842,3,1,1.79907107728325653076e+09,1.79907107739326190948e+09,1.7990710773356616497e+09,1.7990710773356616497e+09,NULL,'http://loads.internal/list?page=2','["钢材第5批","http://loads.internal/load/5","西安","上海","1185元","2024-01-06"]');
INSERT INTO "_records" VALUES(9,1,1,1577847889696963823,3,1,1.79907107729213213921e+09,1.79907107740021014214e+09,1.79907107729213213921e+09,NULL,NULL,'http://loads.internal/list?page=3','["苹果第4批","http://loads.internal/load/4","武汉","北京","1148元","2024-01-05"]');
INSERT INTO "_records" VALUES(10,1,1,7728167808748502439,3,1,1.79907107729213213921e+09,1.79907107740021014214e+09,1.79907107729213213921e+09,NULL,NULL,'http://loads.internal/list?page=3','["家具第3批","http://loads.internal/load/3","成都","郑州","1111元","2024-01-04"]');
INSERT INTO "_records" VALUES(11,1,1,368100741810569827,3,1,1.79907107729213213921e+09,1.79907107740021014214e+09,1.79907107729213213921e+09,NULL,NULL,'http://loads.internal/list?page=3','["水泥第2批","http://loads.internal/load/2","广州","西安","1074元","2024-01-03"]');
INSERT INTO "_records" VALUES(12,1,1,1425925820363739684,3,1,1.79907107729213213921e+09,1.79907107740021014214e+09,1.79907107729213213921e+09,NULL,NULL,'http://loads.internal/list?page=3','["玉米第1批","http://loads.internal/load/1","上海","武汉","1037元","2024-01-02"]');
INSERT INTO "_records" VALUES(13,1,1,2314194587693394277,1,1,1.79907107730064582825e+09,1.79907107730064582825e+09,1.79907107730064582825e+09,NULL,1.79907107740233516693e+09,'http://loads.internal/list?page=4','["钢材第0批","http://loads.internal/load/0","北京","成都","1000元","2024-01-01"]');
INSERT INTO "_records" VALUES(14,2,2,2493733073671201821,1,1,1.7990710774248046875e+09,1.7990710774248046875e+09,1.7990710774248046875e+09,NULL,NULL,'http://loads.internal/list?page=1','["水泥第12批","http://loads.internal/load/12","西安","上海","1444元","2024-01-13"]');
INSERT INTO "_records" VALUES(15,2,2,2223739362811315624,1,1,1.7990710774248046875e+09,1.7990710774248046875e+09,1.7990710774248046875e+09,NULL,NULL,'http://loads.internal/list?page=1','["玉米第11批","http://loads.internal/load/11","武汉","北京","1407元","2024-01-12"]');
INSERT INTO "_records" VALUES(16,2,2,3491311806372326027,1,1,1.7990710774248046875e+09,1.7990710774248046875e+09,1.7990710774248046875e+09,NULL,NULL,'http://loads.internal/list?page=1','["钢材第10批","http://loads.internal/load/10","成都","郑州","1370元","2024-01-11"]');
INSERT INTO "_records" VALUES(17,2,2,5773845168107618289,1,1,1.7990710774248046875e+09,1.7990710774248046875e+09,1.7990710774248046875e+09,NULL,NULL,'http://loads.internal/list?page=1','["苹果第9批","http://loads.internal/load/9","广州","西安","1333元","2024-01-10"]');
INSERT INTO "_records" VALUES(18,2,2,2669447481114259259,1,1,1.79907107744067120552e+09,1.79907107744067120552e+09,1.79907107744067120552e+09,NULL,NULL,'http://loads.internal/list?page=2','["家具第8批","http://loads.internal/load/8","上海","武汉","1296元","2024-01-09"]');
INSERT INTO "_records" VALUES(19,2,2,2785609840784061076,1,1,1.79907107744067120552e+09,1.79907107744067120552e+09,1.79907107744067120552e+09,NULL,NULL,'http://loads.internal/list?page=2','["水泥第7批","http://loads.internal/load/7","北京","成都","1259元","2024-01-08"]');
INSERT INTO "_records" VALUES(20,2,2,5272937015788051250,1,1,1.79907107744067120552e+09,1.79907107744067120552e+09,1.79907107744067120552e+09,NULL,NULL,'http://loads.internal/list?page=2','["玉米第6批","http://loads.internal/load/6","郑州","广州","1222元","2024-01-07"]');
INSERT INTO "_records" VALUES(21,2,2,9006691209489574842,1,1,1.79907107744067120552e+09,1.79907107744067120552e+09,1.79907107744067120552e+09,NULL,NULL,'http://loads.internal/list?page=2','["钢材第5批","http://loads.internal/load/5","西安","上海","1185元","2024-01-06"]');
INSERT INTO "_records" VALUES(22,2,2,1577847889696963823,1,1,1.799071077448595047e+09,1.799071077448595047e+09,1.799071077448595047e+09,NULL,NULL,'http://loads.internal/list?page=3','["苹果第4批","http://loads.internal/load/4","武汉","北京","1148元","2024-01-05"]');
INSERT INTO "_records" VALUES(23,2,2,7728167808748502439,1,1,1.799071077448595047e+09,1.799071077448595047e+09,1.799071077448595047e+09,NULL,NULL,'http://loads.internal/list?page=3','["家具第3批","http://loads.internal/load/3","成都","郑州","1111元","2024-01-04"]');
INSERT INTO "_records" VALUES(24,2,2,368100741810569827,1,1,1.799071077448595047e+09,1.799071077448595047e+09,1.799071077448595047e+09,NULL,NULL,'http://loads.internal/list?page=3','["水泥第2批","http://loads.internal/load/2","广州","西安","1074元","2024-01-03"]');
INSERT INTO "_records" VALUES(25,2,2,1425925820363739684,1,1,1.799071077448595047e+09,1.799071077448595047e+09,1.799071077448595047e+09,NULL,NULL,'http://loads.internal/list?page=3','["玉米第1批","http://loads.internal/load/1","上海","武汉","1037元","2024-01-02"]');
INSERT INTO "_records" VALUES(26,2,3,4242223625308810459,1,1,1.79907107748793148994e+09,1.79907107748793148994e+09,1.79907107748793148994e+09,NULL,NULL,'http://mirror.internal/list?page=1','["水泥第12批","http://mirror.internal/load/12","西安","上海","1444元","2024-01-13"]');
INSERT INTO "_records" VALUES(27,2,3,5865214614906597073,1,1,1.79907107748793148994e+09,1.79907107748793148994e+09,1.79907107748793148994e+09,NULL,NULL,'http://mirror.internal/list?page=1','["玉米第11批","http://mirror.internal/load/11","武汉","北京","1407元","2024-01-12"]');
INSERT INTO "_records" VALUES(28,2,3,8464713549736671887,1,1,1.79907107748793148994e+09,1.79907107748793148994e+09,1.79907107748793148994e+09,NULL,NULL,'http://mirror.internal/list?page=1','["钢材第10批","http://mirror.internal/load/10","成都","郑州","1370元","2024-01-11"]');
INSERT INTO "_records" VALUES(29,2,3,3663552024270130502,1,1,1.79907107748793148994e+09,1.79907107748793148994e+09,1.79907107748793148994e+09,NULL,NULL,'http://mirror.internal/list?page=1','["苹果第9批","http://mirror.internal/load/9","广州","西安","1333元","2024-01-10"]');
INSERT INTO "_records" VALUES(30,2,3,6678435772862781590,1,1,1.79907107750204539299e+09,1.79907107750204539299e+09,1.79907107750204539299e+09,NULL,NULL,'http://mirror.internal/list?page=2','["家具第8批","http://mirror.internal/load/8","上海","武汉","1296元","2024-01-09"]');
INSERT INTO "_records" VALUES(31,2,3,3542231709715361850,1,1,1.79907107750204539299e+09,1.79907107750204539299e+09,1.79907107750204539299e+09,NULL,NULL,'http://mirror.internal/list?page=2','["水泥第7批","http://mirror.internal/load/7","北京","成都","1259元","2024-01-08"]');
INSERT INTO "_records" VALUES(32,2,3,1155958847840019845,1,1,1.79907107750204539299e+09,1.79907107750204539299e+09,1.79907107750204539299e+09,NULL,NULL,'http://mirror.internal/list?page=2','["玉米第6批","http://mirror.internal/load/6","郑州","广州","1222元","2024-01-07"]');
INSERT INTO "_records" VALUES(33,2,3,8376743331923539078,1,1,1.79907107750204539299e+09,1.79907107750204539299e+09,1.79907107750204539299e+09,NULL,NULL,'http://mirror.internal/list?page=2','["钢材第5批","http://mirror.internal/load/5","西安","上海","1185元","2024-01-06"]');
INSERT INTO "_records" VALUES(34,2,3,3625357369615209663,1,1,1.7990710775120177269e+09,1.7990710775120177269e+09,1.7990710775120177269e+09,NULL,NULL,'http://mirror.internal/list?page=3','["苹果第4批","http://mirror.internal/load/4","武汉","北京","1148元","2024-01-05"]');
INSERT INTO "_records" VALUES(35,2,3,5197262084597299708,1,1,1.7990710775120177269e+09,1.7990710775120177269e+09,1.7990710775120177269e+09,NULL,NULL,'http://mirror.internal/list?page=3','["家具第3批","http://mirror.internal/load/3","成都","郑州","1111元","2024-01-04"]');
INSERT INTO "_records" VALUES(36,2,3,7405914206660631334,1,1,1.7990710775120177269e+09,1.7990710775120177269e+09,1.7990710775120177269e+09,NULL,NULL,'http://mirror.internal/list?page=3','["水泥第2批","http://mirror.internal/load/2","广州","西安","1074元","2024-01-03"]');
INSERT INTO "_records" VALUES(37,2,3,4972850372081001701,1,1,1.7990710775120177269e+09,1.7990710775120177269e+09,1.7990710775120177269e+09,NULL,NULL,'http://mirror.internal/list?page=3','["玉米第1批","http://mirror.internal/load/1","上海","武汉","1037元","2024-01-02"]');
INSERT INTO "_records" VALUES(38,3,4,6939954274815558990,1,1,1.79907107771297669411e+09,1.79907107771297669411e+09,1.79907107771297669411e+09,NULL,NULL,'http://api.internal/v1/items?page=1','["7012","水泥第12批","1444","CNY","西安","整车, 水泥","1705104000"]');
INSERT INTO "_records" VALUES(39,3,4,4366839486764660369,1,1,1.79907107771297669411e+09,1.79907107771297669411e+09,1.79907107771297669411e+09,NULL,NULL,'http://api.internal/v1/items?page=1','["7011","玉米第11批","1407","CNY","武汉","整车, 玉米","1705017600"]');
INSERT INTO "_records" VALUES(40,3,4,5327390356325167664,1,1,1.79907107771297669411e+09,1.79907107771297669411e+09,1.79907107771297669411e+09,NULL,NULL,'http://api.internal/v1/items?page=1','["7010","钢材第10批","1370","CNY","成都","整车, 钢材","1704931200"]');
INSERT INTO "_records" VALUES(41,3,4,580543581249344925,1,1,1.79907107771297669411e+09,1.79907107771297669411e+09,1.79907107771297669411e+09,NULL,NULL,'http://api.internal/v1/items?page=1','["7009","苹果第9批","1333","CNY","广州","整车, 苹果","1704844800"]');
INSERT INTO "_records" VALUES(42,3,4,2161709585736514894,1,1,1.79907107772773432732e+09,1.79907107772773432732e+09,1.79907107772773432732e+09,NULL,NULL,'http://api.internal/v1/items?page=2','["7008","家具第8批","1296","CNY","上海","整车, 家具","1704758400"]');
INSERT INTO "_records" VALUES(43,3,4,418876860580579447,1,1,1.79907107772773432732e+09,1.79907107772773432732e+09,1.79907107772773432732e+09,NULL,NULL,'http://api.internal/v1/items?page=2','["7007","水泥第7批","1259","CNY","北京","整车, 水泥","1704672000"]');
INSERT INTO "_records" VALUES(44,3,4,3963014192716921529,1,1,1.79907107772773432732e+09,1.79907107772773432732e+09,1.79907107772773432732e+09,NULL,NULL,'http://api.internal/v1/items?page=2','["7006","玉米第6批","1222","CNY","郑州","整车, 玉米","1704585600"]');
INSERT INTO "_records" VALUES(45,3,4,8608963636057281879,1,1,1.79907107772773432732e+09,1.79907107772773432732e+09,1.79907107772773432732e+09,NULL,NULL,'http://api.internal/v1/items?page=2','["7005","钢材第5批","1185","CNY","西安","整车, 钢材","1704499200"]');
INSERT INTO "_records" VALUES(46,3,4,1891763012114340429,1,1,1.79907107773162531853e+09,1.79907107773162531853e+09,1.79907107773162531853e+09,NULL,NULL,'http://api.internal/v1/items?page=3','["7004","苹果第4批","1148","CNY","武汉","整车, 苹果","1704412800"]');
INSERT INTO "_records" VALUES(47,3,4,7588405700202687875,1,1,1.79907107773162531853e+09,1.79907107773162531853e+09,1.79907107773162531853e+09,NULL,NULL,'http://api.internal/v1/items?page=3','["7003","家具第3批","1111","CNY","成都","整车, 家具","1704326400"]');
INSERT INTO "_records" VALUES(48,3,4,7274908011642981919,1,1,1.79907107773162531853e+09,1.79907107773162531853e+09,1.79907107773162531853e+09,NULL,NULL,'http://api.internal/v1/items?page=3','["7002","水泥第2批","1074","CNY","广州","整车, 水泥","1704240000"]');
INSERT INTO "_records" VALUES(49,3,4,477119611115338432,1,1,1.79907107773162531853e+09,1.79907107773162531853e+09,1.79907107773162531853e+09,NULL,NULL,'http://api.internal/v1/items?page=3','["7001","玉米第1批","1037","CNY","上海","整车, 玉米","1704153600"]');
INSERT INTO "_records" VALUES(50,4,5,1357609080236196460,1,1,1.79907107776112890244e+09,1.79907107776112890244e+09,1.79907107776112890244e+09,NULL,NULL,'http://lively.internal/list?page=1','["水泥第12批","http://lively.internal/load?id=12","西安","上海","1444元","8天前","46"]');
INSERT INTO "_records" VALUES(51,4,5,7900894118298619712,1,1,1.79907107776112890244e+09,1.79907107776112890244e+09,1.79907107776112890244e+09,NULL,NULL,'http://lively.internal/list?page=1','["玉米第11批","http://lively.internal/load?id=11","武汉","北京","1407元","9天前","83"]');
INSERT INTO "_records" VALUES(52,4,5,2155150739194313515,1,1,1.79907107776112890244e+09,1.79907107776112890244e+09,1.79907107776112890244e+09,NULL,NULL,'http://lively.internal/list?page=1','["钢材第10批","http://lively.internal/load?id=10","成都","郑州","1370元","10天前","70"]');
INSERT INTO "_records" VALUES(53,4,5,4468085216639633163,1,1,1.79907107776112890244e+09,1.79907107776112890244e+09,1.79907107776112890244e+09,NULL,NULL,'http://lively.internal/list?page=1','["苹果第9批","http://lively.internal/load?id=9","广州","西安","1333元","11天前","57"]');
INSERT INTO "_records" VALUES(54,4,5,5897146769719384608,1,1,1.79907107778372597694e+09,1.79907107778372597694e+09,1.79907107778372597694e+09,NULL,NULL,'http://lively.internal/list?page=2','["家具第8批","http://lively.internal/load?id=8","上海","武汉","1296元","12天前","44"]');
INSERT INTO "_records" VALUES(55,4,5,4195372918224853897,1,1,1.79907107778372597694e+09,1.79907107778372597694e+09,1.79907107778372597694e+09,NULL,NULL,'http://lively.internal/list?page=2','["水泥第7批","http://lively.internal/load?id=7","北京","成都","1259元","13天前","81"]');
INSERT INTO "_records" VALUES(56,4,5,7353968949976416209,1,1,1.79907107778372597694e+09,1.79907107778372597694e+09,1.79907107778372597694e+09,NULL,NULL,'http://lively.internal/list?page=2','["玉米第6批","http://lively.internal/load?id=6","郑州","广州","1222元","14天前","68"]');
INSERT INTO "_records" VALUES(57,4,5,439856486166364424,1,1,1.79907107778372597694e+09,1.79907107778372597694e+09,1.79907107778372597694e+09,NULL,NULL,'http://lively.internal/list?page=2','["钢材第5批","http://lively.internal/load?id=5","西安","上海","1185元","15天前","55"]');
INSERT INTO "_records" VALUES(58,4,5,3885167995097147550,1,1,1.79907107779604387283e+09,1.79907107779604387283e+09,1.79907107779604387283e+09,NULL,NULL,'http://lively.internal/list?page=3','["苹果第4批","http://lively.internal/load?id=4","武汉","北京","1148元","16天前","42"]');
INSERT INTO "_records" VALUES(59,4,5,7709762090692925811,1,1,1.79907107779604387283e+09,1.79907107779604387283e+09,1.79907107779604387283e+09,NULL,NULL,'http://lively.internal/list?page=3','["家具第3批","http://lively.internal/load?id=3","成都","郑州","1111元","17天前","79"]');
INSERT INTO "_records" VALUES(60,4,5,4811883269081256895,1,1,1.79907107779604387283e+09,1.79907107779604387283e+09,1.79907107779604387283e+09,NULL,NULL,'http://lively.internal/list?page=3','["水泥第2批","http://lively.internal/load?id=2","广州","西安","1074元","18天前","66"]');
INSERT INTO "_records" VALUES(61,4,5,1168882287728570751,1,1,1.79907107779604387283e+09,1.79907107779604387283e+09,1.79907107779604387283e+09,NULL,NULL,'http://lively.internal/list?page=3','["玉米第1批","http://lively.internal/load?id=1","上海","武汉","1037元","19天前","53"]');
INSERT INTO "_records" VALUES(62,5,6,6585678130931891072,1,1,1.79907107783775019646e+09,1.79907107783775019646e+09,1.79907107783775019646e+09,NULL,NULL,'http://members.internal/list?page=1','["水泥第12批","http://members.internal/load/12","西安","上海","1444元","2024-01-13"]');
INSERT INTO "_records" VALUES(63,5,6,2363226880516986740,1,1,1.79907107783775019646e+09,1.79907107783775019646e+09,1.79907107783775019646e+09,NULL,NULL,'http://members.internal/list?page=1','["玉米第11批","http://members.internal/load/11","武汉","北京","1407元","2024-01-12"]');
INSERT INTO "_records" VALUES(64,5,6,6549025411340318897,1,1,1.79907107783775019646e+09,1.79907107783775019646e+09,1.79907107783775019646e+09,NULL,NULL,'http://members.internal/list?page=1','["钢材第10批","http://members.internal/load/10","成都","郑州","1370元","2024-01-11"]');
INSERT INTO "_records" VALUES(65,5,6,6496263740536807711,1,1,1.79907107783775019646e+09,1.79907107783775019646e+09,1.79907107783775019646e+09,NULL,NULL,'http://members.internal/list?page=1','["苹果第9批","http://members.internal/load/9","广州","西安","1333元","2024-01-10"]');
INSERT INTO "_records" VALUES(66,5,6,6839991438691446442,1,1,1.79907107785699367523e+09,1.79907107785699367523e+09,1.79907107785699367523e+09,NULL,NULL,'http://members.internal/list?page=2','["家具第8批","http://members.internal/load/8","上海","武汉","1296元","2024-01-09"]');
INSERT INTO "_records" VALUES(67,5,6,2411044303542413499,1,1,1.79907107785699367523e+09,1.79907107785699367523e+09,1.79907107785699367523e+09,NULL,NULL,'http://members.internal/list?page=2','["水泥第7批","http://members.internal/load/7","北京","成都","1259元","2024-01-08"]');
INSERT INTO "_records" VALUES(68,5,6,1827536827073162473,1,1,1.79907107785699367523e+09,1.79907107785699367523e+09,1.79907107785699367523e+09,NULL,NULL,'http://members.internal/list?page=2','["玉米第6批","http://members.internal/load/6","郑州","广州","1222元","2024-01-07"]');
INSERT INTO "_records" VALUES(69,5,6,7392690772847118583,1,1,1.79907107785699367523e+09,1.79907107785699367523e+09,1.79907107785699367523e+09,NULL,NULL,'http://members.internal/list?page=2','["钢材第5批","http://members.internal/load/5","西安","上海","1185元","2024-01-06"]');
INSERT INTO "_records" VALUES(70,5,6,8070599339484794905,1,1,1.79907107786759829521e+09,1.79907107786759829521e+09,1.79907107786759829521e+09,NULL,NULL,'http://members.internal/list?page=3','["苹果第4批","http://members.internal/load/4","武汉","北京","1148元","2024-01-05"]');
INSERT INTO "_records" VALUES(71,5,6,9091948363852788677,1,1,1.79907107786759829521e+09,1.79907107786759829521e+09,1.79907107786759829521e+09,NULL,NULL,'http://members.internal/list?page=3','["家具第3批","http://members.internal/load/3","成都","郑州","1111元","2024-01-04"]');
INSERT INTO "_records" VALUES(72,5,6,7398959073835706527,1,1,1.79907107786759829521e+09,1.79907107786759829521e+09,1.79907107786759829521e+09,NULL,NULL,'http://members.internal/list?page=3','["水泥第2批","http://members.internal/load/2","广州","西安","1074元","2024-01-03"]');
INSERT INTO "_records" VALUES(73,5,6,2624289872012351407,1,1,1.79907107786759829521e+09,1.79907107786759829521e+09,1.79907107786759829521e+09,NULL,NULL,'http://members.internal/list?page=3','["玉米第1批","http://members.internal/load/1","上海","武汉","1037元","2024-01-02"]');
INSERT INTO "_records" VALUES(74,6,7,8824124178840852303,1,1,1.79907107795732688904e+09,1.79907107795732688904e+09,1.79907107795732688904e+09,NULL,NULL,'http://museum.internal/','["http://museum.internal/","The whole trade","whole, trade, rope, timber","The whole trade\nThe quay has handled cargo since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see rope trade and then timber trade and then salt trade and then wool trade and then slate trade and then barley trade and then 货源."]');
INSERT INTO "_records" VALUES(75,6,7,942766063423899232,1,1,1.79907107797238326073e+09,1.79907107797238326073e+09,1.79907107797238326073e+09,NULL,NULL,'http://museum.internal/rope','["http://museum.internal/rope","The rope trade","rope, trade, 货源, quay","The rope trade\nThe quay has handled rope since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."]');
INSERT INTO "_records" VALUES(76,6,7,7980084269441786347,1,1,1.79907107798371481895e+09,1.79907107798371481895e+09,1.79907107798371481895e+09,NULL,NULL,'http://museum.internal/timber','["http://museum.internal/timber","The timber trade","timber, trade, 货源, quay","The timber trade\nThe quay has handled timber since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."]');
INSERT INTO "_records" VALUES(77,6,7,8656697360425897756,1,1,1.79907107798448300362e+09,1.79907107798448300362e+09,1.79907107798448300362e+09,NULL,NULL,'http://museum.internal/salt','["http://museum.internal/salt","The salt trade","salt, trade, 货源, quay","The salt trade\nThe quay has handled salt since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."]');
INSERT INTO "_records" VALUES(78,6,7,8312918243217599768,1,1,1.79907107799212312698e+09,1.79907107799212312698e+09,1.79907107799212312698e+09,NULL,NULL,'http://museum.internal/wool','["http://museum.internal/wool","The wool trade","wool, trade, 货源, quay","The wool trade\nThe quay has handled wool since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."]');
INSERT INTO "_records" VALUES(79,6,7,3398478860539334747,1,1,1.79907107799264979362e+09,1.79907107799264979362e+09,1.79907107799264979362e+09,NULL,NULL,'http://museum.internal/slate','["http://museum.internal/slate","The slate trade","slate, trade, 货源, quay","The slate trade\nThe quay has handled slate since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."]');
INSERT INTO "_records" VALUES(80,6,7,8256086636429779747,1,1,1.79907107800459885597e+09,1.79907107800459885597e+09,1.79907107800459885597e+09,NULL,NULL,'http://museum.internal/barley','["http://museum.internal/barley","The barley trade","barley, trade, 货源, quay","The barley trade\nThe quay has handled barley since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."]');
INSERT INTO "_records" VALUES(81,6,7,5539963700804125799,1,1,1.79907107800536680222e+09,1.79907107800536680222e+09,1.79907107800536680222e+09,NULL,NULL,'http://museum.internal/list?page=1','["http://museum.internal/list?page=1","货源","货物, 出发地, 目的地, 运费","货物 出发地 目的地 运费 日期\n水泥第12批 西安 上海 1444元 2024-01-13\n玉米第11批 武汉 北京 1407元 2024-01-12\n钢材第10批 成都 郑州 1370元 2024-01-11\n苹果第9批 广州 西安 1333元 2024-01-10"]');
INSERT INTO "_records" VALUES(82,7,8,4227415404918192953,1,1,1.79907107800536680222e+09,1.79907107800536680222e+09,1.79907107800536680222e+09,NULL,NULL,'http://museum.internal/list?page=1','["水泥第12批","西安","上海","1444元","2024-01-13"]');
INSERT INTO "_records" VALUES(83,7,8,7481118578240307679,1,1,1.79907107800536680222e+09,1.79907107800536680222e+09,1.79907107800536680222e+09,NULL,NULL,'http://museum.internal/list?page=1','["玉米第11批","武汉","北京","1407元","2024-01-12"]');
INSERT INTO "_records" VALUES(84,7,8,7317861086182694243,1,1,1.79907107800536680222e+09,1.79907107800536680222e+09,1.79907107800536680222e+09,NULL,NULL,'http://museum.internal/list?page=1','["钢材第10批","成都","郑州","1370元","2024-01-11"]');
INSERT INTO "_records" VALUES(85,7,8,6426451316471655912,1,1,1.79907107800536680222e+09,1.79907107800536680222e+09,1.79907107800536680222e+09,NULL,NULL,'http://museum.internal/list?page=1','["苹果第9批","广州","西安","1333元","2024-01-10"]');
INSERT INTO "_records" VALUES(86,6,7,5541531429414256566,1,1,1.79907107803219461441e+09,1.79907107803219461441e+09,1.79907107803219461441e+09,NULL,NULL,'http://museum.internal/list?page=2','["http://museum.internal/list?page=2","货源","一页, 货物, 出发地, 目的地","货物 出发地 目的地 运费 日期\n家具第8批 上海 武汉 1296元 2024-01-09\n水泥第7批 北京 成都 1259元 2024-01-08\n玉米第6批 郑州 广州 1222元 2024-01-07\n钢材第5批 西安 上海 1185元 2024-01-06"]');
INSERT INTO "_records" VALUES(87,7,8,7508175728143938475,1,1,1.79907107803219461441e+09,1.79907107803219461441e+09,1.79907107803219461441e+09,NULL,NULL,'http://museum.internal/list?page=2','["家具第8批","上海","武汉","1296元","2024-01-09"]');
INSERT INTO "_records" VALUES(88,7,8,1809729703858416625,1,1,1.79907107803219461441e+09,1.79907107803219461441e+09,1.79907107803219461441e+09,NULL,NULL,'http://museum.internal/list?page=2','["水泥第7批","北京","成都","1259元","2024-01-08"]');
INSERT INTO "_records" VALUES(89,7,8,5425287107633950810,1,1,1.79907107803219461441e+09,1.79907107803219461441e+09,1.79907107803219461441e+09,NULL,NULL,'http://museum.internal/list?page=2','["玉米第6批","郑州","广州","1222元","2024-01-07"]');
INSERT INTO "_records" VALUES(90,7,8,922536732524926296,1,1,1.79907107803219461441e+09,1.79907107803219461441e+09,1.79907107803219461441e+09,NULL,NULL,'http://museum.internal/list?page=2','["钢材第5批","西安","上海","1185元","2024-01-06"]');
INSERT INTO "_records" VALUES(91,6,7,8574069170789493991,1,1,1.7990710780400724411e+09,1.7990710780400724411e+09,1.7990710780400724411e+09,NULL,NULL,'http://museum.internal/list?page=3','["http://museum.internal/list?page=3","货源","一页, 货物, 出发地, 目的地","货物 出发地 目的地 运费 日期\n苹果第4批 武汉 北京 1148元 2024-01-05\n家具第3批 成都 郑州 1111元 2024-01-04\n水泥第2批 广州 西安 1074元 2024-01-03\n玉米第1批 上海 武汉 1037元 2024-01-02"]');
INSERT INTO "_records" VALUES(92,7,8,4251317426004509496,1,1,1.7990710780400724411e+09,1.7990710780400724411e+09,1.7990710780400724411e+09,NULL,NULL,'http://museum.internal/list?page=3','["苹果第4批","武汉","北京","1148元","2024-01-05"]');
INSERT INTO "_records" VALUES(93,7,8,3052135209735946076,1,1,1.7990710780400724411e+09,1.7990710780400724411e+09,1.7990710780400724411e+09,NULL,NULL,'http://museum.internal/list?page=3','["家具第3批","成都","郑州","1111元","2024-01-04"]');
INSERT INTO "_records" VALUES(94,7,8,8216853012744562832,1,1,1.7990710780400724411e+09,1.7990710780400724411e+09,1.7990710780400724411e+09,NULL,NULL,'http://museum.internal/list?page=3','["水泥第2批","广州","西安","1074元","2024-01-03"]');
INSERT INTO "_records" VALUES(95,7,8,2573389387696349229,1,1,1.7990710780400724411e+09,1.7990710780400724411e+09,1.7990710780400724411e+09,NULL,NULL,'http://museum.internal/list?page=3','["玉米第1批","上海","武汉","1037元","2024-01-02"]');
INSERT INTO "_records" VALUES(96,8,9,8703985417867381956,2,1,1.79907107806953716278e+09,1.79907107819323706627e+09,1.79907107806953716278e+09,NULL,NULL,'http://keyed.internal/list?api_key=invented-api-key-4711&page=1','["水泥第12批","http://keyed.internal/load/12","西安","上海","1444元","2024-01-13"]');
INSERT INTO "_records" VALUES(97,8,9,4898488090022401236,2,1,1.79907107806953716278e+09,1.79907107819323706627e+09,1.79907107806953716278e+09,NULL,NULL,'http://keyed.internal/list?api_key=invented-api-key-4711&page=1','["玉米第11批","http://keyed.internal/load/11","武汉","北京","1407元","2024-01-12"]');
INSERT INTO "_records" VALUES(98,8,9,2279757321295481949,2,1,1.79907107806953716278e+09,1.79907107819323706627e+09,1.79907107806953716278e+09,NULL,NULL,'http://keyed.internal/list?api_key=invented-api-key-4711&page=1','["钢材第10批","http://keyed.internal/load/10","成都","郑州","1370元","2024-01-11"]');
INSERT INTO "_records" VALUES(99,8,9,6675400429615366007,2,1,1.79907107806953716278e+09,1.79907107819323706627e+09,1.79907107806953716278e+09,NULL,NULL,'http://keyed.internal/list?api_key=invented-api-key-4711&page=1','["苹果第9批","http://keyed.internal/load/9","广州","西安","1333元","2024-01-10"]');
INSERT INTO "_records" VALUES(100,8,9,5510273650099619912,1,1,1.79907107809171199799e+09,1.79907107809171199799e+09,1.79907107809171199799e+09,NULL,NULL,'http://keyed.internal/list?api_key=invented-api-key-4711&page=2','["家具第8批","http://keyed.internal/load/8","上海","武汉","1296元","2024-01-09"]');
INSERT INTO "_records" VALUES(101,8,9,3053610506034236407,1,1,1.79907107809171199799e+09,1.79907107809171199799e+09,1.79907107809171199799e+09,NULL,NULL,'http://keyed.internal/list?api_key=invented-api-key-4711&page=2','["水泥第7批","http://keyed.internal/load/7","北京","成都","1259元","2024-01-08"]');
INSERT INTO "_records" VALUES(102,8,9,8641477042839190341,1,1,1.79907107809171199799e+09,1.79907107809171199799e+09,1.79907107809171199799e+09,NULL,NULL,'http://keyed.internal/list?api_key=invented-api-key-4711&page=2','["玉米第6批","http://keyed.internal/load/6","郑州","广州","1222元","2024-01-07"]');
INSERT INTO "_records" VALUES(103,8,9,4036365410406922379,1,1,1.79907107809171199799e+09,1.79907107809171199799e+09,1.79907107809171199799e+09,NULL,NULL,'http://keyed.internal/list?api_key=invented-api-key-4711&page=2','["钢材第5批","http://keyed.internal/load/5","西安","上海","1185元","2024-01-06"]');
INSERT INTO "_records" VALUES(104,8,9,259168231927553238,1,1,1.79907107809967327118e+09,1.79907107809967327118e+09,1.79907107809967327118e+09,NULL,NULL,'http://keyed.internal/list?api_key=invented-api-key-4711&page=3','["苹果第4批","http://keyed.internal/load/4","武汉","北京","1148元","2024-01-05"]');
INSERT INTO "_records" VALUES(105,8,9,7352093804742483790,1,1,1.79907107809967327118e+09,1.79907107809967327118e+09,1.79907107809967327118e+09,NULL,NULL,'http://keyed.internal/list?api_key=invented-api-key-4711&page=3','["家具第3批","http://keyed.internal/load/3","成都","郑州","1111元","2024-01-04"]');
INSERT INTO "_records" VALUES(106,8,9,5035833312714844778,1,1,1.79907107809967327118e+09,1.79907107809967327118e+09,1.79907107809967327118e+09,NULL,NULL,'http://keyed.internal/list?api_key=invented-api-key-4711&page=3','["水泥第2批","http://keyed.internal/load/2","广州","西安","1074元","2024-01-03"]');
INSERT INTO "_records" VALUES(107,8,9,4347320533761837504,1,1,1.79907107809967327118e+09,1.79907107809967327118e+09,1.79907107809967327118e+09,NULL,NULL,'http://keyed.internal/list?api_key=invented-api-key-4711&page=3','["玉米第1批","http://keyed.internal/load/1","上海","武汉","1037元","2024-01-02"]');
INSERT INTO "_records" VALUES(108,9,11,4227415404918192953,1,1,1.7990710782160141468e+09,1.7990710782160141468e+09,1.7990710782160141468e+09,NULL,NULL,'http://long.internal/list?page=1','["水泥第12批","西安","上海","1444元","2024-01-13"]');
INSERT INTO "_records" VALUES(109,9,11,7481118578240307679,1,1,1.7990710782160141468e+09,1.7990710782160141468e+09,1.7990710782160141468e+09,NULL,NULL,'http://long.internal/list?page=1','["玉米第11批","武汉","北京","1407元","2024-01-12"]');
INSERT INTO "_records" VALUES(110,9,11,7317861086182694243,1,1,1.7990710782160141468e+09,1.7990710782160141468e+09,1.7990710782160141468e+09,NULL,NULL,'http://long.internal/list?page=1','["钢材第10批","成都","郑州","1370元","2024-01-11"]');
INSERT INTO "_records" VALUES(111,9,11,6426451316471655912,1,1,1.7990710782160141468e+09,1.7990710782160141468e+09,1.7990710782160141468e+09,NULL,NULL,'http://long.internal/list?page=1','["苹果第9批","广州","西安","1333元","2024-01-10"]');
INSERT INTO "_records" VALUES(112,9,11,7508175728143938475,1,1,1.79907107822921395302e+09,1.79907107822921395302e+09,1.79907107822921395302e+09,NULL,NULL,'http://long.internal/list?page=2','["家具第8批","上海","武汉","1296元","2024-01-09"]');
INSERT INTO "_records" VALUES(113,9,11,1809729703858416625,1,1,1.79907107822921395302e+09,1.79907107822921395302e+09,1.79907107822921395302e+09,NULL,NULL,'http://long.internal/list?page=2','["水泥第7批","北京","成都","1259元","2024-01-08"]');
INSERT INTO "_records" VALUES(114,9,11,5425287107633950810,1,1,1.79907107822921395302e+09,1.79907107822921395302e+09,1.79907107822921395302e+09,NULL,NULL,'http://long.internal/list?page=2','["玉米第6批","郑州","广州","1222元","2024-01-07"]');
INSERT INTO "_records" VALUES(115,9,11,922536732524926296,1,1,1.79907107822921395302e+09,1.79907107822921395302e+09,1.79907107822921395302e+09,NULL,NULL,'http://long.internal/list?page=2','["钢材第5批","西安","上海","1185元","2024-01-06"]');
INSERT INTO "_records" VALUES(116,10,12,6000610309639087945,1,1,1.79907107826765060425e+09,1.79907107826765060425e+09,1.79907107826765060425e+09,NULL,NULL,'http://queued.internal/list?page=1','["水泥第12批","http://queued.internal/load/12","西安","上海","1444元","2024-01-13"]');
INSERT INTO "_records" VALUES(117,10,12,7792920822297388113,1,1,1.79907107826765060425e+09,1.79907107826765060425e+09,1.79907107826765060425e+09,NULL,NULL,'http://queued.internal/list?page=1','["玉米第11批","http://queued.internal/load/11","武汉","北京","1407元","2024-01-12"]');
INSERT INTO "_records" VALUES(118,10,12,3766270969200290401,1,1,1.79907107826765060425e+09,1.79907107826765060425e+09,1.79907107826765060425e+09,NULL,NULL,'http://queued.internal/list?page=1','["钢材第10批","http://queued.internal/load/10","成都","郑州","1370元","2024-01-11"]');
INSERT INTO "_records" VALUES(119,10,12,3306887601282360598,1,1,1.79907107826765060425e+09,1.79907107826765060425e+09,1.79907107826765060425e+09,NULL,NULL,'http://queued.internal/list?page=1','["苹果第9批","http://queued.internal/load/9","广州","西安","1333元","2024-01-10"]');
INSERT INTO "_records" VALUES(120,11,13,7423783330119336679,1,1,1.7990710783117556572e+09,1.7990710783117556572e+09,1.7990710783117556572e+09,NULL,NULL,'http://failing.internal/list?page=1','["水泥第12批","http://failing.internal/load/12","西安","上海","1444元","2024-01-13"]');
INSERT INTO "_records" VALUES(121,11,13,7095125153897080801,1,1,1.7990710783117556572e+09,1.7990710783117556572e+09,1.7990710783117556572e+09,NULL,NULL,'http://failing.internal/list?page=1','["玉米第11批","http://failing.internal/load/11","武汉","北京","1407元","2024-01-12"]');
INSERT INTO "_records" VALUES(122,11,13,4892677042508241230,1,1,1.7990710783117556572e+09,1.7990710783117556572e+09,1.7990710783117556572e+09,NULL,NULL,'http://failing.internal/list?page=1','["钢材第10批","http://failing.internal/load/10","成都","郑州","1370元","2024-01-11"]');
INSERT INTO "_records" VALUES(123,11,13,8698002732212239387,1,1,1.7990710783117556572e+09,1.7990710783117556572e+09,1.7990710783117556572e+09,NULL,NULL,'http://failing.internal/list?page=1','["苹果第9批","http://failing.internal/load/9","广州","西安","1333元","2024-01-10"]');
INSERT INTO "_records" VALUES(124,12,14,2988091678755047588,1,1,1.799071078353048563e+09,1.799071078353048563e+09,1.799071078353048563e+09,NULL,NULL,'http://tenders.internal/list?page=1','["水泥第12批","http://tenders.internal/load/12","西安","上海","1444元","2024-01-13","水泥第12批","赵经理","16米高栏","19吨"]');
INSERT INTO "_records" VALUES(125,12,14,4943815085113150930,1,1,1.799071078353048563e+09,1.799071078353048563e+09,1.799071078353048563e+09,NULL,NULL,'http://tenders.internal/list?page=1','["玉米第11批","http://tenders.internal/load/11","武汉","北京","1407元","2024-01-12","玉米第11批","李经理","15米高栏","18吨"]');
INSERT INTO "_records" VALUES(126,12,14,119851277972078393,1,1,1.799071078353048563e+09,1.799071078353048563e+09,1.799071078353048563e+09,NULL,NULL,'http://tenders.internal/list?page=1','["钢材第10批","http://tenders.internal/load/10","成都","郑州","1370元","2024-01-11","钢材第10批","孙经理","14米高栏","17吨"]');
INSERT INTO "_records" VALUES(127,12,14,1884998089265648038,1,1,1.799071078353048563e+09,1.799071078353048563e+09,1.799071078353048563e+09,NULL,NULL,'http://tenders.internal/list?page=1','["苹果第9批","http://tenders.internal/load/9","广州","西安","1333元","2024-01-10","苹果第9批","钱经理","13米高栏","16吨"]');
INSERT INTO "_records" VALUES(128,12,14,5977886397867305884,1,1,1.79907107838759636879e+09,1.79907107838759636879e+09,1.79907107838759636879e+09,NULL,NULL,'http://tenders.internal/list?page=2','["家具第8批","http://tenders.internal/load/8","上海","武汉","1296元","2024-01-09","家具第8批","赵经理","12米高栏","15吨"]');
INSERT INTO "_records" VALUES(129,12,14,2293929091922090201,1,1,1.79907107838759636879e+09,1.79907107838759636879e+09,1.79907107838759636879e+09,NULL,NULL,'http://tenders.internal/list?page=2','["水泥第7批","http://tenders.internal/load/7","北京","成都","1259元","2024-01-08","水泥第7批","李经理","11米高栏","14吨"]');
INSERT INTO "_records" VALUES(130,12,14,3691676681319996597,1,1,1.79907107838759636879e+09,1.79907107838759636879e+09,1.79907107838759636879e+09,NULL,NULL,'http://tenders.internal/list?page=2','["玉米第6批","http://tenders.internal/load/6","郑州","广州","1222元","2024-01-07","玉米第6批","孙经理","10米高栏","13吨"]');
INSERT INTO "_records" VALUES(131,12,14,6581432443864791562,1,1,1.79907107838759636879e+09,1.79907107838759636879e+09,1.79907107838759636879e+09,NULL,NULL,'http://tenders.internal/list?page=2','["钢材第5批","http://tenders.internal/load/5","西安","上海","1185元","2024-01-06"]');
INSERT INTO "_records" VALUES(132,13,15,7644649552194840142,1,1,1.79907107844555211067e+09,1.79907107844555211067e+09,1.79907107844555211067e+09,NULL,NULL,'http://depot.internal/','["http://depot.internal/","The whole trade","whole, trade, rope, timber","The whole trade\nThe quay has handled cargo since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see rope trade and then timber trade and then salt trade and then wool trade and then slate trade and then barley trade and then 货源."]');
INSERT INTO "_records" VALUES(133,13,15,2914514700307682397,1,1,1.79907107846000599861e+09,1.79907107846000599861e+09,1.79907107846000599861e+09,NULL,NULL,'http://depot.internal/rope','["http://depot.internal/rope","The rope trade","rope, trade, 货源, quay","The rope trade\nThe quay has handled rope since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."]');
INSERT INTO "_records" VALUES(134,13,15,3500856044178143567,1,1,1.79907107846765565872e+09,1.79907107846765565872e+09,1.79907107846765565872e+09,NULL,NULL,'http://depot.internal/timber','["http://depot.internal/timber","The timber trade","timber, trade, 货源, quay","The timber trade\nThe quay has handled timber since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."]');
INSERT INTO "_records" VALUES(135,13,15,4521524313958121849,1,1,1.79907107846840643883e+09,1.79907107846840643883e+09,1.79907107846840643883e+09,NULL,NULL,'http://depot.internal/salt','["http://depot.internal/salt","The salt trade","salt, trade, 货源, quay","The salt trade\nThe quay has handled salt since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."]');
INSERT INTO "_records" VALUES(136,13,15,5413665340392947646,1,1,1.79907107847600126266e+09,1.79907107847600126266e+09,1.79907107847600126266e+09,NULL,NULL,'http://depot.internal/wool','["http://depot.internal/wool","The wool trade","wool, trade, 货源, quay","The wool trade\nThe quay has handled wool since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."]');
INSERT INTO "_records" VALUES(137,13,15,7517768680489200417,1,1,1.7990710784764444828e+09,1.7990710784764444828e+09,1.7990710784764444828e+09,NULL,NULL,'http://depot.internal/slate','["http://depot.internal/slate","The slate trade","slate, trade, 货源, quay","The slate trade\nThe quay has handled slate since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."]');
INSERT INTO "_records" VALUES(138,13,15,4391506076115743038,1,1,1.7990710784798386097e+09,1.7990710784798386097e+09,1.7990710784798386097e+09,NULL,NULL,'http://depot.internal/barley','["http://depot.internal/barley","The barley trade","barley, trade, 货源, quay","The barley trade\nThe quay has handled barley since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."]');
INSERT INTO "_records" VALUES(139,13,15,873809504382390414,1,1,1.79907107848037290573e+09,1.79907107848037290573e+09,1.79907107848037290573e+09,NULL,NULL,'http://depot.internal/list?page=1','["http://depot.internal/list?page=1","货源","货物, 出发地, 目的地, 运费","货物 出发地 目的地 运费 日期\n水泥第12批 西安 上海 1444元 2024-01-13\n玉米第11批 武汉 北京 1407元 2024-01-12\n钢材第10批 成都 郑州 1370元 2024-01-11\n苹果第9批 广州 西安 1333元 2024-01-10"]');
INSERT INTO "_records" VALUES(140,14,16,4227415404918192953,1,1,1.79907107848037290573e+09,1.79907107848037290573e+09,1.79907107848037290573e+09,NULL,NULL,'http://depot.internal/list?page=1','["水泥第12批","西安","上海","1444元","2024-01-13"]');
INSERT INTO "_records" VALUES(141,14,16,7481118578240307679,1,1,1.79907107848037290573e+09,1.79907107848037290573e+09,1.79907107848037290573e+09,NULL,NULL,'http://depot.internal/list?page=1','["玉米第11批","武汉","北京","1407元","2024-01-12"]');
INSERT INTO "_records" VALUES(142,14,16,7317861086182694243,1,1,1.79907107848037290573e+09,1.79907107848037290573e+09,1.79907107848037290573e+09,NULL,NULL,'http://depot.internal/list?page=1','["钢材第10批","成都","郑州","1370元","2024-01-11"]');
INSERT INTO "_records" VALUES(143,14,16,6426451316471655912,1,1,1.79907107848037290573e+09,1.79907107848037290573e+09,1.79907107848037290573e+09,NULL,NULL,'http://depot.internal/list?page=1','["苹果第9批","广州","西安","1333元","2024-01-10"]');
INSERT INTO "_records" VALUES(144,15,17,7554018593325121066,1,1,1.79907107895597910881e+09,1.79907107895597910881e+09,1.79907107895597910881e+09,NULL,NULL,'http://birds.internal/','["http://birds.internal/","Note 1 on wren","wren, note, bird, nest","Note 1 on wren\nThis bird, the wren, builds a nest of feathers. Birds moult each feather in spring.\nFrom here, see minutes and then bird nest.","0.96","bird, nest, feather"]');
INSERT INTO "_records" VALUES(145,15,17,8164593016147724282,1,1,1.79907107897233557701e+09,1.79907107897233557701e+09,1.79907107897233557701e+09,NULL,NULL,'http://birds.internal/p2','["http://birds.internal/p2","Note 2 on mayor","mayor, note, minutes, bird","Note 2 on mayor\nThe council met to talk about mayor, and to settle next year''s budget.\nFrom here, see minutes and then bird nest.","0.93","bird, nest"]');
INSERT INTO "_records" VALUES(146,15,17,8522942946199479624,1,1,1.79907107898427438736e+09,1.79907107898427438736e+09,1.79907107898427438736e+09,NULL,NULL,'http://birds.internal/p4','["http://birds.internal/p4","Note 4 on taxes","taxes, note, minutes, bird","Note 4 on taxes\nThe council met to talk about taxes, and to settle next year''s budget.\nFrom here, see minutes and then bird nest.","0.97","bird, nest"]');
INSERT INTO "_records" VALUES(147,15,17,5894851868129818076,1,1,1.79907107898524546623e+09,1.79907107898524546623e+09,1.79907107898524546623e+09,NULL,NULL,'http://birds.internal/p3','["http://birds.internal/p3","Note 3 on finch","finch, note, bird, nest","Note 3 on finch\nThis bird, the finch, builds a nest of feathers. Birds moult each feather in spring.\nFrom here, see minutes and then bird nest.","0.99","bird, nest, feather"]');
INSERT INTO "_records" VALUES(148,16,18,2246465236811544363,1,1,1.79907107919198679924e+09,1.79907107919198679924e+09,1.79907107919198679924e+09,NULL,NULL,'http://owls.internal/','["http://owls.internal/","Note 1 on wren","wren, minutes, note, bird","Note 1 on wren\nThis bird, the wren, builds a nest of feathers. Birds moult each feather in spring.\nFrom here, see minutes and then bird nest.","0.93","bird, note, feathers, nest, builds, moult, spring, see"]');
INSERT INTO "_records" VALUES(149,16,18,5057437313414492657,1,1,1.79907107920809340477e+09,1.79907107920809340477e+09,1.79907107920809340477e+09,NULL,NULL,'http://owls.internal/p3','["http://owls.internal/p3","Note 3 on finch","finch, minutes, note, bird","Note 3 on finch\nThis bird, the finch, builds a nest of feathers. Birds moult each feather in spring.\nFrom here, see minutes and then bird nest.","0.98","bird, note, feathers, nest, builds, moult, spring, see"]');
INSERT INTO "_records" VALUES(150,16,18,5083144736819020623,1,1,1.79907107922009968758e+09,1.79907107922009968758e+09,1.79907107922009968758e+09,NULL,NULL,'http://owls.internal/p2','["http://owls.internal/p2","Note 2 on mayor","mayor, minutes, note, bird","Note 2 on mayor\nThe council met to talk about mayor, and to settle next year''s budget.\nFrom here, see minutes and then bird nest.","0.92","bird, note, nest, see"]');
INSERT INTO "_records" VALUES(151,16,18,5840656306697815656,1,1,1.79907107922099757195e+09,1.79907107922099757195e+09,1.79907107922099757195e+09,NULL,NULL,'http://owls.internal/p7','["http://owls.internal/p7","Note 7 on heron","heron, note, bird, nest","Note 7 on heron\nThis bird, the heron, builds a nest of feathers. Birds moult each feather in spring.\nFrom here, see .","0.98","bird, note, feathers, builds, nest, moult, spring, see"]');
INSERT INTO "_records" VALUES(152,17,19,2498400236478279056,1,2,1.79907107936028981209e+09,1.79907107936028981209e+09,1.79907107923828935623e+09,NULL,NULL,'','["Ann","Coffee","4.50"]');
INSERT INTO "_records" VALUES(153,17,19,3247671180503120757,1,1,1.79907107936028981209e+09,1.79907107936028981209e+09,1.79907107923828935623e+09,NULL,NULL,'','["Bob","Tea","3.00"]');
INSERT INTO "_records" VALUES(154,17,19,7053632978310368389,1,1,1.79907107936028981209e+09,1.79907107936028981209e+09,1.79907107923828935623e+09,NULL,NULL,'','["Cyd","Cake","6.25"]');
INSERT INTO "_records" VALUES(155,17,19,4402677394520057673,1,1,1.79907107936028981209e+09,1.79907107936028981209e+09,1.79907107923828935623e+09,NULL,NULL,'','["Dee","Soup","7.00"]');
INSERT INTO "_records" VALUES(156,17,19,7794475941886034494,1,1,1.79907107936028981209e+09,1.79907107936028981209e+09,1.79907107923828935623e+09,NULL,NULL,'','["人民币合计","","25.25"]');
INSERT INTO "_records" VALUES(157,18,20,5570747510753353002,1,1,1.79907107936986041069e+09,1.79907107936986041069e+09,1.79907107936761379242e+09,NULL,NULL,'','["=\"00600\"","https://shop.example/a","出发3天前取消"]');
INSERT INTO "_records" VALUES(158,18,20,3366097686149989380,1,1,1.79907107936986041069e+09,1.79907107936986041069e+09,1.79907107936761379242e+09,NULL,NULL,'','["=\"00601\"","https://shop.example/b?id=2","出发7天前可改签"]');
INSERT INTO "_records" VALUES(159,18,20,871875510864038578,1,1,1.79907107936986041069e+09,1.79907107936986041069e+09,1.79907107936761379242e+09,NULL,NULL,'','["=\"00602\"","https://shop.example/c","3天前"]');
INSERT INTO "_records" VALUES(160,19,21,2029859933482631183,1,1,1.79907107937779259682e+09,1.79907107937779259682e+09,1.79907107937558364868e+09,NULL,NULL,'','["=\"00600\"","Bolt","1.299","03/04/2025","https://parts.example/bolt"]');
INSERT INTO "_records" VALUES(161,19,21,5539159929344524314,1,1,1.79907107937779259682e+09,1.79907107937779259682e+09,1.79907107937558364868e+09,NULL,NULL,'','["=\"00601\"","Nut","2.450","05/06/2025","https://parts.example/nut"]');
INSERT INTO "_records" VALUES(162,19,21,7456170666418090510,1,1,1.79907107937779259682e+09,1.79907107937779259682e+09,1.79907107937558364868e+09,NULL,NULL,'','["=\"00602\"","Washer","3.100","07/08/2025","https://parts.example/washer"]');
INSERT INTO "_records" VALUES(163,20,22,3512965311886631252,1,1,1.79907107938977789879e+09,1.79907107938977789879e+09,1.79907107938761258125e+09,NULL,NULL,'','["1","12.50","EUR","a; b","3天前",""]');
INSERT INTO "_records" VALUES(164,20,22,1647487294730504645,1,1,1.79907107938977789879e+09,1.79907107938977789879e+09,1.79907107938761258125e+09,NULL,NULL,'','["2","8","EUR","","5天前","true"]');
INSERT INTO "_records" VALUES(165,20,22,3061932604702181510,1,1,1.79907107938977789879e+09,1.79907107938977789879e+09,1.79907107938761258125e+09,NULL,NULL,'','["3","1e3","USD","c","",""]');
INSERT INTO "_records" VALUES(166,21,23,2895007457220481232,1,1,1.79907107940167593956e+09,1.79907107940167593956e+09,1.79907107939957928658e+09,NULL,NULL,'','["A-1","[{\"sku\": \"x\", \"n\": 2}]","https://shop.example/"]');
INSERT INTO "_records" VALUES(167,21,23,5608693050153004633,1,1,1.79907107940167593956e+09,1.79907107940167593956e+09,1.79907107939957928658e+09,NULL,NULL,'','["A-2","[{\"sku\": \"y\", \"n\": 1}]","https://shop.example/o/2"]');
INSERT INTO "_records" VALUES(168,22,24,5259555519568567564,1,1,1.79907107944724106789e+09,1.79907107944724106789e+09,1.79907107943992900848e+09,NULL,NULL,'','["601","Leeds","0.12","1200.5","1 day, 12:00:00","2025-03-01","Open"]');
INSERT INTO "_records" VALUES(169,22,24,8715471684083290236,1,1,1.79907107944724106789e+09,1.79907107944724106789e+09,1.79907107943992900848e+09,NULL,NULL,'','["602","York","0.24","2401","3 days, 0:00:00","2025-03-02","Open"]');
INSERT INTO "_records" VALUES(170,22,24,966525521318956885,1,1,1.79907107944724106789e+09,1.79907107944724106789e+09,1.79907107943992900848e+09,NULL,NULL,'','["603","Hull","0.36","3601.5","4 days, 12:00:00","2025-03-03","Open"]');
INSERT INTO "_records" VALUES(171,23,25,6933435515073830820,1,1,1.79907107950247764587e+09,1.79907107950247764587e+09,1.79907107949592900276e+09,NULL,NULL,'','["601","Leeds","0.12","1200.5","1 day, 12:00:00","2025-03-01","Open"]');
INSERT INTO "_records" VALUES(172,23,25,532712288779300263,1,1,1.79907107950247764587e+09,1.79907107950247764587e+09,1.79907107949592900276e+09,NULL,NULL,'','["602","York","0.24","2401","3 days, 0:00:00","2025-03-02","Open"]');
INSERT INTO "_records" VALUES(173,23,25,2666828180853312076,1,1,1.79907107950247764587e+09,1.79907107950247764587e+09,1.79907107949592900276e+09,NULL,NULL,'','["603","Hull","0.36","3601.5","4 days, 12:00:00","2025-03-03","Open"]');
INSERT INTO "_records" VALUES(174,24,26,1794107714151613187,1,1,1.79907107952778506279e+09,1.79907107952778506279e+09,1.79907107951171922684e+09,NULL,NULL,'http://saved.internal/list','["苹果第4批","http://saved.internal/load/4","武汉","北京","1148元","2024-01-05"]');
INSERT INTO "_records" VALUES(175,24,26,7001702905291672445,1,1,1.79907107952778506279e+09,1.79907107952778506279e+09,1.79907107951171922684e+09,NULL,NULL,'http://saved.internal/list','["家具第3批","http://saved.internal/load/3","成都","郑州","1111元","2024-01-04"]');
INSERT INTO "_records" VALUES(176,24,26,8461032549137189207,1,1,1.79907107952778506279e+09,1.79907107952778506279e+09,1.79907107951171922684e+09,NULL,NULL,'http://saved.internal/list','["水泥第2批","http://saved.internal/load/2","广州","西安","1074元","2024-01-03"]');
INSERT INTO "_records" VALUES(177,24,26,6222937505188161628,1,1,1.79907107952778506279e+09,1.79907107952778506279e+09,1.79907107951171922684e+09,NULL,NULL,'http://saved.internal/list','["玉米第1批","http://saved.internal/load/1","上海","武汉","1037元","2024-01-02"]');
INSERT INTO "_records" VALUES(178,25,27,6918012278467166037,1,1,1799071079.53226,1799071079.53226,1799071079.53226,NULL,NULL,'','["quay","4"]');
INSERT INTO "_records" VALUES(179,25,27,2474996628259404785,1,1,1799071079.53226,1799071079.53226,1799071079.53226,NULL,NULL,'','["crane",""]');
INSERT INTO "_records" VALUES(180,26,28,5997719636209116119,0,1,1.79907108140044307709e+09,1.79907108140044307709e+09,1.79907108140044307709e+09,NULL,NULL,'{files}/derwent.txt','["202012345X","Heat pump for drying hops, has a valve <5 mm wide","WO2020111222-A1; US2021123456-A1; US11222333-B2","NORTH (COAST) DRYERS LTD; HOP & VINE CO","ONE A B; TWO C","F25B 30/02; F26B 3/00; H01M 8/04007","2018","NOVELTY - The pump runs at 40℃ for R&notes; it has a valve.\nUSE - For drying hops.\nDESCRIPTION OF DRAWING(S) - The drawing shows the pump.\nTECHNOLOGY FOCUS - METALLURGY - The valve is brass.","1. A dryer with:\na brass escapement.\n2. The dryer of claim 1."]');
INSERT INTO "_records" VALUES(181,26,28,1134462184308001258,0,1,1.79907108140044307709e+09,1.79907108140044307709e+09,1.79907108140044307709e+09,NULL,NULL,'{files}/derwent.txt','["2019A00001","Kiln with a glazed lining","US2019222333-A1; CN109111222-A","NORTH DRYERS KK","","F26B 3/02; F27B 1/00","2017","",""]');
INSERT INTO "_records" VALUES(182,27,29,374857999552696807,0,1,1.79907108140678954124e+09,1.79907108140678954124e+09,1.79907108140678954124e+09,NULL,NULL,'{files}/grant.xml','["US11222333","Hop dryer—heated","B2","2022-01-11","North Dryers","A One","F25B 30/02","A dryer.","1. A dryer with:\na brass escapement.\n2. The dryer of claim 1."]');
INSERT INTO "_records" VALUES(183,27,29,798036629173197467,0,1,1.79907108145687174797e+09,1.79907108145687174797e+09,1.79907108145687174797e+09,NULL,NULL,'http://uspto.internal','["US11000000","Hop dryer—heated","B2","2022-01-11","North Dryers","A One","F25B 30/02","A dryer.","1. A dryer with:\na brass escapement.\n2. The dryer of claim 1."]');
INSERT INTO "_records" VALUES(184,10,12,1412085369467916133,1,1,1.79907108652428507805e+09,1.79907108652428507805e+09,1.79907108652428507805e+09,NULL,NULL,'http://queued.internal/list?page=2','["家具第8批","http://queued.internal/load/8","上海","武汉","1296元","2024-01-09"]');
INSERT INTO "_records" VALUES(185,10,12,5594112262296332341,1,1,1.79907108652428507805e+09,1.79907108652428507805e+09,1.79907108652428507805e+09,NULL,NULL,'http://queued.internal/list?page=2','["水泥第7批","http://queued.internal/load/7","北京","成都","1259元","2024-01-08"]');
INSERT INTO "_records" VALUES(186,10,12,2920111296806666197,1,1,1.79907108652428507805e+09,1.79907108652428507805e+09,1.79907108652428507805e+09,NULL,NULL,'http://queued.internal/list?page=2','["玉米第6批","http://queued.internal/load/6","郑州","广州","1222元","2024-01-07"]');
INSERT INTO "_records" VALUES(187,10,12,4880437657084935805,1,1,1.79907108652428507805e+09,1.79907108652428507805e+09,1.79907108652428507805e+09,NULL,NULL,'http://queued.internal/list?page=2','["钢材第5批","http://queued.internal/load/5","西安","上海","1185元","2024-01-06"]');
CREATE TABLE _retired (id INTEGER PRIMARY KEY);
CREATE TABLE _rules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    made_at REAL NOT NULL,
    note TEXT NOT NULL,
    toml TEXT NOT NULL,
    sketch TEXT NOT NULL                      -- what its columns held, as JSON
);
INSERT INTO "_rules" VALUES(1,1,1.79907107727410578728e+09,'learned','# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column''s `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
format = 1
records = "#loads tr"
identity = ["link"]
next = "p.pager *"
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
name = "目的地"
selector = "td:nth-child(3)"
heading = "目的地"

[[columns]]
name = "运费"
selector = "td:nth-child(4)"
heading = "运费"

[[columns]]
name = "日期"
selector = "td:nth-child(5)"
heading = "日期"
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#水泥第9批":0.25,"#玉米第9批":0.25,"#钢材第9批":0.25,"文3":0.25},"values":["水泥第12批","苹果第9批","玉米第11批","钢材第10批"],"tokens":["材","批","钢","第","玉","米","泥","果","苹","水"],"usual_tokens":["批","第"],"length":5.75},{"filled":1.0,"families":{"link":1.0},"shapes":{"@/load":1.0},"values":["http://loads.internal/load/9","http://loads.internal/load/10","http://loads.internal/load/11","http://loads.internal/load/12"],"tokens":[":","load",".","internal","http","/","loads"],"usual_tokens":[":","load",".","internal","http","/","loads"],"length":28.75},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["广州","武汉","成都","西安"],"tokens":["成","广","安","西","武","州","汉","都"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["上海","北京","郑州","西安"],"tokens":["海","安","西","州","上","京","郑","北"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9元":1.0},"values":["1407元","1370元","1444元","1333元"],"tokens":["元"],"usual_tokens":["元"],"length":5.0},{"filled":1.0,"families":{"date":1.0},"shapes":{"#9-9-9":1.0},"values":["2024-01-13","2024-01-10","2024-01-11","2024-01-12"],"tokens":["2024","-"],"usual_tokens":["2024","-"],"length":10.0}],"owners":{},"layouts":{"445694611":3845972284,"199714241":1002554579,"931935305":937687380,"1218858323":2814695998},"nested":[],"headings":["货物","出发地","目的地","运费","日期"],"settings":[["under 货物","path a td","holds ","says 1 批","tags a td","has href","reads  0","says 0 批"],["under 货物","path a td","holds ","says 1 批","reads href 0","tags a td","has href","says 0 批"],["holds ","tags td","path td","under 出发地","reads  0"],["holds ","tags td","under 目的地","path td","reads  0"],["holds ","under 运费","tags td","path td","says 0 元","reads  0"],["holds ","under 日期","tags td","path td","reads  0"]],"footprints":{"#loads":[7003508,1562146837,2943167933,3040445741,1893478829]},"unread":{"…":1.25}}');
INSERT INTO "_rules" VALUES(2,1,1.79907107736130976677e+09,'Edited','# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column''s `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
format = 1
records = "#loads tr"
identity = ["link"]
next = "p.pager *"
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
name = "卸货地"
selector = "td:nth-child(3)"
heading = "目的地"

[[columns]]
name = "运费"
selector = "td:nth-child(4)"
heading = "运费"

[[columns]]
name = "日期"
selector = "td:nth-child(5)"
heading = "日期"
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#水泥第9批":0.25,"#玉米第9批":0.25,"#钢材第9批":0.25,"文3":0.25},"values":["水泥第12批","苹果第9批","玉米第11批","钢材第10批"],"tokens":["材","批","钢","第","玉","米","泥","果","苹","水"],"usual_tokens":["批","第"],"length":5.75},{"filled":1.0,"families":{"link":1.0},"shapes":{"@/load":1.0},"values":["http://loads.internal/load/9","http://loads.internal/load/10","http://loads.internal/load/11","http://loads.internal/load/12"],"tokens":[":","load",".","internal","http","/","loads"],"usual_tokens":[":","load",".","internal","http","/","loads"],"length":28.75},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["广州","武汉","成都","西安"],"tokens":["成","广","安","西","武","州","汉","都"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["上海","北京","郑州","西安"],"tokens":["海","安","西","州","上","京","郑","北"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9元":1.0},"values":["1407元","1370元","1444元","1333元"],"tokens":["元"],"usual_tokens":["元"],"length":5.0},{"filled":1.0,"families":{"date":1.0},"shapes":{"#9-9-9":1.0},"values":["2024-01-13","2024-01-10","2024-01-11","2024-01-12"],"tokens":["2024","-"],"usual_tokens":["2024","-"],"length":10.0}],"owners":{},"layouts":{"445694611":3845972284,"199714241":1002554579,"931935305":937687380,"1218858323":2814695998},"nested":[],"headings":["货物","出发地","目的地","运费","日期"],"settings":[["under 货物","path a td","holds ","says 1 批","tags a td","has href","reads  0","says 0 批"],["under 货物","path a td","holds ","says 1 批","reads href 0","tags a td","has href","says 0 批"],["holds ","tags td","path td","under 出发地","reads  0"],["holds ","tags td","under 目的地","path td","reads  0"],["holds ","under 运费","tags td","path td","says 0 元","reads  0"],["holds ","under 日期","tags td","path td","reads  0"]],"footprints":{"#loads":[7003508,1562146837,2943167933,3040445741,1893478829]},"unread":{"…":1.25}}');
INSERT INTO "_rules" VALUES(3,2,1.799071077433365345e+09,'learned','# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column''s `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
format = 1
records = "#loads tr"
identity = ["link"]
next = "p.pager *"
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
name = "目的地"
selector = "td:nth-child(3)"
heading = "目的地"

[[columns]]
name = "运费"
selector = "td:nth-child(4)"
heading = "运费"

[[columns]]
name = "日期"
selector = "td:nth-child(5)"
heading = "日期"
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#水泥第9批":0.25,"#玉米第9批":0.25,"#钢材第9批":0.25,"文3":0.25},"values":["水泥第12批","苹果第9批","玉米第11批","钢材第10批"],"tokens":["材","批","钢","第","玉","米","泥","果","苹","水"],"usual_tokens":["批","第"],"length":5.75},{"filled":1.0,"families":{"link":1.0},"shapes":{"@/load":1.0},"values":["http://loads.internal/load/9","http://loads.internal/load/10","http://loads.internal/load/11","http://loads.internal/load/12"],"tokens":[":","load",".","internal","http","/","loads"],"usual_tokens":[":","load",".","internal","http","/","loads"],"length":28.75},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["广州","武汉","成都","西安"],"tokens":["成","广","安","西","武","州","汉","都"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["上海","北京","郑州","西安"],"tokens":["海","安","西","州","上","京","郑","北"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9元":1.0},"values":["1407元","1370元","1444元","1333元"],"tokens":["元"],"usual_tokens":["元"],"length":5.0},{"filled":1.0,"families":{"date":1.0},"shapes":{"#9-9-9":1.0},"values":["2024-01-13","2024-01-10","2024-01-11","2024-01-12"],"tokens":["2024","-"],"usual_tokens":["2024","-"],"length":10.0}],"owners":{},"layouts":{"445694611":3845972284,"199714241":1002554579,"931935305":937687380,"1218858323":2814695998},"nested":[],"headings":["货物","出发地","目的地","运费","日期"],"settings":[["under 货物","path a td","holds ","says 1 批","tags a td","has href","reads  0","says 0 批"],["under 货物","path a td","holds ","says 1 批","reads href 0","tags a td","has href","says 0 批"],["holds ","tags td","path td","under 出发地","reads  0"],["holds ","tags td","under 目的地","path td","reads  0"],["holds ","under 运费","tags td","path td","says 0 元","reads  0"],["holds ","under 日期","tags td","path td","reads  0"]],"footprints":{"#loads":[7003508,1562146837,2943167933,3040445741,1893478829]},"unread":{"…":1.25}}');
INSERT INTO "_rules" VALUES(4,2,1.7990710774913008213e+09,'learned','# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column''s `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
format = 1
records = "#loads tr"
identity = ["link"]
next = "p.pager *"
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
name = "目的地"
selector = "td:nth-child(3)"
heading = "目的地"

[[columns]]
name = "甲栏"
selector = "td:nth-child(4)"
heading = "甲栏"

[[columns]]
name = "日期"
selector = "td:nth-child(5)"
heading = "日期"
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#水泥第9批":0.25,"#玉米第9批":0.25,"#钢材第9批":0.25,"文3":0.25},"values":["水泥第12批","苹果第9批","玉米第11批","钢材第10批"],"tokens":["材","批","钢","第","玉","米","泥","果","苹","水"],"usual_tokens":["批","第"],"length":5.75},{"filled":1.0,"families":{"link":1.0},"shapes":{"@/load":1.0},"values":["http://mirror.internal/load/9","http://mirror.internal/load/11","http://mirror.internal/load/10","http://mirror.internal/load/12"],"tokens":[":","mirror","load",".","internal","http","/"],"usual_tokens":[":","mirror","load",".","internal","http","/"],"length":29.75},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["广州","武汉","成都","西安"],"tokens":["成","广","安","西","武","州","汉","都"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["上海","北京","郑州","西安"],"tokens":["海","安","西","州","上","京","郑","北"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9元":1.0},"values":["1407元","1370元","1444元","1333元"],"tokens":["元"],"usual_tokens":["元"],"length":5.0},{"filled":1.0,"families":{"date":1.0},"shapes":{"#9-9-9":1.0},"values":["2024-01-13","2024-01-10","2024-01-11","2024-01-12"],"tokens":["2024","-"],"usual_tokens":["2024","-"],"length":10.0}],"owners":{},"layouts":{"1289737657":8261170,"1297176810":884490519,"399155903":908295059,"1984926831":4191990980},"nested":[],"headings":["货物","出发地","目的地","甲栏","日期"],"settings":[["under 货物","path a td","holds ","says 1 批","tags a td","has href","reads  0","says 0 批"],["under 货物","path a td","holds ","says 1 批","reads href 0","tags a td","has href","says 0 批"],["holds ","tags td","path td","under 出发地","reads  0"],["holds ","tags td","under 目的地","path td","reads  0"],["holds ","under 甲栏","tags td","path td","says 0 元","reads  0"],["holds ","under 日期","tags td","path td","reads  0"]],"footprints":{"#loads":[7003508,1562146837,2943167933,3040445741,1893478829]},"unread":{"…":1.25}}');
INSERT INTO "_rules" VALUES(5,3,1.79907107771410727501e+09,'learned','# A gleanery rule for records in JSON. Edit it freely: selectors are JSON Pointers.
# `records` leads to the array, and a column''s `selector` leads on from each of its items.
format = 1
records = "/data/items"
identity = ["id"]
kind = "json"
confidence = 0.95

[[columns]]
name = "id"
selector = "/id"

[[columns]]
name = "title"
selector = "/title"

[[columns]]
name = "price_amount"
selector = "/price/amount"

[[columns]]
name = "price_currency"
selector = "/price/currency"

[[columns]]
name = "route_from_city"
selector = "/route/from/city"

[[columns]]
name = "tags"
selector = "/tags"

[[columns]]
name = "posted"
selector = "/posted"
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#9":1.0},"values":["7010","7011","7009","7012"],"tokens":["7010","7011","7009","7012"],"usual_tokens":[],"length":4.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#水泥第9批":0.25,"#玉米第9批":0.25,"#钢材第9批":0.25,"文3":0.25},"values":["水泥第12批","苹果第9批","玉米第11批","钢材第10批"],"tokens":["材","批","钢","第","玉","米","泥","果","苹","水"],"usual_tokens":["批","第"],"length":5.75},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9":1.0},"values":["1370","1407","1333","1444"],"tokens":["1370","1407","1333","1444"],"usual_tokens":[],"length":4.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"a2":1.0},"values":["CNY"],"tokens":["cny"],"usual_tokens":["cny"],"length":3.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["广州","武汉","成都","西安"],"tokens":["成","广","安","西","武","州","汉","都"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文3":1.0},"values":["整车, 玉米","整车, 水泥","整车, 钢材","整车, 苹果"],"tokens":["材","车","钢","玉",",","整","泥","米","果","苹","水"],"usual_tokens":[",","车","整"],"length":6.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9":1.0},"values":["1705017600","1704844800","1704931200","1705104000"],"tokens":["1200","4000","4800","7600"],"usual_tokens":[],"length":10.0}],"owners":{"CNY":3,"广州":4,"武汉":4,"成都":4,"西安":4,"整车, 玉米":5,"整车, 水泥":5,"整车, 钢材":5,"整车, 苹果":5},"layouts":{"3031820926":957104430,"1379120713":998463899,"2946807198":1672866725,"3918245070":669892840},"nested":[],"headings":[],"settings":[],"footprints":{},"unread":null}');
INSERT INTO "_rules" VALUES(6,4,1.79907107776891088486e+09,'learned','# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column''s `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
format = 1
records = "#loads tr"
identity = ["link"]
next = "p.pager *"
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
name = "目的地"
selector = "td:nth-child(3)"
heading = "目的地"

[[columns]]
name = "运费"
selector = "td:nth-child(4)"
heading = "运费"

[[columns]]
name = "发布时间"
selector = "td:nth-child(5)"
heading = "发布时间"
drifts = true

[[columns]]
name = "浏览量"
selector = "td:nth-child(6)"
heading = "浏览量"
drifts = true
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#水泥第9批":0.25,"#玉米第9批":0.25,"#钢材第9批":0.25,"文3":0.25},"values":["水泥第12批","苹果第9批","玉米第11批","钢材第10批"],"tokens":["材","批","钢","第","玉","米","泥","果","苹","水"],"usual_tokens":["批","第"],"length":5.75},{"filled":1.0,"families":{"link":1.0},"shapes":{"@/":1.0},"values":["http://lively.internal/load?id=10&session_id=101&utm_source=day0","http://lively.internal/load?id=9&session_id=101&utm_source=day0","http://lively.internal/load?id=12&session_id=101&utm_source=day0","http://lively.internal/load?id=11&session_id=101&utm_source=day0"],"tokens":[":","=","session","id","source","lively","load",".","&","day","internal","?","http","/","_","utm"],"usual_tokens":[":","=","session","id","source","lively","load",".","&","day","internal","?","http","/","_","utm"],"length":63.75},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["广州","武汉","成都","西安"],"tokens":["成","广","安","西","武","州","汉","都"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["上海","北京","郑州","西安"],"tokens":["海","安","西","州","上","京","郑","北"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9元":1.0},"values":["1407元","1370元","1444元","1333元"],"tokens":["元"],"usual_tokens":["元"],"length":5.0},{"filled":1.0,"families":{"date":1.0},"shapes":{"#9天前":0.75,"文2":0.25},"values":["11天前","8天前","9天前","10天前"],"tokens":["天","前"],"usual_tokens":["天","前"],"length":3.5},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9":1.0},"values":["57","46","83","70"],"tokens":[],"usual_tokens":[],"length":2.0}],"owners":{},"layouts":{"1609543760":3073586728,"783529910":2126505109,"663538180":2694374175,"1532759004":2365029575},"nested":[],"headings":["货物","出发地","目的地","运费","发布时间","浏览量"],"settings":[["under 货物","path a td","holds ","says 1 批","tags a td","has href","reads  0","says 0 批"],["under 货物","path a td","holds ","says 1 批","reads href 0","tags a td","has href","says 0 批"],["holds ","tags td","path td","under 出发地","reads  0"],["holds ","tags td","under 目的地","path td","reads  0"],["holds ","under 运费","tags td","path td","says 0 元","reads  0"],["under 发布时间","holds ","tags td","path td","says 0 天前","reads  0"],["holds ","tags td","path td","under 浏览量","reads  0"]],"footprints":{"#loads":[7003508,1562146837,2943167933,3040445741,1893478829]},"unread":{"…":1.5}}');
INSERT INTO "_rules" VALUES(7,5,1.79907107784545850754e+09,'learned','# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column''s `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
format = 1
records = "#loads tr"
identity = ["link"]
next = "p.pager *"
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
name = "目的地"
selector = "td:nth-child(3)"
heading = "目的地"

[[columns]]
name = "运费"
selector = "td:nth-child(4)"
heading = "运费"

[[columns]]
name = "日期"
selector = "td:nth-child(5)"
heading = "日期"
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#水泥第9批":0.25,"#玉米第9批":0.25,"#钢材第9批":0.25,"文3":0.25},"values":["水泥第12批","苹果第9批","玉米第11批","钢材第10批"],"tokens":["材","批","钢","第","玉","米","泥","果","苹","水"],"usual_tokens":["批","第"],"length":5.75},{"filled":1.0,"families":{"link":1.0},"shapes":{"@/load":1.0},"values":["http://members.internal/load/10","http://members.internal/load/9","http://members.internal/load/11","http://members.internal/load/12"],"tokens":[":","load",".","members","internal","http","/"],"usual_tokens":[":","load",".","members","internal","http","/"],"length":30.75},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["广州","武汉","成都","西安"],"tokens":["成","广","安","西","武","州","汉","都"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["上海","北京","郑州","西安"],"tokens":["海","安","西","州","上","京","郑","北"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9元":1.0},"values":["1407元","1370元","1444元","1333元"],"tokens":["元"],"usual_tokens":["元"],"length":5.0},{"filled":1.0,"families":{"date":1.0},"shapes":{"#9-9-9":1.0},"values":["2024-01-13","2024-01-10","2024-01-11","2024-01-12"],"tokens":["2024","-"],"usual_tokens":["2024","-"],"length":10.0}],"owners":{},"layouts":{"823846093":2118693135,"2644423499":691810633,"3325073889":4027140339,"2893216372":1323787600},"nested":[],"headings":["货物","出发地","目的地","运费","日期"],"settings":[["under 货物","path a td","holds ","says 1 批","tags a td","has href","reads  0","says 0 批"],["under 货物","path a td","holds ","says 1 批","reads href 0","tags a td","has href","says 0 批"],["holds ","tags td","path td","under 出发地","reads  0"],["holds ","tags td","under 目的地","path td","reads  0"],["holds ","under 运费","tags td","path td","says 0 元","reads  0"],["holds ","under 日期","tags td","path td","reads  0"]],"footprints":{"#loads":[7003508,1562146837,2943167933,3040445741,1893478829]},"unread":{"…":1.25}}');
INSERT INTO "_rules" VALUES(8,7,1.79907107801626038551e+09,'learned','# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column''s `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
format = 1
records = "#loads tr"
next = "p.pager *"
confidence = 1.0

[[columns]]
name = "货物"
selector = "td:nth-child(1)"
heading = "货物"

[[columns]]
name = "出发地"
selector = "td:nth-child(2)"
heading = "出发地"

[[columns]]
name = "目的地"
selector = "td:nth-child(3)"
heading = "目的地"

[[columns]]
name = "运费"
selector = "td:nth-child(4)"
heading = "运费"

[[columns]]
name = "日期"
selector = "td:nth-child(5)"
heading = "日期"
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#水泥第9批":0.25,"#玉米第9批":0.25,"#钢材第9批":0.25,"文3":0.25},"values":["水泥第12批","苹果第9批","玉米第11批","钢材第10批"],"tokens":["材","批","钢","第","玉","米","泥","果","苹","水"],"usual_tokens":["批","第"],"length":5.75},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["广州","武汉","成都","西安"],"tokens":["成","广","安","西","武","州","汉","都"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["上海","北京","郑州","西安"],"tokens":["海","安","西","州","上","京","郑","北"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9元":1.0},"values":["1407元","1370元","1444元","1333元"],"tokens":["元"],"usual_tokens":["元"],"length":5.0},{"filled":1.0,"families":{"date":1.0},"shapes":{"#9-9-9":1.0},"values":["2024-01-13","2024-01-10","2024-01-11","2024-01-12"],"tokens":["2024","-"],"usual_tokens":["2024","-"],"length":10.0}],"owners":{},"layouts":{"1471012591":636512154,"147200702":1858370519,"2447719129":466527780,"2627975704":3840642763},"nested":[],"headings":["货物","出发地","目的地","运费","日期"],"settings":[["under 货物","holds ","tags td","path td","reads  0","says 0 批"],["holds ","tags td","path td","under 出发地","reads  0"],["holds ","tags td","under 目的地","path td","reads  0"],["holds ","under 运费","tags td","path td","says 0 元","reads  0"],["holds ","under 日期","tags td","path td","reads  0"]],"footprints":{"#loads":[7003508,1562146837,2943167933,3040445741,1893478829]},"unread":{"…":1.25}}');
INSERT INTO "_rules" VALUES(9,8,1.79907107807708954811e+09,'learned','# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column''s `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
format = 1
records = "#loads tr"
identity = ["link"]
next = "p.pager *"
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
name = "目的地"
selector = "td:nth-child(3)"
heading = "目的地"

[[columns]]
name = "运费"
selector = "td:nth-child(4)"
heading = "运费"

[[columns]]
name = "日期"
selector = "td:nth-child(5)"
heading = "日期"
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#水泥第9批":0.25,"#玉米第9批":0.25,"#钢材第9批":0.25,"文3":0.25},"values":["水泥第12批","苹果第9批","玉米第11批","钢材第10批"],"tokens":["材","批","钢","第","玉","米","泥","果","苹","水"],"usual_tokens":["批","第"],"length":5.75},{"filled":1.0,"families":{"link":1.0},"shapes":{"@/load":1.0},"values":["http://keyed.internal/load/10","http://keyed.internal/load/9","http://keyed.internal/load/11","http://keyed.internal/load/12"],"tokens":[":","load",".","internal","keyed","http","/"],"usual_tokens":[":","load",".","internal","keyed","http","/"],"length":28.75},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["广州","武汉","成都","西安"],"tokens":["成","广","安","西","武","州","汉","都"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["上海","北京","郑州","西安"],"tokens":["海","安","西","州","上","京","郑","北"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9元":1.0},"values":["1407元","1370元","1444元","1333元"],"tokens":["元"],"usual_tokens":["元"],"length":5.0},{"filled":1.0,"families":{"date":1.0},"shapes":{"#9-9-9":1.0},"values":["2024-01-13","2024-01-10","2024-01-11","2024-01-12"],"tokens":["2024","-"],"usual_tokens":["2024","-"],"length":10.0}],"owners":{},"layouts":{"2312746641":2023918484,"703196462":1384877940,"75859230":1225379561,"1258860095":44283754},"nested":[],"headings":["货物","出发地","目的地","运费","日期"],"settings":[["under 货物","path a td","holds ","says 1 批","tags a td","has href","reads  0","says 0 批"],["under 货物","path a td","holds ","says 1 批","reads href 0","tags a td","has href","says 0 批"],["holds ","tags td","path td","under 出发地","reads  0"],["holds ","tags td","under 目的地","path td","reads  0"],["holds ","under 运费","tags td","path td","says 0 元","reads  0"],["holds ","under 日期","tags td","path td","reads  0"]],"footprints":{"#loads":[7003508,1562146837,2943167933,3040445741,1893478829]},"unread":{"…":1.25}}');
INSERT INTO "_rules" VALUES(10,9,1.79907107821906781197e+09,'learned','# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column''s `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
format = 1
records = "#loads tr"
identity = ["货物", "出发地", "目的地", "运费", "日期"]
next = "p.pager *"
confidence = 1.0

[[columns]]
name = "货物"
selector = "td:nth-child(1)"
heading = "货物"

[[columns]]
name = "出发地"
selector = "td:nth-child(2)"
heading = "出发地"

[[columns]]
name = "目的地"
selector = "td:nth-child(3)"
heading = "目的地"

[[columns]]
name = "运费"
selector = "td:nth-child(4)"
heading = "运费"

[[columns]]
name = "日期"
selector = "td:nth-child(5)"
heading = "日期"
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#水泥第9批":0.25,"#玉米第9批":0.25,"#钢材第9批":0.25,"文3":0.25},"values":["水泥第12批","苹果第9批","玉米第11批","钢材第10批"],"tokens":["材","批","钢","第","玉","米","泥","果","苹","水"],"usual_tokens":["批","第"],"length":5.75},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["广州","武汉","成都","西安"],"tokens":["成","广","安","西","武","州","汉","都"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["上海","北京","郑州","西安"],"tokens":["海","安","西","州","上","京","郑","北"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9元":1.0},"values":["1407元","1370元","1444元","1333元"],"tokens":["元"],"usual_tokens":["元"],"length":5.0},{"filled":1.0,"families":{"date":1.0},"shapes":{"#9-9-9":1.0},"values":["2024-01-13","2024-01-10","2024-01-11","2024-01-12"],"tokens":["2024","-"],"usual_tokens":["2024","-"],"length":10.0}],"owners":{},"layouts":{"1471012591":636512154,"147200702":1858370519,"2447719129":466527780,"2627975704":3840642763},"nested":[],"headings":["货物","出发地","目的地","运费","日期"],"settings":[["under 货物","holds ","tags td","path td","reads  0","says 0 批"],["holds ","tags td","path td","under 出发地","reads  0"],["holds ","tags td","under 目的地","path td","reads  0"],["holds ","under 运费","tags td","path td","says 0 元","reads  0"],["holds ","under 日期","tags td","path td","reads  0"]],"footprints":{"#loads":[7003508,1562146837,2943167933,3040445741,1893478829]},"unread":{"…":1.25}}');
INSERT INTO "_rules" VALUES(11,10,1.79907107827101302147e+09,'learned','# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column''s `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
format = 1
records = "#loads tr"
identity = ["link"]
next = "p.pager *"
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
name = "目的地"
selector = "td:nth-child(3)"
heading = "目的地"

[[columns]]
name = "运费"
selector = "td:nth-child(4)"
heading = "运费"

[[columns]]
name = "日期"
selector = "td:nth-child(5)"
heading = "日期"
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#水泥第9批":0.25,"#玉米第9批":0.25,"#钢材第9批":0.25,"文3":0.25},"values":["水泥第12批","苹果第9批","玉米第11批","钢材第10批"],"tokens":["材","批","钢","第","玉","米","泥","果","苹","水"],"usual_tokens":["批","第"],"length":5.75},{"filled":1.0,"families":{"link":1.0},"shapes":{"@/load":1.0},"values":["http://queued.internal/load/10","http://queued.internal/load/11","http://queued.internal/load/9","http://queued.internal/load/12"],"tokens":[":","load",".","internal","http","/","queued"],"usual_tokens":[":","load",".","internal","http","/","queued"],"length":29.75},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["广州","武汉","成都","西安"],"tokens":["成","广","安","西","武","州","汉","都"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["上海","北京","郑州","西安"],"tokens":["海","安","西","州","上","京","郑","北"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9元":1.0},"values":["1407元","1370元","1444元","1333元"],"tokens":["元"],"usual_tokens":["元"],"length":5.0},{"filled":1.0,"families":{"date":1.0},"shapes":{"#9-9-9":1.0},"values":["2024-01-13","2024-01-10","2024-01-11","2024-01-12"],"tokens":["2024","-"],"usual_tokens":["2024","-"],"length":10.0}],"owners":{},"layouts":{"3395480299":886402223,"3452180894":3341693961,"1558639940":1278104535,"1231177390":1102832123},"nested":[],"headings":["货物","出发地","目的地","运费","日期"],"settings":[["under 货物","path a td","holds ","says 1 批","tags a td","has href","reads  0","says 0 批"],["under 货物","path a td","holds ","says 1 批","reads href 0","tags a td","has href","says 0 批"],["holds ","tags td","path td","under 出发地","reads  0"],["holds ","tags td","under 目的地","path td","reads  0"],["holds ","under 运费","tags td","path td","says 0 元","reads  0"],["holds ","under 日期","tags td","path td","reads  0"]],"footprints":{"#loads":[7003508,1562146837,2943167933,3040445741,1893478829]},"unread":{"…":1.25}}');
INSERT INTO "_rules" VALUES(12,11,1.79907107831507062912e+09,'learned','# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column''s `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
format = 1
records = "#loads tr"
identity = ["link"]
next = "p.pager *"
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
name = "目的地"
selector = "td:nth-child(3)"
heading = "目的地"

[[columns]]
name = "运费"
selector = "td:nth-child(4)"
heading = "运费"

[[columns]]
name = "日期"
selector = "td:nth-child(5)"
heading = "日期"
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#水泥第9批":0.25,"#玉米第9批":0.25,"#钢材第9批":0.25,"文3":0.25},"values":["水泥第12批","苹果第9批","玉米第11批","钢材第10批"],"tokens":["材","批","钢","第","玉","米","泥","果","苹","水"],"usual_tokens":["批","第"],"length":5.75},{"filled":1.0,"families":{"link":1.0},"shapes":{"@/load":1.0},"values":["http://failing.internal/load/11","http://failing.internal/load/12","http://failing.internal/load/10","http://failing.internal/load/9"],"tokens":[":","failing","load",".","internal","http","/"],"usual_tokens":[":","failing","load",".","internal","http","/"],"length":30.75},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["广州","武汉","成都","西安"],"tokens":["成","广","安","西","武","州","汉","都"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["上海","北京","郑州","西安"],"tokens":["海","安","西","州","上","京","郑","北"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9元":1.0},"values":["1407元","1370元","1444元","1333元"],"tokens":["元"],"usual_tokens":["元"],"length":5.0},{"filled":1.0,"families":{"date":1.0},"shapes":{"#9-9-9":1.0},"values":["2024-01-13","2024-01-10","2024-01-11","2024-01-12"],"tokens":["2024","-"],"usual_tokens":["2024","-"],"length":10.0}],"owners":{},"layouts":{"1294946756":2368000437,"2844244025":1156135829,"1004272388":2299733208,"4069172302":161621901},"nested":[],"headings":["货物","出发地","目的地","运费","日期"],"settings":[["under 货物","path a td","holds ","says 1 批","tags a td","has href","reads  0","says 0 批"],["under 货物","path a td","holds ","says 1 批","reads href 0","tags a td","has href","says 0 批"],["holds ","tags td","path td","under 出发地","reads  0"],["holds ","tags td","under 目的地","path td","reads  0"],["holds ","under 运费","tags td","path td","says 0 元","reads  0"],["holds ","under 日期","tags td","path td","reads  0"]],"footprints":{"#loads":[7003508,1562146837,2943167933,3040445741,1893478829]},"unread":{"…":1.25}}');
INSERT INTO "_rules" VALUES(13,12,1.79907107836278891563e+09,'learned','# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column''s `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
format = 1
records = "#loads tr"
identity = ["link"]
next = "p.pager *"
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
name = "目的地"
selector = "td:nth-child(3)"
heading = "目的地"

[[columns]]
name = "运费"
selector = "td:nth-child(4)"
heading = "运费"

[[columns]]
name = "日期"
selector = "td:nth-child(5)"
heading = "日期"
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#水泥第9批":0.25,"#玉米第9批":0.25,"#钢材第9批":0.25,"文3":0.25},"values":["水泥第12批","苹果第9批","玉米第11批","钢材第10批"],"tokens":["材","批","钢","第","玉","米","泥","果","苹","水"],"usual_tokens":["批","第"],"length":5.75},{"filled":1.0,"families":{"link":1.0},"shapes":{"@/load":1.0},"values":["http://tenders.internal/load/9","http://tenders.internal/load/11","http://tenders.internal/load/10","http://tenders.internal/load/12"],"tokens":[":","load",".","internal","tenders","http","/"],"usual_tokens":[":","load",".","internal","tenders","http","/"],"length":30.75},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["广州","武汉","成都","西安"],"tokens":["成","广","安","西","武","州","汉","都"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["上海","北京","郑州","西安"],"tokens":["海","安","西","州","上","京","郑","北"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9元":1.0},"values":["1407元","1370元","1444元","1333元"],"tokens":["元"],"usual_tokens":["元"],"length":5.0},{"filled":1.0,"families":{"date":1.0},"shapes":{"#9-9-9":1.0},"values":["2024-01-13","2024-01-10","2024-01-11","2024-01-12"],"tokens":["2024","-"],"usual_tokens":["2024","-"],"length":10.0}],"owners":{},"layouts":{"1243103144":2846890080,"1209482645":4277372052,"4289537724":1432942048,"875959737":849345010},"nested":[],"headings":["货物","出发地","目的地","运费","日期"],"settings":[["under 货物","path a td","holds ","says 1 批","tags a td","has href","reads  0","says 0 批"],["under 货物","path a td","holds ","says 1 批","reads href 0","tags a td","has href","says 0 批"],["holds ","tags td","path td","under 出发地","reads  0"],["holds ","tags td","under 目的地","path td","reads  0"],["holds ","under 运费","tags td","path td","says 0 元","reads  0"],["holds ","under 日期","tags td","path td","reads  0"]],"footprints":{"#loads":[7003508,1562146837,2943167933,3040445741,1893478829]},"unread":{"…":1.25}}');
INSERT INTO "_rules" VALUES(14,14,1.7990710784829351902e+09,'learned','# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column''s `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
format = 1
records = "#loads tr"
next = "p.pager *"
confidence = 1.0

[[columns]]
name = "货物"
selector = "td:nth-child(1)"
heading = "货物"

[[columns]]
name = "出发地"
selector = "td:nth-child(2)"
heading = "出发地"

[[columns]]
name = "目的地"
selector = "td:nth-child(3)"
heading = "目的地"

[[columns]]
name = "运费"
selector = "td:nth-child(4)"
heading = "运费"

[[columns]]
name = "日期"
selector = "td:nth-child(5)"
heading = "日期"
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#水泥第9批":0.25,"#玉米第9批":0.25,"#钢材第9批":0.25,"文3":0.25},"values":["水泥第12批","苹果第9批","玉米第11批","钢材第10批"],"tokens":["材","批","钢","第","玉","米","泥","果","苹","水"],"usual_tokens":["批","第"],"length":5.75},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["广州","武汉","成都","西安"],"tokens":["成","广","安","西","武","州","汉","都"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["上海","北京","郑州","西安"],"tokens":["海","安","西","州","上","京","郑","北"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9元":1.0},"values":["1407元","1370元","1444元","1333元"],"tokens":["元"],"usual_tokens":["元"],"length":5.0},{"filled":1.0,"families":{"date":1.0},"shapes":{"#9-9-9":1.0},"values":["2024-01-13","2024-01-10","2024-01-11","2024-01-12"],"tokens":["2024","-"],"usual_tokens":["2024","-"],"length":10.0}],"owners":{},"layouts":{"1471012591":636512154,"147200702":1858370519,"2447719129":466527780,"2627975704":3840642763},"nested":[],"headings":["货物","出发地","目的地","运费","日期"],"settings":[["under 货物","holds ","tags td","path td","reads  0","says 0 批"],["holds ","tags td","path td","under 出发地","reads  0"],["holds ","tags td","under 目的地","path td","reads  0"],["holds ","under 运费","tags td","path td","says 0 元","reads  0"],["holds ","under 日期","tags td","path td","reads  0"]],"footprints":{"#loads":[7003508,1562146837,2943167933,3040445741,1893478829]},"unread":{"…":1.25}}');
INSERT INTO "_rules" VALUES(15,24,1.79907107952284455299e+09,'Learned from {files}/saved.html','# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column''s `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
format = 1
records = "#loads tr"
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
name = "目的地"
selector = "td:nth-child(3)"
heading = "目的地"

[[columns]]
name = "运费"
selector = "td:nth-child(4)"
heading = "运费"

[[columns]]
name = "日期"
selector = "td:nth-child(5)"
heading = "日期"
','{"columns":[{"filled":1.0,"families":{"number":1.0},"shapes":{"#苹果第9批":0.25,"#家具第9批":0.25,"#水泥第9批":0.25,"#玉米第9批":0.25},"values":["玉米第1批","家具第3批","苹果第4批","水泥第2批"],"tokens":["批","第","玉","米","泥","果","水","苹","家","具"],"usual_tokens":["批","第"],"length":5.0},{"filled":1.0,"families":{"link":1.0},"shapes":{"@/load":1.0},"values":["http://saved.internal/load/1","http://saved.internal/load/4","http://saved.internal/load/3","http://saved.internal/load/2"],"tokens":[":","saved","load",".","internal","http","/"],"usual_tokens":[":","saved","load",".","internal","http","/"],"length":28.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["上海","武汉","成都","广州"],"tokens":["成","广","海","武","州","上","汉","都"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"text":1.0},"shapes":{"文2":1.0},"values":["武汉","北京","郑州","西安"],"tokens":["安","西","州","武","京","郑","汉","北"],"usual_tokens":[],"length":2.0},{"filled":1.0,"families":{"number":1.0},"shapes":{"#9元":1.0},"values":["1074元","1037元","1111元","1148元"],"tokens":["元"],"usual_tokens":["元"],"length":5.0},{"filled":1.0,"families":{"date":1.0},"shapes":{"#9-9-9":1.0},"values":["2024-01-02","2024-01-03","2024-01-05","2024-01-04"],"tokens":["2024","-"],"usual_tokens":["2024","-"],"length":10.0}],"owners":{},"layouts":{"1260058764":1937931741,"943994392":706535777,"1610984289":2064967874,"3980150666":2566693297},"nested":[],"headings":["货物","出发地","目的地","运费","日期"],"settings":[["under 货物","path a td","holds ","says 1 批","tags a td","has href","reads  0","says 0 批"],["under 货物","path a td","holds ","says 1 批","reads href 0","tags a td","has href","says 0 批"],["holds ","tags td","path td","under 出发地","reads  0"],["holds ","tags td","under 目的地","path td","reads  0"],["holds ","under 运费","tags td","path td","says 0 元","reads  0"],["holds ","under 日期","tags td","path td","reads  0"]],"footprints":{"#loads":[7003508,1562146837,2943167933,3040445741,1893478829]},"unread":{"…":1.25}}');
CREATE TABLE _runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    report TEXT NOT NULL
);
INSERT INTO "_runs" VALUES(1,1,'{"new":13,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"loads","kind":"crawl","id":1,"status":"complete","started":1799071076.7969694,"ended":1799071077.3084192,"since":1799071076.7969694,"is_told":true,"pages":4,"requests":4,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[{"货物":"苹果第9批","link":"http://loads.internal/load/9","出发地":"广州","目的地":"西安","运费":"1333元","日期":"2024-01-10"},{"货物":"家具第8批","link":"http://loads.internal/load/8","出发地":"上海","目的地":"武汉","运费":"1296元","日期":"2024-01-09"},{"货物":"水泥第7批","link":"http://loads.internal/load/7","出发地":"北京","目的地":"成都","运费":"1259元","日期":"2024-01-08"},{"货物":"玉米第6批","link":"http://loads.internal/load/6","出发地":"郑州","目的地":"广州","运费":"1222元","日期":"2024-01-07"},{"货物":"钢材第5批","link":"http://loads.internal/load/5","出发地":"西安","目的地":"上海","运费":"999元","日期":"2024-01-06"},{"货物":"苹果第4批","link":"http://loads.internal/load/4","出发地":"武汉","目的地":"北京","运费":"1148元","日期":"2024-01-05"},{"货物":"家具第3批","link":"http://loads.internal/load/3","出发地":"成都","目的地":"郑州","运费":"1111元","日期":"2024-01-04"},{"货物":"水泥第2批","link":"http://loads.internal/load/2","出发地":"广州","目的地":"西安","运费":"1074元","日期":"2024-01-03"},{"货物":"玉米第1批","link":"http://loads.internal/load/1","出发地":"上海","目的地":"武汉","运费":"1037元","日期":"2024-01-02"},{"货物":"钢材第0批","link":"http://loads.internal/load/0","出发地":"北京","目的地":"成都","运费":"1000元","日期":"2024-01-01"}],"changes":[]}');
INSERT INTO "_runs" VALUES(2,1,'{"new":0,"changed":1,"unchanged":11,"repeats":0,"gone":0,"collection":"loads","kind":"crawl","id":2,"status":"complete","started":1799071077.3169174,"ended":1799071077.356168,"since":1799071077.3169174,"is_told":true,"pages":3,"requests":3,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[],"changes":[{"record":8,"at":1799071077.3356616,"kind":"changed","changes":{"运费":["999元","1185元"]}}]}');
INSERT INTO "_runs" VALUES(3,1,'{"new":0,"changed":0,"unchanged":12,"repeats":0,"gone":1,"collection":"loads","kind":"crawl","id":3,"status":"complete","started":1799071077.3727472,"ended":1799071077.402795,"since":1799071077.3727472,"is_told":true,"pages":3,"requests":3,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[],"changes":[{"record":13,"at":1799071077.4023352,"kind":"gone","changes":{}}]}');
INSERT INTO "_runs" VALUES(4,2,'{"new":12,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"boards","kind":"crawl","id":4,"status":"complete","started":1799071077.4146924,"ended":1799071077.4583893,"since":1799071077.4146924,"is_told":true,"pages":3,"requests":3,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[{"货物":"钢材第10批","link":"http://loads.internal/load/10","出发地":"成都","目的地":"郑州","运费":"1370元","日期":"2024-01-11"},{"货物":"苹果第9批","link":"http://loads.internal/load/9","出发地":"广州","目的地":"西安","运费":"1333元","日期":"2024-01-10"},{"货物":"家具第8批","link":"http://loads.internal/load/8","出发地":"上海","目的地":"武汉","运费":"1296元","日期":"2024-01-09"},{"货物":"水泥第7批","link":"http://loads.internal/load/7","出发地":"北京","目的地":"成都","运费":"1259元","日期":"2024-01-08"},{"货物":"玉米第6批","link":"http://loads.internal/load/6","出发地":"郑州","目的地":"广州","运费":"1222元","日期":"2024-01-07"},{"货物":"钢材第5批","link":"http://loads.internal/load/5","出发地":"西安","目的地":"上海","运费":"1185元","日期":"2024-01-06"},{"货物":"苹果第4批","link":"http://loads.internal/load/4","出发地":"武汉","目的地":"北京","运费":"1148元","日期":"2024-01-05"},{"货物":"家具第3批","link":"http://loads.internal/load/3","出发地":"成都","目的地":"郑州","运费":"1111元","日期":"2024-01-04"},{"货物":"水泥第2批","link":"http://loads.internal/load/2","出发地":"广州","目的地":"西安","运费":"1074元","日期":"2024-01-03"},{"货物":"玉米第1批","link":"http://loads.internal/load/1","出发地":"上海","目的地":"武汉","运费":"1037元","日期":"2024-01-02"}],"changes":[]}');
INSERT INTO "_runs" VALUES(5,2,'{"new":12,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"boards","kind":"crawl","id":5,"status":"complete","started":1799071077.4720438,"ended":1799071077.5239906,"since":1799071077.4720438,"is_told":true,"pages":3,"requests":3,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[{"货物":"钢材第10批","link":"http://mirror.internal/load/10","出发地":"成都","目的地":"郑州","运费":"","日期":"2024-01-11","甲栏":"1370元"},{"货物":"苹果第9批","link":"http://mirror.internal/load/9","出发地":"广州","目的地":"西安","运费":"","日期":"2024-01-10","甲栏":"1333元"},{"货物":"家具第8批","link":"http://mirror.internal/load/8","出发地":"上海","目的地":"武汉","运费":"","日期":"2024-01-09","甲栏":"1296元"},{"货物":"水泥第7批","link":"http://mirror.internal/load/7","出发地":"北京","目的地":"成都","运费":"","日期":"2024-01-08","甲栏":"1259元"},{"货物":"玉米第6批","link":"http://mirror.internal/load/6","出发地":"郑州","目的地":"广州","运费":"","日期":"2024-01-07","甲栏":"1222元"},{"货物":"钢材第5批","link":"http://mirror.internal/load/5","出发地":"西安","目的地":"上海","运费":"","日期":"2024-01-06","甲栏":"1185元"},{"货物":"苹果第4批","link":"http://mirror.internal/load/4","出发地":"武汉","目的地":"北京","运费":"","日期":"2024-01-05","甲栏":"1148元"},{"货物":"家具第3批","link":"http://mirror.internal/load/3","出发地":"成都","目的地":"郑州","运费":"","日期":"2024-01-04","甲栏":"1111元"},{"货物":"水泥第2批","link":"http://mirror.internal/load/2","出发地":"广州","目的地":"西安","运费":"","日期":"2024-01-03","甲栏":"1074元"},{"货物":"玉米第1批","link":"http://mirror.internal/load/1","出发地":"上海","目的地":"武汉","运费":"","日期":"2024-01-02","甲栏":"1037元"}],"changes":[]}');
INSERT INTO "_runs" VALUES(6,3,'{"new":12,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"api","kind":"crawl","id":6,"status":"complete","started":1799071077.696737,"ended":1799071077.7400422,"since":1799071077.696737,"is_told":true,"pages":3,"requests":3,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[{"id":"7010","title":"钢材第10批","price_amount":"1370","price_currency":"CNY","route_from_city":"成都","tags":"整车, 钢材","posted":"1704931200"},{"id":"7009","title":"苹果第9批","price_amount":"1333","price_currency":"CNY","route_from_city":"广州","tags":"整车, 苹果","posted":"1704844800"},{"id":"7008","title":"家具第8批","price_amount":"1296","price_currency":"CNY","route_from_city":"上海","tags":"整车, 家具","posted":"1704758400"},{"id":"7007","title":"水泥第7批","price_amount":"1259","price_currency":"CNY","route_from_city":"北京","tags":"整车, 水泥","posted":"1704672000"},{"id":"7006","title":"玉米第6批","price_amount":"1222","price_currency":"CNY","route_from_city":"郑州","tags":"整车, 玉米","posted":"1704585600"},{"id":"7005","title":"钢材第5批","price_amount":"1185","price_currency":"CNY","route_from_city":"西安","tags":"整车, 钢材","posted":"1704499200"},{"id":"7004","title":"苹果第4批","price_amount":"1148","price_currency":"CNY","route_from_city":"武汉","tags":"整车, 苹果","posted":"1704412800"},{"id":"7003","title":"家具第3批","price_amount":"1111","price_currency":"CNY","route_from_city":"成都","tags":"整车, 家具","posted":"1704326400"},{"id":"7002","title":"水泥第2批","price_amount":"1074","price_currency":"CNY","route_from_city":"广州","tags":"整车, 水泥","posted":"1704240000"},{"id":"7001","title":"玉米第1批","price_amount":"1037","price_currency":"CNY","route_from_city":"上海","tags":"整车, 玉米","posted":"1704153600"}],"changes":[]}');
INSERT INTO "_runs" VALUES(7,4,'{"new":12,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"lively","kind":"crawl","id":7,"status":"complete","started":1799071077.752748,"ended":1799071077.8080237,"since":1799071077.752748,"is_told":true,"pages":3,"requests":3,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[{"货物":"钢材第10批","link":"http://lively.internal/load?id=10","出发地":"成都","目的地":"郑州","运费":"1370元","发布时间":"10天前","浏览量":"70"},{"货物":"苹果第9批","link":"http://lively.internal/load?id=9","出发地":"广州","目的地":"西安","运费":"1333元","发布时间":"11天前","浏览量":"57"},{"货物":"家具第8批","link":"http://lively.internal/load?id=8","出发地":"上海","目的地":"武汉","运费":"1296元","发布时间":"12天前","浏览量":"44"},{"货物":"水泥第7批","link":"http://lively.internal/load?id=7","出发地":"北京","目的地":"成都","运费":"1259元","发布时间":"13天前","浏览量":"81"},{"货物":"玉米第6批","link":"http://lively.internal/load?id=6","出发地":"郑州","目的地":"广州","运费":"1222元","发布时间":"14天前","浏览量":"68"},{"货物":"钢材第5批","link":"http://lively.internal/load?id=5","出发地":"西安","目的地":"上海","运费":"1185元","发布时间":"15天前","浏览量":"55"},{"货物":"苹果第4批","link":"http://lively.internal/load?id=4","出发地":"武汉","目的地":"北京","运费":"1148元","发布时间":"16天前","浏览量":"42"},{"货物":"家具第3批","link":"http://lively.internal/load?id=3","出发地":"成都","目的地":"郑州","运费":"1111元","发布时间":"17天前","浏览量":"79"},{"货物":"水泥第2批","link":"http://lively.internal/load?id=2","出发地":"广州","目的地":"西安","运费":"1074元","发布时间":"18天前","浏览量":"66"},{"货物":"玉米第1批","link":"http://lively.internal/load?id=1","出发地":"上海","目的地":"武汉","运费":"1037元","发布时间":"19天前","浏览量":"53"}],"changes":[]}');
INSERT INTO "_runs" VALUES(8,5,'{"new":12,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"members","kind":"crawl","id":8,"status":"complete","started":1799071077.8249326,"ended":1799071077.883924,"since":1799071077.8249326,"is_told":true,"pages":3,"requests":3,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[{"货物":"钢材第10批","link":"http://members.internal/load/10","出发地":"成都","目的地":"郑州","运费":"1370元","日期":"2024-01-11"},{"货物":"苹果第9批","link":"http://members.internal/load/9","出发地":"广州","目的地":"西安","运费":"1333元","日期":"2024-01-10"},{"货物":"家具第8批","link":"http://members.internal/load/8","出发地":"上海","目的地":"武汉","运费":"1296元","日期":"2024-01-09"},{"货物":"水泥第7批","link":"http://members.internal/load/7","出发地":"北京","目的地":"成都","运费":"1259元","日期":"2024-01-08"},{"货物":"玉米第6批","link":"http://members.internal/load/6","出发地":"郑州","目的地":"广州","运费":"1222元","日期":"2024-01-07"},{"货物":"钢材第5批","link":"http://members.internal/load/5","出发地":"西安","目的地":"上海","运费":"1185元","日期":"2024-01-06"},{"货物":"苹果第4批","link":"http://members.internal/load/4","出发地":"武汉","目的地":"北京","运费":"1148元","日期":"2024-01-05"},{"货物":"家具第3批","link":"http://members.internal/load/3","出发地":"成都","目的地":"郑州","运费":"1111元","日期":"2024-01-04"},{"货物":"水泥第2批","link":"http://members.internal/load/2","出发地":"广州","目的地":"西安","运费":"1074元","日期":"2024-01-03"},{"货物":"玉米第1批","link":"http://members.internal/load/1","出发地":"上海","目的地":"武汉","运费":"1037元","日期":"2024-01-02"}],"changes":[]}');
INSERT INTO "_runs" VALUES(9,6,'{"new":10,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"museum","kind":"crawl","id":9,"status":"complete","started":1799071077.9449294,"ended":1799071078.0483403,"since":1799071077.9449294,"is_told":true,"pages":10,"requests":11,"retries":{},"skipped":{"no sitemap":1},"failures":{},"failed_pages":[],"notes":["Gathered into museum_list: 12 new."],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[{"url":"http://museum.internal/","title":"The whole trade","keywords":"","text":"The whole trade\nThe quay has handled cargo since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see rope trade and then timber trade and then salt trade and the"},{"url":"http://museum.internal/rope","title":"The rope trade","keywords":"","text":"The rope trade\nThe quay has handled rope since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."},{"url":"http://museum.internal/timber","title":"The timber trade","keywords":"","text":"The timber trade\nThe quay has handled timber since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."},{"url":"http://museum.internal/salt","title":"The salt trade","keywords":"","text":"The salt trade\nThe quay has handled salt since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."},{"url":"http://museum.internal/wool","title":"The wool trade","keywords":"","text":"The wool trade\nThe quay has handled wool since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."},{"url":"http://museum.internal/slate","title":"The slate trade","keywords":"","text":"The slate trade\nThe quay has handled slate since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."},{"url":"http://museum.internal/barley","title":"The barley trade","keywords":"","text":"The barley trade\nThe quay has handled barley since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."},{"url":"http://museum.internal/list?page=1","title":"货源","keywords":"","text":"货物 出发地 目的地 运费 日期\n水泥第12批 西安 上海 1444元 2024-01-13\n玉米第11批 武汉 北京 1407元 2024-01-12\n钢材第10批 成都 郑州 1370元 2024-01-11\n苹果第9批 广州 西安 1333元 2024-01-10"},{"url":"http://museum.internal/list?page=2","title":"货源","keywords":"","text":"货物 出发地 目的地 运费 日期\n家具第8批 上海 武汉 1296元 2024-01-09\n水泥第7批 北京 成都 1259元 2024-01-08\n玉米第6批 郑州 广州 1222元 2024-01-07\n钢材第5批 西安 上海 1185元 2024-01-06"},{"url":"http://museum.internal/list?page=3","title":"货源","keywords":"","text":"货物 出发地 目的地 运费 日期\n苹果第4批 武汉 北京 1148元 2024-01-05\n家具第3批 成都 郑州 1111元 2024-01-04\n水泥第2批 广州 西安 1074元 2024-01-03\n玉米第1批 上海 武汉 1037元 2024-01-02"}],"changes":[]}');
INSERT INTO "_runs" VALUES(10,8,'{"new":12,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"keyed","kind":"crawl","id":10,"status":"complete","started":1799071078.057027,"ended":1799071078.113587,"since":1799071078.057027,"is_told":true,"pages":3,"requests":3,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[{"货物":"钢材第10批","link":"http://keyed.internal/load/10","出发地":"成都","目的地":"郑州","运费":"1370元","日期":"2024-01-11"},{"货物":"苹果第9批","link":"http://keyed.internal/load/9","出发地":"广州","目的地":"西安","运费":"1333元","日期":"2024-01-10"},{"货物":"家具第8批","link":"http://keyed.internal/load/8","出发地":"上海","目的地":"武汉","运费":"1296元","日期":"2024-01-09"},{"货物":"水泥第7批","link":"http://keyed.internal/load/7","出发地":"北京","目的地":"成都","运费":"1259元","日期":"2024-01-08"},{"货物":"玉米第6批","link":"http://keyed.internal/load/6","出发地":"郑州","目的地":"广州","运费":"1222元","日期":"2024-01-07"},{"货物":"钢材第5批","link":"http://keyed.internal/load/5","出发地":"西安","目的地":"上海","运费":"1185元","日期":"2024-01-06"},{"货物":"苹果第4批","link":"http://keyed.internal/load/4","出发地":"武汉","目的地":"北京","运费":"1148元","日期":"2024-01-05"},{"货物":"家具第3批","link":"http://keyed.internal/load/3","出发地":"成都","目的地":"郑州","运费":"1111元","日期":"2024-01-04"},{"货物":"水泥第2批","link":"http://keyed.internal/load/2","出发地":"广州","目的地":"西安","运费":"1074元","日期":"2024-01-03"},{"货物":"玉米第1批","link":"http://keyed.internal/load/1","出发地":"上海","目的地":"武汉","运费":"1037元","日期":"2024-01-02"}],"changes":[]}');
INSERT INTO "_runs" VALUES(11,8,'{"new":0,"changed":0,"unchanged":4,"repeats":0,"gone":0,"collection":"keyed","kind":"crawl","id":11,"status":"stopped","started":1799071078.1250446,"ended":1799071078.1949267,"since":1799071078.1250446,"is_told":true,"pages":1,"requests":1,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[],"changes":[]}');
INSERT INTO "_runs" VALUES(12,9,'{"new":8,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"long","kind":"crawl","id":12,"status":"stopped","started":1799071078.2037985,"ended":1799071078.2442524,"since":1799071078.2037985,"is_told":true,"pages":2,"requests":2,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[{"货物":"水泥第12批","出发地":"西安","目的地":"上海","运费":"1444元","日期":"2024-01-13"},{"货物":"玉米第11批","出发地":"武汉","目的地":"北京","运费":"1407元","日期":"2024-01-12"},{"货物":"钢材第10批","出发地":"成都","目的地":"郑州","运费":"1370元","日期":"2024-01-11"},{"货物":"苹果第9批","出发地":"广州","目的地":"西安","运费":"1333元","日期":"2024-01-10"},{"货物":"家具第8批","出发地":"上海","目的地":"武汉","运费":"1296元","日期":"2024-01-09"},{"货物":"水泥第7批","出发地":"北京","目的地":"成都","运费":"1259元","日期":"2024-01-08"},{"货物":"玉米第6批","出发地":"郑州","目的地":"广州","运费":"1222元","日期":"2024-01-07"},{"货物":"钢材第5批","出发地":"西安","目的地":"上海","运费":"1185元","日期":"2024-01-06"}],"changes":[]}');
INSERT INTO "_runs" VALUES(13,10,'{"new":4,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"queued","kind":"crawl","id":13,"status":"stopped","started":1799071078.2552469,"ended":1799071078.2827814,"since":1799071078.2552469,"is_told":true,"pages":1,"requests":1,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[{"货物":"水泥第12批","link":"http://queued.internal/load/12","出发地":"西安","目的地":"上海","运费":"1444元","日期":"2024-01-13"},{"货物":"玉米第11批","link":"http://queued.internal/load/11","出发地":"武汉","目的地":"北京","运费":"1407元","日期":"2024-01-12"},{"货物":"钢材第10批","link":"http://queued.internal/load/10","出发地":"成都","目的地":"郑州","运费":"1370元","日期":"2024-01-11"},{"货物":"苹果第9批","link":"http://queued.internal/load/9","出发地":"广州","目的地":"西安","运费":"1333元","日期":"2024-01-10"}],"changes":[]}');
INSERT INTO "_runs" VALUES(14,11,'{"new":4,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"failing","kind":"crawl","id":14,"status":"failed","started":1799071078.297113,"ended":1799071078.3351297,"since":1799071078.297113,"is_told":true,"pages":1,"requests":2,"retries":{},"skipped":{},"failures":{"HTTP 403":1},"failed_pages":[{"url":"http://failing.internal/list?page=2","reason":"HTTP 403","message":"The site answered 403 Forbidden. If you can open it in a browser, pass your login with --cookies or --header."}],"notes":[],"was_repaired":false,"sources":[{"address":"http://failing.internal/list?page=1","held":4,"stated":null,"failed_page":2}],"relevant":null,"curve":[],"newest":[{"货物":"水泥第12批","link":"http://failing.internal/load/12","出发地":"西安","目的地":"上海","运费":"1444元","日期":"2024-01-13"},{"货物":"玉米第11批","link":"http://failing.internal/load/11","出发地":"武汉","目的地":"北京","运费":"1407元","日期":"2024-01-12"},{"货物":"钢材第10批","link":"http://failing.internal/load/10","出发地":"成都","目的地":"郑州","运费":"1370元","日期":"2024-01-11"},{"货物":"苹果第9批","link":"http://failing.internal/load/9","出发地":"广州","目的地":"西安","运费":"1333元","日期":"2024-01-10"}],"changes":[]}');
INSERT INTO "_runs" VALUES(15,12,'{"new":8,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"tenders","kind":"crawl","id":15,"status":"stopped","started":1799071078.3451424,"ended":1799071078.4205813,"since":1799071078.3451424,"is_told":true,"pages":9,"requests":9,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[{"货物":"水泥第12批","link":"http://tenders.internal/load/12","出发地":"西安","目的地":"上海","运费":"1444元","日期":"2024-01-13","title":"水泥第12批","联系人":"赵经理","车型":"16米高栏","重量":"19吨"},{"货物":"玉米第11批","link":"http://tenders.internal/load/11","出发地":"武汉","目的地":"北京","运费":"1407元","日期":"2024-01-12","title":"玉米第11批","联系人":"李经理","车型":"15米高栏","重量":"18吨"},{"货物":"钢材第10批","link":"http://tenders.internal/load/10","出发地":"成都","目的地":"郑州","运费":"1370元","日期":"2024-01-11","title":"钢材第10批","联系人":"孙经理","车型":"14米高栏","重量":"17吨"},{"货物":"苹果第9批","link":"http://tenders.internal/load/9","出发地":"广州","目的地":"西安","运费":"1333元","日期":"2024-01-10","title":"苹果第9批","联系人":"钱经理","车型":"13米高栏","重量":"16吨"},{"货物":"家具第8批","link":"http://tenders.internal/load/8","出发地":"上海","目的地":"武汉","运费":"1296元","日期":"2024-01-09","title":"家具第8批","联系人":"赵经理","车型":"12米高栏","重量":"15吨"},{"货物":"水泥第7批","link":"http://tenders.internal/load/7","出发地":"北京","目的地":"成都","运费":"1259元","日期":"2024-01-08","title":"水泥第7批","联系人":"李经理","车型":"11米高栏","重量":"14吨"},{"货物":"玉米第6批","link":"http://tenders.internal/load/6","出发地":"郑州","目的地":"广州","运费":"1222元","日期":"2024-01-07","title":"玉米第6批","联系人":"孙经理","车型":"10米高栏","重量":"13吨"},{"货物":"钢材第5批","link":"http://tenders.internal/load/5","出发地":"西安","目的地":"上海","运费":"1185元","日期":"2024-01-06","title":"","联系人":"","车型":"","重量":""}],"changes":[]}');
INSERT INTO "_runs" VALUES(16,13,'{"new":8,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"depot","kind":"crawl","id":16,"status":"stopped","started":1799071078.4336784,"ended":1799071078.5001523,"since":1799071078.4336784,"is_told":true,"pages":8,"requests":9,"retries":{},"skipped":{"no sitemap":1},"failures":{},"failed_pages":[],"notes":["Gathered into depot_list: 4 new."],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[{"url":"http://depot.internal/","title":"The whole trade","keywords":"","text":"The whole trade\nThe quay has handled cargo since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see rope trade and then timber trade and then salt trade and the"},{"url":"http://depot.internal/rope","title":"The rope trade","keywords":"","text":"The rope trade\nThe quay has handled rope since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."},{"url":"http://depot.internal/timber","title":"The timber trade","keywords":"","text":"The timber trade\nThe quay has handled timber since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."},{"url":"http://depot.internal/salt","title":"The salt trade","keywords":"","text":"The salt trade\nThe quay has handled salt since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."},{"url":"http://depot.internal/wool","title":"The wool trade","keywords":"","text":"The wool trade\nThe quay has handled wool since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."},{"url":"http://depot.internal/slate","title":"The slate trade","keywords":"","text":"The slate trade\nThe quay has handled slate since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."},{"url":"http://depot.internal/barley","title":"The barley trade","keywords":"","text":"The barley trade\nThe quay has handled barley since the first warehouse was built.Hidden from readers. Barges call on weekdays.\nFrom here, see 货源."},{"url":"http://depot.internal/list?page=1","title":"货源","keywords":"","text":"货物 出发地 目的地 运费 日期\n水泥第12批 西安 上海 1444元 2024-01-13\n玉米第11批 武汉 北京 1407元 2024-01-12\n钢材第10批 成都 郑州 1370元 2024-01-11\n苹果第9批 广州 西安 1333元 2024-01-10"}],"changes":[]}');
INSERT INTO "_runs" VALUES(17,15,'{"new":4,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"birds","kind":"crawl","id":17,"status":"stopped","started":1799071078.933551,"ended":1799071079.0003173,"since":1799071078.933551,"is_told":true,"pages":4,"requests":4,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":4,"curve":[[4,4]],"newest":[{"url":"http://birds.internal/","title":"Note 1 on wren","keywords":"","text":"Note 1 on wren\nThis bird, the wren, builds a nest of feathers. Birds moult each feather in spring.\nFrom here, see minutes and then bird nest.","score":"0.96","terms":"bird, nest, feather"},{"url":"http://birds.internal/p2","title":"Note 2 on mayor","keywords":"","text":"Note 2 on mayor\nThe council met to talk about mayor, and to settle next year''s budget.\nFrom here, see minutes and then bird nest.","score":"0.93","terms":"bird, nest"},{"url":"http://birds.internal/p4","title":"Note 4 on taxes","keywords":"","text":"Note 4 on taxes\nThe council met to talk about taxes, and to settle next year''s budget.\nFrom here, see minutes and then bird nest.","score":"0.97","terms":"bird, nest"},{"url":"http://birds.internal/p3","title":"Note 3 on finch","keywords":"","text":"Note 3 on finch\nThis bird, the finch, builds a nest of feathers. Birds moult each feather in spring.\nFrom here, see minutes and then bird nest.","score":"0.99","terms":"bird, nest, feather"}],"changes":[]}');
INSERT INTO "_runs" VALUES(18,16,'{"new":4,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"owls","kind":"crawl","id":18,"status":"stopped","started":1799071079.1694922,"ended":1799071079.232152,"since":1799071079.1694922,"is_told":true,"pages":5,"requests":5,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":4,"curve":[[5,4]],"newest":[{"url":"http://owls.internal/","title":"Note 1 on wren","keywords":"","text":"Note 1 on wren\nThis bird, the wren, builds a nest of feathers. Birds moult each feather in spring.\nFrom here, see minutes and then bird nest.","score":"0.93","terms":"bird, note, feathers, nest, builds, moult, spring, see"},{"url":"http://owls.internal/p3","title":"Note 3 on finch","keywords":"","text":"Note 3 on finch\nThis bird, the finch, builds a nest of feathers. Birds moult each feather in spring.\nFrom here, see minutes and then bird nest.","score":"0.98","terms":"bird, note, feathers, nest, builds, moult, spring, see"},{"url":"http://owls.internal/p2","title":"Note 2 on mayor","keywords":"","text":"Note 2 on mayor\nThe council met to talk about mayor, and to settle next year''s budget.\nFrom here, see minutes and then bird nest.","score":"0.92","terms":"bird, note, nest, see"},{"url":"http://owls.internal/p7","title":"Note 7 on heron","keywords":"","text":"Note 7 on heron\nThis bird, the heron, builds a nest of feathers. Birds moult each feather in spring.\nFrom here, see .","score":"0.98","terms":"bird, note, feathers, builds, nest, moult, spring, see"}],"changes":[]}');
INSERT INTO "_runs" VALUES(19,27,'{"new":1,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"us_patents","kind":"patent fetch","id":19,"status":"interrupted","started":1799071081.4389074,"ended":1799071081.4659019,"since":1799071081.4389074,"is_told":true,"pages":3,"requests":5,"retries":{},"skipped":{"not found":1},"failures":{},"failed_pages":[],"notes":[],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[{"number":"US11000000","title":"Hop dryer—heated","kind":"B2","date":"2022-01-11","assignees":"North Dryers","inventors":"A One","classifications":"F25B 30/02","abstract":"A dryer.","claims":"1. A dryer with:\na brass escapement.\n2. The dryer of claim 1."}],"changes":[]}');
INSERT INTO "_runs" VALUES(20,10,'{"new":4,"changed":0,"unchanged":0,"repeats":0,"gone":0,"collection":"queued","kind":"crawl","id":20,"status":"running","started":1799071085.7888439,"ended":null,"since":1799071085.7888439,"is_told":true,"pages":1,"requests":2,"retries":{},"skipped":{},"failures":{},"failed_pages":[],"notes":["http://queued.internal/list?page=1 was resumed where the last run stopped."],"was_repaired":false,"sources":[],"relevant":null,"curve":[],"newest":[],"changes":[]}');
CREATE TABLE _saved_searches (
    user TEXT NOT NULL,
    query TEXT NOT NULL,
    collection INTEGER REFERENCES _collections ON DELETE CASCADE  -- NULL for all of them
);
INSERT INTO "_saved_searches" VALUES('bob','钢材',9);
CREATE TABLE _schedules (
    collection INTEGER PRIMARY KEY REFERENCES _collections ON DELETE CASCADE,
    every TEXT NOT NULL,
    quick INTEGER NOT NULL,
    due REAL NOT NULL
);
INSERT INTO "_schedules" VALUES(1,'1h30m',1,1.79907648476197886467e+09);
CREATE TABLE _signals (
    id INTEGER PRIMARY KEY,
    user TEXT NOT NULL,
    kind TEXT NOT NULL,                       -- liked, disliked, opened, searched or given
    subject TEXT NOT NULL,                    -- a record's id, a query, or the words given
    words TEXT NOT NULL,                      -- JSON: weight by word
    at REAL NOT NULL,
    UNIQUE (user, kind, subject)
);
INSERT INTO "_signals" VALUES(1,'ann','liked','1','{"水泥":0.6534,"西安":0.5349,"上海":0.5349,"第":0.0171,"批":0.0171,"元":0.0171}',1.79907108016855835915e+09);
INSERT INTO "_signals" VALUES(2,'ann','disliked','2','{"玉米":0.6534,"武汉":0.5349,"北京":0.5349,"第":0.0171,"批":0.0171,"元":0.0171}',1.79907108016908955574e+09);
INSERT INTO "_signals" VALUES(3,'ann','opened','3','{"钢材":0.6117,"郑州":0.6117,"成都":0.5008,"第":0.016,"批":0.016,"元":0.016}',1.79907108016944980621e+09);
INSERT INTO "_signals" VALUES(4,'ann','searched','家具','{"家具":1.0}',1.79907108134503149986e+09);
INSERT INTO "_signals" VALUES(5,'ann','given','水泥','{"水泥":1.0,"cement":1.0,"散装水泥":1.0,"袋装水泥":1.0}',1.79907108135378336906e+09);
CREATE TABLE _signatures (
    record INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    block INTEGER NOT NULL,
    exact INTEGER NOT NULL,                   -- 0 for a record that states nothing
    shape INTEGER NOT NULL,
    size INTEGER NOT NULL
);
INSERT INTO "_signatures" VALUES(1,1,-7640599922693798598,-6148713457152982144,1299877374,6);
INSERT INTO "_signatures" VALUES(2,1,5274082777737167173,1417748936486952344,1299877374,6);
INSERT INTO "_signatures" VALUES(3,1,-6084127114256288881,2733145085823323275,1299877374,6);
INSERT INTO "_signatures" VALUES(4,1,9108725412979735818,-2812399780326040242,1299877374,6);
INSERT INTO "_signatures" VALUES(5,1,7978099194943033901,-342925185070012197,1299877374,6);
INSERT INTO "_signatures" VALUES(6,1,3572059447636309047,1923481777974617892,1299877374,6);
INSERT INTO "_signatures" VALUES(7,1,-2004071844521069246,-6640540406911021506,1299877374,6);
INSERT INTO "_signatures" VALUES(8,1,8913464565957980255,-5034526442161864374,1299877374,6);
INSERT INTO "_signatures" VALUES(9,1,3239227785716162907,-3949027324676711789,1299877374,6);
INSERT INTO "_signatures" VALUES(10,1,6769519377009394578,2426822321494386434,1299877374,6);
INSERT INTO "_signatures" VALUES(11,1,3492999664132810969,2532508674488240441,1299877374,6);
INSERT INTO "_signatures" VALUES(12,1,7493498292262330730,-1096255081481348276,1299877374,6);
INSERT INTO "_signatures" VALUES(13,1,7940318299149073706,-942768281202130039,1299877374,6);
INSERT INTO "_signatures" VALUES(14,2,-7640599922693798598,-5328754930292247029,115345836,6);
INSERT INTO "_signatures" VALUES(15,2,5274082777737167173,-4058037784104275708,115345836,6);
INSERT INTO "_signatures" VALUES(16,2,-6084127114256288881,1132249192046841905,115345836,6);
INSERT INTO "_signatures" VALUES(17,2,9108725412979735818,-1045724350716640297,115345836,6);
INSERT INTO "_signatures" VALUES(18,2,7978099194943033901,-5348162850529377241,115345836,6);
INSERT INTO "_signatures" VALUES(19,2,3572059447636309047,-3002931122508962021,115345836,6);
INSERT INTO "_signatures" VALUES(20,2,-2004071844521069246,8601943487301675041,115345836,6);
INSERT INTO "_signatures" VALUES(21,2,8913464565957980255,-5584786138090583554,115345836,6);
INSERT INTO "_signatures" VALUES(22,2,3239227785716162907,-2188675072169248027,115345836,6);
INSERT INTO "_signatures" VALUES(23,2,6769519377009394578,-8392811386414241000,115345836,6);
INSERT INTO "_signatures" VALUES(24,2,3492999664132810969,4097517861046541850,115345836,6);
INSERT INTO "_signatures" VALUES(25,2,7493498292262330730,3964041560246385252,115345836,6);
INSERT INTO "_signatures" VALUES(26,2,-7640599922693798598,-5328754930292247029,115345836,6);
INSERT INTO "_signatures" VALUES(27,2,5274082777737167173,-4058037784104275708,115345836,6);
INSERT INTO "_signatures" VALUES(28,2,-6084127114256288881,1132249192046841905,115345836,6);
INSERT INTO "_signatures" VALUES(29,2,9108725412979735818,-1045724350716640297,115345836,6);
INSERT INTO "_signatures" VALUES(30,2,7978099194943033901,-5348162850529377241,115345836,6);
INSERT INTO "_signatures" VALUES(31,2,3572059447636309047,-3002931122508962021,115345836,6);
INSERT INTO "_signatures" VALUES(32,2,-2004071844521069246,8601943487301675041,115345836,6);
INSERT INTO "_signatures" VALUES(33,2,8913464565957980255,-5584786138090583554,115345836,6);
INSERT INTO "_signatures" VALUES(34,2,3239227785716162907,-2188675072169248027,115345836,6);
INSERT INTO "_signatures" VALUES(35,2,6769519377009394578,-8392811386414241000,115345836,6);
INSERT INTO "_signatures" VALUES(36,2,3492999664132810969,4097517861046541850,115345836,6);
INSERT INTO "_signatures" VALUES(37,2,7493498292262330730,3964041560246385252,115345836,6);
INSERT INTO "_signatures" VALUES(38,3,-5855053103185101902,4774872635461016736,-1725471664,7);
INSERT INTO "_signatures" VALUES(39,3,8566638859575678938,-6644797820409564992,-1725471664,7);
INSERT INTO "_signatures" VALUES(40,3,-5458563455787436650,-8006409457390849543,-1725471664,7);
INSERT INTO "_signatures" VALUES(41,3,7114448795959641232,-6032565135899878248,-1725471664,7);
INSERT INTO "_signatures" VALUES(42,3,5698805388391173556,8685041415375334330,-1725471664,7);
INSERT INTO "_signatures" VALUES(43,3,158194697951396239,-9134446593808593901,-1725471664,7);
INSERT INTO "_signatures" VALUES(44,3,-3052776364428614406,-283358932148485068,-1725471664,7);
INSERT INTO "_signatures" VALUES(45,3,5936690221882894838,-6654953337203509242,-1725471664,7);
INSERT INTO "_signatures" VALUES(46,3,-8432678016298252664,-6328672897492348283,-1725471664,7);
INSERT INTO "_signatures" VALUES(47,3,-4864321396905980883,-1771133042013278389,-1725471664,7);
INSERT INTO "_signatures" VALUES(48,3,8751953492138715538,-9117971173473092311,-1725471664,7);
INSERT INTO "_signatures" VALUES(49,3,6997159584560338519,7491008398811655195,-1725471664,7);
INSERT INTO "_signatures" VALUES(50,4,-5416982581656557441,-3060576172874159667,866379793,7);
INSERT INTO "_signatures" VALUES(51,4,2089925333530387628,8193182950648721909,866379793,7);
INSERT INTO "_signatures" VALUES(52,4,7000963740668577701,5485048796522150821,866379793,7);
INSERT INTO "_signatures" VALUES(53,4,1117893707660082908,-3366112672735266787,866379793,7);
INSERT INTO "_signatures" VALUES(54,4,-2633904351629458553,-5995289735107269072,866379793,7);
INSERT INTO "_signatures" VALUES(55,4,2436529040295047602,852918510776223160,866379793,7);
INSERT INTO "_signatures" VALUES(56,4,-7504288487266834746,3412791679640021856,866379793,7);
INSERT INTO "_signatures" VALUES(57,4,-5416982581656557441,-7446167788034612433,866379793,7);
INSERT INTO "_signatures" VALUES(58,4,2089925333530387628,9077105968878602353,866379793,7);
INSERT INTO "_signatures" VALUES(59,4,7000963740668577701,-4023197906291152640,866379793,7);
INSERT INTO "_signatures" VALUES(60,4,1117893707660082908,-4086173515339431103,866379793,7);
INSERT INTO "_signatures" VALUES(61,4,-2633904351629458553,8217852983005745734,866379793,7);
INSERT INTO "_signatures" VALUES(62,5,-5855053103185101902,-6744309733117015160,-58165238,2);
INSERT INTO "_signatures" VALUES(63,5,8566638859575678938,-440903505144511127,-58165238,2);
INSERT INTO "_signatures" VALUES(64,5,-5458563455787436650,-7225493120036647806,-58165238,2);
INSERT INTO "_signatures" VALUES(65,5,7114448795959641232,-2132320942880244041,-58165238,2);
INSERT INTO "_signatures" VALUES(66,5,5698805388391173556,7522676926986100220,-58165238,2);
INSERT INTO "_signatures" VALUES(67,5,158194697951396239,8188695097712677051,-58165238,2);
INSERT INTO "_signatures" VALUES(68,5,-3052776364428614406,6056247981284103286,-58165238,2);
INSERT INTO "_signatures" VALUES(69,5,5936690221882894838,-1743094197228673206,-58165238,2);
INSERT INTO "_signatures" VALUES(70,5,-8432678016298252664,4368620655535464645,-58165238,2);
INSERT INTO "_signatures" VALUES(71,5,-4864321396905980883,-4492849721910638803,-58165238,2);
INSERT INTO "_signatures" VALUES(72,5,8751953492138715538,5300489325177215214,-58165238,2);
INSERT INTO "_signatures" VALUES(73,5,6997159584560338519,1157869827709757779,-58165238,2);
INSERT INTO "_signatures" VALUES(74,6,1088915065999968189,-3829587883388079454,465076065,4);
INSERT INTO "_signatures" VALUES(75,6,-4570540369089634272,-4570540369089634272,-1629075085,4);
INSERT INTO "_signatures" VALUES(76,6,6961846361225640235,6961846361225640235,-1629075085,4);
INSERT INTO "_signatures" VALUES(77,6,-6682059262373973014,-6682059262373973014,-1629075085,4);
INSERT INTO "_signatures" VALUES(78,6,5787975517528052379,5787975517528052379,-1629075085,4);
INSERT INTO "_signatures" VALUES(79,6,2872202974909691889,2872202974909691889,-1629075085,4);
INSERT INTO "_signatures" VALUES(80,6,-5855065530041009784,-5855065530041009784,-1629075085,4);
INSERT INTO "_signatures" VALUES(81,6,-3223621340807359249,5058182287293179016,1819016716,4);
INSERT INTO "_signatures" VALUES(82,7,-7640599922693798598,-3762164795588799953,-182733518,5);
INSERT INTO "_signatures" VALUES(83,7,5274082777737167173,-6206404208907709206,-182733518,5);
INSERT INTO "_signatures" VALUES(84,7,-6084127114256288881,-7814546912588638332,-182733518,5);
INSERT INTO "_signatures" VALUES(85,7,9108725412979735818,7783587224882368511,-182733518,5);
INSERT INTO "_signatures" VALUES(86,6,6054470664427400512,-8934617319349214385,1819016716,4);
INSERT INTO "_signatures" VALUES(87,7,7978099194943033901,2203502321867145494,-182733518,5);
INSERT INTO "_signatures" VALUES(88,7,3572059447636309047,-4935874577671388218,-182733518,5);
INSERT INTO "_signatures" VALUES(89,7,-2004071844521069246,-2937521041730354154,-182733518,5);
INSERT INTO "_signatures" VALUES(90,7,8913464565957980255,6825959486657522963,-182733518,5);
INSERT INTO "_signatures" VALUES(91,6,5838367199047854146,4451249343348106643,1819016716,4);
INSERT INTO "_signatures" VALUES(92,7,3239227785716162907,8541899868056094024,-182733518,5);
INSERT INTO "_signatures" VALUES(93,7,6769519377009394578,2798357709038155821,-182733518,5);
INSERT INTO "_signatures" VALUES(94,7,3492999664132810969,-921745730164452031,-182733518,5);
INSERT INTO "_signatures" VALUES(95,7,7493498292262330730,4588913399463160997,-182733518,5);
INSERT INTO "_signatures" VALUES(96,8,-7640599922693798598,-5894237677968654960,1072350036,6);
INSERT INTO "_signatures" VALUES(97,8,5274082777737167173,8221473179129563822,1072350036,6);
INSERT INTO "_signatures" VALUES(98,8,-6084127114256288881,3445917647316384026,1072350036,6);
INSERT INTO "_signatures" VALUES(99,8,9108725412979735818,5330880436115018875,1072350036,6);
INSERT INTO "_signatures" VALUES(100,8,7978099194943033901,7653892208843875682,1072350036,6);
INSERT INTO "_signatures" VALUES(101,8,3572059447636309047,-797940404092737442,1072350036,6);
INSERT INTO "_signatures" VALUES(102,8,-2004071844521069246,1082303903330695166,1072350036,6);
INSERT INTO "_signatures" VALUES(103,8,8913464565957980255,-3589578774202887211,1072350036,6);
INSERT INTO "_signatures" VALUES(104,8,3239227785716162907,3104180061569821166,1072350036,6);
INSERT INTO "_signatures" VALUES(105,8,6769519377009394578,4901162327795791762,1072350036,6);
INSERT INTO "_signatures" VALUES(106,8,3492999664132810969,9145318577950156049,1072350036,6);
INSERT INTO "_signatures" VALUES(107,8,7493498292262330730,-5701410742559492572,1072350036,6);
INSERT INTO "_signatures" VALUES(108,9,-7640599922693798598,-2347010759928499834,-871164658,5);
INSERT INTO "_signatures" VALUES(109,9,5274082777737167173,7734358702642265682,-871164658,5);
INSERT INTO "_signatures" VALUES(110,9,-6084127114256288881,1727274031187044229,-871164658,5);
INSERT INTO "_signatures" VALUES(111,9,9108725412979735818,-3964662985487085421,-871164658,5);
INSERT INTO "_signatures" VALUES(112,9,7978099194943033901,-2647670894109448603,-871164658,5);
INSERT INTO "_signatures" VALUES(113,9,3572059447636309047,-448359977534815740,-871164658,5);
INSERT INTO "_signatures" VALUES(114,9,-2004071844521069246,-5033402004156571271,-871164658,5);
INSERT INTO "_signatures" VALUES(115,9,8913464565957980255,-4240617707154409748,-871164658,5);
INSERT INTO "_signatures" VALUES(116,10,-7640599922693798598,8990997826737801733,-1999558948,6);
INSERT INTO "_signatures" VALUES(117,10,5274082777737167173,-3708667867472993076,-1999558948,6);
INSERT INTO "_signatures" VALUES(118,10,-6084127114256288881,-982371436117123558,-1999558948,6);
INSERT INTO "_signatures" VALUES(119,10,9108725412979735818,-3020920265239781092,-1999558948,6);
INSERT INTO "_signatures" VALUES(120,11,-7640599922693798598,1081037522885055255,119833998,6);
INSERT INTO "_signatures" VALUES(121,11,5274082777737167173,1777371287726152478,119833998,6);
INSERT INTO "_signatures" VALUES(122,11,-6084127114256288881,-6917161616432677755,119833998,6);
INSERT INTO "_signatures" VALUES(123,11,9108725412979735818,3007194959252930665,119833998,6);
INSERT INTO "_signatures" VALUES(124,12,-7640599922693798598,8690686315359322170,-713304732,10);
INSERT INTO "_signatures" VALUES(125,12,5274082777737167173,1812249423132423865,-713304732,10);
INSERT INTO "_signatures" VALUES(126,12,-6084127114256288881,5266504172259201635,-713304732,10);
INSERT INTO "_signatures" VALUES(127,12,9108725412979735818,7994479826239668166,-713304732,10);
INSERT INTO "_signatures" VALUES(128,12,7978099194943033901,-1923141139395074407,-713304732,10);
INSERT INTO "_signatures" VALUES(129,12,3572059447636309047,7486967411989933675,-713304732,10);
INSERT INTO "_signatures" VALUES(130,12,-2004071844521069246,-7528753140939494636,-713304732,10);
INSERT INTO "_signatures" VALUES(131,12,8913464565957980255,7382742222798655871,-1145371225,6);
INSERT INTO "_signatures" VALUES(132,13,1088915065999968189,-7411044192665554597,-1159831125,4);
INSERT INTO "_signatures" VALUES(133,13,-4671816808960090648,-4671816808960090648,793767712,4);
INSERT INTO "_signatures" VALUES(134,13,-6400018520136646829,-6400018520136646829,793767712,4);
INSERT INTO "_signatures" VALUES(135,13,-8590345922148611185,-8590345922148611185,793767712,4);
INSERT INTO "_signatures" VALUES(136,13,4141927316929661464,4141927316929661464,793767712,4);
INSERT INTO "_signatures" VALUES(137,13,2824785932808501120,2824785932808501120,793767712,4);
INSERT INTO "_signatures" VALUES(138,13,-7371136521720772062,-7371136521720772062,793767712,4);
INSERT INTO "_signatures" VALUES(139,13,-3223621340807359249,-5213268558379880223,-686499349,4);
INSERT INTO "_signatures" VALUES(140,14,-7640599922693798598,-9009914669255264088,-634943504,5);
INSERT INTO "_signatures" VALUES(141,14,5274082777737167173,-8772738713795242797,-634943504,5);
INSERT INTO "_signatures" VALUES(142,14,-6084127114256288881,-4252794612723744612,-634943504,5);
INSERT INTO "_signatures" VALUES(143,14,9108725412979735818,6283370921072951379,-634943504,5);
INSERT INTO "_signatures" VALUES(144,15,2120986690215963498,2120986690215963498,2050164546,6);
INSERT INTO "_signatures" VALUES(145,15,-585342211823735054,-585342211823735054,2050164546,6);
INSERT INTO "_signatures" VALUES(146,15,8457192981110053514,8457192981110053514,2050164546,6);
INSERT INTO "_signatures" VALUES(147,15,6443580385319409071,6443580385319409071,2050164546,6);
INSERT INTO "_signatures" VALUES(148,16,2932072864618221333,2932072864618221333,-188534222,6);
INSERT INTO "_signatures" VALUES(149,16,-6983159527765050983,-6983159527765050983,-188534222,6);
INSERT INTO "_signatures" VALUES(150,16,8021941283591809860,8021941283591809860,-188534222,6);
INSERT INTO "_signatures" VALUES(151,16,-6338934142170018013,-6338934142170018013,-188534222,6);
INSERT INTO "_signatures" VALUES(152,17,2819118191408373731,5141704753934868296,-1760951812,3);
INSERT INTO "_signatures" VALUES(153,17,-4960120402761864234,1841179093710345000,-1760951812,3);
INSERT INTO "_signatures" VALUES(154,17,-8584054760446366271,-4733372081676734356,-1760951812,3);
INSERT INTO "_signatures" VALUES(155,17,-7398756360036150348,-3978947238797679305,-1760951812,3);
INSERT INTO "_signatures" VALUES(156,17,-1230944671126994155,-1230944671126994155,-1038811547,2);
INSERT INTO "_signatures" VALUES(157,18,5782871267461310706,5782871267461310706,74372149,3);
INSERT INTO "_signatures" VALUES(158,18,3421696427835419929,3421696427835419929,74372149,3);
INSERT INTO "_signatures" VALUES(159,18,4312704976031818096,4312704976031818096,1158403539,3);
INSERT INTO "_signatures" VALUES(160,19,-6618693122137515922,5851689726355880974,1969325336,5);
INSERT INTO "_signatures" VALUES(161,19,3583939011388238500,-7967679941835046167,1969325336,5);
INSERT INTO "_signatures" VALUES(162,19,4098814532132293662,-8156855393553415689,1969325336,5);
INSERT INTO "_signatures" VALUES(163,20,7061964312689088981,-3949419524154114600,-668658728,5);
INSERT INTO "_signatures" VALUES(164,20,6050235387815551610,760978496516743617,647031534,5);
INSERT INTO "_signatures" VALUES(165,20,-2298625177232122212,-2298625177232122212,-290305242,4);
INSERT INTO "_signatures" VALUES(166,21,8921177854839646296,8921177854839646296,1195299967,3);
INSERT INTO "_signatures" VALUES(167,21,-2181262611906040401,-2181262611906040401,1195299967,3);
INSERT INTO "_signatures" VALUES(168,22,1945495284105850838,-6834957539806574272,1879020190,7);
INSERT INTO "_signatures" VALUES(169,22,8345402254667096956,-3380942744590312766,1879020190,7);
INSERT INTO "_signatures" VALUES(170,22,-407707493200131920,-9218469277545332193,1879020190,7);
INSERT INTO "_signatures" VALUES(171,23,1945495284105850838,8887356926962946966,528026722,7);
INSERT INTO "_signatures" VALUES(172,23,8345402254667096956,567662330594898744,528026722,7);
INSERT INTO "_signatures" VALUES(173,23,-407707493200131920,7318070242703649530,528026722,7);
INSERT INTO "_signatures" VALUES(174,24,3239227785716162907,-7132492365430741368,-1962246157,6);
INSERT INTO "_signatures" VALUES(175,24,6769519377009394578,5672097634258384743,-1962246157,6);
INSERT INTO "_signatures" VALUES(176,24,3492999664132810969,4701381324317131987,-1962246157,6);
INSERT INTO "_signatures" VALUES(177,24,7493498292262330730,-8819386186140821070,-1962246157,6);
INSERT INTO "_signatures" VALUES(178,25,4352670913310482564,4352670913310482564,-1986339369,2);
INSERT INTO "_signatures" VALUES(179,25,1573357978959533848,1573357978959533848,1267294060,1);
CREATE TABLE _source_rules (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    rule INTEGER NOT NULL
);
INSERT INTO "_source_rules" VALUES(1,1,1);
INSERT INTO "_source_rules" VALUES(2,1,2);
INSERT INTO "_source_rules" VALUES(3,2,3);
INSERT INTO "_source_rules" VALUES(4,3,4);
INSERT INTO "_source_rules" VALUES(5,4,5);
INSERT INTO "_source_rules" VALUES(6,5,6);
INSERT INTO "_source_rules" VALUES(7,6,7);
INSERT INTO "_source_rules" VALUES(8,8,8);
INSERT INTO "_source_rules" VALUES(9,9,9);
INSERT INTO "_source_rules" VALUES(10,11,10);
INSERT INTO "_source_rules" VALUES(11,12,11);
INSERT INTO "_source_rules" VALUES(12,13,12);
INSERT INTO "_source_rules" VALUES(13,14,13);
INSERT INTO "_source_rules" VALUES(14,16,14);
INSERT INTO "_source_rules" VALUES(15,26,15);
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
INSERT INTO "_sources" VALUES(1,1,'http://loads.internal/list?page=1','{"delay":0,"private":["loads.internal:80"]}','{"sites":["loads.internal"],"stated":null,"pages":3,"order":{"first":{"0":11.0,"1":11.0,"5":1705017600.0},"falls":true,"news_on_top":null},"detail_rule":null,"has_gate":false,"is_whole":true,"was_retried":false,"was_clean":true}','[1] less []',3,0,3);
INSERT INTO "_sources" VALUES(2,2,'http://loads.internal/list?page=1','{"delay":0,"private":["loads.internal:80"]}','{"sites":["loads.internal"],"stated":null,"pages":3,"order":{"first":{"0":11.0,"1":11.0,"5":1705017600.0},"falls":true,"news_on_top":null},"detail_rule":null,"has_gate":false,"is_whole":true,"was_retried":false,"was_clean":true}','[1] less []',1,0,1);
INSERT INTO "_sources" VALUES(3,2,'http://mirror.internal/list?page=1','{"delay":0,"private":["mirror.internal:80"]}','{"sites":["mirror.internal"],"stated":null,"pages":3,"order":{"first":{"0":11.0,"1":11.0,"5":1705017600.0},"falls":true,"news_on_top":null},"detail_rule":null,"has_gate":false,"is_whole":true,"was_retried":false,"was_clean":true}','[1] less []',1,0,1);
INSERT INTO "_sources" VALUES(4,3,'http://api.internal/v1/items?page=1','{"delay":0,"private":["api.internal:80"]}','{"sites":["api.internal"],"stated":null,"pages":3,"order":{"first":{"0":7011.0,"1":11.0},"falls":true,"news_on_top":null},"detail_rule":null,"has_gate":false,"is_whole":true,"was_retried":false,"was_clean":true}','[0] less []',1,0,1);
INSERT INTO "_sources" VALUES(5,4,'http://lively.internal/list?page=1','{"delay":0,"private":["lively.internal:80"]}','{"sites":["lively.internal"],"stated":null,"pages":3,"order":{"first":{"0":11.0,"1":0.0,"5":1798293477.0},"falls":true,"news_on_top":null},"detail_rule":null,"has_gate":false,"is_whole":true,"was_retried":false,"was_clean":true}','[1] less [5, 6]',1,0,1);
INSERT INTO "_sources" VALUES(6,5,'http://members.internal/list?page=1','{"delay":0,"private":["members.internal:80"]}','{"sites":["members.internal"],"stated":null,"pages":3,"order":{"first":{"0":11.0,"1":11.0,"5":1705017600.0},"falls":true,"news_on_top":null},"detail_rule":null,"has_gate":false,"is_whole":true,"was_retried":false,"was_clean":true}','[1] less []',1,0,1);
INSERT INTO "_sources" VALUES(7,6,'http://museum.internal/','{"delay":0,"site":true,"private":["museum.internal:80"]}','{"sites":["museum.internal"],"session_ids":[],"lists":{"8":8},"began":1799071077.9449294,"centre":null,"topic":""}','[0] less []',1,0,1);
INSERT INTO "_sources" VALUES(8,7,'http://museum.internal/list?page=1','','','[0, 1, 2, 3, 4] less []',1,0,1);
INSERT INTO "_sources" VALUES(9,8,'http://keyed.internal/list?api_key=invented-api-key-4711&page=1','{"max_pages":1,"delay":0,"private":["keyed.internal:80"]}','{"sites":["keyed.internal"],"stated":null,"pages":3,"order":{"first":{"0":11.0,"1":11.0,"5":1705017600.0},"falls":true,"news_on_top":null},"detail_rule":null,"has_gate":false,"is_whole":false,"was_retried":false,"was_clean":false}','[1] less []',2,1,1);
INSERT INTO "_sources" VALUES(11,9,'http://long.internal/list?page=1','{"max_pages":2,"delay":0,"private":["long.internal:80"]}','{"sites":["long.internal"],"stated":null,"pages":0,"order":{"first":{"0":11.0,"4":1705017600.0},"falls":false,"news_on_top":null},"detail_rule":null,"has_gate":false,"is_whole":false,"was_retried":false,"was_clean":false}','[0, 1, 2, 3, 4] less []',1,1,0);
INSERT INTO "_sources" VALUES(12,10,'http://queued.internal/list?page=1','{"max_pages":1,"delay":0,"private":["queued.internal:80"]}','{"sites":["queued.internal"],"stated":null,"pages":0,"order":{"first":{"0":11.0,"1":11.0,"5":1705017600.0},"falls":false,"news_on_top":null},"detail_rule":null,"has_gate":false,"is_whole":false,"was_retried":false,"was_clean":false}','[1] less []',1,1,0);
INSERT INTO "_sources" VALUES(13,11,'http://failing.internal/list?page=1','{"delay":0,"private":["failing.internal:80"]}','{"sites":["failing.internal"],"stated":null,"pages":0,"order":{"first":{"0":11.0,"1":11.0,"5":1705017600.0},"falls":false,"news_on_top":null},"detail_rule":null,"has_gate":false,"is_whole":false,"was_retried":false,"was_clean":false}','[1] less []',1,1,0);
INSERT INTO "_sources" VALUES(14,12,'http://tenders.internal/list?page=1','{"details":true,"max_pages":9,"delay":0,"private":["tenders.internal:80"]}','{"sites":["tenders.internal"],"stated":null,"pages":0,"order":{"first":{"0":11.0,"1":11.0,"5":1705017600.0},"falls":false,"news_on_top":null},"detail_rule":{"fields":{"title":"h1"},"labels":["联系人","车型","重量"],"ignored":[]},"has_gate":false,"is_whole":false,"was_retried":false,"was_clean":false}','[1] less []',1,1,0);
INSERT INTO "_sources" VALUES(15,13,'http://depot.internal/','{"max_pages":9,"delay":0,"site":true,"private":["depot.internal:80"]}','{"sites":["depot.internal"],"session_ids":[],"lists":{"16":14},"began":1799071078.4336784,"centre":null,"topic":""}','[0] less []',1,1,0);
INSERT INTO "_sources" VALUES(16,14,'http://depot.internal/list?page=1','','','[0, 1, 2, 3, 4] less []',1,1,0);
INSERT INTO "_sources" VALUES(17,15,'http://birds.internal/','{"max_pages":4,"delay":0,"keywords":["bird","nest","feather"],"seeds":["http://birds.internal/"],"private":["birds.internal:80"]}','{"sites":["birds.internal"],"session_ids":[],"lists":{},"began":1799071078.933551,"centre":{"keywords":[{"name":"bird","terms":["bird"],"weight":1.0},{"name":"nest","terms":["nest"],"weight":0.9036020036098449},{"name":"feather","terms":["feather"],"weight":0.8408964152537145}],"typical":0.0707},"topic":"1cf2d173bbc39974"}','[0] less [4, 5]',1,1,0);
INSERT INTO "_sources" VALUES(18,16,'http://owls.internal/','{"max_pages":5,"delay":0,"topic":"{files}/topic.toml","seeds":["http://owls.internal/"],"private":["owls.internal:80"]}','{"sites":["owls.internal"],"session_ids":[],"lists":{},"began":1799071079.1694922,"centre":{"keywords":[{"name":"bird","terms":["bird"],"weight":1.0},{"name":"taxes","terms":["tax"],"weight":-0.3333333333333333},{"name":"swift","terms":["swift"],"weight":1.0},{"name":"note","terms":["note"],"weight":0.6666666666666667},{"name":"feathers","terms":["feather"],"weight":0.6666666666666667},{"name":"builds","terms":["build"],"weight":0.33333333333333337},{"name":"nest","terms":["nest"],"weight":0.33333333333333337},{"name":"moult","terms":["moult"],"weight":0.33333333333333337},{"name":"spring","terms":["spring"],"weight":0.33333333333333337},{"name":"see","terms":["see"],"weight":0.33333333333333337}],"typical":0.10388246473922662},"topic":"9a3e567fc8d34fd2"}','[0] less [4, 5]',1,1,0);
INSERT INTO "_sources" VALUES(19,17,'{files}/ledger.csv','','','[] less []',1,0,0);
INSERT INTO "_sources" VALUES(20,18,'{files}/campaigns.csv','','','[] less []',1,0,0);
INSERT INTO "_sources" VALUES(21,19,'{files}/stock.csv','','','[0] less []',1,0,0);
INSERT INTO "_sources" VALUES(22,20,'{files}/events.jsonl','','','[] less []',1,0,0);
INSERT INTO "_sources" VALUES(23,21,'{files}/orders.jsonl','','','[0] less []',1,0,0);
INSERT INTO "_sources" VALUES(24,22,'{files}/rates.xlsx [Rates]','','','[] less []',1,0,0);
INSERT INTO "_sources" VALUES(25,23,'{files}/parts.xlsx [Rates]','','','[0] less []',1,0,0);
INSERT INTO "_sources" VALUES(26,24,'{files} (list 15)','','','[1] less []',1,0,0);
INSERT INTO "_sources" VALUES(27,25,'python','','','[0] less []',1,0,0);
INSERT INTO "_sources" VALUES(28,26,'Derwent exports','','','[0] less []',0,0,0);
INSERT INTO "_sources" VALUES(29,27,'US full text','','','[0] less []',0,0,0);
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
INSERT INTO "_tasks" VALUES(1,1,X'DA52BAC8E2EE58E0BD313A495BB1D73F',2,'http://loads.internal',0.0,'list',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(2,1,X'FC10FB908D828A406F2A4DA5586E40BC',2,'http://loads.internal',0.0,'list',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(3,1,X'838FF34AA6B1A6D1B3F9059594BD34DA',2,'http://loads.internal',0.0,'list',X'',2,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(4,2,X'DA52BAC8E2EE58E0BD313A495BB1D73F',2,'http://loads.internal',0.0,'list',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(5,2,X'FC10FB908D828A406F2A4DA5586E40BC',2,'http://loads.internal',0.0,'list',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(6,2,X'838FF34AA6B1A6D1B3F9059594BD34DA',2,'http://loads.internal',0.0,'list',X'',2,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(7,3,X'7CD712571DFCA5C25D352871EC6854BD',2,'http://mirror.internal',0.0,'list',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(8,3,X'BBA01F24644E8EBAC0F7BB11B10FBC5D',2,'http://mirror.internal',0.0,'list',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(9,3,X'2281D89A49C27ED3849C4F3689A05688',2,'http://mirror.internal',0.0,'list',X'',2,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(10,4,X'BC53B0083884E966CEF608202068C868',2,'http://api.internal',0.0,'list',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(11,4,X'0624EB7C3DB43A98569EF05BEC7E23B8',2,'http://api.internal',0.0,'list',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(12,4,X'FF9CB3BE0D0751568638575339266236',2,'http://api.internal',0.0,'list',X'',2,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(13,5,X'4E1B34C72242BDC7ACA883D2D6F0EC69',2,'http://lively.internal',0.0,'list',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(14,5,X'951B40E531E56001EF803A49FEEDE1D3',2,'http://lively.internal',0.0,'list',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(15,5,X'C110EFC4058085B1383A9BA9232C9E57',2,'http://lively.internal',0.0,'list',X'',2,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(16,6,X'C4E50F1B89071FFDB8E985446E4B30AC',2,'http://members.internal',0.0,'list',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(17,6,X'917AC82F033A57BFC44A8638894526A7',2,'http://members.internal',0.0,'list',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(18,6,X'D4E593723AC7CC7CA9A67BE36F9D49C5',2,'http://members.internal',0.0,'list',X'',2,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(19,7,X'500D0EC154A2FB4091B484FD94B03242',2,'http://museum.internal',0.0,'start',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(20,7,X'3E2755A6D48487180FFF87502CD4510B',2,'http://museum.internal',0.0,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(21,7,X'F396ADF3400C2560C57CEB58A3C1D2A2',2,'http://museum.internal',0.0,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(22,7,X'A61CB8E6F4F31D0F32800392128D7EDB',2,'http://museum.internal',0.0,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(23,7,X'8D38C3AFC6BF4822DBDFBF4887FC8727',2,'http://museum.internal',0.0,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(24,7,X'79F77C8DCB6EBBC6BC3F3F4AC754964B',2,'http://museum.internal',0.0,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(25,7,X'28EC92D4EA9CCE06847691D372422281',2,'http://museum.internal',0.0,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(26,7,X'62FDE8CEA1F2B5A178EA4A924E16254B',2,'http://museum.internal',0.0,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(27,7,X'0C8B8036DC732B2B226FE3EDF31374A5',2,'http://museum.internal',0.0,'guessed sitemap',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(28,7,X'8328A7D97C587241EC4BE842CA791009',2,'http://museum.internal',0.0,'variation',X'',2,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(29,7,X'75D1306D42FD8673AA3757C98867C2FF',2,'http://museum.internal',0.0,'variation',X'',3,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(30,9,X'4431EBD4348E96CC30E28CCFDDADB432',2,'http://keyed.internal',0.0,'list',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(31,9,X'1F99126D6DAA188491683073B687DE83',0,'http://keyed.internal',0.0,'list',X'81A375726CD93F687474703A2F2F6B657965642E696E7465726E616C2F6C6973743F6170695F6B65793D696E76656E7465642D6170692D6B65792D3437313126706167653D32',1,X'980100CF42C91C6706CF1919CF42C91C6706CF1919C204C290',NULL,NULL);
INSERT INTO "_tasks" VALUES(32,11,X'5D4E0B708CBC25B24588FD8BFFACF366',2,'http://long.internal',0.0,'list',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(33,11,X'1195E428374BA6DEAA2C606D47CCAF00',2,'http://long.internal',0.0,'list',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(34,11,X'9CFCF8250EBDCCFA7D688E3F40667E3D',0,'http://long.internal',0.0,'list',X'81A375726CD920687474703A2F2F6C6F6E672E696E7465726E616C2F6C6973743F706167653D33',2,X'980000D3E9C54E182974B182CF6322D2DD50422FE9C304C290',NULL,NULL);
INSERT INTO "_tasks" VALUES(35,12,X'E4963828D6FD47A7A38843149D2C4028',2,'http://queued.internal',0.0,'list',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(36,12,X'03B5769E91DEB3426805AAFEAEF5073D',2,'http://queued.internal',0.0,'list',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(37,13,X'BA1BF370541F480239E3AC828A96AF66',2,'http://failing.internal',0.0,'list',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(38,13,X'45B6C14380B20FF8A14C088EF970F8D3',3,'http://failing.internal',0.0,'list',X'81A375726CD923687474703A2F2F6661696C696E672E696E7465726E616C2F6C6973743F706167653D32',1,X'980000CF62B18630FCF7FC93CF62B18630FCF7FC93C304C290','HTTP 403','The site answered 403 Forbidden. If you can open it in a browser, pass your login with --cookies or --header.');
INSERT INTO "_tasks" VALUES(39,14,X'936C9E649872A636A81A216F4D458675',2,'http://tenders.internal',0.0,'list',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(40,14,X'B39577DC92344F81B70232E7474BE8E3313234',2,'http://tenders.internal',0.0,'detail',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(41,14,X'D554DAB8341B237FBCBCC07524C84BBA313235',2,'http://tenders.internal',0.0,'detail',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(42,14,X'2C295370F1A073705AFFE0DADEAF2F45313236',2,'http://tenders.internal',0.0,'detail',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(43,14,X'5BEACFA84B8F14E9A574F9DC5DABFCEB313237',2,'http://tenders.internal',0.0,'detail',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(44,14,X'80C149C99D5347E02B6ED5D291E2C7A5',2,'http://tenders.internal',0.0,'list',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(45,14,X'55403C702532B12162AC3110A9945C6A313238',2,'http://tenders.internal',0.0,'detail',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(46,14,X'DABE8439D413231CFCF128112BD13159313239',2,'http://tenders.internal',0.0,'detail',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(47,14,X'745215436FE261D34D87D9336A8C944D313330',2,'http://tenders.internal',0.0,'detail',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(48,14,X'02000A6D4408748AC4BDBD6CC7E9738B313331',0,'http://tenders.internal',0.0,'detail',X'81A375726CBE687474703A2F2F74656E646572732E696E7465726E616C2F6C6F61642F35',0,X'313331',NULL,NULL);
INSERT INTO "_tasks" VALUES(49,14,X'0355D7AD44D2835FBD272AB0C79391ED',0,'http://tenders.internal',0.0,'list',X'81A375726CD923687474703A2F2F74656E646572732E696E7465726E616C2F6C6973743F706167653D33',2,X'980000D3C2BD2002C6922836D3EA32CEDB9F58FCF6C304C290',NULL,NULL);
INSERT INTO "_tasks" VALUES(50,15,X'699726DE000DFD7FA88F71C8C56EB97F',2,'http://depot.internal',0.0,'start',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(51,15,X'8E03EFD213CA9CFC9955AC8EB44570B6',2,'http://depot.internal',0.0,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(52,15,X'8043FB1AEDD22C9F2E0C5B3B40A13455',2,'http://depot.internal',0.0,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(53,15,X'8F4E6B308390EE7F77B30912B29159D7',2,'http://depot.internal',0.0,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(54,15,X'B6776CFE7D6776B111F8855462DB8B3B',2,'http://depot.internal',0.0,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(55,15,X'35300CCEC0B4628E6B4EA5CB6E0C716E',2,'http://depot.internal',0.0,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(56,15,X'8BC6FF3C8640E25D88AC314CCC0B7F50',2,'http://depot.internal',0.0,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(57,15,X'1F311BE7EB476985CA1CBA9384C0A51C',2,'http://depot.internal',0.0,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(58,15,X'4A48D4E984F5E7A4470E3E2F37C68ECC',2,'http://depot.internal',0.0,'guessed sitemap',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(59,15,X'32D7138A559876792D865DE4B1DBF317',0,'http://depot.internal',0.0,'variation',X'81A375726CD921687474703A2F2F6465706F742E696E7465726E616C2F6C6973743F706167653D32',2,X'3136',NULL,NULL);
INSERT INTO "_tasks" VALUES(60,17,X'0B2E6C1681AEDC3B1FD78546E8F858A5',2,'http://birds.internal',1000000000.0,'start',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(61,17,X'6C64BD4EC8A3051CEB0FCD0539114D24',2,'http://birds.internal',7.82287073135376,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(62,17,X'BB18459216D7EB32A77ECD84FBCEE6A2',2,'http://birds.internal',6.85154294967651367188e+00,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(63,17,X'A29A16B732B3C820E0F2CAA651F5AD7A',2,'http://birds.internal',7.39694738388061523438e+00,'variation',X'',2,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(64,17,X'5F3522E5BAB3158DE4BFD2DC985F6F57',0,'http://birds.internal',8.03397083282470703125e+00,'variation',X'81A375726CB8687474703A2F2F62697264732E696E7465726E616C2F7035',2,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(65,17,X'C083EA17667C2A43115AB91E9059CB63',0,'http://birds.internal',7.19022130966186523438e+00,'suspect',X'81A375726CB8687474703A2F2F62697264732E696E7465726E616C2F7038',3,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(66,17,X'3D77F79AA381BE3312AD9CE654E81E03',0,'http://birds.internal',6.9821014404296875e+00,'suspect',X'81A375726CB8687474703A2F2F62697264732E696E7465726E616C2F7039',3,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(67,17,X'BDCCB94D37D1E4860AA767B38F49F8BC',0,'http://birds.internal',7.42346525192260742188e+00,'variation',X'81A375726CB8687474703A2F2F62697264732E696E7465726E616C2F7036',2,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(68,17,X'4A1AF692FB9DE1629DE156818273265A',0,'http://birds.internal',7.46943044662475585938e+00,'variation',X'81A375726CB8687474703A2F2F62697264732E696E7465726E616C2F7037',2,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(69,18,X'6578616D706C6520687474703A2F2F6F776C732E696E7465726E616C2F7039',2,'http://owls.internal',0.0,'example',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(70,18,X'70C33AEC447CBF8B82A8517350FBE199',2,'http://owls.internal',1000000000.0,'start',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(71,18,X'0708DC9180B48914141192491935A889',2,'http://owls.internal',6.02829217910766601563e+00,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(72,18,X'9041F5C07C4CC4DF8AB27E4BDCF7789D',2,'http://owls.internal',7.77213144302368164063e+00,'page',X'',1,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(73,18,X'D954BD2143D39070E48B733CCA05173B',0,'http://owls.internal',6.89956760406494140625e+00,'variation',X'81A375726CB7687474703A2F2F6F776C732E696E7465726E616C2F7036',2,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(74,18,X'24DDCB2E9F1F8ADA0474E2371A4A7BE5',2,'http://owls.internal',8.70456027984619140625e+00,'variation',X'',2,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(75,18,X'A70CB4CC24B03A98AB2F20373A1929A3',0,'http://owls.internal',4.8150234222412109375e+00,'variation',X'81A375726CB7687474703A2F2F6F776C732E696E7465726E616C2F7034',2,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(76,18,X'DE81361DF58D6177E3CB212A1620117A',0,'http://owls.internal',8.17008304595947265625e+00,'variation',X'81A375726CB7687474703A2F2F6F776C732E696E7465726E616C2F7035',2,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(77,29,X'106FDE1BC4A948AC7873A623D2249CB3',2,'http://uspto.internal',0.0,'search',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(78,29,X'AA84060A97D3E03BBC370F2B95D66A00',2,'http://uspto.internal',0.0,'search',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(79,29,X'C080475ADECD1F2319878F15920CDA29',2,'http://uspto.internal',0.0,'search',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(80,29,X'4958C8C95921CF4E308B28D2775A3396',0,'http://uspto.internal',0.0,'search',X'84A375726CD937687474703A2F2F757370746F2E696E7465726E616C2F6170692F76312F706174656E742F6170706C69636174696F6E732F736561726368A66D6574686F64A4504F5354A4626F6479D9A87B2271223A226170706C69636174696F6E4D657461446174612E706174656E744E756D6265723A3131303030303032222C226669656C6473223A5B226170706C69636174696F6E4E756D62657254657874222C226772616E74446F63756D656E744D65746144617461222C227067707562446F63756D656E744D65746144617461225D2C22706167696E6174696F6E223A7B226F6666736574223A302C226C696D6974223A357D7DAC636F6E74656E745F74797065B06170706C69636174696F6E2F6A736F6E',0,X'55533131303030303032',NULL,NULL);
INSERT INTO "_tasks" VALUES(81,29,X'D5CD800D807F278BAE1233A1924D655E',0,'http://uspto.internal',0.0,'search',X'84A375726CD937687474703A2F2F757370746F2E696E7465726E616C2F6170692F76312F706174656E742F6170706C69636174696F6E732F736561726368A66D6574686F64A4504F5354A4626F6479D9A87B2271223A226170706C69636174696F6E4D657461446174612E706174656E744E756D6265723A3131303030303033222C226669656C6473223A5B226170706C69636174696F6E4E756D62657254657874222C226772616E74446F63756D656E744D65746144617461222C227067707562446F63756D656E744D65746144617461225D2C22706167696E6174696F6E223A7B226F6666736574223A302C226C696D6974223A357D7DAC636F6E74656E745F74797065B06170706C69636174696F6E2F6A736F6E',0,X'55533131303030303033',NULL,NULL);
INSERT INTO "_tasks" VALUES(82,29,X'646F776E6C6F61642055533131303030303030',2,'http://uspto.internal',1.0,'download',X'',0,X'',NULL,NULL);
INSERT INTO "_tasks" VALUES(83,29,X'646F776E6C6F61642055533131303030303031',1,'http://uspto.internal',1.0,'download',X'81A375726CD95C687474703A2F2F757370746F2E696E7465726E616C2F6170692F76312F64617461736574732F70726F64756374732F66696C65732F50544752584D4C2D53504C542F323032322F31373131313232325F31313030303030312E786D6C',0,X'55533131303030303031',NULL,NULL);
INSERT INTO "_tasks" VALUES(84,12,X'6FEE9270183BBA62BD2272917B7C876C',1,'http://queued.internal',0.0,'list',X'81A375726CD922687474703A2F2F7175657565642E696E7465726E616C2F6C6973743F706167653D33',2,X'980000D3FEDE050FF31D0190CF0DDA8F4D41DB8A07C304C290',NULL,NULL);
CREATE TABLE _terms (
    key      TEXT PRIMARY KEY,  -- the name, folded and stemmed
    name     TEXT NOT NULL,
    variants TEXT NOT NULL,
    narrower TEXT NOT NULL,
    english  TEXT NOT NULL,
    kind     TEXT NOT NULL
);
INSERT INTO "_terms" VALUES('玉米','玉米','["棒子粒"]','["糯棒子"]','maize','');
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
INSERT INTO "_us_assignees" VALUES(182,1,'North Dryers');
INSERT INTO "_us_assignees" VALUES(183,1,'North Dryers');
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
INSERT INTO "_us_claims" VALUES(182,1,'1','1. A dryer with:
a brass escapement.','');
INSERT INTO "_us_claims" VALUES(182,2,'2','2. The dryer of claim 1.','1');
INSERT INTO "_us_claims" VALUES(183,1,'1','1. A dryer with:
a brass escapement.','');
INSERT INTO "_us_claims" VALUES(183,2,'2','2. The dryer of claim 1.','1');
CREATE TABLE _us_classifications (
    record INTEGER, position INTEGER,
    scheme TEXT,
    code TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
INSERT INTO "_us_classifications" VALUES(182,1,'IPC','F25B 30/02');
INSERT INTO "_us_classifications" VALUES(183,1,'IPC','F25B 30/02');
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
INSERT INTO "_us_documents" VALUES(182,'US11222333','B2','2022-01-11','Hop dryer—heated','','','USPTO full text','A dryer.','FIELD
It frees CO2.');
INSERT INTO "_us_documents" VALUES(183,'US11000000','B2','2022-01-11','Hop dryer—heated','','','USPTO full text','A dryer.','FIELD
It frees CO2.');
CREATE TABLE _us_fetches (
    key TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    note TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "_us_fetches" VALUES('US10999999','not found','The portal has no such file. It covers applications filed since 2001.');
INSERT INTO "_us_fetches" VALUES('US11000000','fetched','');
CREATE TABLE _us_inventors (
    record INTEGER, position INTEGER,
    name TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
INSERT INTO "_us_inventors" VALUES(182,1,'A One');
INSERT INTO "_us_inventors" VALUES(183,1,'A One');
CREATE TABLE _us_literature_citations (
    record INTEGER, position INTEGER,
    text TEXT,
    category TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
INSERT INTO "_us_literature_citations" VALUES(182,1,'A handbook of kilns.','applicant');
INSERT INTO "_us_literature_citations" VALUES(183,1,'A handbook of kilns.','applicant');
CREATE TABLE _us_patent_citations (
    record INTEGER, position INTEGER,
    number TEXT,
    key TEXT,
    date TEXT,
    name TEXT,
    category TEXT,
    PRIMARY KEY (record, position)
) WITHOUT ROWID;
INSERT INTO "_us_patent_citations" VALUES(182,1,'US7111222','US7111222','2006-09','Three','examiner');
CREATE TABLE _validators (
    source INTEGER NOT NULL REFERENCES _sources ON DELETE CASCADE,
    key BLOB NOT NULL,
    etag TEXT NOT NULL,
    modified TEXT NOT NULL,
    memo BLOB NOT NULL,
    PRIMARY KEY (source, key)
);
INSERT INTO "_validators" VALUES(1,X'DA52BAC8E2EE58E0BD313A495BB1D73F','"505d40c8-0"','',X'92940102030481A375726CD921687474703A2F2F6C6F6164732E696E7465726E616C2F6C6973743F706167653D32');
INSERT INTO "_validators" VALUES(1,X'FC10FB908D828A406F2A4DA5586E40BC','"5c731c6-0"','',X'92940506070881A375726CD921687474703A2F2F6C6F6164732E696E7465726E616C2F6C6973743F706167653D33');
INSERT INTO "_validators" VALUES(1,X'838FF34AA6B1A6D1B3F9059594BD34DA','"3a3c1c08-0"','',X'9294090A0B0CC0');
INSERT INTO "_validators" VALUES(2,X'DA52BAC8E2EE58E0BD313A495BB1D73F','"505d40c8-0"','',X'92940E0F101181A375726CD921687474703A2F2F6C6F6164732E696E7465726E616C2F6C6973743F706167653D32');
INSERT INTO "_validators" VALUES(2,X'FC10FB908D828A406F2A4DA5586E40BC','"5c731c6-0"','',X'92941213141581A375726CD921687474703A2F2F6C6F6164732E696E7465726E616C2F6C6973743F706167653D33');
INSERT INTO "_validators" VALUES(2,X'838FF34AA6B1A6D1B3F9059594BD34DA','"3a3c1c08-0"','',X'929416171819C0');
INSERT INTO "_validators" VALUES(3,X'7CD712571DFCA5C25D352871EC6854BD','"576ac7db-0"','',X'92941A1B1C1D81A375726CD922687474703A2F2F6D6972726F722E696E7465726E616C2F6C6973743F706167653D32');
INSERT INTO "_validators" VALUES(3,X'BBA01F24644E8EBAC0F7BB11B10FBC5D','"ce36b1a1-0"','',X'92941E1F202181A375726CD922687474703A2F2F6D6972726F722E696E7465726E616C2F6C6973743F706167653D33');
INSERT INTO "_validators" VALUES(3,X'2281D89A49C27ED3849C4F3689A05688','"960bfb7f-0"','',X'929422232425C0');
INSERT INTO "_validators" VALUES(4,X'BC53B0083884E966CEF608202068C868','"7fbdfa05-0"','',X'92942627282981A375726CD923687474703A2F2F6170692E696E7465726E616C2F76312F6974656D733F706167653D32');
INSERT INTO "_validators" VALUES(4,X'0624EB7C3DB43A98569EF05BEC7E23B8','"abddb31a-0"','',X'92942A2B2C2D81A375726CD923687474703A2F2F6170692E696E7465726E616C2F76312F6974656D733F706167653D33');
INSERT INTO "_validators" VALUES(4,X'FF9CB3BE0D0751568638575339266236','"4fe61c5b-0"','',X'92942E2F3031C0');
INSERT INTO "_validators" VALUES(5,X'4E1B34C72242BDC7ACA883D2D6F0EC69','"7bd60260-0"','',X'92943233343581A375726CD922687474703A2F2F6C6976656C792E696E7465726E616C2F6C6973743F706167653D32');
INSERT INTO "_validators" VALUES(5,X'951B40E531E56001EF803A49FEEDE1D3','"d64dd6b7-0"','',X'92943637383981A375726CD922687474703A2F2F6C6976656C792E696E7465726E616C2F6C6973743F706167653D33');
INSERT INTO "_validators" VALUES(5,X'C110EFC4058085B1383A9BA9232C9E57','"8216b2c2-0"','',X'92943A3B3C3DC0');
INSERT INTO "_validators" VALUES(6,X'C4E50F1B89071FFDB8E985446E4B30AC','"505d40c8-0"','',X'92943E3F404181A375726CD923687474703A2F2F6D656D626572732E696E7465726E616C2F6C6973743F706167653D32');
INSERT INTO "_validators" VALUES(6,X'917AC82F033A57BFC44A8638894526A7','"5c731c6-0"','',X'92944243444581A375726CD923687474703A2F2F6D656D626572732E696E7465726E616C2F6C6973743F706167653D33');
INSERT INTO "_validators" VALUES(6,X'D4E593723AC7CC7CA9A67BE36F9D49C5','"3a3c1c08-0"','',X'929446474849C0');
INSERT INTO "_validators" VALUES(7,X'500D0EC154A2FB4091B484FD94B03242','"4d3be34c-0"','',X'97CFDB7466CE30AE04F39795BB687474703A2F2F6D757365756D2E696E7465726E616C2F726F7065AA726F7065207472616465A0A0C295BD687474703A2F2F6D757365756D2E696E7465726E616C2F74696D626572AC74696D626572207472616465A0A0C295BB687474703A2F2F6D757365756D2E696E7465726E616C2F73616C74AA73616C74207472616465A0A0C295BB687474703A2F2F6D757365756D2E696E7465726E616C2F776F6F6CAA776F6F6C207472616465A0A0C295BC687474703A2F2F6D757365756D2E696E7465726E616C2F736C617465AB736C617465207472616465A0A0C295BD687474703A2F2F6D757365756D2E696E7465726E616C2F6261726C6579AC6261726C6579207472616465A0A0C295D922687474703A2F2F6D757365756D2E696E7465726E616C2F6C6973743F706167653D31A6E8B4A7E6BA90A0A0C24AC090C0C2');
INSERT INTO "_validators" VALUES(7,X'3E2755A6D48487180FFF87502CD4510B','"a9c11d55-0"','',X'97CFD303EC532144C3D09195D922687474703A2F2F6D757365756D2E696E7465726E616C2F6C6973743F706167653D31A6E8B4A7E6BA90A0A0C24BC090C0C2');
INSERT INTO "_validators" VALUES(7,X'F396ADF3400C2560C57CEB58A3C1D2A2','"c19934fa-0"','',X'97CFE653B8686C135E419195D922687474703A2F2F6D757365756D2E696E7465726E616C2F6C6973743F706167653D31A6E8B4A7E6BA90A0A0C24CC090C0C2');
INSERT INTO "_validators" VALUES(7,X'A61CB8E6F4F31D0F32800392128D7EDB','"80701960-0"','',X'97CF1C3A143547A7D8BC9195D922687474703A2F2F6D757365756D2E696E7465726E616C2F6C6973743F706167653D31A6E8B4A7E6BA90A0A0C24DC090C0C2');
INSERT INTO "_validators" VALUES(7,X'8D38C3AFC6BF4822DBDFBF4887FC8727','"a7397397-0"','',X'97CFD77F9FB99255AF759195D922687474703A2F2F6D757365756D2E696E7465726E616C2F6C6973743F706167653D31A6E8B4A7E6BA90A0A0C24EC090C0C2');
INSERT INTO "_validators" VALUES(7,X'79F77C8DCB6EBBC6BC3F3F4AC754964B','"109b64ec-0"','',X'97CF71F32DC2CE91C21E9195D922687474703A2F2F6D757365756D2E696E7465726E616C2F6C6973743F706167653D31A6E8B4A7E6BA90A0A0C24FC090C0C2');
INSERT INTO "_validators" VALUES(7,X'28EC92D4EA9CCE06847691D372422281','"21078bba-0"','',X'97CF573965BD18C5E4ED9195D922687474703A2F2F6D757365756D2E696E7465726E616C2F6C6973743F706167653D31A6E8B4A7E6BA90A0A0C250C090C0C2');
INSERT INTO "_validators" VALUES(7,X'62FDE8CEA1F2B5A178EA4A924E16254B','"9d66ed33-0"','',X'97CFB6C8E4CD8F0C5E629195D922687474703A2F2F6D757365756D2E696E7465726E616C2F6C6973743F706167653D32A9E4B88BE4B880E9A1B5A0A0C25108945253545581A375726CD922687474703A2F2F6D757365756D2E696E7465726E616C2F6C6973743F706167653D32C3');
INSERT INTO "_validators" VALUES(7,X'8328A7D97C587241EC4BE842CA791009','"7e3c378f-0"','',X'97CF48A8C5B90873C2149195D922687474703A2F2F6D757365756D2E696E7465726E616C2F6C6973743F706167653D33A9E4B88BE4B880E9A1B5A0A0C25608945758595A81A375726CD922687474703A2F2F6D757365756D2E696E7465726E616C2F6C6973743F706167653D33C3');
INSERT INTO "_validators" VALUES(7,X'75D1306D42FD8673AA3757C98867C2FF','"bfb48f35-0"','',X'97CFCB439033B0E62F28905B08945C5D5E5FC0C3');
INSERT INTO "_validators" VALUES(9,X'4431EBD4348E96CC30E28CCFDDADB432','"668dc5f-0"','',X'92946061626381A375726CD93F687474703A2F2F6B657965642E696E7465726E616C2F6C6973743F6170695F6B65793D696E76656E7465642D6170692D6B65792D3437313126706167653D32');
INSERT INTO "_validators" VALUES(9,X'1F99126D6DAA188491683073B687DE83','"e8896963-0"','',X'92946465666781A375726CD93F687474703A2F2F6B657965642E696E7465726E616C2F6C6973743F6170695F6B65793D696E76656E7465642D6170692D6B65792D3437313126706167653D33');
INSERT INTO "_validators" VALUES(9,X'EF1F6340BD1D09B3E5790A6BA17D4D58','"3a3c1c08-0"','',X'929468696A6BC0');
INSERT INTO "_validators" VALUES(11,X'5D4E0B708CBC25B24588FD8BFFACF366','"9d66ed33-0"','',X'92946C6D6E6F81A375726CD920687474703A2F2F6C6F6E672E696E7465726E616C2F6C6973743F706167653D32');
INSERT INTO "_validators" VALUES(11,X'1195E428374BA6DEAA2C606D47CCAF00','"7e3c378f-0"','',X'92947071727381A375726CD920687474703A2F2F6C6F6E672E696E7465726E616C2F6C6973743F706167653D33');
INSERT INTO "_validators" VALUES(12,X'E4963828D6FD47A7A38843149D2C4028','"505d40c8-0"','',X'92947475767781A375726CD922687474703A2F2F7175657565642E696E7465726E616C2F6C6973743F706167653D32');
INSERT INTO "_validators" VALUES(13,X'BA1BF370541F480239E3AC828A96AF66','"505d40c8-0"','',X'929478797A7B81A375726CD923687474703A2F2F6661696C696E672E696E7465726E616C2F6C6973743F706167653D32');
INSERT INTO "_validators" VALUES(14,X'936C9E649872A636A81A216F4D458675','"505d40c8-0"','',X'92947C7D7E7F81A375726CD923687474703A2F2F74656E646572732E696E7465726E616C2F6C6973743F706167653D32');
INSERT INTO "_validators" VALUES(14,X'80C149C99D5347E02B6ED5D291E2C7A5','"5c731c6-0"','',X'9294CC80CC81CC82CC8381A375726CD923687474703A2F2F74656E646572732E696E7465726E616C2F6C6973743F706167653D33');
INSERT INTO "_validators" VALUES(14,X'B39577DC92344F81B70232E7474BE8E3313234','"62adab34-0"','',X'');
INSERT INTO "_validators" VALUES(14,X'2C295370F1A073705AFFE0DADEAF2F45313236','"60ff1a2e-0"','',X'');
INSERT INTO "_validators" VALUES(14,X'D554DAB8341B237FBCBCC07524C84BBA313235','"21a6ae82-0"','',X'');
INSERT INTO "_validators" VALUES(14,X'5BEACFA84B8F14E9A574F9DC5DABFCEB313237','"3d852139-0"','',X'');
INSERT INTO "_validators" VALUES(14,X'55403C702532B12162AC3110A9945C6A313238','"5d1f0171-0"','',X'');
INSERT INTO "_validators" VALUES(14,X'745215436FE261D34D87D9336A8C944D313330','"8d8f91e4-0"','',X'');
INSERT INTO "_validators" VALUES(14,X'DABE8439D413231CFCF128112BD13159313239','"fe4ecc83-0"','',X'');
INSERT INTO "_validators" VALUES(15,X'699726DE000DFD7FA88F71C8C56EB97F','"4d3be34c-0"','',X'97CFDB7466CE30AE04F39795BA687474703A2F2F6465706F742E696E7465726E616C2F726F7065AA726F7065207472616465A0A0C295BC687474703A2F2F6465706F742E696E7465726E616C2F74696D626572AC74696D626572207472616465A0A0C295BA687474703A2F2F6465706F742E696E7465726E616C2F73616C74AA73616C74207472616465A0A0C295BA687474703A2F2F6465706F742E696E7465726E616C2F776F6F6CAA776F6F6C207472616465A0A0C295BB687474703A2F2F6465706F742E696E7465726E616C2F736C617465AB736C617465207472616465A0A0C295BC687474703A2F2F6465706F742E696E7465726E616C2F6261726C6579AC6261726C6579207472616465A0A0C295D921687474703A2F2F6465706F742E696E7465726E616C2F6C6973743F706167653D31A6E8B4A7E6BA90A0A0C2CC84C090C0C2');
INSERT INTO "_validators" VALUES(15,X'8E03EFD213CA9CFC9955AC8EB44570B6','"a9c11d55-0"','',X'97CFD303EC532144C3D09195D921687474703A2F2F6465706F742E696E7465726E616C2F6C6973743F706167653D31A6E8B4A7E6BA90A0A0C2CC85C090C0C2');
INSERT INTO "_validators" VALUES(15,X'8043FB1AEDD22C9F2E0C5B3B40A13455','"c19934fa-0"','',X'97CFE653B8686C135E419195D921687474703A2F2F6465706F742E696E7465726E616C2F6C6973743F706167653D31A6E8B4A7E6BA90A0A0C2CC86C090C0C2');
INSERT INTO "_validators" VALUES(15,X'8F4E6B308390EE7F77B30912B29159D7','"80701960-0"','',X'97CF1C3A143547A7D8BC9195D921687474703A2F2F6465706F742E696E7465726E616C2F6C6973743F706167653D31A6E8B4A7E6BA90A0A0C2CC87C090C0C2');
INSERT INTO "_validators" VALUES(15,X'B6776CFE7D6776B111F8855462DB8B3B','"a7397397-0"','',X'97CFD77F9FB99255AF759195D921687474703A2F2F6465706F742E696E7465726E616C2F6C6973743F706167653D31A6E8B4A7E6BA90A0A0C2CC88C090C0C2');
INSERT INTO "_validators" VALUES(15,X'35300CCEC0B4628E6B4EA5CB6E0C716E','"109b64ec-0"','',X'97CF71F32DC2CE91C21E9195D921687474703A2F2F6465706F742E696E7465726E616C2F6C6973743F706167653D31A6E8B4A7E6BA90A0A0C2CC89C090C0C2');
INSERT INTO "_validators" VALUES(15,X'8BC6FF3C8640E25D88AC314CCC0B7F50','"21078bba-0"','',X'97CF573965BD18C5E4ED9195D921687474703A2F2F6465706F742E696E7465726E616C2F6C6973743F706167653D31A6E8B4A7E6BA90A0A0C2CC8AC090C0C2');
INSERT INTO "_validators" VALUES(15,X'1F311BE7EB476985CA1CBA9384C0A51C','"9d66ed33-0"','',X'97CFB6C8E4CD8F0C5E629195D921687474703A2F2F6465706F742E696E7465726E616C2F6C6973743F706167653D32A9E4B88BE4B880E9A1B5A0A0C2CC8B1094CC8CCC8DCC8ECC8F81A375726CD921687474703A2F2F6465706F742E696E7465726E616C2F6C6973743F706167653D32C3');
INSERT INTO "_validators" VALUES(12,X'03B5769E91DEB3426805AAFEAEF5073D','"5c731c6-0"','',X'9294CCB8CCB9CCBACCBB81A375726CD922687474703A2F2F7175657565642E696E7465726E616C2F6C6973743F706167653D33');
CREATE TABLE _value_blocks (
    collection INTEGER NOT NULL REFERENCES _collections ON DELETE CASCADE,
    part TEXT NOT NULL,
    block INTEGER NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (collection, part, block)
);
INSERT INTO "_value_blocks" VALUES(1,'_id',0,X'0100000000000000020000000000000003000000000000000400000000000000050000000000000006000000000000000700000000000000080000000000000009000000000000000A000000000000000B000000000000000C000000000000000D00000000000000');
INSERT INTO "_value_blocks" VALUES(1,'_group',0,X'0100000000000000020000000000000003000000000000000400000000000000050000000000000006000000000000000700000000000000080000000000000009000000000000000A000000000000000B000000000000000C000000000000000D00000000000000');
INSERT INTO "_value_blocks" VALUES(1,'_source',0,X'0100000000000000010000000000000001000000000000000100000000000000010000000000000001000000000000000100000000000000010000000000000001000000000000000100000000000000010000000000000001000000000000000100000000000000');
INSERT INTO "_value_blocks" VALUES(1,'_first_seen',0,X'61FB5059E9CEDA4161FB5059E9CEDA4161FB5059E9CEDA4161FB5059E9CEDA41E2205259E9CEDA41E2205259E9CEDA41E2205259E9CEDA41E2205259E9CEDA414AB25259E9CEDA414AB25259E9CEDA414AB25259E9CEDA414AB25259E9CEDA41C93D5359E9CEDA41');
INSERT INTO "_value_blocks" VALUES(1,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F7C7B5559E9CEDA41000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(1,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87FDBBF5959E9CEDA41');
INSERT INTO "_value_blocks" VALUES(1,'text 1',0,X'0D0000000E000000000000000E0000001C0000002B0000003900000047000000560000006400000072000000800000008E0000009C000000AB000000B9000000020005000B0009000100040007000C0008000000030006000A0000E5AEB6E585B7E7ACAC33E689B900E5AEB6E585B7E7ACAC38E689B900E6B0B4E6B3A5E7ACAC3132E689B900E6B0B4E6B3A5E7ACAC32E689B900E6B0B4E6B3A5E7ACAC37E689B900E78E89E7B1B3E7ACAC3131E689B900E78E89E7B1B3E7ACAC31E689B900E78E89E7B1B3E7ACAC36E689B900E88BB9E69E9CE7ACAC34E689B900E88BB9E69E9CE7ACAC39E689B900E992A2E69D90E7ACAC30E689B900E992A2E69D90E7ACAC3130E689B900E992A2E69D90E7ACAC35E689B900');
INSERT INTO "_value_blocks" VALUES(1,'text 2',0,X'0D0000000E000000000000001D0000003A000000580000007600000094000000B1000000CE000000EB0000000801000025010000420100005F0100007C0100000400030002000C000B000A00090008000700060005000100000000687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3000687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3100687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F313000687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F313100687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F313200687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3200687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3300687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3400687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3500687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3600687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3700687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3800687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3900');
INSERT INTO "_value_blocks" VALUES(1,'text 3',0,X'0D0000000800000000000000070000000E000000150000001C000000230000002A00000031000000050004000300020000000100060005000400030002000000010000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(1,'text 4',0,X'0D0000000800000000000000070000000E000000150000001C000000230000002A00000031000000000001000600050004000300020000000100060005000400030000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(1,'text 5',0,X'0D0000000E00000000000000080000001000000018000000200000002800000030000000380000004000000048000000500000005800000060000000680000000C000B000A0009000800070006000500040003000200010000000031303030E585830031303337E585830031303734E585830031313131E585830031313438E585830031313835E585830031323232E585830031323539E585830031323936E585830031333333E585830031333730E585830031343037E585830031343434E5858300');
INSERT INTO "_value_blocks" VALUES(1,'value 5',0,X'00000000009096400000000000FC954000000000006895400000000000D4944000000000004094400000000000AC9340000000000018934000000000008492400000000000F0914000000000005C91400000000000C8904000000000003490400000000000408F40');
INSERT INTO "_value_blocks" VALUES(1,'text 6',0,X'0D0000000E000000000000000B00000016000000210000002C00000037000000420000004D00000058000000630000006E00000079000000840000008F0000000C000B000A00090008000700060005000400030002000100000000323032342D30312D303100323032342D30312D303200323032342D30312D303300323032342D30312D303400323032342D30312D303500323032342D30312D303600323032342D30312D303700323032342D30312D303800323032342D30312D303900323032342D30312D313000323032342D30312D313100323032342D30312D313200323032342D30312D313300');
INSERT INTO "_value_blocks" VALUES(1,'value 6',0,X'000000A07468D941000000402068D941000000E0CB67D941000000807767D941000000202367D941000000C0CE66D941000000607A66D941000000002666D941000000A0D165D941000000407D65D941000000E02865D94100000080D464D941000000208064D941');
INSERT INTO "_value_blocks" VALUES(2,'_id',0,X'0E000000000000000F0000000000000010000000000000001100000000000000120000000000000013000000000000001400000000000000150000000000000016000000000000001700000000000000180000000000000019000000000000001A000000000000001B000000000000001C000000000000001D000000000000001E000000000000001F00000000000000200000000000000021000000000000002200000000000000230000000000000024000000000000002500000000000000');
INSERT INTO "_value_blocks" VALUES(2,'_group',0,X'0E000000000000000F0000000000000010000000000000001100000000000000120000000000000013000000000000001400000000000000150000000000000016000000000000001700000000000000180000000000000019000000000000001A000000000000000F000000000000001000000000000000110000000000000012000000000000001300000000000000140000000000000015000000000000001600000000000000170000000000000018000000000000001900000000000000');
INSERT INTO "_value_blocks" VALUES(2,'_source',0,X'020000000000000002000000000000000200000000000000020000000000000002000000000000000200000000000000020000000000000002000000000000000200000000000000020000000000000002000000000000000200000000000000030000000000000003000000000000000300000000000000030000000000000003000000000000000300000000000000030000000000000003000000000000000300000000000000030000000000000003000000000000000300000000000000');
INSERT INTO "_value_blocks" VALUES(2,'_first_seen',0,X'01305B59E9CEDA4101305B59E9CEDA4101305B59E9CEDA4101305B59E9CEDA41F4335C59E9CEDA41F4335C59E9CEDA41F4335C59E9CEDA41F4335C59E9CEDA41C8B55C59E9CEDA41C8B55C59E9CEDA41C8B55C59E9CEDA41C8B55C59E9CEDA41433A5F59E9CEDA41433A5F59E9CEDA41433A5F59E9CEDA41433A5F59E9CEDA4181216059E9CEDA4181216059E9CEDA4181216059E9CEDA4181216059E9CEDA41E7C46059E9CEDA41E7C46059E9CEDA41E7C46059E9CEDA41E7C46059E9CEDA41');
INSERT INTO "_value_blocks" VALUES(2,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(2,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(2,'text 7',0,X'180000000D000000000000000E0000001C0000002B0000003900000047000000560000006400000072000000800000008E0000009D000000AB000000020005000A0009000100040007000B000800000003000600020005000A0009000100040007000B00080000000300060000E5AEB6E585B7E7ACAC33E689B900E5AEB6E585B7E7ACAC38E689B900E6B0B4E6B3A5E7ACAC3132E689B900E6B0B4E6B3A5E7ACAC32E689B900E6B0B4E6B3A5E7ACAC37E689B900E78E89E7B1B3E7ACAC3131E689B900E78E89E7B1B3E7ACAC31E689B900E78E89E7B1B3E7ACAC36E689B900E88BB9E69E9CE7ACAC34E689B900E88BB9E69E9CE7ACAC39E689B900E992A2E69D90E7ACAC3130E689B900E992A2E69D90E7ACAC35E689B900');
INSERT INTO "_value_blocks" VALUES(2,'text 8',0,X'1800000019000000000000001D0000003B000000590000007700000094000000B1000000CE000000EB0000000801000025010000420100005F0100007D0100009C010000BB010000DA010000F8010000160200003402000052020000700200008E020000AC020000CA0200000300020001000B000A0009000800070006000500040000000F000E000D00170016001500140013001200110010000C0000687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3100687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F313000687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F313100687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F313200687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3200687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3300687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3400687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3500687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3600687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3700687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3800687474703A2F2F6C6F6164732E696E7465726E616C2F6C6F61642F3900687474703A2F2F6D6972726F722E696E7465726E616C2F6C6F61642F3100687474703A2F2F6D6972726F722E696E7465726E616C2F6C6F61642F313000687474703A2F2F6D6972726F722E696E7465726E616C2F6C6F61642F313100687474703A2F2F6D6972726F722E696E7465726E616C2F6C6F61642F313200687474703A2F2F6D6972726F722E696E7465726E616C2F6C6F61642F3200687474703A2F2F6D6972726F722E696E7465726E616C2F6C6F61642F3300687474703A2F2F6D6972726F722E696E7465726E616C2F6C6F61642F3400687474703A2F2F6D6972726F722E696E7465726E616C2F6C6F61642F3500687474703A2F2F6D6972726F722E696E7465726E616C2F6C6F61642F3600687474703A2F2F6D6972726F722E696E7465726E616C2F6C6F61642F3700687474703A2F2F6D6972726F722E696E7465726E616C2F6C6F61642F3800687474703A2F2F6D6972726F722E696E7465726E616C2F6C6F61642F3900');
INSERT INTO "_value_blocks" VALUES(2,'text 9',0,X'180000000800000000000000070000000E000000150000001C000000230000002A0000003100000005000400030002000000010006000500040003000200000005000400030002000000010006000500040003000200000000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(2,'text 10',0,X'180000000800000000000000070000000E000000150000001C000000230000002A0000003100000000000100060005000400030002000000010006000500040000000100060005000400030002000000010006000500040000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(2,'text 11',0,X'180000000D000000000000000800000010000000180000002000000028000000300000003800000040000000480000005000000058000000600000000B000A0009000800070006000500040003000200010000000B000A0009000800070006000500040003000200010000000031303337E585830031303734E585830031313131E585830031313438E585830031313835E585830031323232E585830031323539E585830031323936E585830031333333E585830031333730E585830031343037E585830031343434E5858300');
INSERT INTO "_value_blocks" VALUES(2,'value 11',0,X'00000000009096400000000000FC954000000000006895400000000000D4944000000000004094400000000000AC9340000000000018934000000000008492400000000000F0914000000000005C91400000000000C89040000000000034904000000000009096400000000000FC954000000000006895400000000000D4944000000000004094400000000000AC9340000000000018934000000000008492400000000000F0914000000000005C91400000000000C890400000000000349040');
INSERT INTO "_value_blocks" VALUES(2,'text 12',0,X'180000000D000000000000000B00000016000000210000002C00000037000000420000004D00000058000000630000006E00000079000000840000000B000A0009000800070006000500040003000200010000000B000A00090008000700060005000400030002000100000000323032342D30312D303200323032342D30312D303300323032342D30312D303400323032342D30312D303500323032342D30312D303600323032342D30312D303700323032342D30312D303800323032342D30312D303900323032342D30312D313000323032342D30312D313100323032342D30312D313200323032342D30312D313300');
INSERT INTO "_value_blocks" VALUES(2,'value 12',0,X'000000A07468D941000000402068D941000000E0CB67D941000000807767D941000000202367D941000000C0CE66D941000000607A66D941000000002666D941000000A0D165D941000000407D65D941000000E02865D94100000080D464D941000000A07468D941000000402068D941000000E0CB67D941000000807767D941000000202367D941000000C0CE66D941000000607A66D941000000002666D941000000A0D165D941000000407D65D941000000E02865D94100000080D464D941');
INSERT INTO "_value_blocks" VALUES(3,'_id',0,X'26000000000000002700000000000000280000000000000029000000000000002A000000000000002B000000000000002C000000000000002D000000000000002E000000000000002F0000000000000030000000000000003100000000000000');
INSERT INTO "_value_blocks" VALUES(3,'_group',0,X'26000000000000002700000000000000280000000000000029000000000000002A000000000000002B000000000000002C000000000000002D000000000000002E000000000000002F0000000000000030000000000000003100000000000000');
INSERT INTO "_value_blocks" VALUES(3,'_source',0,X'040000000000000004000000000000000400000000000000040000000000000004000000000000000400000000000000040000000000000004000000000000000400000000000000040000000000000004000000000000000400000000000000');
INSERT INTO "_value_blocks" VALUES(3,'_first_seen',0,X'6AA16D59E9CEDA416AA16D59E9CEDA416AA16D59E9CEDA416AA16D59E9CEDA4132936E59E9CEDA4132936E59E9CEDA4132936E59E9CEDA4132936E59E9CEDA41F2D26E59E9CEDA41F2D26E59E9CEDA41F2D26E59E9CEDA41F2D26E59E9CEDA41');
INSERT INTO "_value_blocks" VALUES(3,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(3,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(3,'text 14',0,X'0C0000000D00000000000000050000000A0000000F00000014000000190000001E00000023000000280000002D00000032000000370000003C0000000B000A00090008000700060005000400030002000100000000373030310037303032003730303300373030340037303035003730303600373030370037303038003730303900373031300037303131003730313200');
INSERT INTO "_value_blocks" VALUES(3,'text 15',0,X'0C0000000D000000000000000E0000001C0000002B0000003900000047000000560000006400000072000000800000008E0000009D000000AB000000020005000A0009000100040007000B00080000000300060000E5AEB6E585B7E7ACAC33E689B900E5AEB6E585B7E7ACAC38E689B900E6B0B4E6B3A5E7ACAC3132E689B900E6B0B4E6B3A5E7ACAC32E689B900E6B0B4E6B3A5E7ACAC37E689B900E78E89E7B1B3E7ACAC3131E689B900E78E89E7B1B3E7ACAC31E689B900E78E89E7B1B3E7ACAC36E689B900E88BB9E69E9CE7ACAC34E689B900E88BB9E69E9CE7ACAC39E689B900E992A2E69D90E7ACAC3130E689B900E992A2E69D90E7ACAC35E689B900');
INSERT INTO "_value_blocks" VALUES(3,'text 16',0,X'0C0000000D00000000000000050000000A0000000F00000014000000190000001E00000023000000280000002D00000032000000370000003C0000000B000A00090008000700060005000400030002000100000000313033370031303734003131313100313134380031313835003132323200313235390031323936003133333300313337300031343037003134343400');
INSERT INTO "_value_blocks" VALUES(3,'value 16',0,X'00000000009096400000000000FC954000000000006895400000000000D4944000000000004094400000000000AC9340000000000018934000000000008492400000000000F0914000000000005C91400000000000C890400000000000349040');
INSERT INTO "_value_blocks" VALUES(3,'text 17',0,X'0C00000002000000000000000400000000000000000000000000000000000000000000000000000000434E5900');
INSERT INTO "_value_blocks" VALUES(3,'text 18',0,X'0C0000000800000000000000070000000E000000150000001C000000230000002A0000003100000005000400030002000000010006000500040003000200000000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(3,'text 19',0,X'0C00000006000000000000000F0000001E0000002D0000003C0000004B00000001000200040003000000010002000400030000000100020000E695B4E8BDA62C20E5AEB6E585B700E695B4E8BDA62C20E6B0B4E6B3A500E695B4E8BDA62C20E78E89E7B1B300E695B4E8BDA62C20E88BB9E69E9C00E695B4E8BDA62C20E992A2E69D9000');
INSERT INTO "_value_blocks" VALUES(4,'_id',0,X'320000000000000033000000000000003400000000000000350000000000000036000000000000003700000000000000380000000000000039000000000000003A000000000000003B000000000000003C000000000000003D00000000000000');
INSERT INTO "_value_blocks" VALUES(4,'_group',0,X'320000000000000032000000000000003400000000000000350000000000000036000000000000003700000000000000380000000000000039000000000000003A000000000000003B000000000000003C000000000000003D00000000000000');
INSERT INTO "_value_blocks" VALUES(4,'_source',0,X'050000000000000005000000000000000500000000000000050000000000000005000000000000000500000000000000050000000000000005000000000000000500000000000000050000000000000005000000000000000500000000000000');
INSERT INTO "_value_blocks" VALUES(4,'_first_seen',0,X'56B67059E9CEDA4156B67059E9CEDA4156B67059E9CEDA4156B67059E9CEDA4191287259E9CEDA4191287259E9CEDA4191287259E9CEDA4191287259E9CEDA4163F27259E9CEDA4163F27259E9CEDA4163F27259E9CEDA4163F27259E9CEDA41');
INSERT INTO "_value_blocks" VALUES(4,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(4,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(4,'text 21',0,X'0C0000000D000000000000000E0000001C0000002B0000003900000047000000560000006400000072000000800000008E0000009D000000AB000000020005000A0009000100040007000B00080000000300060000E5AEB6E585B7E7ACAC33E689B900E5AEB6E585B7E7ACAC38E689B900E6B0B4E6B3A5E7ACAC3132E689B900E6B0B4E6B3A5E7ACAC32E689B900E6B0B4E6B3A5E7ACAC37E689B900E78E89E7B1B3E7ACAC3131E689B900E78E89E7B1B3E7ACAC31E689B900E78E89E7B1B3E7ACAC36E689B900E88BB9E69E9CE7ACAC34E689B900E88BB9E69E9CE7ACAC39E689B900E992A2E69D90E7ACAC3130E689B900E992A2E69D90E7ACAC35E689B900');
INSERT INTO "_value_blocks" VALUES(4,'text 22',0,X'0C0000000D0000000000000021000000430000006500000087000000A8000000C9000000EA0000000B0100002C0100004D0100006E0100008F0100000300020001000B000A00090008000700060005000400000000687474703A2F2F6C6976656C792E696E7465726E616C2F6C6F61643F69643D3100687474703A2F2F6C6976656C792E696E7465726E616C2F6C6F61643F69643D313000687474703A2F2F6C6976656C792E696E7465726E616C2F6C6F61643F69643D313100687474703A2F2F6C6976656C792E696E7465726E616C2F6C6F61643F69643D313200687474703A2F2F6C6976656C792E696E7465726E616C2F6C6F61643F69643D3200687474703A2F2F6C6976656C792E696E7465726E616C2F6C6F61643F69643D3300687474703A2F2F6C6976656C792E696E7465726E616C2F6C6F61643F69643D3400687474703A2F2F6C6976656C792E696E7465726E616C2F6C6F61643F69643D3500687474703A2F2F6C6976656C792E696E7465726E616C2F6C6F61643F69643D3600687474703A2F2F6C6976656C792E696E7465726E616C2F6C6F61643F69643D3700687474703A2F2F6C6976656C792E696E7465726E616C2F6C6F61643F69643D3800687474703A2F2F6C6976656C792E696E7465726E616C2F6C6F61643F69643D3900');
INSERT INTO "_value_blocks" VALUES(4,'text 23',0,X'0C0000000800000000000000070000000E000000150000001C000000230000002A0000003100000005000400030002000000010006000500040003000200000000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(4,'text 24',0,X'0C0000000800000000000000070000000E000000150000001C000000230000002A0000003100000000000100060005000400030002000000010006000500040000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(4,'text 25',0,X'0C0000000D000000000000000800000010000000180000002000000028000000300000003800000040000000480000005000000058000000600000000B000A0009000800070006000500040003000200010000000031303337E585830031303734E585830031313131E585830031313438E585830031313835E585830031323232E585830031323539E585830031323936E585830031333333E585830031333730E585830031343037E585830031343434E5858300');
INSERT INTO "_value_blocks" VALUES(4,'value 25',0,X'00000000009096400000000000FC954000000000006895400000000000D4944000000000004094400000000000AC9340000000000018934000000000008492400000000000F0914000000000005C91400000000000C890400000000000349040');
INSERT INTO "_value_blocks" VALUES(4,'text 26',0,X'0C0000000D0000000000000009000000120000001B000000240000002D000000360000003F00000048000000510000005A000000620000006A0000000A000B000000010002000300040005000600070008000900003130E5A4A9E5898D003131E5A4A9E5898D003132E5A4A9E5898D003133E5A4A9E5898D003134E5A4A9E5898D003135E5A4A9E5898D003136E5A4A9E5898D003137E5A4A9E5898D003138E5A4A9E5898D003139E5A4A9E5898D0038E5A4A9E5898D0039E5A4A9E5898D00');
INSERT INTO "_value_blocks" VALUES(4,'value 26',0,X'0000405946CCDA41000040F9F1CBDA41000040999DCBDA410000403949CBDA41000040D9F4CADA4100004079A0CADA41000040194CCADA41000040B9F7C9DA4100004059A3C9DA41000040F94EC9DA4100004099FAC8DA4100004039A6C8DA41');
INSERT INTO "_value_blocks" VALUES(4,'text 27',0,X'0C0000000D000000000000000300000006000000090000000C0000000F0000001200000015000000180000001B0000001E000000210000002400000002000B000800050001000A0007000400000009000600030000343200343400343600353300353500353700363600363800373000373900383100383300');
INSERT INTO "_value_blocks" VALUES(4,'value 27',0,X'00000000000047400000000000C0544000000000008051400000000000804C400000000000004640000000000040544000000000000051400000000000804B4000000000000045400000000000C0534000000000008050400000000000804A40');
INSERT INTO "_value_blocks" VALUES(5,'_id',0,X'3E000000000000003F000000000000004000000000000000410000000000000042000000000000004300000000000000440000000000000045000000000000004600000000000000470000000000000048000000000000004900000000000000');
INSERT INTO "_value_blocks" VALUES(5,'_group',0,X'3E000000000000003F000000000000004000000000000000410000000000000042000000000000004300000000000000440000000000000045000000000000004600000000000000470000000000000048000000000000004900000000000000');
INSERT INTO "_value_blocks" VALUES(5,'_source',0,X'060000000000000006000000000000000600000000000000060000000000000006000000000000000600000000000000060000000000000006000000000000000600000000000000060000000000000006000000000000000600000000000000');
INSERT INTO "_value_blocks" VALUES(5,'_first_seen',0,X'B29D7559E9CEDA41B29D7559E9CEDA41B29D7559E9CEDA41B29D7559E9CEDA41FDD87659E9CEDA41FDD87659E9CEDA41FDD87659E9CEDA41FDD87659E9CEDA41BA867759E9CEDA41BA867759E9CEDA41BA867759E9CEDA41BA867759E9CEDA41');
INSERT INTO "_value_blocks" VALUES(5,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(5,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(5,'text 28',0,X'0C0000000D000000000000000E0000001C0000002B0000003900000047000000560000006400000072000000800000008E0000009D000000AB000000020005000A0009000100040007000B00080000000300060000E5AEB6E585B7E7ACAC33E689B900E5AEB6E585B7E7ACAC38E689B900E6B0B4E6B3A5E7ACAC3132E689B900E6B0B4E6B3A5E7ACAC32E689B900E6B0B4E6B3A5E7ACAC37E689B900E78E89E7B1B3E7ACAC3131E689B900E78E89E7B1B3E7ACAC31E689B900E78E89E7B1B3E7ACAC36E689B900E88BB9E69E9CE7ACAC34E689B900E88BB9E69E9CE7ACAC39E689B900E992A2E69D90E7ACAC3130E689B900E992A2E69D90E7ACAC35E689B900');
INSERT INTO "_value_blocks" VALUES(5,'text 29',0,X'0C0000000D000000000000001F0000003F0000005F0000007F0000009E000000BD000000DC000000FB0000001A0100003901000058010000770100000300020001000B000A00090008000700060005000400000000687474703A2F2F6D656D626572732E696E7465726E616C2F6C6F61642F3100687474703A2F2F6D656D626572732E696E7465726E616C2F6C6F61642F313000687474703A2F2F6D656D626572732E696E7465726E616C2F6C6F61642F313100687474703A2F2F6D656D626572732E696E7465726E616C2F6C6F61642F313200687474703A2F2F6D656D626572732E696E7465726E616C2F6C6F61642F3200687474703A2F2F6D656D626572732E696E7465726E616C2F6C6F61642F3300687474703A2F2F6D656D626572732E696E7465726E616C2F6C6F61642F3400687474703A2F2F6D656D626572732E696E7465726E616C2F6C6F61642F3500687474703A2F2F6D656D626572732E696E7465726E616C2F6C6F61642F3600687474703A2F2F6D656D626572732E696E7465726E616C2F6C6F61642F3700687474703A2F2F6D656D626572732E696E7465726E616C2F6C6F61642F3800687474703A2F2F6D656D626572732E696E7465726E616C2F6C6F61642F3900');
INSERT INTO "_value_blocks" VALUES(5,'text 30',0,X'0C0000000800000000000000070000000E000000150000001C000000230000002A0000003100000005000400030002000000010006000500040003000200000000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(5,'text 31',0,X'0C0000000800000000000000070000000E000000150000001C000000230000002A0000003100000000000100060005000400030002000000010006000500040000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(5,'text 32',0,X'0C0000000D000000000000000800000010000000180000002000000028000000300000003800000040000000480000005000000058000000600000000B000A0009000800070006000500040003000200010000000031303337E585830031303734E585830031313131E585830031313438E585830031313835E585830031323232E585830031323539E585830031323936E585830031333333E585830031333730E585830031343037E585830031343434E5858300');
INSERT INTO "_value_blocks" VALUES(5,'value 32',0,X'00000000009096400000000000FC954000000000006895400000000000D4944000000000004094400000000000AC9340000000000018934000000000008492400000000000F0914000000000005C91400000000000C890400000000000349040');
INSERT INTO "_value_blocks" VALUES(5,'text 33',0,X'0C0000000D000000000000000B00000016000000210000002C00000037000000420000004D00000058000000630000006E00000079000000840000000B000A00090008000700060005000400030002000100000000323032342D30312D303200323032342D30312D303300323032342D30312D303400323032342D30312D303500323032342D30312D303600323032342D30312D303700323032342D30312D303800323032342D30312D303900323032342D30312D313000323032342D30312D313100323032342D30312D313200323032342D30312D313300');
INSERT INTO "_value_blocks" VALUES(5,'value 33',0,X'000000A07468D941000000402068D941000000E0CB67D941000000807767D941000000202367D941000000C0CE66D941000000607A66D941000000002666D941000000A0D165D941000000407D65D941000000E02865D94100000080D464D941');
INSERT INTO "_value_blocks" VALUES(6,'_id',0,X'4A000000000000004B000000000000004C000000000000004D000000000000004E000000000000004F000000000000005000000000000000510000000000000056000000000000005B00000000000000');
INSERT INTO "_value_blocks" VALUES(6,'_group',0,X'4A000000000000004B000000000000004C000000000000004D000000000000004E000000000000004F000000000000005000000000000000510000000000000056000000000000005B00000000000000');
INSERT INTO "_value_blocks" VALUES(6,'_source',0,X'0700000000000000070000000000000007000000000000000700000000000000070000000000000007000000000000000700000000000000070000000000000007000000000000000700000000000000');
INSERT INTO "_value_blocks" VALUES(6,'_first_seen',0,X'D8447D59E9CEDA41863B7E59E9CEDA4130F57E59E9CEDA41C5017F59E9CEDA41F17E7F59E9CEDA4194877F59E9CEDA415A4B8059E9CEDA41EF578059E9CEDA417C0F8259E9CEDA418A908259E9CEDA41');
INSERT INTO "_value_blocks" VALUES(6,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(6,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(6,'text 34',0,X'0A0000000B000000000000001800000036000000590000007C0000009F000000BB000000D7000000F4000000120100002E010000000005000800060009000700010002000300040000687474703A2F2F6D757365756D2E696E7465726E616C2F00687474703A2F2F6D757365756D2E696E7465726E616C2F6261726C657900687474703A2F2F6D757365756D2E696E7465726E616C2F6C6973743F706167653D3100687474703A2F2F6D757365756D2E696E7465726E616C2F6C6973743F706167653D3200687474703A2F2F6D757365756D2E696E7465726E616C2F6C6973743F706167653D3300687474703A2F2F6D757365756D2E696E7465726E616C2F726F706500687474703A2F2F6D757365756D2E696E7465726E616C2F73616C7400687474703A2F2F6D757365756D2E696E7465726E616C2F736C61746500687474703A2F2F6D757365756D2E696E7465726E616C2F74696D62657200687474703A2F2F6D757365756D2E696E7465726E616C2F776F6F6C00');
INSERT INTO "_value_blocks" VALUES(6,'text 35',0,X'0A000000090000000000000011000000200000002F0000003F00000050000000600000006F00000076000000050001000400020006000300000007000700070000546865206261726C65792074726164650054686520726F7065207472616465005468652073616C742074726164650054686520736C617465207472616465005468652074696D626572207472616465005468652077686F6C652074726164650054686520776F6F6C20747261646500E8B4A7E6BA9000');
INSERT INTO "_value_blocks" VALUES(6,'text 36',0,X'0A0000000A000000000000001C00000036000000500000006B00000087000000A2000000BC000000E1000000060100000500010004000200060003000000080007000700006261726C65792C2074726164652C20E8B4A7E6BA902C207175617900726F70652C2074726164652C20E8B4A7E6BA902C20717561790073616C742C2074726164652C20E8B4A7E6BA902C207175617900736C6174652C2074726164652C20E8B4A7E6BA902C20717561790074696D6265722C2074726164652C20E8B4A7E6BA902C20717561790077686F6C652C2074726164652C20726F70652C2074696D62657200776F6F6C2C2074726164652C20E8B4A7E6BA902C207175617900E4B880E9A1B52C20E8B4A7E789A92C20E587BAE58F91E59CB02C20E79BAEE79A84E59CB000E8B4A7E789A92C20E587BAE58F91E59CB02C20E79BAEE79A84E59CB02C20E8BF90E8B4B900');
INSERT INTO "_value_blocks" VALUES(6,'text 37',0,X'0A0000000B000000000000009600000028010000BA0100004E020000E4020000AE03000040040000250500000D060000F2060000050001000400020006000300000008000700090000546865206261726C65792074726164650A5468652071756179206861732068616E646C6564206261726C65792073696E6365207468652066697273742077617265686F75736520776173206275696C742E48696464656E2066726F6D20726561646572732E204261726765732063616C6C206F6E207765656B646179732E0A46726F6D20686572652C2073656520E8B4A7E6BA902E0054686520726F70652074726164650A5468652071756179206861732068616E646C656420726F70652073696E6365207468652066697273742077617265686F75736520776173206275696C742E48696464656E2066726F6D20726561646572732E204261726765732063616C6C206F6E207765656B646179732E0A46726F6D20686572652C2073656520E8B4A7E6BA902E005468652073616C742074726164650A5468652071756179206861732068616E646C65642073616C742073696E6365207468652066697273742077617265686F75736520776173206275696C742E48696464656E2066726F6D20726561646572732E204261726765732063616C6C206F6E207765656B646179732E0A46726F6D20686572652C2073656520E8B4A7E6BA902E0054686520736C6174652074726164650A5468652071756179206861732068616E646C656420736C6174652073696E6365207468652066697273742077617265686F75736520776173206275696C742E48696464656E2066726F6D20726561646572732E204261726765732063616C6C206F6E207765656B646179732E0A46726F6D20686572652C2073656520E8B4A7E6BA902E005468652074696D6265722074726164650A5468652071756179206861732068616E646C65642074696D6265722073696E6365207468652066697273742077617265686F75736520776173206275696C742E48696464656E2066726F6D20726561646572732E204261726765732063616C6C206F6E207765656B646179732E0A46726F6D20686572652C2073656520E8B4A7E6BA902E005468652077686F6C652074726164650A5468652071756179206861732068616E646C656420636172676F2073696E6365207468652066697273742077617265686F75736520776173206275696C742E48696464656E2066726F6D20726561646572732E204261726765732063616C6C206F6E207765656B646179732E0A46726F6D20686572652C2073656520726F706520747261646520616E64207468656E2074696D62657220747261646520616E64207468656E2073616C7420747261646520616E6420746865010054686520776F6F6C2074726164650A5468652071756179206861732068616E646C656420776F6F6C2073696E6365207468652066697273742077617265686F75736520776173206275696C742E48696464656E2066726F6D20726561646572732E204261726765732063616C6C206F6E207765656B646179732E0A46726F6D20686572652C2073656520E8B4A7E6BA902E00E8B4A7E789A920E587BAE58F91E59CB020E79BAEE79A84E59CB020E8BF90E8B4B920E697A5E69C9F0AE5AEB6E585B7E7ACAC38E689B920E4B88AE6B5B720E6ADA6E6B1892031323936E5858320323032342D30312D30390AE6B0B4E6B3A5E7ACAC37E689B920E58C97E4BAAC20E68890E983BD2031323539E5858320323032342D30312D30380AE78E89E7B1B3E7ACAC36E689B920E98391E5B79E20E5B9BFE5B79E2031323232E5858320323032342D30312D30370AE992A2E69D90E7ACAC35E689B920E8A5BFE5AE8920E4B88AE6B5B72031313835E5858320323032342D30312D303600E8B4A7E789A920E587BAE58F91E59CB020E79BAEE79A84E59CB020E8BF90E8B4B920E697A5E69C9F0AE6B0B4E6B3A5E7ACAC3132E689B920E8A5BFE5AE8920E4B88AE6B5B72031343434E5858320323032342D30312D31330AE78E89E7B1B3E7ACAC3131E689B920E6ADA6E6B18920E58C97E4BAAC2031343037E5858320323032342D30312D31320AE992A2E69D90E7ACAC3130E689B920E68890E983BD20E98391E5B79E2031333730E5858320323032342D30312D31310AE88BB9E69E9CE7ACAC39E689B920E5B9BFE5B79E20E8A5BFE5AE892031333333E5858320323032342D30312D313000E8B4A7E789A920E587BAE58F91E59CB020E79BAEE79A84E59CB020E8BF90E8B4B920E697A5E69C9F0AE88BB9E69E9CE7ACAC34E689B920E6ADA6E6B18920E58C97E4BAAC2031313438E5858320323032342D30312D30350AE5AEB6E585B7E7ACAC33E689B920E68890E983BD20E98391E5B79E2031313131E5858320323032342D30312D30340AE6B0B4E6B3A5E7ACAC32E689B920E5B9BFE5B79E20E8A5BFE5AE892031303734E5858320323032342D30312D30330AE78E89E7B1B3E7ACAC31E689B920E4B88AE6B5B720E6ADA6E6B1892031303337E5858320323032342D30312D303200');
INSERT INTO "_value_blocks" VALUES(7,'_id',0,X'52000000000000005300000000000000540000000000000055000000000000005700000000000000580000000000000059000000000000005A000000000000005C000000000000005D000000000000005E000000000000005F00000000000000');
INSERT INTO "_value_blocks" VALUES(7,'_group',0,X'52000000000000005300000000000000540000000000000055000000000000005700000000000000580000000000000059000000000000005A000000000000005C000000000000005D000000000000005E000000000000005F00000000000000');
INSERT INTO "_value_blocks" VALUES(7,'_source',0,X'080000000000000008000000000000000800000000000000080000000000000008000000000000000800000000000000080000000000000008000000000000000800000000000000080000000000000008000000000000000800000000000000');
INSERT INTO "_value_blocks" VALUES(7,'_first_seen',0,X'EF578059E9CEDA41EF578059E9CEDA41EF578059E9CEDA41EF578059E9CEDA417C0F8259E9CEDA417C0F8259E9CEDA417C0F8259E9CEDA417C0F8259E9CEDA418A908259E9CEDA418A908259E9CEDA418A908259E9CEDA418A908259E9CEDA41');
INSERT INTO "_value_blocks" VALUES(7,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(7,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(7,'text 38',0,X'0C0000000D000000000000000E0000001C0000002B0000003900000047000000560000006400000072000000800000008E0000009D000000AB000000020005000A0009000100040007000B00080000000300060000E5AEB6E585B7E7ACAC33E689B900E5AEB6E585B7E7ACAC38E689B900E6B0B4E6B3A5E7ACAC3132E689B900E6B0B4E6B3A5E7ACAC32E689B900E6B0B4E6B3A5E7ACAC37E689B900E78E89E7B1B3E7ACAC3131E689B900E78E89E7B1B3E7ACAC31E689B900E78E89E7B1B3E7ACAC36E689B900E88BB9E69E9CE7ACAC34E689B900E88BB9E69E9CE7ACAC39E689B900E992A2E69D90E7ACAC3130E689B900E992A2E69D90E7ACAC35E689B900');
INSERT INTO "_value_blocks" VALUES(7,'text 39',0,X'0C0000000800000000000000070000000E000000150000001C000000230000002A0000003100000005000400030002000000010006000500040003000200000000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(7,'text 40',0,X'0C0000000800000000000000070000000E000000150000001C000000230000002A0000003100000000000100060005000400030002000000010006000500040000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(7,'text 41',0,X'0C0000000D000000000000000800000010000000180000002000000028000000300000003800000040000000480000005000000058000000600000000B000A0009000800070006000500040003000200010000000031303337E585830031303734E585830031313131E585830031313438E585830031313835E585830031323232E585830031323539E585830031323936E585830031333333E585830031333730E585830031343037E585830031343434E5858300');
INSERT INTO "_value_blocks" VALUES(7,'value 41',0,X'00000000009096400000000000FC954000000000006895400000000000D4944000000000004094400000000000AC9340000000000018934000000000008492400000000000F0914000000000005C91400000000000C890400000000000349040');
INSERT INTO "_value_blocks" VALUES(7,'text 42',0,X'0C0000000D000000000000000B00000016000000210000002C00000037000000420000004D00000058000000630000006E00000079000000840000000B000A00090008000700060005000400030002000100000000323032342D30312D303200323032342D30312D303300323032342D30312D303400323032342D30312D303500323032342D30312D303600323032342D30312D303700323032342D30312D303800323032342D30312D303900323032342D30312D313000323032342D30312D313100323032342D30312D313200323032342D30312D313300');
INSERT INTO "_value_blocks" VALUES(7,'value 42',0,X'000000A07468D941000000402068D941000000E0CB67D941000000807767D941000000202367D941000000C0CE66D941000000607A66D941000000002666D941000000A0D165D941000000407D65D941000000E02865D94100000080D464D941');
INSERT INTO "_value_blocks" VALUES(8,'_id',0,X'60000000000000006100000000000000620000000000000063000000000000006400000000000000650000000000000066000000000000006700000000000000680000000000000069000000000000006A000000000000006B00000000000000');
INSERT INTO "_value_blocks" VALUES(8,'_group',0,X'60000000000000006100000000000000620000000000000063000000000000006400000000000000650000000000000066000000000000006700000000000000680000000000000069000000000000006A000000000000006B00000000000000');
INSERT INTO "_value_blocks" VALUES(8,'_source',0,X'090000000000000009000000000000000900000000000000090000000000000009000000000000000900000000000000090000000000000009000000000000000900000000000000090000000000000009000000000000000900000000000000');
INSERT INTO "_value_blocks" VALUES(8,'_first_seen',0,X'4B738459E9CEDA414B738459E9CEDA414B738459E9CEDA414B738459E9CEDA419CDE8559E9CEDA419CDE8559E9CEDA419CDE8559E9CEDA419CDE8559E9CEDA410B618659E9CEDA410B618659E9CEDA410B618659E9CEDA410B618659E9CEDA41');
INSERT INTO "_value_blocks" VALUES(8,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(8,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(8,'text 43',0,X'0C0000000D000000000000000E0000001C0000002B0000003900000047000000560000006400000072000000800000008E0000009D000000AB000000020005000A0009000100040007000B00080000000300060000E5AEB6E585B7E7ACAC33E689B900E5AEB6E585B7E7ACAC38E689B900E6B0B4E6B3A5E7ACAC3132E689B900E6B0B4E6B3A5E7ACAC32E689B900E6B0B4E6B3A5E7ACAC37E689B900E78E89E7B1B3E7ACAC3131E689B900E78E89E7B1B3E7ACAC31E689B900E78E89E7B1B3E7ACAC36E689B900E88BB9E69E9CE7ACAC34E689B900E88BB9E69E9CE7ACAC39E689B900E992A2E69D90E7ACAC3130E689B900E992A2E69D90E7ACAC35E689B900');
INSERT INTO "_value_blocks" VALUES(8,'text 44',0,X'0C0000000D000000000000001D0000003B000000590000007700000094000000B1000000CE000000EB0000000801000025010000420100005F0100000300020001000B000A00090008000700060005000400000000687474703A2F2F6B657965642E696E7465726E616C2F6C6F61642F3100687474703A2F2F6B657965642E696E7465726E616C2F6C6F61642F313000687474703A2F2F6B657965642E696E7465726E616C2F6C6F61642F313100687474703A2F2F6B657965642E696E7465726E616C2F6C6F61642F313200687474703A2F2F6B657965642E696E7465726E616C2F6C6F61642F3200687474703A2F2F6B657965642E696E7465726E616C2F6C6F61642F3300687474703A2F2F6B657965642E696E7465726E616C2F6C6F61642F3400687474703A2F2F6B657965642E696E7465726E616C2F6C6F61642F3500687474703A2F2F6B657965642E696E7465726E616C2F6C6F61642F3600687474703A2F2F6B657965642E696E7465726E616C2F6C6F61642F3700687474703A2F2F6B657965642E696E7465726E616C2F6C6F61642F3800687474703A2F2F6B657965642E696E7465726E616C2F6C6F61642F3900');
INSERT INTO "_value_blocks" VALUES(8,'text 45',0,X'0C0000000800000000000000070000000E000000150000001C000000230000002A0000003100000005000400030002000000010006000500040003000200000000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(8,'text 46',0,X'0C0000000800000000000000070000000E000000150000001C000000230000002A0000003100000000000100060005000400030002000000010006000500040000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(8,'text 47',0,X'0C0000000D000000000000000800000010000000180000002000000028000000300000003800000040000000480000005000000058000000600000000B000A0009000800070006000500040003000200010000000031303337E585830031303734E585830031313131E585830031313438E585830031313835E585830031323232E585830031323539E585830031323936E585830031333333E585830031333730E585830031343037E585830031343434E5858300');
INSERT INTO "_value_blocks" VALUES(8,'value 47',0,X'00000000009096400000000000FC954000000000006895400000000000D4944000000000004094400000000000AC9340000000000018934000000000008492400000000000F0914000000000005C91400000000000C890400000000000349040');
INSERT INTO "_value_blocks" VALUES(8,'text 48',0,X'0C0000000D000000000000000B00000016000000210000002C00000037000000420000004D00000058000000630000006E00000079000000840000000B000A00090008000700060005000400030002000100000000323032342D30312D303200323032342D30312D303300323032342D30312D303400323032342D30312D303500323032342D30312D303600323032342D30312D303700323032342D30312D303800323032342D30312D303900323032342D30312D313000323032342D30312D313100323032342D30312D313200323032342D30312D313300');
INSERT INTO "_value_blocks" VALUES(8,'value 48',0,X'000000A07468D941000000402068D941000000E0CB67D941000000807767D941000000202367D941000000C0CE66D941000000607A66D941000000002666D941000000A0D165D941000000407D65D941000000E02865D94100000080D464D941');
INSERT INTO "_value_blocks" VALUES(9,'_id',0,X'6C000000000000006D000000000000006E000000000000006F000000000000007000000000000000710000000000000072000000000000007300000000000000');
INSERT INTO "_value_blocks" VALUES(9,'_group',0,X'6C000000000000006D000000000000006E000000000000006F000000000000007000000000000000710000000000000072000000000000007300000000000000');
INSERT INTO "_value_blocks" VALUES(9,'_source',0,X'0B000000000000000B000000000000000B000000000000000B000000000000000B000000000000000B000000000000000B000000000000000B00000000000000');
INSERT INTO "_value_blocks" VALUES(9,'_first_seen',0,X'2CD38D59E9CEDA412CD38D59E9CEDA412CD38D59E9CEDA412CD38D59E9CEDA4171AB8E59E9CEDA4171AB8E59E9CEDA4171AB8E59E9CEDA4171AB8E59E9CEDA41');
INSERT INTO "_value_blocks" VALUES(9,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(9,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(9,'text 49',0,X'0800000009000000000000000E0000001D0000002B0000003A000000480000005600000065000000730000000100030006000500000002000400070000E5AEB6E585B7E7ACAC38E689B900E6B0B4E6B3A5E7ACAC3132E689B900E6B0B4E6B3A5E7ACAC37E689B900E78E89E7B1B3E7ACAC3131E689B900E78E89E7B1B3E7ACAC36E689B900E88BB9E69E9CE7ACAC39E689B900E992A2E69D90E7ACAC3130E689B900E992A2E69D90E7ACAC35E689B900');
INSERT INTO "_value_blocks" VALUES(9,'text 50',0,X'080000000800000000000000070000000E000000150000001C000000230000002A000000310000000500040003000200000001000600050000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(9,'text 51',0,X'080000000800000000000000070000000E000000150000001C000000230000002A000000310000000000010006000500040003000200000000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(9,'text 52',0,X'0800000009000000000000000800000010000000180000002000000028000000300000003800000040000000070006000500040003000200010000000031313835E585830031323232E585830031323539E585830031323936E585830031333333E585830031333730E585830031343037E585830031343434E5858300');
INSERT INTO "_value_blocks" VALUES(9,'value 52',0,X'00000000009096400000000000FC954000000000006895400000000000D4944000000000004094400000000000AC934000000000001893400000000000849240');
INSERT INTO "_value_blocks" VALUES(9,'text 53',0,X'0800000009000000000000000B00000016000000210000002C00000037000000420000004D000000580000000700060005000400030002000100000000323032342D30312D303600323032342D30312D303700323032342D30312D303800323032342D30312D303900323032342D30312D313000323032342D30312D313100323032342D30312D313200323032342D30312D313300');
INSERT INTO "_value_blocks" VALUES(9,'value 53',0,X'000000A07468D941000000402068D941000000E0CB67D941000000807767D941000000202367D941000000C0CE66D941000000607A66D941000000002666D941');
INSERT INTO "_value_blocks" VALUES(10,'_id',0,X'7400000000000000750000000000000076000000000000007700000000000000');
INSERT INTO "_value_blocks" VALUES(10,'_group',0,X'7400000000000000750000000000000076000000000000007700000000000000');
INSERT INTO "_value_blocks" VALUES(10,'_source',0,X'0C000000000000000C000000000000000C000000000000000C00000000000000');
INSERT INTO "_value_blocks" VALUES(10,'_first_seen',0,X'32219159E9CEDA4132219159E9CEDA4132219159E9CEDA4132219159E9CEDA41');
INSERT INTO "_value_blocks" VALUES(10,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(10,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(10,'text 54',0,X'0400000005000000000000000F0000001E0000002C0000003B000000000001000300020000E6B0B4E6B3A5E7ACAC3132E689B900E78E89E7B1B3E7ACAC3131E689B900E88BB9E69E9CE7ACAC39E689B900E992A2E69D90E7ACAC3130E689B900');
INSERT INTO "_value_blocks" VALUES(10,'text 55',0,X'0400000005000000000000001F0000003E0000005D0000007B000000020001000000030000687474703A2F2F7175657565642E696E7465726E616C2F6C6F61642F313000687474703A2F2F7175657565642E696E7465726E616C2F6C6F61642F313100687474703A2F2F7175657565642E696E7465726E616C2F6C6F61642F313200687474703A2F2F7175657565642E696E7465726E616C2F6C6F61642F3900');
INSERT INTO "_value_blocks" VALUES(10,'text 56',0,X'040000000500000000000000070000000E000000150000001C000000030002000100000000E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900');
INSERT INTO "_value_blocks" VALUES(10,'text 57',0,X'040000000500000000000000070000000E000000150000001C000000000001000300020000E4B88AE6B5B700E58C97E4BAAC00E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(10,'text 58',0,X'0400000005000000000000000800000010000000180000002000000003000200010000000031333333E585830031333730E585830031343037E585830031343434E5858300');
INSERT INTO "_value_blocks" VALUES(10,'value 58',0,X'00000000009096400000000000FC954000000000006895400000000000D49440');
INSERT INTO "_value_blocks" VALUES(10,'text 59',0,X'0400000005000000000000000B00000016000000210000002C000000030002000100000000323032342D30312D313000323032342D30312D313100323032342D30312D313200323032342D30312D313300');
INSERT INTO "_value_blocks" VALUES(10,'value 59',0,X'000000A07468D941000000402068D941000000E0CB67D941000000807767D941');
INSERT INTO "_value_blocks" VALUES(11,'_id',0,X'780000000000000079000000000000007A000000000000007B00000000000000');
INSERT INTO "_value_blocks" VALUES(11,'_group',0,X'780000000000000079000000000000007A000000000000007B00000000000000');
INSERT INTO "_value_blocks" VALUES(11,'_source',0,X'0D000000000000000D000000000000000D000000000000000D00000000000000');
INSERT INTO "_value_blocks" VALUES(11,'_first_seen',0,X'CFF39359E9CEDA41CFF39359E9CEDA41CFF39359E9CEDA41CFF39359E9CEDA41');
INSERT INTO "_value_blocks" VALUES(11,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(11,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(11,'text 60',0,X'0400000005000000000000000F0000001E0000002C0000003B000000000001000300020000E6B0B4E6B3A5E7ACAC3132E689B900E78E89E7B1B3E7ACAC3131E689B900E88BB9E69E9CE7ACAC39E689B900E992A2E69D90E7ACAC3130E689B900');
INSERT INTO "_value_blocks" VALUES(11,'text 61',0,X'0400000005000000000000002000000040000000600000007F000000020001000000030000687474703A2F2F6661696C696E672E696E7465726E616C2F6C6F61642F313000687474703A2F2F6661696C696E672E696E7465726E616C2F6C6F61642F313100687474703A2F2F6661696C696E672E696E7465726E616C2F6C6F61642F313200687474703A2F2F6661696C696E672E696E7465726E616C2F6C6F61642F3900');
INSERT INTO "_value_blocks" VALUES(11,'text 62',0,X'040000000500000000000000070000000E000000150000001C000000030002000100000000E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900');
INSERT INTO "_value_blocks" VALUES(11,'text 63',0,X'040000000500000000000000070000000E000000150000001C000000000001000300020000E4B88AE6B5B700E58C97E4BAAC00E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(11,'text 64',0,X'0400000005000000000000000800000010000000180000002000000003000200010000000031333333E585830031333730E585830031343037E585830031343434E5858300');
INSERT INTO "_value_blocks" VALUES(11,'value 64',0,X'00000000009096400000000000FC954000000000006895400000000000D49440');
INSERT INTO "_value_blocks" VALUES(11,'text 65',0,X'0400000005000000000000000B00000016000000210000002C000000030002000100000000323032342D30312D313000323032342D30312D313100323032342D30312D313200323032342D30312D313300');
INSERT INTO "_value_blocks" VALUES(11,'value 65',0,X'000000A07468D941000000402068D941000000E0CB67D941000000807767D941');
INSERT INTO "_value_blocks" VALUES(12,'_id',0,X'7C000000000000007D000000000000007E000000000000007F000000000000008000000000000000810000000000000082000000000000008300000000000000');
INSERT INTO "_value_blocks" VALUES(12,'_group',0,X'7C000000000000007D000000000000007E000000000000007F000000000000008000000000000000810000000000000082000000000000008300000000000000');
INSERT INTO "_value_blocks" VALUES(12,'_source',0,X'0E000000000000000E000000000000000E000000000000000E000000000000000E000000000000000E000000000000000E000000000000000E00000000000000');
INSERT INTO "_value_blocks" VALUES(12,'_first_seen',0,X'5B989659E9CEDA415B989659E9CEDA415B989659E9CEDA415B989659E9CEDA415FCE9859E9CEDA415FCE9859E9CEDA415FCE9859E9CEDA415FCE9859E9CEDA41');
INSERT INTO "_value_blocks" VALUES(12,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(12,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(12,'text 66',0,X'0800000009000000000000000E0000001D0000002B0000003A000000480000005600000065000000730000000100030006000500000002000400070000E5AEB6E585B7E7ACAC38E689B900E6B0B4E6B3A5E7ACAC3132E689B900E6B0B4E6B3A5E7ACAC37E689B900E78E89E7B1B3E7ACAC3131E689B900E78E89E7B1B3E7ACAC36E689B900E88BB9E69E9CE7ACAC39E689B900E992A2E69D90E7ACAC3130E689B900E992A2E69D90E7ACAC35E689B900');
INSERT INTO "_value_blocks" VALUES(12,'text 67',0,X'0800000009000000000000002000000040000000600000007F0000009E000000BD000000DC000000FB0000000200010000000700060005000400030000687474703A2F2F74656E646572732E696E7465726E616C2F6C6F61642F313000687474703A2F2F74656E646572732E696E7465726E616C2F6C6F61642F313100687474703A2F2F74656E646572732E696E7465726E616C2F6C6F61642F313200687474703A2F2F74656E646572732E696E7465726E616C2F6C6F61642F3500687474703A2F2F74656E646572732E696E7465726E616C2F6C6F61642F3600687474703A2F2F74656E646572732E696E7465726E616C2F6C6F61642F3700687474703A2F2F74656E646572732E696E7465726E616C2F6C6F61642F3800687474703A2F2F74656E646572732E696E7465726E616C2F6C6F61642F3900');
INSERT INTO "_value_blocks" VALUES(12,'text 68',0,X'080000000800000000000000070000000E000000150000001C000000230000002A000000310000000500040003000200000001000600050000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(12,'text 69',0,X'080000000800000000000000070000000E000000150000001C000000230000002A000000310000000000010006000500040003000200000000E4B88AE6B5B700E58C97E4BAAC00E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(12,'text 70',0,X'0800000009000000000000000800000010000000180000002000000028000000300000003800000040000000070006000500040003000200010000000031313835E585830031323232E585830031323539E585830031323936E585830031333333E585830031333730E585830031343037E585830031343434E5858300');
INSERT INTO "_value_blocks" VALUES(12,'value 70',0,X'00000000009096400000000000FC954000000000006895400000000000D4944000000000004094400000000000AC934000000000001893400000000000849240');
INSERT INTO "_value_blocks" VALUES(12,'text 71',0,X'0800000009000000000000000B00000016000000210000002C00000037000000420000004D000000580000000700060005000400030002000100000000323032342D30312D303600323032342D30312D303700323032342D30312D303800323032342D30312D303900323032342D30312D313000323032342D30312D313100323032342D30312D313200323032342D30312D313300');
INSERT INTO "_value_blocks" VALUES(12,'value 71',0,X'000000A07468D941000000402068D941000000E0CB67D941000000807767D941000000202367D941000000C0CE66D941000000607A66D941000000002666D941');
INSERT INTO "_value_blocks" VALUES(12,'text 72',0,X'080000000900000000000000010000000F0000001E0000002C0000003B000000490000005700000066000000020004000700060001000300050000000000E5AEB6E585B7E7ACAC38E689B900E6B0B4E6B3A5E7ACAC3132E689B900E6B0B4E6B3A5E7ACAC37E689B900E78E89E7B1B3E7ACAC3131E689B900E78E89E7B1B3E7ACAC36E689B900E88BB9E69E9CE7ACAC39E689B900E992A2E69D90E7ACAC3130E689B900');
INSERT INTO "_value_blocks" VALUES(12,'text 73',0,X'080000000600000000000000010000000B000000150000001F00000029000000030002000100040003000200010000000000E5AD99E7BB8FE7908600E69D8EE7BB8FE7908600E8B5B5E7BB8FE7908600E992B1E7BB8FE7908600');
INSERT INTO "_value_blocks" VALUES(12,'text 74',0,X'080000000900000000000000010000000D0000001900000025000000310000003D00000049000000550000000700060005000400030002000100000000003130E7B1B3E9AB98E6A08F003131E7B1B3E9AB98E6A08F003132E7B1B3E9AB98E6A08F003133E7B1B3E9AB98E6A08F003134E7B1B3E9AB98E6A08F003135E7B1B3E9AB98E6A08F003136E7B1B3E9AB98E6A08F00');
INSERT INTO "_value_blocks" VALUES(12,'value 74',0,X'00000000000030400000000000002E400000000000002C400000000000002A40000000000000284000000000000026400000000000002440000000000000F87F');
INSERT INTO "_value_blocks" VALUES(12,'text 75',0,X'08000000090000000000000001000000070000000D00000013000000190000001F000000250000002B0000000700060005000400030002000100000000003133E590A8003134E590A8003135E590A8003136E590A8003137E590A8003138E590A8003139E590A800');
INSERT INTO "_value_blocks" VALUES(12,'value 75',0,X'00000000000033400000000000003240000000000000314000000000000030400000000000002E400000000000002C400000000000002A40000000000000F87F');
INSERT INTO "_value_blocks" VALUES(13,'_id',0,X'8400000000000000850000000000000086000000000000008700000000000000880000000000000089000000000000008A000000000000008B00000000000000');
INSERT INTO "_value_blocks" VALUES(13,'_group',0,X'8400000000000000850000000000000086000000000000008700000000000000880000000000000089000000000000008A000000000000008B00000000000000');
INSERT INTO "_value_blocks" VALUES(13,'_source',0,X'0F000000000000000F000000000000000F000000000000000F000000000000000F000000000000000F000000000000000F000000000000000F00000000000000');
INSERT INTO "_value_blocks" VALUES(13,'_first_seen',0,X'ED839C59E9CEDA41BD709D59E9CEDA4113EE9D59E9CEDA415DFA9D59E9CEDA41CD769E59E9CEDA410F7E9E59E9CEDA41AFB59E59E9CEDA416EBE9E59E9CEDA41');
INSERT INTO "_value_blocks" VALUES(13,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(13,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(13,'text 76',0,X'080000000900000000000000170000003400000056000000710000008C000000A8000000C5000000E00000000000030006000400070005000100020000687474703A2F2F6465706F742E696E7465726E616C2F00687474703A2F2F6465706F742E696E7465726E616C2F6261726C657900687474703A2F2F6465706F742E696E7465726E616C2F6C6973743F706167653D3100687474703A2F2F6465706F742E696E7465726E616C2F726F706500687474703A2F2F6465706F742E696E7465726E616C2F73616C7400687474703A2F2F6465706F742E696E7465726E616C2F736C61746500687474703A2F2F6465706F742E696E7465726E616C2F74696D62657200687474703A2F2F6465706F742E696E7465726E616C2F776F6F6C00');
INSERT INTO "_value_blocks" VALUES(13,'text 77',0,X'08000000090000000000000011000000200000002F0000003F00000050000000600000006F000000760000000500010004000200060003000000070000546865206261726C65792074726164650054686520726F7065207472616465005468652073616C742074726164650054686520736C617465207472616465005468652074696D626572207472616465005468652077686F6C652074726164650054686520776F6F6C20747261646500E8B4A7E6BA9000');
INSERT INTO "_value_blocks" VALUES(13,'text 78',0,X'0800000009000000000000001C00000036000000500000006B00000087000000A2000000BC000000E100000005000100040002000600030000000700006261726C65792C2074726164652C20E8B4A7E6BA902C207175617900726F70652C2074726164652C20E8B4A7E6BA902C20717561790073616C742C2074726164652C20E8B4A7E6BA902C207175617900736C6174652C2074726164652C20E8B4A7E6BA902C20717561790074696D6265722C2074726164652C20E8B4A7E6BA902C20717561790077686F6C652C2074726164652C20726F70652C2074696D62657200776F6F6C2C2074726164652C20E8B4A7E6BA902C207175617900E8B4A7E789A92C20E587BAE58F91E59CB02C20E79BAEE79A84E59CB02C20E8BF90E8B4B900');
INSERT INTO "_value_blocks" VALUES(13,'text 79',0,X'0800000009000000000000009600000028010000BA0100004E020000E4020000AE03000040040000280500000500010004000200060003000000070000546865206261726C65792074726164650A5468652071756179206861732068616E646C6564206261726C65792073696E6365207468652066697273742077617265686F75736520776173206275696C742E48696464656E2066726F6D20726561646572732E204261726765732063616C6C206F6E207765656B646179732E0A46726F6D20686572652C2073656520E8B4A7E6BA902E0054686520726F70652074726164650A5468652071756179206861732068616E646C656420726F70652073696E6365207468652066697273742077617265686F75736520776173206275696C742E48696464656E2066726F6D20726561646572732E204261726765732063616C6C206F6E207765656B646179732E0A46726F6D20686572652C2073656520E8B4A7E6BA902E005468652073616C742074726164650A5468652071756179206861732068616E646C65642073616C742073696E6365207468652066697273742077617265686F75736520776173206275696C742E48696464656E2066726F6D20726561646572732E204261726765732063616C6C206F6E207765656B646179732E0A46726F6D20686572652C2073656520E8B4A7E6BA902E0054686520736C6174652074726164650A5468652071756179206861732068616E646C656420736C6174652073696E6365207468652066697273742077617265686F75736520776173206275696C742E48696464656E2066726F6D20726561646572732E204261726765732063616C6C206F6E207765656B646179732E0A46726F6D20686572652C2073656520E8B4A7E6BA902E005468652074696D6265722074726164650A5468652071756179206861732068616E646C65642074696D6265722073696E6365207468652066697273742077617265686F75736520776173206275696C742E48696464656E2066726F6D20726561646572732E204261726765732063616C6C206F6E207765656B646179732E0A46726F6D20686572652C2073656520E8B4A7E6BA902E005468652077686F6C652074726164650A5468652071756179206861732068616E646C656420636172676F2073696E6365207468652066697273742077617265686F75736520776173206275696C742E48696464656E2066726F6D20726561646572732E204261726765732063616C6C206F6E207765656B646179732E0A46726F6D20686572652C2073656520726F706520747261646520616E64207468656E2074696D62657220747261646520616E64207468656E2073616C7420747261646520616E6420746865010054686520776F6F6C2074726164650A5468652071756179206861732068616E646C656420776F6F6C2073696E6365207468652066697273742077617265686F75736520776173206275696C742E48696464656E2066726F6D20726561646572732E204261726765732063616C6C206F6E207765656B646179732E0A46726F6D20686572652C2073656520E8B4A7E6BA902E00E8B4A7E789A920E587BAE58F91E59CB020E79BAEE79A84E59CB020E8BF90E8B4B920E697A5E69C9F0AE6B0B4E6B3A5E7ACAC3132E689B920E8A5BFE5AE8920E4B88AE6B5B72031343434E5858320323032342D30312D31330AE78E89E7B1B3E7ACAC3131E689B920E6ADA6E6B18920E58C97E4BAAC2031343037E5858320323032342D30312D31320AE992A2E69D90E7ACAC3130E689B920E68890E983BD20E98391E5B79E2031333730E5858320323032342D30312D31310AE88BB9E69E9CE7ACAC39E689B920E5B9BFE5B79E20E8A5BFE5AE892031333333E5858320323032342D30312D313000');
INSERT INTO "_value_blocks" VALUES(14,'_id',0,X'8C000000000000008D000000000000008E000000000000008F00000000000000');
INSERT INTO "_value_blocks" VALUES(14,'_group',0,X'8C000000000000008D000000000000008E000000000000008F00000000000000');
INSERT INTO "_value_blocks" VALUES(14,'_source',0,X'1000000000000000100000000000000010000000000000001000000000000000');
INSERT INTO "_value_blocks" VALUES(14,'_first_seen',0,X'6EBE9E59E9CEDA416EBE9E59E9CEDA416EBE9E59E9CEDA416EBE9E59E9CEDA41');
INSERT INTO "_value_blocks" VALUES(14,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(14,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(14,'text 80',0,X'0400000005000000000000000F0000001E0000002C0000003B000000000001000300020000E6B0B4E6B3A5E7ACAC3132E689B900E78E89E7B1B3E7ACAC3131E689B900E88BB9E69E9CE7ACAC39E689B900E992A2E69D90E7ACAC3130E689B900');
INSERT INTO "_value_blocks" VALUES(14,'text 81',0,X'040000000500000000000000070000000E000000150000001C000000030002000100000000E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900E8A5BFE5AE8900');
INSERT INTO "_value_blocks" VALUES(14,'text 82',0,X'040000000500000000000000070000000E000000150000001C000000000001000300020000E4B88AE6B5B700E58C97E4BAAC00E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(14,'text 83',0,X'0400000005000000000000000800000010000000180000002000000003000200010000000031333333E585830031333730E585830031343037E585830031343434E5858300');
INSERT INTO "_value_blocks" VALUES(14,'value 83',0,X'00000000009096400000000000FC954000000000006895400000000000D49440');
INSERT INTO "_value_blocks" VALUES(14,'text 84',0,X'0400000005000000000000000B00000016000000210000002C000000030002000100000000323032342D30312D313000323032342D30312D313100323032342D30312D313200323032342D30312D313300');
INSERT INTO "_value_blocks" VALUES(14,'value 84',0,X'000000A07468D941000000402068D941000000E0CB67D941000000807767D941');
INSERT INTO "_value_blocks" VALUES(15,'_id',0,X'9000000000000000910000000000000092000000000000009300000000000000');
INSERT INTO "_value_blocks" VALUES(15,'_group',0,X'9000000000000000910000000000000092000000000000009300000000000000');
INSERT INTO "_value_blocks" VALUES(15,'_source',0,X'1100000000000000110000000000000011000000000000001100000000000000');
INSERT INTO "_value_blocks" VALUES(15,'_first_seen',0,X'C32EBD59E9CEDA41C13ABE59E9CEDA4158FEBE59E9CEDA41410EBF59E9CEDA41');
INSERT INTO "_value_blocks" VALUES(15,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(15,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(15,'text 85',0,X'04000000050000000000000017000000300000004900000062000000000001000300020000687474703A2F2F62697264732E696E7465726E616C2F00687474703A2F2F62697264732E696E7465726E616C2F703200687474703A2F2F62697264732E696E7465726E616C2F703300687474703A2F2F62697264732E696E7465726E616C2F703400');
INSERT INTO "_value_blocks" VALUES(15,'text 86',0,X'0400000005000000000000000F0000001F0000002F0000003F0000000000010003000200004E6F74652031206F6E207772656E004E6F74652032206F6E206D61796F72004E6F74652033206F6E2066696E6368004E6F74652034206F6E20746178657300');
INSERT INTO "_value_blocks" VALUES(15,'text 87',0,X'04000000050000000000000018000000330000004E0000006500000003000100020000000066696E63682C206E6F74652C20626972642C206E657374006D61796F722C206E6F74652C206D696E757465732C20626972640074617865732C206E6F74652C206D696E757465732C2062697264007772656E2C206E6F74652C20626972642C206E65737400');
INSERT INTO "_value_blocks" VALUES(15,'text 88',0,X'0400000005000000000000008E00000010010000A0010000220200000000010003000200004E6F74652031206F6E207772656E0A5468697320626972642C20746865207772656E2C206275696C64732061206E657374206F662066656174686572732E204269726473206D6F756C742065616368206665617468657220696E20737072696E672E0A46726F6D20686572652C20736565206D696E7574657320616E64207468656E2062697264206E6573742E004E6F74652032206F6E206D61796F720A54686520636F756E63696C206D657420746F2074616C6B2061626F7574206D61796F722C20616E6420746F20736574746C65206E65787420796561722773206275646765742E0A46726F6D20686572652C20736565206D696E7574657320616E64207468656E2062697264206E6573742E004E6F74652033206F6E2066696E63680A5468697320626972642C207468652066696E63682C206275696C64732061206E657374206F662066656174686572732E204269726473206D6F756C742065616368206665617468657220696E20737072696E672E0A46726F6D20686572652C20736565206D696E7574657320616E64207468656E2062697264206E6573742E004E6F74652034206F6E2074617865730A54686520636F756E63696C206D657420746F2074616C6B2061626F75742074617865732C20616E6420746F20736574746C65206E65787420796561722773206275646765742E0A46726F6D20686572652C20736565206D696E7574657320616E64207468656E2062697264206E6573742E00');
INSERT INTO "_value_blocks" VALUES(15,'text 89',0,X'040000000500000000000000050000000A0000000F00000014000000010000000200030000302E393300302E393600302E393700302E393900');
INSERT INTO "_value_blocks" VALUES(15,'value 89',0,X'B81E85EB51B8EE3FC3F5285C8FC2ED3F0AD7A3703D0AEF3FAE47E17A14AEEF3F');
INSERT INTO "_value_blocks" VALUES(15,'text 90',0,X'0400000003000000000000000B0000001F000000010000000000010000626972642C206E65737400626972642C206E6573742C206665617468657200');
INSERT INTO "_value_blocks" VALUES(16,'_id',0,X'9400000000000000950000000000000096000000000000009700000000000000');
INSERT INTO "_value_blocks" VALUES(16,'_group',0,X'9400000000000000950000000000000096000000000000009700000000000000');
INSERT INTO "_value_blocks" VALUES(16,'_source',0,X'1200000000000000120000000000000012000000000000001200000000000000');
INSERT INTO "_value_blocks" VALUES(16,'_first_seen',0,X'8449CC59E9CEDA416551CD59E9CEDA411E16CE59E9CEDA41D524CE59E9CEDA41');
INSERT INTO "_value_blocks" VALUES(16,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(16,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(16,'text 91',0,X'040000000500000000000000160000002E000000460000005E000000000002000100030000687474703A2F2F6F776C732E696E7465726E616C2F00687474703A2F2F6F776C732E696E7465726E616C2F703200687474703A2F2F6F776C732E696E7465726E616C2F703300687474703A2F2F6F776C732E696E7465726E616C2F703700');
INSERT INTO "_value_blocks" VALUES(16,'text 92',0,X'0400000005000000000000000F0000001F0000002F0000003F0000000000020001000300004E6F74652031206F6E207772656E004E6F74652032206F6E206D61796F72004E6F74652033206F6E2066696E6368004E6F74652037206F6E206865726F6E00');
INSERT INTO "_value_blocks" VALUES(16,'text 93',0,X'0400000005000000000000001B000000330000004E0000006800000003000000020001000066696E63682C206D696E757465732C206E6F74652C2062697264006865726F6E2C206E6F74652C20626972642C206E657374006D61796F722C206D696E757465732C206E6F74652C2062697264007772656E2C206D696E757465732C206E6F74652C206269726400');
INSERT INTO "_value_blocks" VALUES(16,'text 94',0,X'0400000005000000000000008E00000010010000A0010000160200000000020001000300004E6F74652031206F6E207772656E0A5468697320626972642C20746865207772656E2C206275696C64732061206E657374206F662066656174686572732E204269726473206D6F756C742065616368206665617468657220696E20737072696E672E0A46726F6D20686572652C20736565206D696E7574657320616E64207468656E2062697264206E6573742E004E6F74652032206F6E206D61796F720A54686520636F756E63696C206D657420746F2074616C6B2061626F7574206D61796F722C20616E6420746F20736574746C65206E65787420796561722773206275646765742E0A46726F6D20686572652C20736565206D696E7574657320616E64207468656E2062697264206E6573742E004E6F74652033206F6E2066696E63680A5468697320626972642C207468652066696E63682C206275696C64732061206E657374206F662066656174686572732E204269726473206D6F756C742065616368206665617468657220696E20737072696E672E0A46726F6D20686572652C20736565206D696E7574657320616E64207468656E2062697264206E6573742E004E6F74652037206F6E206865726F6E0A5468697320626972642C20746865206865726F6E2C206275696C64732061206E657374206F662066656174686572732E204269726473206D6F756C742065616368206665617468657220696E20737072696E672E0A46726F6D20686572652C20736565202E00');
INSERT INTO "_value_blocks" VALUES(16,'text 95',0,X'040000000400000000000000050000000A0000000F000000010002000000020000302E393200302E393300302E393800');
INSERT INTO "_value_blocks" VALUES(16,'value 95',0,X'C3F5285C8FC2ED3F5C8FC2F5285CEF3F713D0AD7A370ED3F5C8FC2F5285CEF3F');
INSERT INTO "_value_blocks" VALUES(16,'text 96',0,X'040000000400000000000000370000006E00000084000000010001000200000000626972642C206E6F74652C2066656174686572732C206275696C64732C206E6573742C206D6F756C742C20737072696E672C2073656500626972642C206E6F74652C2066656174686572732C206E6573742C206275696C64732C206D6F756C742C20737072696E672C2073656500626972642C206E6F74652C206E6573742C2073656500');
INSERT INTO "_value_blocks" VALUES(17,'_id',0,X'980000000000000099000000000000009A000000000000009B000000000000009C00000000000000');
INSERT INTO "_value_blocks" VALUES(17,'_group',0,X'980000000000000099000000000000009A000000000000009B000000000000009C00000000000000');
INSERT INTO "_value_blocks" VALUES(17,'_source',0,X'13000000000000001300000000000000130000000000000013000000000000001300000000000000');
INSERT INTO "_value_blocks" VALUES(17,'_first_seen',0,X'FE0ED759E9CEDA41FE0ED759E9CEDA41FE0ED759E9CEDA41FE0ED759E9CEDA41FE0ED759E9CEDA41');
INSERT INTO "_value_blocks" VALUES(17,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(17,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(17,'text 97',0,X'05000000060000000000000004000000080000000C00000010000000200000000000010002000300040000416E6E00426F62004379640044656500E4BABAE6B091E5B881E59088E8AEA100');
INSERT INTO "_value_blocks" VALUES(17,'text 98',0,X'05000000060000000000000001000000060000000D000000120000001600000002000400010003000000000043616B6500436F6666656500536F75700054656100');
INSERT INTO "_value_blocks" VALUES(17,'text 99',0,X'050000000600000000000000060000000B00000010000000150000001A000000020001000300040000000032352E323500332E303000342E353000362E323500372E303000');
INSERT INTO "_value_blocks" VALUES(17,'value 99',0,X'0000000000001240000000000000084000000000000019400000000000001C400000000000403940');
INSERT INTO "_value_blocks" VALUES(18,'_id',0,X'9D000000000000009E000000000000009F00000000000000');
INSERT INTO "_value_blocks" VALUES(18,'_group',0,X'9D000000000000009E000000000000009F00000000000000');
INSERT INTO "_value_blocks" VALUES(18,'_source',0,X'140000000000000014000000000000001400000000000000');
INSERT INTO "_value_blocks" VALUES(18,'_first_seen',0,X'C9ABD759E9CEDA41C9ABD759E9CEDA41C9ABD759E9CEDA41');
INSERT INTO "_value_blocks" VALUES(18,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(18,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(18,'text 100',0,X'03000000040000000000000009000000120000001B000000000001000200003D22303036303022003D22303036303122003D2230303630322200');
INSERT INTO "_value_blocks" VALUES(18,'text 101',0,X'03000000040000000000000017000000330000004A0000000000010002000068747470733A2F2F73686F702E6578616D706C652F610068747470733A2F2F73686F702E6578616D706C652F623F69643D320068747470733A2F2F73686F702E6578616D706C652F6300');
INSERT INTO "_value_blocks" VALUES(18,'text 102',0,X'030000000400000000000000080000001C000000330000000100020000000033E5A4A9E5898D00E587BAE58F9133E5A4A9E5898DE58F96E6B68800E587BAE58F9137E5A4A9E5898DE58FAFE694B9E7ADBE00');
INSERT INTO "_value_blocks" VALUES(19,'_id',0,X'A000000000000000A100000000000000A200000000000000');
INSERT INTO "_value_blocks" VALUES(19,'_group',0,X'A000000000000000A100000000000000A200000000000000');
INSERT INTO "_value_blocks" VALUES(19,'_source',0,X'150000000000000015000000000000001500000000000000');
INSERT INTO "_value_blocks" VALUES(19,'_first_seen',0,X'C32DD859E9CEDA41C32DD859E9CEDA41C32DD859E9CEDA41');
INSERT INTO "_value_blocks" VALUES(19,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(19,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(19,'text 103',0,X'03000000040000000000000009000000120000001B000000000001000200003D22303036303022003D22303036303122003D2230303630322200');
INSERT INTO "_value_blocks" VALUES(19,'text 104',0,X'03000000040000000000000005000000090000001000000000000100020000426F6C74004E75740057617368657200');
INSERT INTO "_value_blocks" VALUES(19,'text 105',0,X'030000000400000000000000060000000C0000001200000000000100020000312E32393900322E34353000332E31303000');
INSERT INTO "_value_blocks" VALUES(19,'value 105',0,X'00000000004C9440000000000024A340000000000038A840');
INSERT INTO "_value_blocks" VALUES(19,'text 106',0,X'0300000004000000000000000B00000016000000210000000000010002000030332F30342F323032350030352F30362F323032350030372F30382F3230323500');
INSERT INTO "_value_blocks" VALUES(19,'value 106',0,X'000000E073FBD941000000803710DA4100000020FB24DA41');
INSERT INTO "_value_blocks" VALUES(19,'text 107',0,X'0300000004000000000000001B00000035000000520000000000010002000068747470733A2F2F70617274732E6578616D706C652F626F6C740068747470733A2F2F70617274732E6578616D706C652F6E75740068747470733A2F2F70617274732E6578616D706C652F77617368657200');
INSERT INTO "_value_blocks" VALUES(20,'_id',0,X'A300000000000000A400000000000000A500000000000000');
INSERT INTO "_value_blocks" VALUES(20,'_group',0,X'A300000000000000A400000000000000A500000000000000');
INSERT INTO "_value_blocks" VALUES(20,'_source',0,X'160000000000000016000000000000001600000000000000');
INSERT INTO "_value_blocks" VALUES(20,'_first_seen',0,X'1FF2D859E9CEDA411FF2D859E9CEDA411FF2D859E9CEDA41');
INSERT INTO "_value_blocks" VALUES(20,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(20,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(20,'text 108',0,X'03000000040000000000000002000000040000000600000000000100020000310032003300');
INSERT INTO "_value_blocks" VALUES(20,'text 109',0,X'030000000400000000000000060000000A0000000C0000000000020001000031322E353000316533003800');
INSERT INTO "_value_blocks" VALUES(20,'text 110',0,X'0300000003000000000000000400000008000000000000000100004555520055534400');
INSERT INTO "_value_blocks" VALUES(20,'text 111',0,X'0300000004000000000000000100000006000000080000000100000002000000613B2062006300');
INSERT INTO "_value_blocks" VALUES(20,'text 112',0,X'030000000400000000000000010000000900000011000000010002000000000033E5A4A9E5898D0035E5A4A9E5898D00');
INSERT INTO "_value_blocks" VALUES(20,'value 112',0,X'0000C039ECCDDA410000C07943CDDA41000000000000F87F');
INSERT INTO "_value_blocks" VALUES(20,'text 113',0,X'030000000300000000000000010000000600000000000100000000007472756500');
INSERT INTO "_value_blocks" VALUES(21,'_id',0,X'A600000000000000A700000000000000');
INSERT INTO "_value_blocks" VALUES(21,'_group',0,X'A600000000000000A700000000000000');
INSERT INTO "_value_blocks" VALUES(21,'_source',0,X'17000000000000001700000000000000');
INSERT INTO "_value_blocks" VALUES(21,'_first_seen',0,X'0FB5D959E9CEDA410FB5D959E9CEDA41');
INSERT INTO "_value_blocks" VALUES(21,'_changed_at',0,X'000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(21,'_gone_at',0,X'000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(21,'text 114',0,X'02000000030000000000000004000000080000000000010000412D3100412D3200');
INSERT INTO "_value_blocks" VALUES(21,'text 115',0,X'020000000300000000000000170000002E00000000000100005B7B22736B75223A202278222C20226E223A20327D5D005B7B22736B75223A202279222C20226E223A20317D5D00');
INSERT INTO "_value_blocks" VALUES(21,'text 116',0,X'020000000300000000000000160000002F000000000001000068747470733A2F2F73686F702E6578616D706C652F0068747470733A2F2F73686F702E6578616D706C652F6F2F3200');
INSERT INTO "_value_blocks" VALUES(22,'_id',0,X'A800000000000000A900000000000000AA00000000000000');
INSERT INTO "_value_blocks" VALUES(22,'_group',0,X'A800000000000000A900000000000000AA00000000000000');
INSERT INTO "_value_blocks" VALUES(22,'_source',0,X'180000000000000018000000000000001800000000000000');
INSERT INTO "_value_blocks" VALUES(22,'_first_seen',0,X'999FDC59E9CEDA41999FDC59E9CEDA41999FDC59E9CEDA41');
INSERT INTO "_value_blocks" VALUES(22,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(22,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(22,'text 117',0,X'03000000040000000000000004000000080000000C00000000000100020000363031003630320036303300');
INSERT INTO "_value_blocks" VALUES(22,'text 118',0,X'030000000400000000000000050000000B000000100000000100020000000048756C6C004C6565647300596F726B00');
INSERT INTO "_value_blocks" VALUES(22,'text 119',0,X'030000000400000000000000050000000A0000000F00000000000100020000302E313200302E323400302E333600');
INSERT INTO "_value_blocks" VALUES(22,'value 119',0,X'B81E85EB51B8BE3FB81E85EB51B8CE3F0AD7A3703D0AD73F');
INSERT INTO "_value_blocks" VALUES(22,'text 120',0,X'030000000400000000000000070000000C0000001300000000000100020000313230302E35003234303100333630312E3500');
INSERT INTO "_value_blocks" VALUES(22,'value 120',0,X'0000000000C292400000000000C2A240000000000023AC40');
INSERT INTO "_value_blocks" VALUES(22,'text 121',0,X'0300000004000000000000001000000020000000310000000000010002000031206461792C2031323A30303A3030003320646179732C20303A30303A3030003420646179732C2031323A30303A303000');
INSERT INTO "_value_blocks" VALUES(22,'text 122',0,X'0300000004000000000000000B000000160000002100000000000100020000323032352D30332D303100323032352D30332D303200323032352D30332D303300');
INSERT INTO "_value_blocks" VALUES(22,'value 122',0,X'0000008093F0D941000000E0E7F0D941000000403CF1D941');
INSERT INTO "_value_blocks" VALUES(22,'text 123',0,X'03000000020000000000000005000000000000000000004F70656E00');
INSERT INTO "_value_blocks" VALUES(23,'_id',0,X'AB00000000000000AC00000000000000AD00000000000000');
INSERT INTO "_value_blocks" VALUES(23,'_group',0,X'AB00000000000000AC00000000000000AD00000000000000');
INSERT INTO "_value_blocks" VALUES(23,'_source',0,X'190000000000000019000000000000001900000000000000');
INSERT INTO "_value_blocks" VALUES(23,'_first_seen',0,X'9928E059E9CEDA419928E059E9CEDA419928E059E9CEDA41');
INSERT INTO "_value_blocks" VALUES(23,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(23,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(23,'text 124',0,X'03000000040000000000000004000000080000000C00000000000100020000363031003630320036303300');
INSERT INTO "_value_blocks" VALUES(23,'text 125',0,X'030000000400000000000000050000000B000000100000000100020000000048756C6C004C6565647300596F726B00');
INSERT INTO "_value_blocks" VALUES(23,'text 126',0,X'030000000400000000000000050000000A0000000F00000000000100020000302E313200302E323400302E333600');
INSERT INTO "_value_blocks" VALUES(23,'value 126',0,X'B81E85EB51B8BE3FB81E85EB51B8CE3F0AD7A3703D0AD73F');
INSERT INTO "_value_blocks" VALUES(23,'text 127',0,X'030000000400000000000000070000000C0000001300000000000100020000313230302E35003234303100333630312E3500');
INSERT INTO "_value_blocks" VALUES(23,'value 127',0,X'0000000000C292400000000000C2A240000000000023AC40');
INSERT INTO "_value_blocks" VALUES(23,'text 128',0,X'0300000004000000000000001000000020000000310000000000010002000031206461792C2031323A30303A3030003320646179732C20303A30303A3030003420646179732C2031323A30303A303000');
INSERT INTO "_value_blocks" VALUES(23,'text 129',0,X'0300000004000000000000000B000000160000002100000000000100020000323032352D30332D303100323032352D30332D303200323032352D30332D303300');
INSERT INTO "_value_blocks" VALUES(23,'value 129',0,X'0000008093F0D941000000E0E7F0D941000000403CF1D941');
INSERT INTO "_value_blocks" VALUES(23,'text 130',0,X'03000000020000000000000005000000000000000000004F70656E00');
INSERT INTO "_value_blocks" VALUES(24,'_id',0,X'AE00000000000000AF00000000000000B000000000000000B100000000000000');
INSERT INTO "_value_blocks" VALUES(24,'_group',0,X'AE00000000000000AF00000000000000B000000000000000B100000000000000');
INSERT INTO "_value_blocks" VALUES(24,'_source',0,X'1A000000000000001A000000000000001A000000000000001A00000000000000');
INSERT INTO "_value_blocks" VALUES(24,'_first_seen',0,X'3BC7E159E9CEDA413BC7E159E9CEDA413BC7E159E9CEDA413BC7E159E9CEDA41');
INSERT INTO "_value_blocks" VALUES(24,'_changed_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(24,'_gone_at',0,X'000000000000F87F000000000000F87F000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(24,'text 131',0,X'0400000005000000000000000E0000001C0000002A00000038000000030000000100020000E5AEB6E585B7E7ACAC33E689B900E6B0B4E6B3A5E7ACAC32E689B900E78E89E7B1B3E7ACAC31E689B900E88BB9E69E9CE7ACAC34E689B900');
INSERT INTO "_value_blocks" VALUES(24,'text 132',0,X'0400000005000000000000001D0000003A0000005700000074000000030002000100000000687474703A2F2F73617665642E696E7465726E616C2F6C6F61642F3100687474703A2F2F73617665642E696E7465726E616C2F6C6F61642F3200687474703A2F2F73617665642E696E7465726E616C2F6C6F61642F3300687474703A2F2F73617665642E696E7465726E616C2F6C6F61642F3400');
INSERT INTO "_value_blocks" VALUES(24,'text 133',0,X'040000000500000000000000070000000E000000150000001C000000030002000100000000E4B88AE6B5B700E5B9BFE5B79E00E68890E983BD00E6ADA6E6B18900');
INSERT INTO "_value_blocks" VALUES(24,'text 134',0,X'040000000500000000000000070000000E000000150000001C000000000003000200010000E58C97E4BAAC00E6ADA6E6B18900E8A5BFE5AE8900E98391E5B79E00');
INSERT INTO "_value_blocks" VALUES(24,'text 135',0,X'0400000005000000000000000800000010000000180000002000000003000200010000000031303337E585830031303734E585830031313131E585830031313438E5858300');
INSERT INTO "_value_blocks" VALUES(24,'value 135',0,X'0000000000F0914000000000005C91400000000000C890400000000000349040');
INSERT INTO "_value_blocks" VALUES(24,'text 136',0,X'0400000005000000000000000B00000016000000210000002C000000030002000100000000323032342D30312D303200323032342D30312D303300323032342D30312D303400323032342D30312D303500');
INSERT INTO "_value_blocks" VALUES(24,'value 136',0,X'000000A0D165D941000000407D65D941000000E02865D94100000080D464D941');
INSERT INTO "_value_blocks" VALUES(25,'_id',0,X'B200000000000000B300000000000000');
INSERT INTO "_value_blocks" VALUES(25,'_group',0,X'B200000000000000B300000000000000');
INSERT INTO "_value_blocks" VALUES(25,'_source',0,X'1B000000000000001B00000000000000');
INSERT INTO "_value_blocks" VALUES(25,'_first_seen',0,X'8C10E259E9CEDA418C10E259E9CEDA41');
INSERT INTO "_value_blocks" VALUES(25,'_changed_at',0,X'000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(25,'_gone_at',0,X'000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(25,'text 137',0,X'020000000300000000000000060000000B00000001000000006372616E65007175617900');
INSERT INTO "_value_blocks" VALUES(25,'text 138',0,X'02000000030000000000000001000000030000000100000000003400');
INSERT INTO "_value_blocks" VALUES(25,'value 138',0,X'0000000000001040000000000000F87F');
INSERT INTO "_value_blocks" VALUES(26,'_id',0,X'B400000000000000B500000000000000');
INSERT INTO "_value_blocks" VALUES(26,'_group',0,X'B400000000000000B500000000000000');
INSERT INTO "_value_blocks" VALUES(26,'_source',0,X'1C000000000000001C00000000000000');
INSERT INTO "_value_blocks" VALUES(26,'_first_seen',0,X'DCA0595AE9CEDA41DCA0595AE9CEDA41');
INSERT INTO "_value_blocks" VALUES(26,'_changed_at',0,X'000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(26,'_gone_at',0,X'000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(26,'text 140',0,X'0200000003000000000000000B00000016000000010000000032303139413030303031003230323031323334355800');
INSERT INTO "_value_blocks" VALUES(26,'text 141',0,X'020000000300000000000000320000004C0000000000010000486561742070756D7020666F7220647279696E6720686F70732C2068617320612076616C7665203C35206D6D2077696465004B696C6E2077697468206120676C617A6564206C696E696E6700');
INSERT INTO "_value_blocks" VALUES(26,'text 142',0,X'0200000003000000000000001F0000004F00000001000000005553323031393232323333332D41313B20434E3130393131313232322D4100574F323032303131313232322D41313B205553323032313132333435362D41313B20555331313232323333332D423200');
INSERT INTO "_value_blocks" VALUES(26,'text 143',0,X'020000000300000000000000280000003800000000000100004E4F5254482028434F4153542920445259455253204C54443B20484F5020262056494E4520434F004E4F52544820445259455253204B4B00');
INSERT INTO "_value_blocks" VALUES(26,'text 144',0,X'02000000030000000000000001000000100000000100000000004F4E45204120423B2054574F204300');
INSERT INTO "_value_blocks" VALUES(26,'text 145',0,X'02000000030000000000000024000000390000000000010000463235422033302F30323B204632364220332F30303B204830314D20382F3034303037004632364220332F30323B204632374220312F303000');
INSERT INTO "_value_blocks" VALUES(26,'text 146',0,X'020000000300000000000000050000000A000000010000000032303137003230313800');
INSERT INTO "_value_blocks" VALUES(26,'value 146',0,X'0000000000889F400000000000849F40');
INSERT INTO "_value_blocks" VALUES(26,'text 147',0,X'02000000030000000000000001000000C20000000100000000004E4F56454C5459202D205468652070756D702072756E73206174203430E2848320666F722052266E6F7465733B2069742068617320612076616C76652E0A555345202D20466F7220647279696E6720686F70732E0A4445534352495054494F4E204F462044524157494E47285329202D205468652064726177696E672073686F7773207468652070756D702E0A544543484E4F4C4F475920464F435553202D204D4554414C4C55524759202D205468652076616C76652069732062726173732E00');
INSERT INTO "_value_blocks" VALUES(26,'text 148',0,X'020000000300000000000000010000003F000000010000000000312E204120647279657220776974683A0A61206272617373206573636170656D656E742E0A322E20546865206472796572206F6620636C61696D20312E00');
INSERT INTO "_value_blocks" VALUES(27,'_id',0,X'B600000000000000B700000000000000');
INSERT INTO "_value_blocks" VALUES(27,'_group',0,X'B600000000000000B700000000000000');
INSERT INTO "_value_blocks" VALUES(27,'_source',0,X'1D000000000000001D00000000000000');
INSERT INTO "_value_blocks" VALUES(27,'_first_seen',0,X'D9085A5AE9CEDA41643D5D5AE9CEDA41');
INSERT INTO "_value_blocks" VALUES(27,'_changed_at',0,X'000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(27,'_gone_at',0,X'000000000000F87F000000000000F87F');
INSERT INTO "_value_blocks" VALUES(27,'text 149',0,X'0200000003000000000000000B00000016000000010000000055533131303030303030005553313132323233333300');
INSERT INTO "_value_blocks" VALUES(27,'text 150',0,X'020000000200000000000000130000000000000000486F70206472796572E2809468656174656400');
INSERT INTO "_value_blocks" VALUES(27,'text 151',0,X'020000000200000000000000030000000000000000423200');
INSERT INTO "_value_blocks" VALUES(27,'text 152',0,X'0200000002000000000000000B0000000000000000323032322D30312D313100');
INSERT INTO "_value_blocks" VALUES(27,'value 152',0,X'000000203277D841000000203277D841');
INSERT INTO "_value_blocks" VALUES(27,'text 153',0,X'0200000002000000000000000D00000000000000004E6F7274682044727965727300');
INSERT INTO "_value_blocks" VALUES(27,'text 154',0,X'02000000020000000000000006000000000000000041204F6E6500');
INSERT INTO "_value_blocks" VALUES(27,'text 155',0,X'0200000002000000000000000B0000000000000000463235422033302F303200');
INSERT INTO "_value_blocks" VALUES(27,'text 156',0,X'020000000200000000000000090000000000000000412064727965722E00');
INSERT INTO "_value_blocks" VALUES(27,'text 157',0,X'0200000002000000000000003E0000000000000000312E204120647279657220776974683A0A61206272617373206573636170656D656E742E0A322E20546865206472796572206F6620636C61696D20312E00');
CREATE TABLE _value_readings (
    collection INTEGER PRIMARY KEY REFERENCES _collections ON DELETE CASCADE,
    readings TEXT NOT NULL
);
INSERT INTO "_value_readings" VALUES(1,'{"1":{},"2":{},"3":{},"4":{},"5":{"1":{"kind":"money","unit":"元","scale":1.0,"size":1}},"6":{"1":{"kind":"date","plain":true,"size":1}}}');
INSERT INTO "_value_readings" VALUES(2,'{"7":{},"8":{},"9":{},"10":{},"11":{"2":{"kind":"money","unit":"元","scale":1.0,"size":1},"3":{"kind":"money","unit":"元","scale":1.0,"size":1}},"12":{"2":{"kind":"date","plain":true,"size":1},"3":{"kind":"date","plain":true,"size":1}}}');
INSERT INTO "_value_readings" VALUES(3,'{"14":{},"15":{},"16":{"4":{"kind":"number","scale":1.0,"plain":true,"size":1}},"17":{},"18":{},"19":{}}');
INSERT INTO "_value_readings" VALUES(4,'{"21":{},"22":{},"23":{},"24":{},"25":{"5":{"kind":"money","unit":"元","scale":1.0,"size":1}},"26":{"5":{"kind":"date","size":1}},"27":{"5":{"kind":"number","scale":1.0,"plain":true,"size":1}}}');
INSERT INTO "_value_readings" VALUES(5,'{"28":{},"29":{},"30":{},"31":{},"32":{"6":{"kind":"money","unit":"元","scale":1.0,"size":1}},"33":{"6":{"kind":"date","plain":true,"size":1}}}');
INSERT INTO "_value_readings" VALUES(6,'{"34":{},"35":{},"36":{},"37":{}}');
INSERT INTO "_value_readings" VALUES(7,'{"38":{},"39":{},"40":{},"41":{"8":{"kind":"money","unit":"元","scale":1.0,"size":1}},"42":{"8":{"kind":"date","plain":true,"size":1}}}');
INSERT INTO "_value_readings" VALUES(8,'{"43":{},"44":{},"45":{},"46":{},"47":{"9":{"kind":"money","unit":"元","scale":1.0,"size":1}},"48":{"9":{"kind":"date","plain":true,"size":1}}}');
INSERT INTO "_value_readings" VALUES(9,'{"49":{},"50":{},"51":{},"52":{"11":{"kind":"money","unit":"元","scale":1.0,"size":1}},"53":{"11":{"kind":"date","plain":true,"size":1}}}');
INSERT INTO "_value_readings" VALUES(10,'{"54":{},"55":{},"56":{},"57":{},"58":{"12":{"kind":"money","unit":"元","scale":1.0,"size":1}},"59":{"12":{"kind":"date","plain":true,"size":1}}}');
INSERT INTO "_value_readings" VALUES(11,'{"60":{},"61":{},"62":{},"63":{},"64":{"13":{"kind":"money","unit":"元","scale":1.0,"size":1}},"65":{"13":{"kind":"date","plain":true,"size":1}}}');
INSERT INTO "_value_readings" VALUES(12,'{"66":{},"67":{},"68":{},"69":{},"70":{"14":{"kind":"money","unit":"元","scale":1.0,"size":1}},"71":{"14":{"kind":"date","plain":true,"size":1}},"72":{},"73":{},"74":{"14":{"kind":"number","unit":"米高栏","scale":1.0,"size":1}},"75":{"14":{"kind":"weight","unit":"t","scale":1.0,"size":1}}}');
INSERT INTO "_value_readings" VALUES(13,'{"76":{},"77":{},"78":{},"79":{}}');
INSERT INTO "_value_readings" VALUES(14,'{"80":{},"81":{},"82":{},"83":{"16":{"kind":"money","unit":"元","scale":1.0,"size":1}},"84":{"16":{"kind":"date","plain":true,"size":1}}}');
INSERT INTO "_value_readings" VALUES(15,'{"85":{},"86":{},"87":{},"88":{},"89":{"17":{"kind":"number","scale":1.0,"plain":true,"size":1}},"90":{}}');
INSERT INTO "_value_readings" VALUES(16,'{"91":{},"92":{},"93":{},"94":{},"95":{"18":{"kind":"number","scale":1.0,"plain":true,"size":1}},"96":{}}');
INSERT INTO "_value_readings" VALUES(17,'{"97":{},"98":{},"99":{"19":{"kind":"number","scale":1.0,"plain":true,"size":1}}}');
INSERT INTO "_value_readings" VALUES(18,'{"100":{},"101":{},"102":{}}');
INSERT INTO "_value_readings" VALUES(19,'{"103":{},"104":{},"105":{"21":{"kind":"number","scale":1.0,"decimal_comma":true,"plain":true,"size":1}},"106":{"21":{"kind":"date","order":"dmy","plain":true,"size":1}},"107":{}}');
INSERT INTO "_value_readings" VALUES(20,'{"108":{},"109":{},"110":{},"111":{},"112":{"22":{"kind":"date","size":1}},"113":{}}');
INSERT INTO "_value_readings" VALUES(21,'{"114":{},"115":{},"116":{}}');
INSERT INTO "_value_readings" VALUES(22,'{"117":{},"118":{},"119":{"24":{"kind":"number","scale":1.0,"plain":true,"size":1}},"120":{"24":{"kind":"number","scale":1.0,"plain":true,"size":1}},"121":{},"122":{"24":{"kind":"date","plain":true,"size":1}},"123":{}}');
INSERT INTO "_value_readings" VALUES(23,'{"124":{},"125":{},"126":{"25":{"kind":"number","scale":1.0,"plain":true,"size":1}},"127":{"25":{"kind":"number","scale":1.0,"plain":true,"size":1}},"128":{},"129":{"25":{"kind":"date","plain":true,"size":1}},"130":{}}');
INSERT INTO "_value_readings" VALUES(24,'{"131":{},"132":{},"133":{},"134":{},"135":{"26":{"kind":"money","unit":"元","scale":1.0,"size":1}},"136":{"26":{"kind":"date","plain":true,"size":1}}}');
INSERT INTO "_value_readings" VALUES(25,'{"137":{},"138":{"27":{"kind":"number","scale":1.0,"plain":true,"size":1}}}');
INSERT INTO "_value_readings" VALUES(26,'{"140":{},"141":{},"142":{},"143":{},"144":{},"145":{},"146":{"28":{"kind":"number","scale":1.0,"plain":true,"size":1}},"147":{},"148":{}}');
INSERT INTO "_value_readings" VALUES(27,'{"149":{},"150":{},"151":{},"152":{"29":{"kind":"date","plain":true,"size":1}},"153":{},"154":{},"155":{},"156":{},"157":{}}');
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
CREATE VIEW "loads" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 1)), '') AS "货物", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 2)), '') AS "link", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 3)), '') AS "出发地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 4)), '') AS "卸货地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 5)), '') AS "运费", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 6)), '') AS "日期", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 1;
CREATE VIEW "lively" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 21)), '') AS "货物", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 22)), '') AS "link", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 23)), '') AS "出发地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 24)), '') AS "目的地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 25)), '') AS "运费", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 26)), '') AS "发布时间", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 27)), '') AS "浏览量", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 4;
CREATE VIEW "members" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 28)), '') AS "货物", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 29)), '') AS "link", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 30)), '') AS "出发地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 31)), '') AS "目的地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 32)), '') AS "运费", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 33)), '') AS "日期", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 5;
CREATE VIEW "museum" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 34)), '') AS "url", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 35)), '') AS "title", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 36)), '') AS "keywords", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 37)), '') AS "text", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 6;
CREATE VIEW "museum_list" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 38)), '') AS "货物", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 39)), '') AS "出发地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 40)), '') AS "目的地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 41)), '') AS "运费", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 42)), '') AS "日期", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 7;
CREATE VIEW "keyed" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 43)), '') AS "货物", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 44)), '') AS "link", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 45)), '') AS "出发地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 46)), '') AS "目的地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 47)), '') AS "运费", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 48)), '') AS "日期", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 8;
CREATE VIEW "long" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 49)), '') AS "货物", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 50)), '') AS "出发地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 51)), '') AS "目的地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 52)), '') AS "运费", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 53)), '') AS "日期", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 9;
CREATE VIEW "queued" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 54)), '') AS "货物", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 55)), '') AS "link", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 56)), '') AS "出发地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 57)), '') AS "目的地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 58)), '') AS "运费", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 59)), '') AS "日期", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 10;
CREATE VIEW "failing" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 60)), '') AS "货物", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 61)), '') AS "link", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 62)), '') AS "出发地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 63)), '') AS "目的地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 64)), '') AS "运费", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 65)), '') AS "日期", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 11;
CREATE VIEW "tenders" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 66)), '') AS "货物", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 67)), '') AS "link", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 68)), '') AS "出发地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 69)), '') AS "目的地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 70)), '') AS "运费", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 71)), '') AS "日期", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 72)), '') AS "title", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 73)), '') AS "联系人", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 74)), '') AS "车型", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 75)), '') AS "重量", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 12;
CREATE VIEW "depot" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 76)), '') AS "url", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 77)), '') AS "title", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 78)), '') AS "keywords", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 79)), '') AS "text", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 13;
CREATE VIEW "depot_list" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 80)), '') AS "货物", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 81)), '') AS "出发地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 82)), '') AS "目的地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 83)), '') AS "运费", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 84)), '') AS "日期", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 14;
CREATE VIEW "birds" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 85)), '') AS "url", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 86)), '') AS "title", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 87)), '') AS "keywords", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 88)), '') AS "text", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 89)), '') AS "score", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 90)), '') AS "terms", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 15;
CREATE VIEW "owls" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 91)), '') AS "url", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 92)), '') AS "title", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 93)), '') AS "keywords", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 94)), '') AS "text", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 95)), '') AS "score", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 96)), '') AS "terms", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 16;
CREATE VIEW "ledger" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 97)), '') AS "Customer", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 98)), '') AS "Item", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 99)), '') AS "Amount", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 17;
CREATE VIEW "campaigns" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 100)), '') AS "=""Code""", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 101)), '') AS "Landing page", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 102)), '') AS "Terms", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 18;
CREATE VIEW "stock" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 103)), '') AS "SKU", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 104)), '') AS "Name", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 105)), '') AS "Price", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 106)), '') AS "Checked", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 107)), '') AS "Supplier page", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 19;
CREATE VIEW "events" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 108)), '') AS "id", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 109)), '') AS "price.amount", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 110)), '') AS "price.currency", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 111)), '') AS "tags", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 112)), '') AS "seen", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 113)), '') AS "paid", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 20;
CREATE VIEW "orders" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 114)), '') AS "order.no", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 115)), '') AS "lines", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 116)), '') AS "url", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 21;
CREATE VIEW "rates" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 117)), '') AS "Code", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 118)), '') AS "Name", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 119)), '') AS "Discount", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 120)), '') AS "Price", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 121)), '') AS "Transit", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 122)), '') AS "Valid from", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 123)), '') AS "Terms", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 22;
CREATE VIEW "parts" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 124)), '') AS "Code", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 125)), '') AS "Name", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 126)), '') AS "Discount", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 127)), '') AS "Price", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 128)), '') AS "Transit", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 129)), '') AS "Valid from", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 130)), '') AS "Terms", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 23;
CREATE VIEW "saved" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 131)), '') AS "货物", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 132)), '') AS "link", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 133)), '') AS "出发地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 134)), '') AS "目的地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 135)), '') AS "运费", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 136)), '') AS "日期", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 24;
CREATE VIEW "notes" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 137)), '') AS "topic", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 138)), '') AS "about.depth", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 25;
CREATE VIEW "boards" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 7)), '') AS "货物", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 8)), '') AS "link", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 9)), '') AS "装货地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 10)), '') AS "目的地", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 11)), '') AS "运费", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 12)), '') AS "日期", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 2;
CREATE VIEW "api" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 14)), '') AS "id", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 15)), '') AS "title", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 16)), '') AS "price_amount", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 17)), '') AS "price_currency", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 18)), '') AS "route_from_city", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 19)), '') AS "tags", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 3;
CREATE VIEW "patents" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 140)), '') AS "accession", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 141)), '') AS "title", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 142)), '') AS "patent_numbers", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 143)), '') AS "assignees", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 144)), '') AS "inventors", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 145)), '') AS "ipc", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 146)), '') AS "year", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 147)), '') AS "abstract", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 148)), '') AS "claims", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 26;
CREATE VIEW "us_patents" AS SELECT coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 149)), '') AS "number", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 150)), '') AS "title", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 151)), '') AS "kind", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 152)), '') AS "date", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 153)), '') AS "assignees", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 154)), '') AS "inventors", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 155)), '') AS "classifications", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 156)), '') AS "abstract", coalesce(json_extract(cells, (SELECT '$[' || slot || ']' FROM _fields f WHERE f.source = r.source AND column_id = 157)), '') AS "claims", id AS _id, (SELECT address FROM _sources WHERE id = source) AS _source, url AS _url, copies AS _copies, coalesce((SELECT leader FROM _members WHERE record = id), id) AS _group, datetime(first_seen, 'unixepoch') AS _first_seen, datetime(last_seen, 'unixepoch') AS _last_seen, datetime(changed_at, 'unixepoch') AS _changed_at, datetime(gone_at, 'unixepoch') AS _gone_at FROM _records r WHERE collection = 27;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('_collections',27);
INSERT INTO "sqlite_sequence" VALUES('_sources',32);
INSERT INTO "sqlite_sequence" VALUES('_runs',20);
INSERT INTO "sqlite_sequence" VALUES('_rules',15);
INSERT INTO "sqlite_sequence" VALUES('_columns',157);
INSERT INTO "sqlite_sequence" VALUES('_log',119);
INSERT INTO "sqlite_sequence" VALUES('_errands',1);
COMMIT;
