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

#[derive(Default)]
pub(super) struct Cache(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    by_path: HashMap<RootedPath, (u64, Arc<Source>)>,
    clock: u64,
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

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
