-- A new random value with every change, by which a reader knows that its answers are old.
CREATE TABLE generation AS SELECT hex(randomblob(8)) AS value;

CREATE TABLE recordings (
    source TEXT PRIMARY KEY,
    folded_source TEXT NOT NULL,
    revision TEXT NOT NULL,
    folder TEXT NOT NULL,
    path BLOB NOT NULL,
    digest TEXT,
    duration REAL,
    state TEXT NOT NULL,
    reasons TEXT NOT NULL
) WITHOUT ROWID;

-- Recordings whose files are not there now, though they were at the last run.
CREATE TABLE missing (source TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE VIEW recordings_now AS
SELECT source, duration, reasons, missing.source IS NOT NULL AND state != 'offline' AS is_missing,
    CASE WHEN missing.source IS NULL OR state = 'failed' THEN state ELSE 'offline' END AS state
FROM recordings LEFT JOIN missing USING (source);

-- Only what is filtered and sorted by, so that doing so reads few pages.
CREATE TABLE stories (
    key INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    number INTEGER NOT NULL,
    content_hash TEXT NOT NULL,
    seconds REAL NOT NULL,
    date TEXT,
    title TEXT NOT NULL,
    topic TEXT,
    folded_topic TEXT,
    status TEXT NOT NULL,
    confidence REAL,
    unreviewed INTEGER NOT NULL,
    doubt REAL NOT NULL
);
CREATE UNIQUE INDEX stories_in_order ON stories (source, number);
CREATE INDEX stories_by_doubt ON stories (unreviewed, doubt DESC, source, number);
CREATE INDEX stories_by_topic ON stories (folded_topic, topic);
CREATE INDEX stories_by_date ON stories (date);

CREATE TABLE records (key INTEGER PRIMARY KEY, place TEXT NOT NULL, record TEXT NOT NULL);

-- Each story's people, places, organisations and subjects, and the names of its user's columns.
CREATE TABLE labels (
    key INTEGER NOT NULL,
    field TEXT NOT NULL,
    label TEXT NOT NULL,
    PRIMARY KEY (field, key, label)
) WITHOUT ROWID;

CREATE VIRTUAL TABLE words USING fts5 (
    title, text, summary, person, place, organisation, subject, metadata,
    content = '', columnsize = 0, tokenize = 'ascii'
);

CREATE TABLE other_speech (
    source TEXT NOT NULL,
    number INTEGER NOT NULL,
    date TEXT,
    kind TEXT NOT NULL,
    start REAL,
    end REAL,
    text TEXT NOT NULL,
    tokens TEXT NOT NULL,
    PRIMARY KEY (source, number)
);

CREATE TABLE waveforms (digest TEXT PRIMARY KEY, levels BLOB NOT NULL);
