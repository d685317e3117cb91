//! The front of the engine. A call that writes locks and reads its files, has `plan` fill a change
//! set, and hands that to `apply`.

mod attempt;
mod cache;
mod draft;
mod edit;
mod edit_files;
mod entries;
mod history;
pub mod inspect;
mod meaning;
mod patch;
mod paths;
mod replace_all;
mod reversal;
mod revert;
mod rewrite;
mod undo;

use std::path::PathBuf;
use std::sync::{Arc, PoisonError, RwLock};

use cache::Cache;
pub use history::PastChange;
pub use replace_all::ReplaceAll;
pub use revert::Revert;
pub use rewrite::{Checked, Checks, Rewrite, detail_of};

use crate::commit::{Store, StoreOptions};
use crate::format::Formatters;
use crate::locate;
use crate::meaning::{ServerOptions, Servers};
use crate::outcome::{Found, Outcome};
use crate::packs::{Language, PLAIN_TEXT, Packs};
use crate::read::{RootedPath, Roots, Snapshot};
use crate::refusal::Refusal;
use crate::report::{Note, Place};
use crate::request::{OnAmbiguous, Run};
use crate::structure::Source;
use crate::validate;

/// How an [`Editor`] is set up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The only folders that are read or written. Relative paths resolve against the first.
    pub roots: Vec<PathBuf>,
    /// Files and folders that are never written, even inside a root.
    pub protected: Vec<PathBuf>,
    /// Folders that a walk passes over, unless it starts in one. They may be relative to the first
    /// root.
    pub unlisted: Vec<PathBuf>,
    /// How the names of files end that record the past, which a rewrite must not change.
    pub records: Vec<String>,
    /// What to do when a target matches several places.
    pub on_ambiguous: OnAmbiguous,
    /// Where and how changes are recorded.
    pub store: StoreOptions,
    /// How language servers are used. With `None`, none is ever started.
    pub language_servers: Option<ServerOptions>,
}

impl Options {
    /// Nothing in `roots` is protected, and an ambiguous target is refused.
    pub fn new(roots: Vec<PathBuf>, store: StoreOptions) -> Self {
        let (protected, unlisted, records, on_ambiguous, language_servers) = Default::default();
        Self { roots, protected, unlisted, records, on_ambiguous, store, language_servers }
    }
}

/// Reads, edits and undoes the files under its roots. Calls block, and may come from any thread.
pub struct Editor {
    roots: Roots,
    unlisted: Vec<PathBuf>,
    records: Vec<String>,
    packs: Packs,
    store: Store,
    on_ambiguous: OnAmbiguous,
    cache: Cache,
    servers: Option<Servers>,
    formatters: RwLock<Arc<Formatters>>,
}

impl Editor {
    /// Opens the roots, and settles any commit that a crash cut short.
    pub fn new(options: Options, packs: Packs) -> Result<Self, Refusal> {
        Ok(Self {
            roots: Roots::new(&options.roots, &options.protected)?,
            unlisted: options.unlisted,
            records: options.records,
            packs,
            store: Store::open(options.store),
            on_ambiguous: options.on_ambiguous,
            cache: Cache::default(),
            servers: options.language_servers.map(Servers::new),
            formatters: RwLock::default(),
        })
    }

    /// Formats every later edit like this. At first nothing is formatted.
    pub fn set_formatters(&self, formatters: Formatters) {
        *self.formatters.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(formatters);
    }

    fn formatters(&self) -> Arc<Formatters> {
        Arc::clone(&self.formatters.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// What recovery has done since a call last told of it, and any fault of the journal.
    pub fn take_warnings(&self) -> Vec<Note> {
        self.store.take_warnings().into_iter().map(Note::Storage).collect()
    }

    /// Opens the journal, unless that has been tried, and waits for another thread that is at it.
    /// An edit would open it too, and is the one to report a fault.
    pub fn open_journal(&self) {
        self.store.prepare();
    }

    /// Does ahead of time what would slow the next edit: it opens the journal, and checks the files
    /// that were read lately. A host calls it from a spare thread, while its agent thinks.
    pub fn prepare_for_edits(&self) {
        /// A larger file takes much memory to check, and is seldom edited.
        const LARGEST: usize = 2 << 20;
        self.open_journal();
        while let Some((path, source)) = self.cache.take_look() {
            if source.text().len() <= LARGEST {
                validate::learn_validity(&self.roots, &path, &source);
            }
        }
    }

    /// The packs in use.
    pub fn packs(&self) -> &Packs {
        &self.packs
    }

    /// The folders that it is confined to.
    pub fn roots(&self) -> &Roots {
        &self.roots
    }

    /// Lists the places that `anchor` matches, as an edit would find them.
    pub fn find_anchor(
        &self,
        path: &str,
        anchor: &str,
        language: Option<&str>,
    ) -> Result<Found, Refusal> {
        const SHOWN: usize = 100;
        if anchor.is_empty() {
            return Err(Refusal::Arguments("`anchor` is empty".into()));
        }
        let (path, source) = self.open(path, language)?;
        let scopes = [locate::whole_file(&source)];
        let mut found = locate::find_anchor(&source, anchor, &scopes);
        if found.sites.is_empty() {
            found.notes.extend(locate::closest(&source, anchor, &scopes).map(Note::Closest));
        }
        Ok(Found {
            path: path.to_string(),
            text: Arc::clone(source.shared_text()),
            places: found
                .sites
                .iter()
                .take(SHOWN)
                .map(|site| Place::new(&source, site.range()))
                .collect(),
            total: found.sites.len(),
            notes: found.notes,
        })
    }

    /// Reads a file that must exist, as it is shown.
    fn open(
        &self,
        path: &str,
        language: Option<&str>,
    ) -> Result<(RootedPath, Arc<Source>), Refusal> {
        let path = self.roots.resolve(path)?;
        let snapshot = Snapshot::read(&path)?;
        let text = snapshot.text().ok_or_else(|| Refusal::Missing(path.to_string()))?;
        let language = self.language_for(&path, text, language)?;
        let source = self.cache.source(&path, text, language);
        self.cache.note_look(&path);
        Ok((path, Arc::clone(source.view().unwrap_or(&source))))
    }

    /// The language that a call asks for, or else the file's own. `None` is plain text.
    fn language_for(
        &self,
        path: &RootedPath,
        text: &str,
        asked: Option<&str>,
    ) -> Result<Option<Arc<Language>>, Refusal> {
        match asked {
            None => Ok(self.packs.for_file(path.absolute(), text).cloned()),
            Some(name) if PLAIN_TEXT.iter().any(|plain| name.eq_ignore_ascii_case(plain)) => {
                Ok(None)
            }
            Some(name) => self.packs.named(name).cloned().map(Some).ok_or_else(|| {
                let known: Vec<_> = self
                    .packs
                    .languages()
                    .map(|language| language.name())
                    .chain(["text"])
                    .collect();
                Refusal::UnknownLanguage { name: name.to_owned(), known: known.join(", ") }
            }),
        }
    }
}
