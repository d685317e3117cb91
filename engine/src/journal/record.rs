//! Adding a change to the journal.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::statements::{Cached, path_key};
use super::{ChangeId, Journal, JournalError, Patch, prune};
use crate::read::{Contents, Encoding, Form};

/// Bounds the patches that are applied to rebuild one version.
const MAX_SEGMENT_STEPS: i64 = 256;
/// A segment also ends when its patches outweigh its file by this, since it is only freed whole.
const SEGMENT_SLACK_BYTES: i64 = 64 << 10;

/// Names a commit before it has an id, so that recovery can tell whether it was recorded.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Token {
    pub writer: i64,
    pub serial: i64,
}

/// How a change relates to an earlier one, by that one's id.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Link {
    None,
    Undoes(u64),
    Replaces(u64),
}

/// What identifies an existing file's contents on one side of a step.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Side {
    pub hash: u64,
    pub text_hash: u64,
    /// The label of its encoding, or of its form.
    pub encoding: String,
    #[serde(default)]
    pub mode: Option<u32>,
}

impl Side {
    /// The side whose bytes have `hash`, and give `text` in `encoding`.
    pub fn new(hash: u64, text: &str, encoding: Encoding) -> Self {
        let text_hash = if encoding == Encoding::UTF8 { hash } else { xxh3_64(text.as_bytes()) };
        Self { hash, text_hash, encoding: encoding.label(), mode: None }
    }

    /// The side of `contents`, whose bytes have `hash`.
    pub fn of(contents: &Contents, hash: u64) -> Self {
        let side =
            Self { mode: contents.mode, ..Self::new(hash, contents.text(), contents.encoding()) };
        // What is no text must not pass for a text with the same bytes.
        if contents.is_text() {
            side
        } else {
            Self { text_hash: !hash, encoding: contents.label(), ..side }
        }
    }

    pub fn form(&self) -> Form {
        Form::from_label(&self.encoding)
    }
}

/// What a change does to one file. A missing file has no side, and counts as empty in the patch.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Step {
    pub before: Option<Side>,
    pub after: Option<Side>,
    /// How many of the folders above the file the change makes.
    pub made_folders: u32,
    /// The absolute path that the file had before, if the change moves it here.
    #[serde(default)]
    pub moved_from: Option<OsString>,
    #[serde(skip)]
    pub patch: Patch,
}

/// A change to be recorded.
pub(crate) struct Entry<'a> {
    pub token: Token,
    pub link: Link,
    pub summary: &'a str,
    pub call: Option<&'a str>,
    /// Each file's path, its bytes before the change, and its steps. The last step is the change.
    /// One before it leads from those bytes to the version that a retarget starts from.
    pub files: Vec<(PathBuf, &'a [u8], &'a [Step])>,
}

impl Journal {
    pub(crate) fn next_token(&self) -> Token {
        let mut state = self.state();
        state.last_serial += 1;
        Token { writer: self.writer, serial: state.last_serial }
    }

    pub(crate) fn has_recorded(&self, token: Token) -> Result<bool, JournalError> {
        let sql = "SELECT id FROM changes WHERE writer = ? AND serial = ? ORDER BY id DESC";
        Ok(self.read(|db| db.number(sql, (token.writer, token.serial)))?.is_some())
    }

    pub(crate) fn record(&self, entry: &Entry<'_>) -> Result<ChangeId, JournalError> {
        let last_id = self.state().last_id;
        let id = self.write(|db| self.insert(db, entry, last_id))?;
        let mut state = self.state();
        state.last_id = state.last_id.max(id);
        Ok(ChangeId(id.cast_unsigned()))
    }

    /// Records a change and takes it back, so that the first true one finds its statements compiled.
    pub(crate) fn rehearse(&self) {
        let steps = [Step {
            before: None,
            after: None,
            made_folders: 0,
            moved_from: None,
            patch: Patch::default(),
        }];
        let entry = Entry {
            token: Token { writer: self.writer, serial: 0 },
            link: Link::None,
            summary: "",
            call: None,
            files: vec![(PathBuf::new(), &[], &steps)],
        };
        _ = self.transact(["BEGIN IMMEDIATE", "ROLLBACK"], |db| self.insert(db, &entry, 0));
    }

