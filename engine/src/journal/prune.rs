//! Dropping changes, to keep the journal within its limits.
//!
//! A dropped change's steps stay as links in their chains, until no change needs their segment.

use rusqlite::Connection;

use super::JournalError;
use super::statements::Cached;

/// Unlists a file's oldest changes until `max` are left. A change to several files is only dropped
/// once none of them lists it, so that it can still be undone as a whole. Undos do not count, or
/// undoing a full history would push out the changes that are still to be undone.
pub(super) fn limit_file(
    db: &Connection,
    file: i64,
    listed: i64,
    max: usize,
) -> Result<(), JournalError> {
    let mut excess = usize::try_from(listed).unwrap_or(0).saturating_sub(max.max(1));
    while excess > 0 {
        let sql = "SELECT id, change FROM steps WHERE file = ? AND listed ORDER BY id LIMIT 1";
        let Some((step, change)) = db.first(sql, [file], |row| row.try_into())? else { break };
        excess -= usize::from(unlist(db, step, file)?);
        drop_if_unlisted(db, change)?;
    }
    Ok(())
}

/// Drops the oldest changes, but never `newest`, until the pages in use fit in `max_bytes`.
pub(super) fn limit_size(db: &Connection, newest: i64, max_bytes: u64) -> Result<(), JournalError> {
    let pragma = |sql| db.number(sql, []).map(|value| value.unwrap_or(0).cast_unsigned());
    let max_pages = max_bytes / pragma("PRAGMA page_size")?.max(1);
    // Ids rise, so this ends the loop even where a damaged table keeps its rows.
    let mut dropped = i64::MIN;
    loop {
        let pages = pragma("PRAGMA page_count")?;
        if pages <= max_pages || pages.saturating_sub(pragma("PRAGMA freelist_count")?) <= max_pages
        {
            return Ok(());
        }
        match db.number("SELECT min(id) FROM changes", [])? {
            Some(oldest) if dropped < oldest && oldest < newest => {
                drop_change(db, oldest)?;
                dropped = oldest;
            }
            _ => return Ok(()),
        }
    }
}

/// Takes one file out of a change, for the retarget that replaces it.
pub(super) fn replace_step(db: &Connection, change: i64, path: &[u8]) -> Result<(), JournalError> {
    let sql =
        "SELECT id FROM steps WHERE change = ? AND +file = (SELECT id FROM files WHERE path = ?)";
    let Some(step) = db.number(sql, (change, path))? else { return Ok(()) };
    release(db, step)?;
    drop_if_unlisted(db, change)
}

/// Says whether the step counted toward its file's limit.
fn unlist(db: &Connection, step: i64, file: i64) -> Result<bool, JournalError> {
    let sql =
        "SELECT is_undo FROM steps CROSS JOIN changes ON changes.id = change WHERE steps.id = ?";
    let counted = db.number(sql, [step])? != Some(1);
    db.change("UPDATE steps SET listed = 0 WHERE id = ? AND listed", [step])?;
    db.run("UPDATE files SET listed = listed - ? WHERE id = ?", (counted, file))?;
    Ok(counted)
}

fn drop_if_unlisted(db: &Connection, change: i64) -> Result<(), JournalError> {
    match db.number("SELECT id FROM steps WHERE change = ? AND +listed", [change])? {
        Some(_) => Ok(()),
        None => drop_change(db, change),
    }
}

fn drop_change(db: &Connection, change: i64) -> Result<(), JournalError> {
    db.run(
        "UPDATE files SET dropped = max(dropped, ?1)
         WHERE id IN (SELECT file FROM steps WHERE change = ?1)",
        [change],
    )?;
    for step in db.all("SELECT id FROM steps WHERE change = ?", [change], |row| row.get(0))? {
        release(db, step)?;
    }
    db.run("DELETE FROM changes WHERE id = ?", [change])
}

/// Parts a step from its change, and frees its segment and file if nothing else needs them.
fn release(db: &Connection, step: i64) -> Result<(), JournalError> {
    let sql = "SELECT file, segment, listed FROM steps WHERE id = ?";
    let row: Option<(i64, i64, bool)> = db.first(sql, [step], |row| row.try_into())?;
    let Some((file, segment, listed)) = row else { return Ok(()) };
    if listed {
        unlist(db, step, file)?;
    }
    db.run("UPDATE steps SET change = NULL WHERE id = ?", [step])?;
    let sql = "SELECT id FROM steps WHERE segment = ? AND +change IS NOT NULL ORDER BY id DESC";
    if db.number(sql, [segment])?.is_some() {
        return Ok(());
    }
    db.run("DELETE FROM steps WHERE segment = ?", [segment])?;
    db.run("DELETE FROM segments WHERE id = ?", [segment])?;
    db.run("UPDATE files SET segment = NULL WHERE id = ? AND segment = ?", [file, segment])?;
    db.run(
        "DELETE FROM files WHERE id = ?1 AND listed = 0
         AND NOT EXISTS (SELECT 1 FROM segments WHERE file = ?1)",
        [file],
    )
}
