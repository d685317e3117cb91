//! A root and a state folder for the tests of reading, committing and the journal.

use std::fs;
use std::path::PathBuf;

use super::*;
use crate::read::{RootedPath, Roots};

pub(crate) struct Fixture {
    pub folder: tempfile::TempDir,
    pub roots: Roots,
    pub options: StoreOptions,
    pub store: Store,
}

impl Fixture {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(configure: impl FnOnce(&mut StoreOptions)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("root");
        fs::create_dir(&root).unwrap();
        let roots = Roots::new(std::slice::from_ref(&root), &[root.join("packs")]).unwrap();
        let mut options = StoreOptions::new(folder.path().join("state"));
        configure(&mut options);
        Self { folder, roots, store: Store::open(options.clone()), options }
    }

    pub fn restart(&mut self) {
        self.store = Store::open(self.options.clone());
    }

    pub fn path(&self, name: &str) -> RootedPath {
        self.roots.resolve(name).unwrap()
    }

    /// The path with its symlinks left in.
    pub fn raw(&self, name: &str) -> PathBuf {
        self.roots.first().absolute().join(name)
    }

    /// Writes a file as another program would.
    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.raw(name).parent().unwrap()).unwrap();
        fs::write(self.raw(name), bytes).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.raw(name)).ok()
    }

    pub fn snapshot(&self, name: &str) -> Snapshot {
        Snapshot::read(&self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.snapshot(name).text().map(|text| text.to_string())
    }

    /// The names in the root, having checked that no commit is left unfinished.
    pub fn listing(&self) -> Vec<String> {
        assert_eq!(fs::read_dir(self.options.state_dir.join("pending")).unwrap().count(), 0);
        let entries = fs::read_dir(self.raw("")).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn commit(
        &self,
        kind: ChangeKind<'_>,
        files: &[(&str, Option<&str>)],
    ) -> Result<ChangeId, CommitError> {
        let paths: Vec<_> = files.iter().map(|(name, _)| self.path(name)).collect();
        let locked = self.store.lock(&paths)?;
        let snapshots: Vec<_> = paths.iter().map(Snapshot::read).collect::<Result<_, _>>()?;
        locked.commit(change(kind, snapshots.iter().zip(files.iter().map(|file| file.1))))
    }

    pub fn edit(&self, name: &str, text: &str) -> ChangeId {
        self.commit(ChangeKind::Edit, &[(name, Some(text))]).unwrap()
    }

    pub fn undo(&self, name: &str) {
        let (journal, path) = (self.store.journal(), self.path(name));
        let of = journal.newest_undoable(&path).unwrap().unwrap().id;
        let before = journal.versions(of, &path).unwrap().unwrap().before;
        self.commit(ChangeKind::Undo { of }, &[(name, before.as_deref())]).unwrap();
    }

    pub fn history(&self, name: &str) -> Vec<ChangeId> {
        let changes = self.store.journal().changes(&self.path(name), usize::MAX).unwrap();
        changes.iter().map(|change| change.id).collect()
    }
}

pub(crate) fn change<'a>(
    kind: ChangeKind<'a>,
    files: impl IntoIterator<Item = (&'a Snapshot, Option<&'a str>)>,
) -> Commit<'a> {
    let writes = files.into_iter().map(|(before, after)| FileWrite::new(before, after));
    Commit { kind, summary: "test", call: Some("{}"), writes: writes.collect() }
}
