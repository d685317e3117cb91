//! Runs a query over every text file in a scope, reading while the walk goes on.

use super::glob::Glob;
use super::{Skipped, refuse_if_cancelled};
use crate::editor::{Editor, Run};
use crate::matching::Matcher;
use crate::parallel::in_parallel_as_they_come;
use crate::read::{BulkReader, Glance, RootedPath, Walked};
use crate::refusal::Refusal;
use crate::structure::Source;

/// How many files a thread takes at a time, so that it can keep their folder open.
const FILES_A_TURN: usize = 16;

/// What a query has found.
pub(in crate::editor) struct Scanned<T> {
    /// In the order of the walk.
    pub found: Vec<T>,
    /// How many text files were read.
    pub searched: usize,
    pub skipped: Vec<Skipped>,
}

/// What a file that may match gives: a finding, none, or why it was passed over.
type Look<'a, T> = &'a (dyn Fn(&RootedPath, Source) -> Result<Option<T>, String> + Sync);

impl<T> Default for Scanned<T> {
    fn default() -> Self {
        Self { found: Vec::new(), searched: 0, skipped: Vec::new() }
    }
}

impl<T> Scanned<T> {
    fn add(
        &mut self,
        path: &RootedPath,
        source: Result<Option<Source>, String>,
        look: Look<'_, T>,
    ) {
        match source.and_then(|source| source.map(|source| look(path, source)).transpose()) {
            Ok(Some(found)) => {
                self.searched += 1;
                self.found.extend(found);
            }
            Ok(None) => {}
            Err(cause) => self.skipped.push(Skipped::new(path, cause)),
        }
    }
}

impl Editor {
    /// Gives `look` the file at `path`, or those under it that `glob` and `is_wanted` admit, as they
    /// are stored. A file in which `matcher` can find nothing is only counted.
    pub(in crate::editor) fn scan<T: Send>(
        &self,
        (path, glob): (Option<&str>, Option<&str>),
        (matcher, is_wanted): (&Matcher, &(dyn Fn(&RootedPath) -> bool + Sync)),
        run: &Run,
        look: Look<'_, T>,
    ) -> Result<Scanned<T>, Refusal> {
        let glob = glob.map(Glob::new).transpose()?;
        let path = path.unwrap_or(".");
        let (asked, root) = (self.roots.resolve(path)?, self.roots.first());
        let read = |path: &RootedPath| self.read_as_stored(path).map_err(|cause| cause.to_string());
        let mut all = Scanned::default();
        if !asked.is_dir() {
            // A file that is named is refused, not passed over, if it is missing or binary.
            let (file, _) = self.open_to_inspect(path)?;
            if is_wanted(&file) {
                all.add(&file, read(&file), look);
            }
            return Ok(all);
        }
        let is_admitted = |file: &RootedPath| {
            let folders = [asked.absolute(), root.absolute()];
            glob.as_ref().is_none_or(|glob| glob.admits(file.absolute(), &folders))
                && is_wanted(file)
        };
        let mut walk = self.walk(&asked)?.take_while(|_| refuse_if_cancelled(run).is_ok());
        let turns = std::iter::from_fn(|| {
            Some(walk.by_ref().take(FILES_A_TURN).collect::<Vec<_>>())
                .filter(|turn| !turn.is_empty())
        });
        let scanned = in_parallel_as_they_come(turns, |reader: &mut BulkReader, turn| {
            let mut scanned = Scanned::default();
            for met in turn {
                match met {
                    Walked::File(file) if is_admitted(&file) => match reader.glance(&file) {
                        Glance::Binary => {}
                        Glance::Text(text)
                            if matcher.rules_out(text) && !self.packs.has_view(file.absolute()) =>
                        {
                            scanned.searched += 1;
                        }
                        Glance::Text(text) => {
                            scanned.add(
                                &file,
                                Ok(Some(self.source_of(&file, text.to_owned().into()))),
                                look,
                            );
                        }
                        Glance::Unclear => scanned.add(&file, read(&file), look),
                    },
                    Walked::Unreadable(folder, cause) => {
                        scanned.skipped.push(Skipped::new(&folder, cause))
                    }
                    _ => {}
                }
            }
            scanned
        });
        refuse_if_cancelled(run)?;
        for Scanned { found, searched, skipped } in scanned {
            all.found.extend(found);
            all.searched += searched;
            all.skipped.extend(skipped);
        }
        Ok(all)
    }
}
