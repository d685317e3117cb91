//! The settings that a [`Tenon`] starts from.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use tenon_engine::{Editor, OnAmbiguous, Options, Packs, StoreOptions};

use crate::execution::{Execution, Runner};
use crate::tool::{Entry, Family, Tool};
use crate::{Error, Formatting, Meaning, Tenon, folders, tools};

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
    bare_sidecars: bool,
    fsync: bool,
    read_only: bool,
    allow_exec: bool,
    execution: Execution,
    language_servers: bool,
    meaning: Meaning,
    #[cfg(feature = "graph")]
    graph: Option<PathBuf>,
    tools: Vec<Entry>,
    families: Vec<String>,
    formatting: Formatting,
    protected: Vec<PathBuf>,
    max_changes_per_file: Option<usize>,
    max_history_bytes: Option<u64>,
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
            bare_sidecars: false,
            fsync: false,
            read_only: false,
            allow_exec: false,
            execution: Execution::default(),
            language_servers: false,
            meaning: Meaning::default(),
            #[cfg(feature = "graph")]
            graph: None,
            tools: tools::all(),
            families: Family::EDIT.name().into_iter().map(str::to_owned).collect(),
            formatting: Formatting::default(),
            protected: Vec::new(),
            max_changes_per_file: None,
            max_history_bytes: None,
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

    /// Whether to load packs from the user's data folder and from `packs/` beside the program
    /// and `../lib/tenon/packs`, after the [added](Self::pack_folder) ones. Off by default.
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

    /// Whether a new GEML sidecar names its blocks as geml did before 1.9.1: `revision`, and not
    /// `history-revision`. Off by default. A sidecar that exists keeps its own names.
    pub fn bare_sidecars(self, bare_sidecars: bool) -> Self {
        Self { bare_sidecars, ..self }
    }

    /// How many changes history keeps for each file. The default is 1,000.
    pub fn max_changes_per_file(self, changes: usize) -> Self {
        Self { max_changes_per_file: Some(changes), ..self }
    }

    /// The size past which history drops its oldest changes. The default is 512 MiB.
    pub fn max_history_bytes(self, bytes: u64) -> Self {
        Self { max_history_bytes: Some(bytes), ..self }
    }

    /// Whether each change is made to survive a power cut. Off by default.
    pub fn fsync(self, fsync: bool) -> Self {
        Self { fsync, ..self }
    }

    /// Whether to offer only the tools that write nothing.
    pub fn read_only(self, read_only: bool) -> Self {
        Self { read_only, ..self }
    }

    /// Whether to offer the tools that run programs. Off by default.
    pub fn allow_exec(self, allow_exec: bool) -> Self {
        Self { allow_exec, ..self }
    }

    /// What a run may do, once runs are [allowed](Self::allow_exec).
    pub fn execution(self, execution: Execution) -> Self {
        Self { execution, ..self }
    }

    /// Whether to use the installed language servers, which can run a project's code. Off by default.
    pub fn language_servers(self, language_servers: bool) -> Self {
        Self { language_servers, ..self }
    }

    /// How language servers are used, once they are [on](Self::language_servers).
    pub fn meaning(self, meaning: Meaning) -> Self {
        Self { meaning, ..self }
    }

    /// The code graph's folder, which is relative to the first root and must lie in a root.
    /// The default is `.geml-code-graph`, or `.geml/codemap` where only that holds a graph.
    #[cfg(feature = "graph")]
    pub fn graph(self, folder: impl Into<PathBuf>) -> Self {
        Self { graph: Some(folder.into()), ..self }
    }

    /// How edits are formatted. By default they are written as given.
    pub fn formatting(self, formatting: Formatting) -> Self {
        Self { formatting, ..self }
    }

    /// Adds a file or folder that no tool may write, even inside a root. A host protects the file
    /// that it reads [`Formatting`] from, since that can name a program to run.
    pub fn protect(mut self, path: impl Into<PathBuf>) -> Self {
        self.protected.push(path.into());
        self
    }

    /// The [families](Family) whose tools are listed, and can be called by name. The default is
    /// `edit`. A typed [`call`](Tenon::call) works whatever is chosen.
    pub fn tools(self, families: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { families: families.into_iter().map(Into::into).collect(), ..self }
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

    /// Loads the packs and opens the roots. It fails if a root is not a folder, or if a family,
    /// language, formatter or language server is unknown.
    pub fn build(self) -> Result<Tenon, Error> {
        let packs = self.discover_packs();
        Family::check(&self.families, &self.tools)?;
        let formatters = self.formatting.resolve(&packs)?;
        let state_dir = self.state_dir.or_else(folders::state).ok_or(Error::NoStateFolder)?;
        // The default folders stay protected when others are in use, since the next run may use them.
        let protected = (self.pack_folders.into_iter())
            .chain(self.protected)
            .chain(folders::installed_packs())
            .chain(
                [
                    Some(state_dir.clone()),
                    folders::state(),
                    folders::settings(),
                    folders::settings_file(),
                ]
                .into_iter()
                .flatten(),
            )
            .map(|folder| std::path::absolute(&folder).unwrap_or(folder))
            .collect();
        let mut store = StoreOptions::new(&state_dir);
        (store.history, store.fsync) = (self.history, self.fsync);
        store.max_changes_per_file =
            self.max_changes_per_file.unwrap_or(store.max_changes_per_file);
        store.max_bytes = self.max_history_bytes.unwrap_or(store.max_bytes);
        let has_default_root = self.roots.is_empty();
        let roots = if has_default_root { vec![".".into()] } else { self.roots };
        let mut options = Options::new(roots, store);
        (options.protected, options.on_ambiguous) = (protected, self.on_ambiguous);
        options.language_servers =
            self.language_servers.then(|| self.meaning.resolve(&packs)).transpose()?;
        // The sidecars of GEML documents and of workspaces, whichever families are built.
        options.records = vec![".gemlhistory".to_owned(), ".code_history.json".to_owned()];
        #[cfg(feature = "graph")]
        options.unlisted.extend(crate::graph::Graphs::folders(self.graph.as_deref()));
        let editor = Editor::new(options, packs)?;
        editor.set_formatters(formatters);
        let root_warning = folders::warning_of_default_root(editor.roots().first().absolute());
        Ok(Tenon {
            root_warning: root_warning.filter(|_| has_default_root),
            has_warned_of_root: AtomicBool::default(),
            sidecar_hashes: Default::default(),
            #[cfg(feature = "graph")]
            graphs: crate::graph::Graphs::new(editor.roots(), self.graph)?,
            editor,
            tools: self.tools,
            families: self.families,
            read_only: self.read_only,
            runner: Runner::new(self.allow_exec, self.execution),
            keeps_history: self.history,
            bare_sidecars: self.bare_sidecars,
            #[cfg(feature = "graph")]
            state_dir,
        })
    }
}
