//! Keeps the trees and items of recent files, for as long as their text on disk is the same.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::packs::Language;
use crate::read::RootedPath;
use crate::structure::Source;

/// The most memory that cached files take, by [`Source::weight`]. The newest always stays.
const CAPACITY: usize = 64 << 20;
/// Weights grow as trees are built, so each addition weighs every entry again.
const MOST_FILES: usize = 64;
const MOST_LOOKS: usize = 16;

#[derive(Default)]
pub(super) struct Cache(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    by_path: HashMap<RootedPath, (u64, Arc<Source>)>,
    clock: u64,
    /// The files that have been looked at, and not yet made ready for an edit.
    looked_at: Vec<RootedPath>,
}

impl Cache {
    /// The source for `text`, which was just read from `path`.
    pub fn source(
        &self,
        path: &RootedPath,
        text: &Arc<String>,
        language: Option<Arc<Language>>,
    ) -> Arc<Source> {
        let cached = self.entries().by_path.get(path).map(|(_, source)| Arc::clone(source));
        let same_language = |source: &Arc<Source>| {
            source.language().map(Arc::as_ptr) == language.as_ref().map(Arc::as_ptr)
        };
        let source = match cached.filter(same_language) {
            Some(source) if source.text() == text.as_str() => source,
            Some(stale) => Arc::new(stale.with_text(Arc::clone(text))),
            None => Arc::new(Source::new(
                &path.absolute().to_string_lossy(),
                Arc::clone(text),
                language,
            )),
        };
        self.keep(path, &source);
        source
    }

    pub fn keep(&self, path: &RootedPath, source: &Arc<Source>) {
        let mut entries = self.entries();
        entries.clock += 1;
        let now = entries.clock;
        entries.by_path.insert(path.clone(), (now, Arc::clone(source)));
        let mut weight: usize = entries.by_path.values().map(|(_, source)| source.weight()).sum();
        while entries.by_path.len() > MOST_FILES || weight > CAPACITY && entries.by_path.len() > 1 {
            let oldest = entries
                .by_path
                .iter()
                .min_by_key(|(_, (used, _))| *used)
                .map(|(path, _)| path.clone());
            let Some((_, dropped)) = oldest.and_then(|path| entries.by_path.remove(&path)) else {
                break;
            };
            weight = weight.saturating_sub(dropped.weight());
        }
    }

    pub fn note_look(&self, path: &RootedPath) {
        let looked_at = &mut self.entries().looked_at;
        looked_at.retain(|other| other != path);
        looked_at.truncate(MOST_LOOKS - 1);
        looked_at.insert(0, path.clone());
    }

    /// The file that was looked at last, each once.
    pub fn take_look(&self) -> Option<(RootedPath, Arc<Source>)> {
        let Entries { by_path, looked_at, .. } = &mut *self.entries();
        looked_at.retain(|path| by_path.contains_key(path));
        let path = (!looked_at.is_empty()).then(|| looked_at.remove(0))?;
        let source = Arc::clone(&by_path.get(&path)?.1);
        Some((path, source))
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
