//! Runs an agent's programs: sandboxed, bounded, and with nothing left behind.

mod outcome;
mod program;
mod sandbox;
mod settings;
mod slots;
#[cfg(target_os = "linux")]
mod syscalls;
mod tree;

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use std::{fs, io};

use tenon_engine::internal::files::WorkingFolder;
use tenon_engine::internal::process::{Captured, Group, Limits};
use tenon_engine::read::{FileError, RootedPath, Roots};

pub use outcome::{Executed, RunState};
pub(crate) use program::Program;
pub use settings::Execution;

use crate::error::Failure;
use crate::tool::Call;
use outcome::OUTPUT_LIMIT;
use slots::Slots;
use tree::Tree;

const GO_CACHE: &str = "GOCACHE";
const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

/// The settings, and the runs in flight.
pub(crate) struct Runner {
    pub is_allowed: bool,
    settings: Execution,
    slots: Slots,
}

impl Runner {
    pub fn new(is_allowed: bool, settings: Execution) -> Self {
        Self { is_allowed, settings, slots: Slots::default() }
    }

    /// Cancels every run, and any that is asked for later.
    pub fn close(&self) {
        self.slots.close();
    }

    pub fn wait_until_idle(&self) {
        self.slots.wait_until_free();
    }

    /// Runs `program` in `folder`, which is made if it is missing.
    pub fn run(
        &self,
        program: Program,
        folder: &RootedPath,
        time: Duration,
        roots: &Roots,
        call: &Call,
    ) -> Result<Executed, Failure> {
        let mut writable = self.other_writable_folders(folder.absolute(), roots)?;
        let is_wanted = || !call.cancelled.load(Ordering::Relaxed) && !self.slots.is_closed();
        let mut progress = ProgressReporter { call, last: Instant::now() };
        let Some(_slot) = self.slots.take(self.settings.max_concurrent.get(), || {
            progress.report(|| "Waiting for other runs to end.".into());
            is_wanted()
        }) else {
            return Ok(Executed::NEVER_STARTED);
        };

        let unprepared = |error| Failure::Execution(format!("cannot prepare the run: {error}."));
        let scratch = Scratch::new().map_err(unprepared)?;
        let scratch = scratch.0.path();
        writable.push(scratch.to_owned());
        let (mut command, script) =
            program.prepare(&self.settings, folder.absolute(), scratch).map_err(unprepared)?;
        if self.settings.sandbox && !command.get_envs().any(|(name, _)| name == GO_CACHE) {
            let cache = build_cache(roots).unwrap_or_else(|| scratch.join("go-build"));
            command.env(GO_CACHE, &cache);
            writable.push(cache);
        }
        #[cfg(unix)]
        let _watchdog = {
            let script = script.as_ref().map(|script| folder.absolute().join(&script.name));
            let leftovers: Vec<_> = [scratch].into_iter().chain(script.as_deref()).collect();
            tenon_engine::internal::process::Watchdog::over(&mut command, &leftovers)
                .map_err(unprepared)?
        };
        let name = command.get_program().display().to_string();
        let failed = |error: io::Error| {
            Failure::Execution(match error.kind() {
                io::ErrorKind::NotFound => {
                    format!("`{name}` is not installed, or not on the PATH.")
                }
                _ => format!("cannot run `{name}`: {error}."),
            })
        };

        // While this run waited, another may have put a symlink in its folder's place.
        let mut working = WorkingFolder::open(folder).map_err(|error| match error {
            FileError::Io { path, cause } => {
                Failure::File(format!("cannot run in {path}: {cause}."))
            }
            protected => Failure::Validation(format!("{protected}.")),
        })?;
        if let Some(script) = &script {
            working.lend_file(&script.name, script.code.as_bytes()).map_err(unprepared)?;
        }
        let started = Instant::now();
        let spawned = if self.settings.sandbox {
            sandbox::spawn(command, &working, &writable, self.settings.network)
        } else {
            Group::spawn(command)
        };
        let group = spawned.map_err(failed).inspect_err(|_| working.remove_if_new())?;
        let tree = Tree::of(group.id(), scratch);
        let keep_going = |stdout: &Captured| {
            let bytes = (stdout.head.len() + stdout.tail.len()) as u64 + stdout.dropped;
            let seconds = started.elapsed().as_secs();
            progress.report(|| format!("Running for {seconds} s, with {bytes} bytes of output."));
            is_wanted()
        };
        let limits = Limits { time, output: OUTPUT_LIMIT };
        let finished =
            group.watch(Vec::new(), limits, keep_going, || tree.kill()).map_err(failed)?;
        Ok(Executed::new(finished, started.elapsed()))
    }

    /// Landlock cannot carve a folder out of a writable one, so an overlap refuses the run.
    fn other_writable_folders(
        &self,
        working: &Path,
        roots: &Roots,
    ) -> Result<Vec<PathBuf>, Failure> {
        if !self.settings.sandbox {
            return Ok(Vec::new());
        }
        let mut folders = Vec::new();
        for folder in &self.settings.writable {
            folders.push(fs::canonicalize(folder).map_err(|error| {
                let folder = folder.display();
                Failure::Execution(format!(
                    "cannot open `{folder}`, of execution.writable: {error}."
                ))
            })?);
        }
        let mut all = std::iter::once(working).chain(folders.iter().map(PathBuf::as_path));
        match all.find_map(|folder| Some((folder, roots.protected_overlap(folder)?))) {
            Some((folder, area)) => Err(Failure::Validation(format!(
                "a run that writes in `{}` could change `{}`, which holds Tenon's own settings, \
                 packs or state. Use a folder that is apart from it.",
                folder.display(),
                area.display()
            ))),
            None => Ok(folders),
        }
    }
}

/// Go does nothing without a cache that it can write. Sandboxed runs share one of their own, so
/// that nothing they leave there reaches the user's builds.
fn build_cache(roots: &Roots) -> Option<PathBuf> {
    let folder = crate::folders::cache()?.join("go-build");
    fs::create_dir_all(&folder).ok()?;
    fs::canonicalize(folder).ok().filter(|folder| roots.protected_overlap(folder).is_none())
}

struct ProgressReporter<'a> {
    call: &'a Call,
    last: Instant,
}

impl ProgressReporter<'_> {
    fn report(&mut self, message: impl FnOnce() -> String) {
        if self.last.elapsed() >= PROGRESS_INTERVAL {
            self.last = Instant::now();
            self.call.report_progress(message());
        }
    }
}

/// A run's private temporary folder, removed on drop.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(owner_only());
        builder.prefix("tenon-run-").rand_bytes(12).tempdir().map(Self)
    }
}

/// Opens up the folders that a run made read-only, which could not be emptied otherwise.
#[cfg(unix)]
impl Drop for Scratch {
    fn drop(&mut self) {
        let mut folders = vec![self.0.path().to_owned()];
        while let Some(folder) = folders.pop() {
            if fs::symlink_metadata(&folder).is_ok_and(|metadata| metadata.is_dir()) {
                let _ = fs::set_permissions(&folder, owner_only());
                let entries = fs::read_dir(folder).into_iter().flatten().flatten();
                folders.extend(entries.map(|entry| entry.path()));
            }
        }
    }
}

#[cfg(unix)]
fn owner_only() -> fs::Permissions {
    std::os::unix::fs::PermissionsExt::from_mode(0o700)
}
