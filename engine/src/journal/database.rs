//! Opening the database, and falling back to memory when it cannot be used.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode};

use super::statements::Cached;
use super::{Journal, JournalError, JournalOptions};
use crate::private::{JOURNAL_FILE, create_private_folder, private_file};

const SCHEMA_VERSION: i64 = 2;
const BUSY_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, Default)]
pub(super) struct State {
    connection: Option<Connection>,
    /// Why the journal on disk was given up.
    warning: Option<String>,
    /// The last id given out here, so that a fall back to memory does not give it out again.
    pub last_id: i64,
    pub last_serial: i64,
}

#[derive(Debug, thiserror::Error)]
enum OpenError {
    #[error("it is from a newer version of Tenon (format {0})")]
    Newer(i64),
    #[error("it is read-only")]
    ReadOnly,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Database(#[from] rusqlite::Error),
}

impl Journal {
    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Why history is being kept in memory although it should be on disk, once that is known.
    pub(crate) fn warning(&self) -> Option<String> {
        self.state().warning.clone()
    }

    /// Runs `work` on one consistent view of the journal.
    pub(super) fn read<T>(
        &self,
        work: impl FnMut(&Connection) -> Result<T, JournalError>,
    ) -> Result<T, JournalError> {
        self.transact(["BEGIN", "COMMIT"], work)
    }

    /// Runs `work` as the only writer, and keeps all of it or none.
    pub(super) fn write<T>(
        &self,
        work: impl FnMut(&Connection) -> Result<T, JournalError>,
    ) -> Result<T, JournalError> {
        self.transact(["BEGIN IMMEDIATE", "COMMIT"], work)
    }

    /// Runs `work` between the two statements of `frame`.
    pub(super) fn transact<T>(
        &self,
        frame: [&str; 2],
        mut work: impl FnMut(&Connection) -> Result<T, JournalError>,
    ) -> Result<T, JournalError> {
        let mut state = self.state();
        loop {
            let db = match state.connection.take() {
                Some(db) => db,
                None => self.connect(&mut state)?,
            };
            match in_transaction(&db, frame, &mut work) {
                Err(JournalError::Database(error))
                    if !is_passing(&error) && self.disk_path(&state).is_some() =>
                {
                    _ = leave_untouched_on_close(&db, true);
                    self.give_up(&mut state, &error);
                }
                result => {
                    state.connection = Some(db);
                    return result;
                }
            }
        }
    }

    fn disk_path(&self, state: &State) -> Option<PathBuf> {
        let folder = self.options.folder.as_ref().filter(|_| state.warning.is_none());
        folder.map(|folder| folder.join(JOURNAL_FILE))
    }

    fn connect(&self, state: &mut State) -> Result<Connection, JournalError> {
        if let Some(path) = self.disk_path(state) {
            match open(&path, &self.options) {
                Ok(db) => return Ok(db),
                Err(OpenError::Database(error)) if is_passing(&error) => return Err(error.into()),
                Err(OpenError::Io(error)) if is_out_of_room(&error) => {
                    return Err(JournalError::Create(error));
                }
                Err(error) => self.give_up(state, &error),
            }
        }
        let db = Connection::open_in_memory()?;
        prepare(&db, &self.options)?;
        Ok(db)
    }

