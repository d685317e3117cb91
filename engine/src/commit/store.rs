//! The way in to locks, commits and the journal.

use std::collections::HashSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};

use super::disk::Disk;
use super::intent::Intent;
use super::locks::{Held, LockFolder, Stripes, spare_state_dir, stripes_of};
use super::plan::Plan;
use super::{Commit, CommitError, settle, write};
use crate::journal::{ChangeId, Journal, JournalOptions};
use crate::read::RootedPath;

/// Where an [`Editor`](crate::Editor) keeps its state, and how much of it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StoreOptions {
    /// The folder for the journal and the locks. Processes that share it exclude each other.
    pub state_dir: PathBuf,
    /// Whether the journal is on disk. Otherwise it is in memory, and ends with the store.
    pub history: bool,
    /// Whether each change is made to survive a power cut.
    pub fsync: bool,
    /// How many changes are kept for each file.
    pub max_changes_per_file: usize,
    /// The size past which the journal drops its oldest changes.
    pub max_bytes: u64,
}

impl StoreOptions {
    /// The defaults: history on disk, 1,000 changes a file, 512 MiB, and no syncing.
    pub fn new(state_dir: impl Into<PathBuf>) -> Self {
        let state_dir = state_dir.into();
        Self {
            state_dir,
            history: true,
            fsync: false,
            max_changes_per_file: 1000,
            max_bytes: 512 << 20,
        }
    }
}

/// Locks files, commits changes to them and keeps their journal.
#[derive(Debug)]
pub struct Store {
    state_dir: PathBuf,
    /// Chosen at the first lock.
    lock_folder: OnceLock<LockFolder>,
    prepared: Once,
    disk: Disk,
    journal: Journal,
    /// For settling the commits of a process that keeps history on disk, if this one does not, or
    /// the other way round. Like any journal, it is opened only if it is used.
    other_journal: Journal,
    /// What the user has yet to be told.
    notices: Mutex<Vec<String>>,
}

impl Store {
    /// Opens a store, and settles any commit that a crash cut short. If there is none, this only
    /// lists one folder. Faults in the state folder show in later calls.
    pub fn open(options: StoreOptions) -> Self {
        let StoreOptions { state_dir, history, fsync, max_changes_per_file, max_bytes } = options;
        let state_dir = std::path::absolute(&state_dir).unwrap_or(state_dir);
        let journal = |on_disk: bool| {
            let folder = on_disk.then(|| state_dir.clone());
            Journal::new(JournalOptions { folder, fsync, max_changes_per_file, max_bytes })
        };
        let (journal, other_journal) = (journal(history), journal(!history));
        let store = Self {
            state_dir,
            lock_folder: OnceLock::new(),
            prepared: Once::new(),
            disk: Disk { fsync },
            journal,
            other_journal,
            notices: Mutex::default(),
        };
        store.settle_abandoned(&LockFolder::new(&store.state_dir));
        store
    }

    /// Makes the folders and opens the journal, once. A fault is left for the first commit to meet.
    pub fn prepare(&self) {
        self.prepared.call_once_force(|_| {
            if self.lock_folder().is_ok() {
                self.journal.rehearse();
            }
        });
    }

    /// The journal.
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// What the user should know: each thing that recovery did, once, and any fault of the journal.
    pub fn take_warnings(&self) -> Vec<String> {
        let notices = std::mem::take(&mut *self.notices());
        notices.into_iter().chain(self.journal.warning()).collect()
    }

