//! The settings that a [`Tenon`] starts from.

use std::path::PathBuf;

use tenon_engine::{Editor, OnAmbiguous, Options, Packs, StoreOptions};

use crate::tool::{Entry, Tool};
use crate::{Error, Tenon, folders, tools};

/// Settings for a [`Tenon`]. It reads none of the `TENON_` variables, which belong to the command.
#[must_use]
pub struct Builder {
    roots: Vec<PathBuf>,
    on_ambiguous: OnAmbiguous,
    pack_folders: Vec<PathBuf>,
    installed_packs: bool,
    linked_packs: bool,
    state_dir: Option<PathBuf>,
    history: bool,
    fsync: bool,
    read_only: bool,
    tools: Vec<Entry>,
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            roots: Vec::new(),
            on_ambiguous: OnAmbiguous::default(),
            pack_folders: Vec::new(),
            installed_packs: false,
            linked_packs: true,
            state_dir: None,
            history: true,
            fsync: false,
            read_only: false,
            tools: tools::all(),
        }
    }
}

impl Builder {
    /// Adds a folder that tools may read and write. Relative file paths resolve against the first.
    /// With none, the root is the current folder.
    pub fn root(mut self, folder: impl Into<PathBuf>) -> Self {
        self.roots.push(folder.into());
        self
    }

    /// What to do when a target matches several places. The default is to refuse.
    pub fn on_ambiguous(self, on_ambiguous: OnAmbiguous) -> Self {
        Self { on_ambiguous, ..self }
    }

    /// Adds a folder of packs to load. An earlier folder outranks a later one.
    pub fn pack_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.pack_folders.push(folder.into());
        self
    }

    /// Whether to load packs from the user's data folder and from `packs/` beside the program,
    /// after the [added](Self::pack_folder) ones. Off by default.
    pub fn installed_packs(self, installed_packs: bool) -> Self {
        Self { installed_packs, ..self }
    }

    /// Whether to use the packs linked into the program, which rank last. On by default.
    pub fn linked_packs(self, linked_packs: bool) -> Self {
        Self { linked_packs, ..self }
    }

    /// Where history and locks are kept. The default is the user's state folder.
    pub fn state_dir(self, folder: impl Into<PathBuf>) -> Self {
        Self { state_dir: Some(folder.into()), ..self }
    }

    /// Whether history is kept on disk. Without, undo lasts as long as the [`Tenon`].
    pub fn history(self, history: bool) -> Self {
        Self { history, ..self }
    }

    /// Whether each change is made to survive a power cut. Off by default.
    pub fn fsync(self, fsync: bool) -> Self {
        Self { fsync, ..self }
    }

    /// Whether to offer only the tools that write nothing.
    pub fn read_only(self, read_only: bool) -> Self {
        Self { read_only, ..self }
    }

    /// Adds a tool of the host's own, in place of any with the same name.
    pub fn tool<T: Tool>(mut self) -> Self {
        self.tools.retain(|entry| entry.name != T::NAME);
        self.tools.push(Entry::of::<T>());
        self
    }

    /// Finds the packs that these settings name.
    pub fn discover_packs(&self) -> Packs {
        let installed = folders::installed_packs().filter(|_| self.installed_packs);
        let folders: Vec<_> = self.pack_folders.iter().cloned().chain(installed).collect();
        Packs::discover(&folders, self.linked_packs)
    }

    /// Loads the packs and opens the roots. It fails if a root is not a folder.
    pub fn build(self) -> Result<Tenon, Error> {
        let packs = self.discover_packs();
        let state_dir = self.state_dir.or_else(folders::state).ok_or(Error::NoStateFolder)?;
        // The default folders stay protected when others are in use, since the next run may use them.
        let protected = (self.pack_folders.into_iter())
            .chain(folders::installed_packs())
            .chain(
                [Some(state_dir.clone()), folders::state(), folders::settings()]
                    .into_iter()
                    .flatten(),
            )
            .map(|folder| std::path::absolute(&folder).unwrap_or(folder))
            .collect();
        let options = Options {
            roots: if self.roots.is_empty() { vec![".".into()] } else { self.roots },
            protected,
            on_ambiguous: self.on_ambiguous,
            store: StoreOptions {
                history: self.history,
                fsync: self.fsync,
                ..StoreOptions::new(state_dir)
            },
        };
        let editor = Editor::new(options, packs)?;
        Ok(Tenon { editor, tools: self.tools, read_only: self.read_only })
    }
}