    fn give_up(&self, state: &mut State, cause: &dyn std::error::Error) {
        state.warning = self.disk_path(state).map(|path| {
            format!(
                "the journal {} cannot be used ({cause}); it is kept as it is, and history lasts \
                 only as long as this process",
                path.display()
            )
        });
    }
}

fn in_transaction<T>(
    db: &Connection,
    [begin, end]: [&str; 2],
    work: impl FnOnce(&Connection) -> Result<T, JournalError>,
) -> Result<T, JournalError> {
    db.run(begin, [])?;
    let result = work(db).and_then(|value| db.run(end, []).map(|()| value));
    if !db.is_autocommit() {
        _ = db.run("ROLLBACK", []);
    }
    result
}

/// Whether trying again later may help. Any other error means a damaged or unusable file, since
/// damage can also show as a missing table, a broken constraint or a value of the wrong type.
fn is_passing(error: &rusqlite::Error) -> bool {
    use ErrorCode::*;
    use rusqlite::ffi::{SQLITE_IOERR_DIR_FSYNC, SQLITE_IOERR_FSYNC, SQLITE_IOERR_SHMSIZE};
    use rusqlite::ffi::{SQLITE_IOERR_TRUNCATE, SQLITE_IOERR_WRITE};
    const OUT_OF_ROOM: [i32; 5] = [
        SQLITE_IOERR_DIR_FSYNC,
        SQLITE_IOERR_FSYNC,
        SQLITE_IOERR_SHMSIZE,
        SQLITE_IOERR_TRUNCATE,
        SQLITE_IOERR_WRITE,
    ];
    error.sqlite_error().is_some_and(|error| {
        matches!(error.code, DatabaseBusy | DiskFull | FileLockingProtocolFailed | OutOfMemory)
            || OUT_OF_ROOM.contains(&error.extended_code.get())
    })
}

fn is_out_of_room(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
}

/// The last connection to close writes the log into the database, which is wrong for a damaged one.
fn leave_untouched_on_close(db: &Connection, untouched: bool) -> rusqlite::Result<()> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, untouched).map(drop)
}

fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

fn open(path: &Path, options: &JournalOptions) -> Result<Connection, OpenError> {
    let fsync = options.fsync;
    match fs::metadata(path) {
        Ok(metadata) if metadata.permissions().readonly() => return Err(OpenError::ReadOnly),
        Ok(_) => {}
        Err(_) => create(path, fsync)?,
    }
    let db = Connection::open(path)?;
    leave_untouched_on_close(&db, true)?;
    db.busy_timeout(BUSY_TIME)?;
    let version = schema_version(&db)?;
    if version > SCHEMA_VERSION {
        return Err(OpenError::Newer(version));
    }
    // A new journal has nothing to lose, so its first edit need not wait for the disk.
    let at_first = if fsync {
        "FULL"
    } else if version == 0 {
        "OFF"
    } else {
        "NORMAL"
    };
    db.pragma_update(None, "synchronous", at_first)?;
    // On macOS a plain sync does not reach the disk.
    db.pragma_update(None, "fullfsync", fsync)?;
    db.pragma_update(None, "journal_size_limit", 8 << 20)?;
    // SQLite does not wait for other processes while it changes the journal mode.
    let deadline = Instant::now() + BUSY_TIME;
    while let Err(error) = db.pragma_update(None, "journal_mode", "WAL") {
        if !is_busy(&error) || Instant::now() > deadline {
            return Err(error.into());
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    prepare(&db, options)?;
    // NORMAL syncs only around checkpoints, which is what keeps a power cut from damaging the file.
    db.pragma_update(None, "synchronous", if fsync { "FULL" } else { "NORMAL" })?;
    leave_untouched_on_close(&db, false)?;
    Ok(db)
}

/// Makes the file before SQLite can, so that it and its log are private from the start.
fn create(path: &Path, fsync: bool) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    create_private_folder(folder)?;
    // Closing a file drops this process's SQLite locks on it, so an existing one is never opened.
    match private_file().create_new(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ if fsync => crate::read::Folder::open(folder)?.sync(),
        _ => Ok(()),
    }
}

fn schema_version(db: &Connection) -> rusqlite::Result<i64> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Brings a new or older journal up to this version, in one transaction.
fn prepare(db: &Connection, options: &JournalOptions) -> rusqlite::Result<()> {
    db.set_prepared_statement_cache_capacity(64);
    if schema_version(db)? == SCHEMA_VERSION {
        return Ok(());
    }
    db.execute_batch("BEGIN IMMEDIATE")?;
    // Another process may have got there first.
    let version = schema_version(db)?;
    if version < 1 {
        db.execute_batch(include_str!("schema.sql"))?;
    }
    if version < 2 {
        db.execute_batch(include_str!("upgrade_to_2.sql"))?;
        // Version 1 did not say what it dropped, so a full history may have lost anything older.
        let sql = "UPDATE files SET dropped = coalesce(
                       (SELECT min(change) - 1 FROM steps WHERE file = files.id AND steps.listed), 0)
                   WHERE listed >= ?";
        db.execute(sql, [i64::try_from(options.max_changes_per_file).unwrap_or(i64::MAX)])?;
        db.pragma_update(None, "user_version", 2)?;
    }
    db.execute_batch("COMMIT")
}
