//! Walks a folder, honouring ignore rules.
//!
//! The `ignore` crate matches the rules, but its own walker opens ignore files by name: it would
//! follow one that is a symlink out of the root, and wait for ever on one that is a FIFO.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{FileError, Kind, RootedPath, Roots, Snapshot, Stamp};

/// The files that hold a folder's rules. A later one outranks an earlier.
pub(super) const IGNORE_FILES: [&str; 3] = [".git/info/exclude", ".gitignore", ".ignore"];

/// What a [`Walk`] meets. Devices, FIFOs and sockets are passed over.
#[derive(Debug)]
#[non_exhaustive]
pub enum Walked {
    /// A regular file.
    File(RootedPath),
    /// A folder at the depth limit, which is not entered.
    Folder(RootedPath),
    /// A symlink, by its own path. It is never followed, so no file is met twice.
    Link(String),
    /// A folder that could not be listed, and why.
    Unreadable(RootedPath, io::Error),
}

/// The entries under a folder, depth first and sorted by name, read as they are asked for.
///
/// It leaves out `.git`, and whatever the ignore files from the root down exclude, in a Git
/// repository or not. Other hidden files are included.
pub struct Walk {
    depth: usize,
    passed_over: Vec<RootedPath>,
    /// The rules of the folders above the first, outermost first.
    inherited: Vec<Gitignore>,
    open: Vec<Level>,
    /// What the rules have excluded so far, if that is wanted.
    ignored: Option<Vec<(RootedPath, Kind)>>,
    /// The folders that have been entered, if that is wanted.
    folders: Option<Vec<Listed>>,
}

/// A folder as a walk found it.
pub(super) struct Listed {
    pub folder: RootedPath,
    /// From before it was listed.
    pub stamp: Option<Stamp>,
    pub entries: Vec<(OsString, Kind)>,
    pub rules: Vec<IgnoreFile>,
}

/// Its place in [`IGNORE_FILES`], its stamp and its text.
type IgnoreFile = (usize, Option<Stamp>, Option<Arc<String>>);

struct Level {
    listed: Listed,
    rules: Gitignore,
    /// How many of its entries have been met.
    met: usize,
}

impl Walk {
    /// Starts at `folder`, even if a rule excludes it.
    pub fn new(roots: &Roots, folder: &RootedPath) -> Result<Self, FileError> {
        let above = folder.absolute().ancestors().skip(1);
        let above = above.map_while(|path| roots.resolve_path(path).ok());
        let mut inherited: Vec<_> = above.map(|folder| rules_of(&folder, |_| true).0).collect();
        inherited.reverse();
        let first = Level::read(folder)
            .map_err(|cause| FileError::Io { path: folder.to_string(), cause })?;
        Ok(Self {
            depth: usize::MAX,
            passed_over: Vec::new(),
            inherited,
            open: vec![first],
            ignored: None,
            folders: None,
        })
    }

    /// Goes no deeper than `depth`, where 1 is the folder's own entries.
    pub fn to_depth(self, depth: usize) -> Self {
        Self { depth, ..self }
    }

    /// Leaves out these folders too, where it meets them below its start. One that is its start was
    /// asked for, so its own rules, by which a generated folder hides itself, do not count.
    pub fn passing_over(mut self, folders: Vec<RootedPath>) -> Self {
        for level in self.open.iter_mut().filter(|level| folders.contains(&level.listed.folder)) {
            level.rules = Gitignore::empty();
        }
        Self { passed_over: folders, ..self }
    }

    /// Keeps each folder that it leaves, for [`into_folders`](Self::into_folders).
    pub(super) fn noting_folders(self) -> Self {
        Self { folders: Some(Vec::new()), ..self }
    }

    pub(super) fn into_folders(self) -> Vec<Listed> {
        self.folders.unwrap_or_default()
    }

    /// Keeps what the rules exclude, for [`into_ignored`](Self::into_ignored).
    pub(crate) fn noting_ignored(self) -> Self {
        Self { ignored: Some(Vec::new()), ..self }
    }

    pub(crate) fn into_ignored(self) -> Vec<(RootedPath, Kind)> {
        self.ignored.unwrap_or_default()
    }

    fn is_ignored(&self, path: &RootedPath, is_folder: bool) -> bool {
        let rules = self.inherited.iter().chain(self.open.iter().map(|level| &level.rules));
        let mut verdicts = rules.rev().map(|rules| rules.matched(path.absolute(), is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

impl Iterator for Walk {
    type Item = Walked;

    fn next(&mut self) -> Option<Walked> {
        loop {
            let level = self.open.last_mut()?;
            let Some(&(ref name, kind)) = level.listed.entries.get(level.met) else {
                let left = self.open.pop().map(|level| level.listed);
                self.folders.iter_mut().zip(left).for_each(|(folders, left)| folders.push(left));
                continue;
            };
            level.met += 1;
            let path = level.listed.folder.child(name);
            if name == OsStr::new(".git") || self.passed_over.contains(&path) {
                continue;
            }
            if self.is_ignored(&path, kind == Kind::Folder) {
                if let Some(ignored) = &mut self.ignored {
                    ignored.push((path, kind));
                }
                continue;
            }
            match kind {
                Kind::File => return Some(Walked::File(path)),
                Kind::Link => return Some(Walked::Link(path.to_string())),
                Kind::Folder if self.open.len() >= self.depth => return Some(Walked::Folder(path)),
                Kind::Folder => match Level::read(&path) {
                    Ok(level) => self.open.push(level),
                    Err(cause) => return Some(Walked::Unreadable(path, cause)),
                },
                Kind::Other => {}
            }
        }
    }
}

impl Level {
    fn read(folder: &RootedPath) -> io::Result<Self> {
        let stamp = Stamp::settled(folder.absolute());
        let entries = folder.place().entries()?;
        let is_listed = |file: &str| {
            let name = OsStr::new(file.split('/').next().unwrap_or(file));
            entries.binary_search_by(|entry| entry.0.as_os_str().cmp(name)).is_ok()
        };
        let (matcher, rules) = rules_of(folder, is_listed);
        let listed = Listed { folder: folder.clone(), stamp, entries, rules };
        Ok(Self { listed, rules: matcher, met: 0 })
    }
}

/// As in Git, an ignore file that cannot be read and a rule that is malformed exclude nothing.
fn rules_of(folder: &RootedPath, may_exist: impl Fn(&str) -> bool) -> (Gitignore, Vec<IgnoreFile>) {
    let (mut rules, mut files) = (GitignoreBuilder::new(folder.absolute()), Vec::new());
    for (index, name) in IGNORE_FILES.iter().enumerate().filter(|(_, name)| may_exist(name)) {
        let path = folder.absolute().join(name);
        let (stamp, text) = (Stamp::settled(&path), rules_text(folder, &path));
        for line in text.iter().flat_map(|text| text.lines()) {
            let _ = rules.add_line(None, line);
        }
        files.push((index, stamp, text));
    }
    let matcher = if files.is_empty() { None } else { rules.build().ok() };
    (matcher.unwrap_or_else(Gitignore::empty), files)
}

pub(super) fn rules_text(folder: &RootedPath, path: &Path) -> Option<Arc<String>> {
    Snapshot::read(&folder.roots().resolve_path(path).ok()?).ok()?.text().cloned()
}
