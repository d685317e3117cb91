-- Version 2 keeps modes and moves. A side's encoding may now be a form that is no text: "binary
-- file", "symlink" or "folder".

ALTER TABLE steps ADD COLUMN before_mode INTEGER; -- NULL where unknown, or that of any new file
ALTER TABLE steps ADD COLUMN after_mode INTEGER;
ALTER TABLE steps ADD COLUMN moved_from BLOB;     -- the path that the file had before the change
CREATE INDEX steps_by_origin ON steps (moved_from) WHERE moved_from IS NOT NULL;
CREATE INDEX arrivals_by_file ON steps (file) WHERE moved_from IS NOT NULL;

ALTER TABLE files ADD COLUMN dropped INTEGER NOT NULL DEFAULT 0; -- its newest change not kept
