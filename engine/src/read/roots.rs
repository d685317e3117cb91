//! Confinement: which paths may be read and written.

use std::cmp::Ordering;
use std::ffi::{OsStr, OsString};
use std::hash::{Hash, Hasher};
use std::io::{ErrorKind, Read};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf, Prefix};
use std::sync::Arc;
use std::{fmt, fs, io};

use super::{FileError, Location, spelling};

/// As many as Linux follows in one path.
const MAX_SYMLINKS: u32 = 40;

/// The folders that may be read and written.
#[derive(Debug, Clone)]
pub struct Roots(Arc<Bounds>);

#[derive(Debug)]
struct Bounds {
    /// Resolved, and never empty.
    roots: Vec<PathBuf>,
    protected: Vec<PathBuf>,
}

impl Roots {
    /// Confines access to `roots`, which must be folders. Whatever lies at or under a `protected`
    /// path, which need not exist, can be read but never written.
    pub fn new(roots: &[PathBuf], protected: &[PathBuf]) -> Result<Self, FileError> {
        if roots.is_empty() {
            return Err(FileError::NoRoot);
        }
        let roots = roots.iter().map(|root| {
            resolve_root(root).map_err(|cause| FileError::BadRoot { path: shown(root), cause })
        });
        let protected = protected
            .iter()
            .filter_map(|path| std::path::absolute(path).ok())
            .map(|path| resolve_symlinks(&path).unwrap_or(path));
        let roots = roots.collect::<Result<_, _>>()?;
        Ok(Self(Arc::new(Bounds { roots, protected: protected.collect() })))
    }

    /// Resolves a path that is relative to the first root, or absolute and in any root.
    /// The file need not exist.
    pub fn resolve(&self, path: &str) -> Result<RootedPath, FileError> {
        self.resolve_path(Path::new(path))
    }

    /// Like [`Roots::resolve`], for a path that may not be UTF-8.
    pub fn resolve_path(&self, path: &Path) -> Result<RootedPath, FileError> {
        self.resolve_with(path, true)
    }

    /// Like [`Roots::resolve_path`], but a symlink at the very end is not followed.
    pub(crate) fn resolve_entry(&self, path: impl AsRef<Path>) -> Result<RootedPath, FileError> {
        self.resolve_with(path.as_ref(), false)
    }

    fn resolve_with(&self, path: &Path, follows_last: bool) -> Result<RootedPath, FileError> {
        let bytes = path.as_os_str().as_encoded_bytes();
        if bytes.is_empty() {
            return Err(FileError::EmptyPath);
        }
        if bytes.contains(&0) {
            return Err(FileError::NulInPath { path: path.display().to_string() });
        }
        let roots = &self.0.roots;
        let bad_name = |cause| FileError::BadName { path: shown(path), cause };
        let plain = spelling::plain(path).map_err(bad_name)?;
        let (followed, last) = match plain.parent().zip(plain.file_name()) {
            Some((folder, name)) if !follows_last => (folder, Some(name)),
            _ => (&*plain, None),
        };
        let mut resolved = roots[0].clone();
        // Windows would sign in to any server whose share is looked at.
        match plain.components().next().filter(|first| is_share(*first)) {
            Some(share) if !roots.iter().any(|root| root.starts_with(share)) => resolved.clear(),
            _ => follow(&mut resolved, followed, &mut 0)
                .ok_or_else(|| FileError::SymlinkLoop { path: shown(path) })?,
        }
        last.into_iter().for_each(|name| enter(&mut resolved, name));
        if resolved.ancestors().any(spelling::stands_for_other_bytes) {
            return Err(bad_name(
                "it stands for a name that is not UTF-8, which no call can spell. Rename that first",
            ));
        }
        let root = self.anchor(&resolved).ok_or_else(|| FileError::OutsideRoot {
            path: shown(path),
            roots: roots.iter().map(|root| shown(root)).collect::<Vec<_>>().join(", "),
        })?;
        let in_git = has_git_component(path) || has_git_component(&resolved);
        Ok(RootedPath { absolute: resolved.into(), root, in_git, bounds: self.0.clone() })
    }

