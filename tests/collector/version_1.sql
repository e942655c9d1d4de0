-- A dump of a database that the collector of version 1.0.0 wrote, with @DAY for the date.
PRAGMA journal_mode = wal;
PRAGMA application_id = 1129792339;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE counts (
        day TEXT NOT NULL,
        version TEXT NOT NULL,
        event TEXT NOT NULL,
        fields TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (day, version, event, fields)
    ) STRICT, WITHOUT ROWID;
INSERT INTO "counts" VALUES('@DAY','1.0.0','clip','{"browser":"chrome","mode":"article","result":"ok","trigger":"popup"}',2);
INSERT INTO "counts" VALUES('@DAY','1.0.0','clip','{"browser":"firefox","mode":"article","result":"no_article","trigger":"popup"}',1);
INSERT INTO "counts" VALUES('@DAY','1.0.0','export','{"browser":"chrome","to":"file"}',1);
INSERT INTO "counts" VALUES('@DAY','1.0.0','rescue','{"action":"anyway","browser":"chrome"}',1);
CREATE TABLE reports (
        id INTEGER PRIMARY KEY,
        day TEXT NOT NULL,
        url TEXT NOT NULL,
        version TEXT NOT NULL,
        browser TEXT NOT NULL,
        mode TEXT NOT NULL,
        result TEXT NOT NULL,
        comment TEXT NOT NULL
    ) STRICT;
INSERT INTO "reports" VALUES(1,'@DAY','https://example.com/%D1%81%D1%82%D0%B0%D1%82%D1%8C%D1%8F?id=7','1.0.0','firefox','article','ok','Пропала таблица');
CREATE TABLE version_slots (
        day TEXT NOT NULL,
        version TEXT NOT NULL,
        weight INTEGER NOT NULL,
        PRIMARY KEY (day, version)
    ) STRICT, WITHOUT ROWID;
INSERT INTO "version_slots" VALUES('@DAY','1.0.0',5);
CREATE INDEX reports_by_day ON reports (day);
CREATE INDEX reports_by_url ON reports (url, day);
COMMIT;
