//! Walks a folder, honouring ignore rules.
//!
//! The `ignore` crate matches the rules, but its own walker opens ignore files by name: it would
//! follow one that is a symlink out of the root, and wait for ever on one that is a FIFO.

use std::ffi::{OsStr, OsString};
use std::io;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{FileError, Kind, RootedPath, Roots, Snapshot};

/// The files that hold a folder's rules. A later one outranks an earlier.
const IGNORE_FILES: [&str; 3] = [".git/info/exclude", ".gitignore", ".ignore"];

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
    roots: Roots,
    depth: usize,
    passed_over: Vec<RootedPath>,
    /// The rules of the folders above the first, outermost first.
    inherited: Vec<Gitignore>,
    open: Vec<Level>,
    /// What the rules have excluded so far, if that is wanted.
    ignored: Option<Vec<(RootedPath, Kind)>>,
}

struct Level {
    folder: RootedPath,
    rules: Gitignore,
    entries: std::vec::IntoIter<(OsString, Kind)>,
}

impl Walk {
    /// Starts at `folder`, even if a rule excludes it.
    pub fn new(roots: &Roots, folder: &RootedPath) -> Result<Self, FileError> {
        let above = folder.absolute().ancestors().skip(1);
        let above = above.map_while(|path| roots.resolve_path(path).ok());
        let mut inherited: Vec<_> = above.map(|folder| rules_of(roots, &folder)).collect();
        inherited.reverse();
        let first = Level::read(roots, folder)
            .map_err(|cause| FileError::Io { path: folder.to_string(), cause })?;
        Ok(Self {
            roots: roots.clone(),
            depth: usize::MAX,
            passed_over: Vec::new(),
            inherited,
            open: vec![first],
            ignored: None,
        })
    }

    /// Goes no deeper than `depth`, where 1 is the folder's own entries.
    pub fn to_depth(self, depth: usize) -> Self {
        Self { depth, ..self }
    }

    /// Leaves out these folders too, where it meets them below its start.
    pub fn passing_over(self, folders: Vec<RootedPath>) -> Self {
        Self { passed_over: folders, ..self }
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
            let Some((name, kind)) = level.entries.next() else {
                self.open.pop();
                continue;
            };
            let path = level.folder.child(&name);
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
                Kind::Folder => match Level::read(&self.roots, &path) {
                    Ok(level) => self.open.push(level),
                    Err(cause) => return Some(Walked::Unreadable(path, cause)),
                },
                Kind::Other => {}
            }
        }
    }
}

impl Level {
    fn read(roots: &Roots, folder: &RootedPath) -> io::Result<Self> {
        let entries = folder.place().entries()?;
        let rules = rules_of(roots, folder);
        Ok(Self { folder: folder.clone(), rules, entries: entries.into_iter() })
    }
}

/// As in Git, an ignore file that cannot be read and a rule that is malformed exclude nothing.
fn rules_of(roots: &Roots, folder: &RootedPath) -> Gitignore {
    let mut rules = GitignoreBuilder::new(folder.absolute());
    let paths = IGNORE_FILES.iter().map(|name| folder.absolute().join(name));
    for path in paths.filter(|path| path.symlink_metadata().is_ok()) {
        let Ok(file) = roots.resolve_path(&path).and_then(|path| Snapshot::read(&path)) else {
            continue;
        };
        for line in file.text().into_iter().flat_map(|text| text.lines()) {
            let _ = rules.add_line(None, line);
        }
    }
    rules.build().unwrap_or_else(|_| Gitignore::empty())
}