    /// The outermost root that holds `resolved`, since an inner one could be swapped for a symlink.
    fn anchor(&self, resolved: &Path) -> Option<usize> {
        let roots = &self.0.roots;
        (0..roots.len())
            .filter(|&index| resolved.starts_with(&roots[index]))
            .min_by_key(|&index| roots[index].as_os_str().len())
    }

    /// The first root, against which relative paths resolve.
    pub fn first(&self) -> RootedPath {
        let first = self.0.roots[0].as_path();
        let (root, in_git) = (self.anchor(first).unwrap_or(0), has_git_component(first));
        RootedPath { absolute: first.into(), root, in_git, bounds: self.0.clone() }
    }

    /// What a link in `file` leads to, if that is inside the roots.
    pub fn resolve_beside(&self, file: &RootedPath, link: &str) -> Option<RootedPath> {
        self.resolve_path(&file.absolute().parent()?.join(link)).ok()
    }

    /// A protected path that holds `folder` or lies in it. `folder` has its symlinks resolved.
    pub fn protected_overlap(&self, folder: &Path) -> Option<&Path> {
        let mut areas = self.0.protected.iter().map(PathBuf::as_path);
        areas.find(|area| is_under(folder, area) || is_under(area, folder))
    }

    /// Every root.
    pub fn all(&self) -> impl Iterator<Item = RootedPath> {
        self.0.roots.iter().filter_map(|root| self.resolve_path(root).ok())
    }
}

/// A path inside a root, with every symlink resolved. Two spellings of one path are equal.
#[derive(Clone)]
pub struct RootedPath {
    absolute: Arc<Path>,
    root: usize,
    in_git: bool,
    bounds: Arc<Bounds>,
}

impl RootedPath {
    /// The resolved path. To open it by this name would follow a symlink that is swapped in later.
    pub fn absolute(&self) -> &Path {
        &self.absolute
    }

    /// Whether a folder is there now.
    pub fn is_dir(&self) -> bool {
        fs::symlink_metadata(&self.absolute).is_ok_and(|metadata| metadata.is_dir())
    }

    /// Whether a regular file is there now.
    pub fn is_file(&self) -> bool {
        fs::symlink_metadata(&self.absolute).is_ok_and(|metadata| metadata.is_file())
    }

    /// The names in this folder, sorted.
    pub fn list(&self) -> io::Result<Vec<OsString>> {
        Ok(self.place().entries()?.into_iter().map(|(name, _)| name).collect())
    }

    /// The bytes of this regular file, however many. For text, use [`Snapshot`](super::Snapshot).
    pub fn read_bytes(&self) -> io::Result<Vec<u8>> {
        let mut file = self.place().open()?.ok_or(ErrorKind::NotFound)?;
        if !file.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map(|_| bytes)
    }

    /// Whether this is `folder`, or lies in it at any depth.
    pub(crate) fn is_within(&self, folder: &Self) -> bool {
        self.absolute.starts_with(&folder.absolute)
    }

    /// Where this would be if the folder `from` around it were at `to`.
    pub(crate) fn rebased(&self, from: &Self, to: &Self) -> Option<Self> {
        let inner = self.absolute.strip_prefix(&from.absolute).ok()?;
        Some(inner.iter().fold(to.clone(), |folder, name| folder.child(name)))
    }

    /// An entry that this folder lists. If that is a symlink, reading it fails.
    pub(crate) fn child(&self, name: &OsStr) -> Self {
        let in_git = self.in_git || has_git_component(Path::new(name));
        Self { absolute: self.absolute.join(name).into(), in_git, ..self.clone() }
    }

    /// Closing any handle on the journal would drop this process's SQLite locks on it.
    pub(super) fn is_journal(&self) -> bool {
        let name = self.absolute.file_name().unwrap_or_default().as_encoded_bytes();
        name.starts_with(crate::private::JOURNAL_FILE.as_bytes())
            && self.check_unprotected().is_err()
    }

    pub(super) fn roots(&self) -> Roots {
        Roots(Arc::clone(&self.bounds))
    }

