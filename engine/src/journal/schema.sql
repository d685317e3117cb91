-- Version 1, which upgrade_to_2.sql adds to. docs/storage.md describes the format.

CREATE TABLE changes (
    id      INTEGER PRIMARY KEY,
    time    INTEGER NOT NULL, -- microseconds since 1970
    writer  INTEGER NOT NULL, -- a random number for each process
    serial  INTEGER NOT NULL, -- counts that process's commits
    is_undo INTEGER NOT NULL,
    undone  INTEGER NOT NULL,
    summary TEXT NOT NULL,
    call    TEXT
);

CREATE TABLE files (
    id            INTEGER PRIMARY KEY,
    path          BLOB NOT NULL UNIQUE,
    listed        INTEGER NOT NULL DEFAULT 0, -- how many of its steps are listed, undos aside
    head          INTEGER,                    -- the hash of the bytes that its last step left
    segment       INTEGER,                    -- the segment that is being added to
    segment_steps INTEGER NOT NULL DEFAULT 0,
    segment_bytes INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE segments (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    file     INTEGER NOT NULL,
    keyframe BLOB NOT NULL -- the file's bytes before the segment's first step
);
CREATE INDEX segments_by_file ON segments (file);

CREATE TABLE steps (
    id              INTEGER PRIMARY KEY,
    file            INTEGER NOT NULL,
    segment         INTEGER NOT NULL,
    change          INTEGER,          -- NULL where the step only links the chain
    listed          INTEGER NOT NULL, -- whether it shows in the file's history
    made_folders    INTEGER NOT NULL,
    before_hash     INTEGER,          -- each side's three columns are NULL for a missing file
    before_text     INTEGER,          -- the hash of the decoded text
    before_encoding TEXT,
    after_hash      INTEGER,
    after_text      INTEGER,
    after_encoding  TEXT,
    patch           BLOB NOT NULL
);
CREATE INDEX steps_by_segment ON steps (segment);
CREATE INDEX steps_by_change ON steps (change);
CREATE INDEX steps_by_file ON steps (file) WHERE listed;

CREATE TABLE held (
    id   INTEGER PRIMARY KEY,
    path BLOB NOT NULL UNIQUE,
    call TEXT NOT NULL
);