    fn insert(
        &self,
        db: &Connection,
        entry: &Entry<'_>,
        last_id: i64,
    ) -> Result<i64, JournalError> {
        let id = insert_change(db, entry, last_id)?;
        match entry.link {
            Link::None => {}
            Link::Undoes(of) => {
                db.run("UPDATE changes SET undone = 1 WHERE id = ?", [ChangeId(of).sql()])?;
            }
            Link::Replaces(of) => {
                for (path, ..) in &entry.files {
                    prune::replace_step(db, ChangeId(of).sql(), path_key(path))?;
                }
            }
        }
        for (path, before, steps) in &entry.files {
            db.run("DELETE FROM held WHERE path = ?", [path_key(path)])?;
            let counts = !matches!(entry.link, Link::Undoes(_));
            let (file, listed) = append(db, (id, counts), path_key(path), before, steps)?;
            prune::limit_file(db, file, listed, self.options.max_changes_per_file)?;
        }
        prune::limit_size(db, id, self.options.max_bytes)?;
        Ok(id)
    }
}

/// The newest change is never dropped, so counting on from it uses no id twice.
fn insert_change(db: &Connection, entry: &Entry<'_>, last_id: i64) -> Result<i64, JournalError> {
    let sql = "SELECT id, time FROM changes ORDER BY id DESC LIMIT 1";
    let (newest, newest_time): (i64, i64) =
        db.first(sql, [], |row| row.try_into())?.unwrap_or_default();
    let id = newest.max(last_id).saturating_add(1);
    let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as i64);
    let time = now.max(newest_time.saturating_add(1));
    let (token, is_undo) = (entry.token, matches!(entry.link, Link::Undoes(_)));
    db.run(
        "INSERT INTO changes VALUES (?, ?, ?, ?, ?, 0, ?, ?)",
        (id, time, token.writer, token.serial, is_undo, entry.summary, entry.call),
    )?;
    Ok(id)
}

/// The end of a file's chain: a row of `files`.
#[derive(Default)]
struct Head {
    file: i64,
    listed: i64,
    hash: Option<i64>,
    segment: Option<i64>,
    steps: i64,
    bytes: i64,
}

fn head(db: &Connection, path: &[u8]) -> Result<Head, JournalError> {
    let sql =
        "SELECT id, listed, head, segment, segment_steps, segment_bytes FROM files WHERE path = ?";
    if let Some((file, listed, hash, segment, steps, bytes)) =
        db.first(sql, [path], |row| row.try_into())?
    {
        return Ok(Head { file, listed, hash, segment, steps, bytes });
    }
    db.run("INSERT INTO files (path) VALUES (?)", [path])?;
    Ok(Head { file: db.last_insert_rowid(), ..Head::default() })
}

/// Adds steps to a file's chain, and gives the file's id and how many changes it now lists.
/// Only a change that `counts` adds to that number.
fn append(
    db: &Connection,
    (change, counts): (i64, bool),
    path: &[u8],
    before: &[u8],
    steps: &[Step],
) -> Result<(i64, i64), JournalError> {
    let hash = |side: &Option<Side>| side.as_ref().map(|side| side.hash.cast_signed());
    let text = |side: &Option<Side>| side.as_ref().map(|side| side.text_hash.cast_signed());
    let encoding = |side: &Option<Side>| side.as_ref().map(|side| side.encoding.clone());
    let mode = |side: &Option<Side>| side.as_ref().and_then(|side| side.mode);

    let mut head = head(db, path)?;
    let continues = steps.first().is_some_and(|step| hash(&step.before) == head.hash)
        && head.steps < MAX_SEGMENT_STEPS
        && head.bytes < before.len() as i64 + SEGMENT_SLACK_BYTES;
    if !continues || head.segment.is_none() {
        db.run("INSERT INTO segments (file, keyframe) VALUES (?, ?)", (head.file, before))?;
        head = Head { segment: Some(db.last_insert_rowid()), steps: 0, bytes: 0, ..head };
    }
    for (index, step) in steps.iter().enumerate() {
        let listed = index + 1 == steps.len();
        let (old, new) = (&step.before, &step.after);
        db.run(
            "INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                head.file,
                head.segment,
                listed.then_some(change),
                listed,
                step.made_folders,
                hash(old),
                text(old),
                encoding(old),
                hash(new),
                text(new),
                encoding(new),
                step.patch.0,
                mode(old),
                mode(new),
                step.moved_from.as_ref().map(|path| path_key(Path::new(path))),
            ],
        )?;
        head.listed += i64::from(listed && counts);
        head.hash = hash(new);
        head.steps += 1;
        head.bytes += step.patch.0.len() as i64;
    }
    db.run(
        "UPDATE files SET listed = ?, head = ?, segment = ?, segment_steps = ?, segment_bytes = ?
         WHERE id = ?",
        (head.listed, head.hash, head.segment, head.steps, head.bytes, head.file),
    )?;
    Ok((head.file, head.listed))
}