    pub(crate) fn place(&self) -> Location<'_> {
        let root = &self.bounds.roots[self.root];
        Location { root, relative: self.absolute.strip_prefix(root).unwrap_or(Path::new("")) }
    }

    pub(crate) fn check_unprotected(&self) -> Result<(), FileError> {
        let area = if self.in_git {
            ".git"
        } else if self.bounds.protected.iter().any(|area| is_under(&self.absolute, area)) {
            "Tenon's own settings, packs and state"
        } else {
            return Ok(());
        };
        Err(FileError::Protected { path: self.to_string(), area })
    }
}

impl fmt::Display for RootedPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.absolute.strip_prefix(&self.bounds.roots[0]).unwrap_or(&self.absolute);
        if path.as_os_str().is_empty() { f.pad(".") } else { f.pad(&shown(path)) }
    }
}

impl fmt::Debug for RootedPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.absolute.fmt(f)
    }
}

impl PartialEq for RootedPath {
    fn eq(&self, other: &Self) -> bool {
        self.absolute == other.absolute
    }
}

impl Eq for RootedPath {}

impl Hash for RootedPath {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.absolute.hash(state);
    }
}

impl Ord for RootedPath {
    fn cmp(&self, other: &Self) -> Ordering {
        self.absolute.cmp(&other.absolute)
    }
}

impl PartialOrd for RootedPath {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A path for a message of one line, the same on every system.
fn shown(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/").replace('\n', "\\n").replace('\r', "\\r")
}

fn resolve_root(root: &Path) -> io::Result<PathBuf> {
    if !fs::metadata(root)?.is_dir() {
        return Err(ErrorKind::NotADirectory.into());
    }
    resolve_symlinks(&std::path::absolute(root)?).ok_or_else(|| io::Error::other("symlink loop"))
}

fn resolve_symlinks(absolute: &Path) -> Option<PathBuf> {
    let mut resolved = PathBuf::new();
    follow(&mut resolved, &spelling::plain(absolute).ok()?, &mut 0).map(|()| resolved)
}

fn is_share(component: Component<'_>) -> bool {
    matches!(component, Component::Prefix(prefix) if matches!(prefix.kind(), Prefix::UNC(..)))
}

/// Adds `name` to `folder`, spelt as the folder lists it.
fn enter(folder: &mut PathBuf, name: &OsStr) {
    folder.push(name);
    if let Some(listed) = spelling::listed_name(folder) {
        folder.set_file_name(listed);
    }
}

/// Walks `path` from `resolved`, or gives `None` on a loop. Unlike `canonicalize`, it goes on
/// through missing files. A symlink that cannot be read here is never followed later either.
fn follow(resolved: &mut PathBuf, path: &Path, symlinks: &mut u32) -> Option<()> {
    let mut components = path.components().peekable();
    while let Some(component) = components.next() {
        match component {
            Component::Prefix(prefix) => {
                components.next_if_eq(&Component::RootDir);
                *resolved = spelling::start_of(prefix.as_os_str());
            }
            Component::RootDir => resolved.push(component),
            Component::CurDir => {}
            Component::ParentDir => _ = resolved.pop(),
            Component::Normal(name) => {
                enter(resolved, name);
                let Ok(target) = fs::read_link(&resolved) else { continue };
                *symlinks += 1;
                if *symlinks > MAX_SYMLINKS {
                    return None;
                }
                resolved.pop();
                follow(resolved, &spelling::plain(&target).ok()?, symlinks)?;
            }
        }
    }
    Some(())
}

/// Windows ignores trailing dots and spaces, and many file systems ignore case.
fn has_git_component(path: &Path) -> bool {
    path.iter().any(|name| {
        name.to_string_lossy().trim_end_matches(['.', ' ']).eq_ignore_ascii_case(".git")
    })
}

/// Ignores case, since the file system may.
fn is_under(path: &Path, area: &Path) -> bool {
    let mut names = path.iter();
    area.iter().all(|wanted| names.next().is_some_and(|name| name.eq_ignore_ascii_case(wanted)))
}