    /// Waits until no other thread or process holds any of `paths`, and holds them all.
    ///
    /// Different paths can share a lock, so a thread must not call this while it holds a [`Locked`].
    pub fn lock(&self, paths: &[RootedPath]) -> Result<Locked<'_>, CommitError> {
        self.lock_some_or_all(Some(paths))
    }

    /// [`lock`](Self::lock), for a change whose files are known only once some have been read.
    pub fn lock_all(&self) -> Result<Locked<'_>, CommitError> {
        self.lock_some_or_all(None)
    }

    fn lock_some_or_all(&self, paths: Option<&[RootedPath]>) -> Result<Locked<'_>, CommitError> {
        let state_error =
            |cause| CommitError::State { path: self.state_dir.display().to_string(), cause };
        let folder = self.lock_folder().map_err(state_error)?;
        let own = paths.map_or(Stripes::MAX, |paths| {
            paths.iter().fold(0, |stripes, path| stripes | stripes_of(path))
        });
        let mut unsettled = Vec::new();
        let mut wanted = own;
        loop {
            let (held, mut intents) = self.acquire(folder, wanted).map_err(state_error)?;
            // An intent that shares a lock with us has lost its holder.
            intents.retain(|(stripes, _)| stripes & own != 0);
            wanted = intents.iter().fold(wanted, |all, (stripes, _)| all | stripes);
            // Settling it takes all of its locks. To keep their order, let go and start again.
            if wanted != held.stripes {
                continue;
            }
            for (_, intent) in &intents {
                match self.recover(intent) {
                    Err(error) if !settle::concerns(intent, paths.unwrap_or_default()) => {
                        self.notify(error.to_string());
                        unsettled.extend(paths.is_none().then(|| intent.clone()));
                    }
                    result => result?,
                }
            }
            return Ok(Locked {
                store: self,
                folder,
                paths: paths.map(|paths| paths.iter().cloned().collect()),
                unsettled,
                held,
            });
        }
    }

    fn acquire(
        &self,
        folder: &LockFolder,
        stripes: Stripes,
    ) -> io::Result<(Held, Vec<(Stripes, PathBuf)>)> {
        let attempt = || Ok((folder.acquire(stripes)?, folder.intents()?));
        attempt().or_else(|error: io::Error| match error.kind() {
            // The state folder was removed while this process ran.
            ErrorKind::NotFound => folder.prepare(&self.disk).and_then(|()| attempt()),
            _ => Err(error),
        })
    }

    fn lock_folder(&self) -> io::Result<&LockFolder> {
        if let Some(folder) = self.lock_folder.get() {
            return Ok(folder);
        }
        let mut folder = LockFolder::new(&self.state_dir);
        if let Err(cause) = folder.prepare(&self.disk) {
            // Locks elsewhere would not exclude the processes that can use the folder.
            if !is_closed_to_us(&cause) {
                return Err(cause);
            }
            let Ok(spare) = spare_state_dir() else { return Err(cause) };
            folder = LockFolder::new(&spare);
            folder.prepare(&self.disk)?;
            let (state_dir, spare) = (self.state_dir.display(), spare.display());
            self.notify(format!(
                "cannot use the state folder {state_dir} ({cause}); locks are in {spare}"
            ));
            self.settle_abandoned(&folder);
        }
        Ok(self.lock_folder.get_or_init(|| folder))
    }

    /// An intent whose locks are taken belongs to a live commit, or is being settled by another.
    fn settle_abandoned(&self, folder: &LockFolder) {
        for (stripes, intent) in folder.intents().unwrap_or_default() {
            if let Ok(_held) = folder.try_acquire(stripes)
                && let Err(error) = self.recover(&intent)
            {
                self.notify(error.to_string());
            }
        }
    }

    fn recover(&self, intent: &Path) -> Result<(), CommitError> {
        let journal_of = |intent: &Intent| match intent.history == self.journal.is_meant_for_disk()
        {
            true => &self.journal,
            false => &self.other_journal,
        };
        if let Some(notice) = settle::recover(intent, &self.disk, journal_of)? {
            self.notify(notice);
        }
        Ok(())
    }

    fn notices(&self) -> MutexGuard<'_, Vec<String>> {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn notify(&self, notice: String) {
        let mut notices = self.notices();
        if !notices.contains(&notice) {
            notices.push(notice);
        }
    }
}

/// Whether a folder will never take a file, unlike one on a disk that is full for now.
fn is_closed_to_us(cause: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(
        cause.kind(),
        PermissionDenied | ReadOnlyFilesystem | NotADirectory | AlreadyExists | NotFound
    )
}

/// Files that no other thread or process changes through Tenon until this is dropped.
#[derive(Debug)]
pub struct Locked<'a> {
    store: &'a Store,
    folder: &'a LockFolder,
    /// `None` for every file.
    paths: Option<HashSet<RootedPath>>,
    /// The intents that could not be settled, whose files must not be written.
    unsettled: Vec<PathBuf>,
    held: Held,
}

impl Locked<'_> {
    /// Gives the error that [`commit`](Self::commit) would meet before it writes anything.
    pub(crate) fn check(&self, change: &Commit<'_>) -> Result<(), CommitError> {
        Plan::new(change, &self.store.journal).map(drop)
    }

    /// Writes a change to locked files and records it, entirely or not at all.
    pub(crate) fn commit(&self, change: Commit<'_>) -> Result<ChangeId, CommitError> {
        let mut written = HashSet::new();
        for path in change.writes.iter().map(|write| write.before.path()) {
            if self.paths.as_ref().is_some_and(|paths| !paths.contains(path)) {
                return Err(CommitError::NotLocked { path: path.to_string() });
            }
            if !written.insert(path) {
                return Err(CommitError::WrittenTwice { path: path.to_string() });
            }
        }
        for intent in &self.unsettled {
            if settle::concerns(intent, &written.iter().copied().cloned().collect::<Vec<_>>()) {
                self.store.recover(intent)?;
                return Err(CommitError::ChangedOnDisk { path: "a file".to_owned() });
            }
        }
        let Store { disk, journal, .. } = self.store;
        let plan = Plan::new(&change, journal)?;
        let intent_path = self.folder.intent_path(self.held.stripes, plan.intent.token);
        write::carry_out(plan, &intent_path, disk, journal)
    }
}
