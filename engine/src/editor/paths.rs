//! Resolves the paths of a call that deletes or moves some, and so changes where others lead.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::commit::CommitError;
use crate::read::{RootedPath, Roots};
use crate::refusal::Refusal;

pub(super) struct CallPaths<'a> {
    roots: &'a Roots,
    vacated: HashSet<PathBuf>,
}

impl<'a> CallPaths<'a> {
    pub fn new(roots: &'a Roots) -> Self {
        Self { roots, vacated: HashSet::new() }
    }

    /// Notes that the call takes away what is at `path`. A symlink there is then followed no more.
    pub fn vacate(&mut self, path: RootedPath) {
        self.vacated.insert(path.absolute().to_owned());
    }

    /// `is_entry` asks for a symlink itself, and not for its target.
    pub fn resolve(&self, name: &str, is_entry: bool) -> Result<RootedPath, Refusal> {
        if self.vacated.is_empty() {
            return Ok(if is_entry {
                self.roots.resolve_entry(name)
            } else {
                self.roots.resolve(name)
            }?);
        }
        let folders =
            Path::new(name).ancestors().skip(1).flat_map(|it| self.roots.resolve_entry(it));
        if let Some(link) =
            folders.into_iter().find(|it| self.is_vacated(it) && it.absolute().is_symlink())
        {
            return Err(CommitError::FileAndFolder { path: link.to_string() }.into());
        }
        let entry = self.roots.resolve_entry(name)?;
        Ok(if is_entry || self.is_vacated(&entry) { entry } else { self.roots.resolve(name)? })
    }

    fn is_vacated(&self, path: &RootedPath) -> bool {
        path.absolute().ancestors().any(|place| self.vacated.contains(place))
    }
}
