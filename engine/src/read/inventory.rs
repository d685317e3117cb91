//! The files that a walk met, with the means to tell cheaply that another would meet the same.
//!
//! It compares stamps. A watcher's events can come after the question, or never, as on a shared folder.

use std::ffi::OsString;

use super::walk::{IGNORE_FILES, Listed, Walk, Walked, rules_text};
use super::{Kind, RootedPath, Stamp};

/// The files of interest under a folder.
pub struct Inventory {
    /// In the order of the walk.
    pub files: Vec<RootedPath>,
    /// Each folder that could not be listed, with the cause.
    pub unreadable: Vec<(RootedPath, String)>,
    folders: Vec<Listed>,
}

impl Inventory {
    /// Runs `walk` to its end.
    pub fn take(walk: Walk, is_wanted: impl Fn(&RootedPath) -> bool) -> Self {
        let (mut files, mut unreadable) = (Vec::new(), Vec::new());
        let mut walk = walk.noting_folders();
        for met in walk.by_ref() {
            match met {
                Walked::File(path) if is_wanted(&path) => files.push(path),
                Walked::Unreadable(path, cause) => unreadable.push((path, cause.to_string())),
                _ => {}
            }
        }
        Self { files, unreadable, folders: walk.into_folders() }
    }

    /// Whether a walk would still meet these files, and no other that is wanted.
    pub fn holds(&mut self, is_wanted: impl Fn(&RootedPath) -> bool) -> bool {
        self.unreadable.iter().all(|(folder, _)| folder.list().is_err())
            && self.folders.iter_mut().all(|listed| listed.holds(&is_wanted))
    }
}

impl Listed {
    fn holds(&mut self, is_wanted: &impl Fn(&RootedPath) -> bool) -> bool {
        for (file, stamp, text) in &mut self.rules {
            let path = self.folder.absolute().join(IGNORE_FILES[*file]);
            let now = Stamp::settled(&path);
            if (now.is_none() || now != *stamp) && rules_text(&self.folder, &path) != *text {
                return false;
            }
            *stamp = now;
        }
        let stamp = Stamp::settled(self.folder.absolute());
        if stamp.is_some() && stamp == self.stamp {
            return true;
        }
        // A write by rename changes a folder's stamp, and leaves its entries.
        let Ok(entries) = self.folder.place().entries() else { return false };
        let matters = |(name, kind): &&(OsString, Kind)| {
            *kind == Kind::Folder
                || IGNORE_FILES.iter().any(|file| name == file)
                || is_wanted(&self.folder.child(name))
        };
        let holds = entries == self.entries
            || entries.iter().filter(matters).eq(self.entries.iter().filter(matters));
        if holds {
            (self.stamp, self.entries) = (stamp, entries);
        }
        holds
    }
}
