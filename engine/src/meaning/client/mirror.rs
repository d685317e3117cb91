//! Finds what has changed on disk since a server was last told.
//!
//! It compares stamps, since a watcher's events could arrive after the question.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::path::{Path, PathBuf};

use crate::meaning::files::{Files, are_kin};
use crate::packs::Language;
use crate::read::{FileError, Kind, RootedPath, Stamp, Walked};

/// Ignored folders hold generated code, but also whole installations. They are looked through
/// from the top down, as far as this many entries, and not below a folder that has a crowd.
const MOST_IGNORED: usize = 2000;
const CROWD: usize = 100;

/// The protocol's numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Event {
    Created = 1,
    Changed = 2,
    Deleted = 3,
}

pub(super) struct Difference {
    pub path: RootedPath,
    pub event: Event,
    pub is_code: bool,
    pub is_ignored: bool,
}

struct SeenFile {
    stamp: Stamp,
    /// The hash of its bytes, while it is too new for its stamp to be trusted.
    hash: Option<u64>,
    is_code: bool,
    is_ignored: bool,
}

#[derive(Default)]
pub(super) struct Mirror {
    entries: HashMap<RootedPath, SeenFile>,
    /// The folders that hold code.
    folders: BTreeSet<PathBuf>,
}

impl Mirror {
    /// The files in the server's languages that are not ignored, in order.
    pub fn code(&self) -> Vec<RootedPath> {
        let code = self.entries.iter().filter(|(_, entry)| entry.is_code && !entry.is_ignored);
        let mut paths: Vec<_> = code.map(|(path, _)| path.clone()).collect();
        paths.sort();
        paths
    }

    /// Whether a walk of the project meets this file.
    pub fn lists(&self, path: &RootedPath) -> bool {
        self.entries.get(path).is_some_and(|entry| !entry.is_ignored)
    }

    pub fn scan(
        &mut self,
        files: &dyn Files,
        language: &Language,
    ) -> Result<Vec<Difference>, FileError> {
        let is_code = |path: &RootedPath| {
            files.packs().for_file(path.absolute(), "").is_some_and(|own| are_kin(own, language))
        };
        // A project can import from another beside it.
        let mut found = Vec::new();
        for root in files.roots().all() {
            let mut walk = files.walk(&root)?.noting_ignored();
            found.extend(walk.by_ref().filter_map(|met| {
                if let Walked::File(path) = met { Some((path, false)) } else { None }
            }));
            found.extend(
                under(walk.into_ignored()).into_iter().filter(&is_code).map(|path| (path, true)),
            );
        }

        let (mut earlier, mut differences) = (std::mem::take(&mut self.entries), Vec::new());
        for (path, is_ignored) in found {
            // One root can lie in another.
            if self.entries.contains_key(&path) {
                continue;
            }
            let Some(stamp) = Stamp::of(path.absolute()) else { continue };
            let old = earlier.remove(&path);
            let is_code = old.as_ref().map_or_else(|| is_code(&path), |old| old.is_code);
            let is_new = is_code && !stamp.is_settled();
            let hash = (is_new || old.as_ref().is_some_and(|old| old.hash.is_some()))
                .then(|| xxhash_rust::xxh3::xxh3_64(&path.read_bytes().unwrap_or_default()));
            let event = match old {
                None => Some(Event::Created),
                Some(old)
                    if old.stamp != stamp || old.hash.is_some_and(|old| Some(old) != hash) =>
                {
                    Some(Event::Changed)
                }
                Some(_) => None,
            };
            let difference = |event| Difference { path: path.clone(), event, is_code, is_ignored };
            differences.extend(event.map(difference));
            let hash = hash.filter(|_| is_new);
            self.entries.insert(path, SeenFile { stamp, hash, is_code, is_ignored });
        }
        // An ignored file may only have fallen out of reach.
        for (path, SeenFile { is_code, is_ignored, .. }) in earlier {
            if !path.is_file() {
                differences.push(Difference { path, event: Event::Deleted, is_code, is_ignored });
            }
        }
        Ok(differences)
    }

    /// The folders that have come or gone since the last call. A server may look for packages only
    /// on hearing of those.
    pub fn folder_events(&mut self) -> Vec<(PathBuf, Event)> {
        let code = self.entries.iter().filter(|(_, entry)| entry.is_code);
        let parents: BTreeSet<_> = code.filter_map(|(path, _)| path.absolute().parent()).collect();
        let now = parents.into_iter().flat_map(Path::ancestors).map(Path::to_owned).collect();
        let (before, now) = (std::mem::replace(&mut self.folders, now), &self.folders);
        let gone =
            before.difference(now).filter(|it| !it.is_dir()).map(|it| (it.clone(), Event::Deleted));
        gone.chain(now.difference(&before).map(|it| (it.clone(), Event::Created))).collect()
    }
}

/// The files among `entries` and below them, as far as is affordable.
fn under(entries: Vec<(RootedPath, Kind)>) -> Vec<RootedPath> {
    let (mut pending, mut found, mut seen) = (VecDeque::from(entries), Vec::new(), 0);
    while let Some((path, kind)) = pending.pop_front() {
        match kind {
            Kind::File => found.push(path),
            Kind::Folder if seen < MOST_IGNORED => {
                let inner = path.place().entries().unwrap_or_default();
                let is_crowded =
                    inner.iter().filter(|(_, kind)| *kind == Kind::Folder).count() > CROWD;
                seen += inner.len();
                let kept = inner.into_iter().filter(|(_, kind)| !is_crowded || *kind == Kind::File);
                pending.extend(kept.map(|(name, kind)| (path.child(&name), kind)));
            }
            _ => {}
        }
    }
    found
}
