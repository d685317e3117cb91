//! A running Tenon: the editor, and the tools on offer.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use tenon_engine::read::RootedPath;
use tenon_engine::{Editor, Packs};

use crate::tool::{Call, Effect, Entry, Tool};
use crate::{Builder, Error, Formatting, FormattingError};

/// The tools, over one set of roots, packs and history. Threads may share it.
pub struct Tenon {
    pub(crate) editor: Editor,
    pub(crate) tools: Vec<Entry>,
    pub(crate) families: Vec<String>,
    pub(crate) read_only: bool,
    pub(crate) root_warning: Option<String>,
    pub(crate) has_warned_of_root: AtomicBool,
    /// Of the `.code_history.json` that was last made for each project.
    pub(crate) sidecar_hashes: Mutex<HashMap<RootedPath, u64>>,
    pub(crate) runner: crate::execution::Runner,
    #[cfg(feature = "graph")]
    pub(crate) graphs: crate::graph::Graphs,
    #[cfg_attr(not(feature = "geml-tools"), allow(dead_code))]
    pub(crate) keeps_history: bool,
    #[cfg_attr(not(feature = "geml-tools"), allow(dead_code))]
    pub(crate) bare_sidecars: bool,
    #[cfg(feature = "graph")]
    pub(crate) state_dir: std::path::PathBuf,
}

impl Tenon {
    /// Starts from the current folder, the linked packs and the user's own history.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Calls the tool whose arguments these are.
    ///
    /// It is quickest on a thread with a stack of [`STACK_SIZE`](crate::STACK_SIZE).
    pub fn call<T: Tool>(&self, arguments: T) -> Result<T::Output, Error> {
        self.call_with(arguments, &Call::default())
    }

    /// The same as [`call`](Self::call), with cancellation and progress.
    pub fn call_with<T: Tool>(&self, arguments: T, call: &Call) -> Result<T::Output, Error> {
        if !self.permits(T::EFFECT) {
            Err(Error::ReadOnly(T::NAME))
        } else if !T::is_offered(self) {
            Err(Error::NotOffered(T::NAME))
        } else {
            arguments.run(self, call)
        }
    }

    /// The tools that are on offer just now.
    pub fn tools(&self) -> impl Iterator<Item = &Entry> {
        self.tools.iter().filter(|entry| {
            self.unchosen_family(entry).is_none()
                && self.permits(entry.effect)
                && (entry.is_listed)(self)
        })
    }

    /// The tool of this name. One that is not on offer refuses its calls, and says why.
    pub fn tool(&self, name: &str) -> Option<&Entry> {
        self.tools.iter().find(|entry| entry.name == name)
    }

    /// Replaces the formatting, for the calls that start after this. On an error it stays as it was.
    pub fn set_formatting(&self, formatting: &Formatting) -> Result<(), FormattingError> {
        self.editor.set_formatters(formatting.resolve(self.packs())?);
        Ok(())
    }

    /// Cancels every run of the execution tools, and any that is asked for later. It returns once
    /// their processes and temporary files are gone, so call it before the process exits.
    pub fn stop_runs(&self) {
        self.runner.close();
        self.runner.wait_until_idle();
    }

    /// Takes the warnings about the root, recovery and the journal that `reply` does not give.
    pub fn warnings_not_in(&self, reply: &str) -> Vec<String> {
        let warnings = self.editor.take_warnings().into_iter().map(|note| note.to_string());
        let of_root = self.root_warning.clone();
        let of_root = of_root.filter(|_| !self.has_warned_of_root.swap(true, Ordering::Relaxed));
        of_root.into_iter().chain(warnings).filter(|warning| !reply.contains(warning)).collect()
    }

    /// The packs in use, and those that were skipped.
    pub fn packs(&self) -> &Packs {
        self.editor.packs()
    }

    /// The engine, for a tool's handler. It takes no notice of [`Builder::read_only`].
    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// The tool's family, if that is not among the chosen ones.
    pub(crate) fn unchosen_family(&self, entry: &Entry) -> Option<&'static str> {
        entry.family.name().filter(|name| !self.families.iter().any(|chosen| chosen == name))
    }

    fn permits(&self, effect: Effect) -> bool {
        !self.read_only || effect == Effect::Reads
    }
}
